"""What commit c40df05 stored opens whole: model 1, rotation script 1, marks and local settings."""

from dataclasses import replace

import pytest
from click.testing import CliRunner

from cloze_ai.cli import main
from cloze_ai.language.readings import Reading
from cloze_ai.library import Library
from cloze_ai.models.interface import Blank
from cloze_ai.models.transformer import meanings_beside
from cloze_ai.notes.apkg import import_package
from cloze_ai.notes.existing import stored_card
from cloze_ai.notes.fields import language_of
from cloze_ai.notes.marks import NAME, marked_words
from cloze_ai.notes.note_type import apply_card_options
from cloze_ai.notes.rotation import VERSION
from cloze_ai.notes.settings import Settings, load_settings
from cloze_ai.notes.upkeep import keep_up
from cloze_ai.suggest import Suggester

COMMIT = "c40df05"


def test_a_pretrained_model_scores_as_it_did_and_has_its_sentence_model(library, stored):
    assert not any(item.problem for item in library.items())
    (pick,) = Suggester(library, "zu").suggest("door").suggestions
    assert pick.cross_entropy == pytest.approx(stored["door"], abs=0.1)
    sentence_model = meanings_beside(library.find("tiny").path)
    assert sentence_model.vectors([Blank("we saw a door", ((9, 13),))]).any()


def test_settings_and_marks_are_the_same_and_the_marks_get_their_copy(col):
    keep_up(col)
    col.decks.remove([col.decks.id_for_name(NAME)])
    assert marked_words(col, "sv") == {Reading("får", "noun", "neuter"): "known"}
    settings = Settings(corpus="news", known_list="known.txt", min_words=5, type_answer=True)
    assert load_settings(col) == replace(settings, rotate=1)


def test_the_script_is_renewed_with_no_full_sync_and_edits_stay(col, stored):
    (note_type,) = (each for each in col.models.all() if language_of(each) == "sv")
    schema = col.db.scalar("select scm from col")
    note_type["tmpls"][0]["qfmt"] = note_type["tmpls"][0]["qfmt"].replace("</div>", "</div>mine", 1)
    col.models.update_dict(note_type)
    keep_up(col)
    (note,) = col.find_notes("tag:cloze-ai")
    front = col.get_note(note).cards()[0].question()
    assert f"rotation {VERSION} -->" in front and "rotation 1 -->" not in front
    assert front.count('id="rotation"') == front.count("[[type:") == front.count("</div>mine") == 1
    assert list(stored_card(col, note, Settings()).sentences) == stored["sentences"]
    assert col.db.scalar("select scm from col") == schema
    apply_card_options(col, Settings(), before=load_settings(col))
    assert "[[type:" not in col.get_note(note).cards()[0].question()


@pytest.mark.parametrize("name", ["words.apkg", "new.apkg"])
def test_its_deck_made_again_adds_only_the_new_words(col, folder, home, name):
    import_package(col, folder / "words.apkg")
    before = col.note_count()
    Library(home).import_text("Kalven dricker mjölk av kon.", "sv", name="news")
    (words := folder / "words.txt").write_text("att resa\nmjölk\nett bröd\nen resa\n", "utf-8")
    for _ in range(2):
        done = CliRunner().invoke(
            main, ["deck", str(words), "--lang", "sv", "-o", str(folder / name)]
        )
        assert "Wrote 4 cards" in done.stdout
        import_package(col, folder / name)
        assert col.note_count() == before + 1 and col.find_notes("Word:resa tag:cloze-ai::verb")
