"""What a note stores for judging typed answers, and the note type's script that reads it."""

import json
import re
from base64 import b64decode
from dataclasses import replace

import pytest
from click.testing import CliRunner

from cloze_ai.cards.card import Draft
from cloze_ai.cli import main
from cloze_ai.language.fields import plain_text
from cloze_ai.library import Library
from cloze_ai.notes.adding import add_drafts, replace_sentence
from cloze_ai.notes.apkg import import_package
from cloze_ai.notes.mix_ups import SUFFIX, forget_mix_up, mix_ups, note_mix_up
from cloze_ai.notes.note_type import apply_card_options
from cloze_ai.notes.replacing import with_definition_replaced
from cloze_ai.notes.rotation import _ADDED
from cloze_ai.notes.settings import Settings, save_settings
from cloze_ai.notes.upkeep import keep_up
from cloze_ai.suggest import Suggester

TYPING = Settings(type_answer=True, rotate=1)


def only_note(col):
    (note_id,) = col.find_notes("")
    return col.get_note(note_id)


def stored(note):
    packed = re.findall(r'data-answers="(.*?)"', note["Extra"])
    return [json.loads(b64decode(table)) for table in packed]


def by_answer(suggester):
    found = suggester.suggest("fängelse").suggestions
    return {one.sentence[slice(*one.gaps[0])]: one for one in found}


def test_each_sentence_has_its_own_answers_and_a_new_one_renews_them(col, suggester):
    ones = by_answer(suggester)
    add_drafts(col, [Draft(ones["fängelse"], others=(ones["fängelset"],))], TYPING)
    first, second = stored(note := only_note(col))
    assert (first["wanted"], second["wanted"]) == ("fängelse", "fängelset")
    assert second["form"]["fängelser"] == "plural"
    assert "genitive" not in plain_text(note["Extra"]) and not col.find_notes("genitive")
    for place, wanted in (1, ["fängelse", "fängelser"]), (0, ["fängelser", "fängelser"]):
        sure = Draft(replace(ones["fängelser"], guessability=1, concerns=()))
        replace_sentence(col, note.id, sure, TYPING, place=place)
        assert [table["wanted"] for table in stored(only_note(col))] == wanted


def test_a_note_type_of_the_learners_stores_none(col, suggester):
    add_drafts(
        col, [Draft(by_answer(suggester)["fängelse"])], Settings(note_type="Cloze", rotate=1)
    )
    assert "data-answers" not in "".join(only_note(col).fields)


@pytest.mark.parametrize("has_box", [False, True])
def test_only_synonyms_wait_for_a_typing_box_and_go_with_the_sense(col, home, has_box):
    one = Suggester(Library(home), "sv").suggest("en orsak").suggestions[0]
    add_drafts(col, [Draft(one)], Settings(type_answer=has_box))
    (table,) = stored(note := only_note(col))
    assert table["form"] and table["typos"] and ("synonym" in table) == has_box
    changed = with_definition_replaced(dict(note.items()), "thing", keep_old=False)
    assert stored(changed) == [table | {"synonym": {}}]


def has_script(col):
    return "clozeAIAnswers" in only_note(col).note_type()["tmpls"][0]["afmt"]


def test_typing_brings_the_script_without_a_full_sync(col, draft):
    add_drafts(col, [draft()], Settings(rotate=1))
    schema = col.db.scalar("select scm from col")
    assert not has_script(col)
    apply_card_options(col, TYPING)
    assert has_script(col) and col.db.scalar("select scm from col") == schema
    assert "clozeAIAnswers" not in only_note(col).cards()[0].question()


def test_an_older_note_type_gets_the_script_unless_it_is_edited(col, draft):
    add_drafts(col, [draft()], TYPING)
    save_settings(col, TYPING)
    note_type = only_note(col).note_type()
    template, css = note_type["tmpls"][0], note_type["css"].partition("\n.card .more-sent")[0]
    template |= {side: _ADDED.sub("", template[side]) for side in ("qfmt", "afmt")}
    for edit in ("/* mine */", ""):
        col.models.update_dict(note_type | {"css": css + edit})
        keep_up(col)
        assert has_script(col) == (not edit)


def test_the_contrast_command_writes_cards_that_import_once(col, tmp_path):
    for _ in range(2):
        arguments = "contrast", "ligga", "lägga", "--lang", "sv", "-o", str(tmp_path / "a.apkg")
        assert "Wrote 4 cards" in CliRunner().invoke(main, arguments).stdout
        import_package(col, tmp_path / "a.apkg")
    fronts = [col.get_card(card).question() for card in col.find_cards("")]
    assert len(fronts) == 4 and all("[ligga / lägga]" in front for front in fronts)


def test_mix_ups_count_either_way_round_and_outlast_a_damaged_file(tmp_path):
    path = tmp_path / "collection.anki2"
    path.with_suffix(SUFFIX).write_text('{"sv": [1, 2]}', "utf-8")
    assert note_mix_up(str(path), "sv", "ligga", "lägga") == 1
    assert note_mix_up(str(path), "sv", "lägga", "ligga") == 2
    assert mix_ups(str(path), "en") == {}
    forget_mix_up(str(path), "sv", ("ligga", "lägga"))
    assert mix_ups(str(path), "sv") == {}
