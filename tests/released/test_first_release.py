"""What commit a417e9d stored opens whole: library 1, pack 1, synced settings and notes."""

import json
from dataclasses import asdict

import pytest

from cloze_ai.cards.card import SkipKind, State, Word
from cloze_ai.cards.plan import Plan, PlanRules
from cloze_ai.cli import main
from cloze_ai.language.readings import Reading, WordSet
from cloze_ai.library import Library
from cloze_ai.models.interface import Blank
from cloze_ai.models.transformer import Transformer
from cloze_ai.notes.existing import stored_card
from cloze_ai.notes.known import known_words
from cloze_ai.notes.plans import new_plan, write_plan
from cloze_ai.notes.settings import load_settings
from cloze_ai.notes.top_up import top_up, words_to_top_up
from cloze_ai.suggest import Options, Suggester

COMMIT = "a417e9d"


def test_the_library_lists_the_same_and_is_searched(library, stored):
    items = library.items()
    for item, (kind, name, count, *rest) in zip(items, stored["items"], strict=True):
        assert [item.kind, item.name, item.licence, item.enabled] == [kind, name, *rest]
        assert item.count == count or (kind == "starter" and item.count > count)
    assert not any(item.problem for item in items)
    suggester = Suggester(library, "sv")
    (pick,) = suggester.suggest("fängelse", Options(corpus="news")).suggestions
    assert (pick.sentence, pick.definition) == ("Tjuven dömdes till två års fängelse.", "clink")
    assert suggester.suggest("ett får", Options(corpus="tagged")).suggestions
    assert not suggester.suggest("ett får", Options(corpus="news")).suggestions


def test_a_pack_scores_as_it_did_and_keeps_its_word_lists(library, stored):
    (pick,) = Suggester(library, "zu").suggest("a door").suggestions
    assert pick.cross_entropy == pytest.approx(stored["door"]["gap pack"], abs=0.01)
    assert "violence or sex" in pick.reason


def test_a_large_pack_scores_as_it_did(library, stored):
    library.switch(pack := library.find("bert (zu)"), True)
    (door,) = Suggester(library, "zu").suggest("door").suggestions
    (guess,) = Transformer(pack.path).guess([Blank(door.sentence, door.gaps)])
    # That commit reported 0.8 of the large pack's cross-entropy and 0.2 of the gap pack's.
    alone = (stored["door"]["large pack"] - 0.2 * stored["door"]["gap pack"]) / 0.8
    assert guess.cross_entropy == pytest.approx(alone, abs=0.1)
    assert guess.cross_entropy < door.cross_entropy < stored["door"]["gap pack"]


def test_a_pack_installs_and_trains_further(library, folder, home, tmp_path):
    pytest.importorskip("torch")
    pack = library.find("pack").path
    assert Library(home).install_pack(pack).language == "zu"
    arguments = "train", folder / "train.txt", "--from", pack, "-o", tmp_path / "new"
    main([*map(str, arguments), "--lang", "zu", "--epochs", "1"], standalone_mode=False)
    assert json.loads((tmp_path / "new" / "words.json").read_bytes())["sensitive"] == "rusty"


def test_the_settings_are_the_same(col, stored):
    now = json.loads(json.dumps(asdict(load_settings(col))))
    assert {key: now[key] for key in stored["settings"]} == stored["settings"]


def test_the_notes_keep_their_words_and_new_ones_join_them(col, library, stored):
    settings, suggester, notes = load_settings(col), Suggester(library, "sv"), col.find_notes("")
    journey, sheep = (stored_card(col, note, settings).reading for note in sorted(notes))
    assert (journey, sheep) == (Reading("resa", "noun", "common"), Reading("får", "noun", "neuter"))
    known = WordSet(known_words(col, settings, suggester))
    assert known.holds("får", "noun") and not known.holds("få")

    schema = col.db.scalar("select scm from col")
    plan = new_plan(col, [Word("en resa"), Word("att resa")], suggester, settings, PlanRules())
    plan.run()
    write_plan(col, plan, plan.drafts(), settings)
    noun, verb = plan.cards
    assert (noun.skip.kind, verb.state) == (SkipKind.HAS_CARD, State.ADDED)
    assert [col.get_note(note).fields for note in sorted(notes)] == stored["notes"]
    assert len({col.get_note(note).mid for note in col.find_notes("")}) == 1
    assert col.db.scalar("select scm from col") == schema


def test_its_note_type_gets_rotation_unasked_and_with_no_full_sync(col, library, stored):
    settings, schema = load_settings(col), col.db.scalar("select scm from col")
    (journey,) = words_to_top_up(col, [min(col.find_notes(""))], settings)["sv"]
    plan = Plan([journey], Suggester(library, "sv"), Options(), PlanRules(rotate=3))
    plan.run()
    top_up(col, [(journey, plan.drafts()[0])], settings)
    note = col.get_note(journey.note_id)
    assert note.fields[:9] == stored["notes"][0][:9] and "<li>" in note["Extra"]
    assert 'id="rotation"' in note.cards()[0].question()
    assert col.db.scalar("select scm from col") == schema
