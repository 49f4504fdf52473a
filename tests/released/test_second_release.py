"""What the second release stored opens whole."""

import shutil

import pytest
from anki.collection import Collection
from anki.lang import set_lang
from click.testing import CliRunner

from cloze_ai.cli import main
from cloze_ai.language.readings import Reading
from cloze_ai.library import Library
from cloze_ai.notes.apkg import import_package
from cloze_ai.notes.existing import stored_card
from cloze_ai.notes.marks import NAME, marked_words
from cloze_ai.notes.note_type import apply_card_options, our_note_types
from cloze_ai.notes.rotation import VERSION
from cloze_ai.notes.settings import Settings, load_settings
from cloze_ai.notes.upkeep import keep_up


@pytest.fixture(scope="module")
def stored(run_program, second_addon, tmp_path_factory):
    code, folder = tmp_path_factory.mktemp("second"), tmp_path_factory.mktemp("stored")
    shutil.unpack_archive(second_addon, code, "zip")
    return folder, run_program("store_the_rest.py", code, folder)["sentences"]


@pytest.fixture
def folder(stored, tmp_path):
    return shutil.copytree(stored[0], tmp_path / "copy")


@pytest.fixture
def col(folder):
    set_lang("en")
    collection = Collection(str(folder / "collection.anki2"))
    yield collection
    collection.close()


def test_settings_and_marks_are_the_same_and_the_marks_get_their_copy(col):
    keep_up(col)
    col.decks.remove([col.decks.id_for_name(NAME)])
    assert marked_words(col, "sv") == {Reading("får", "noun", "neuter"): "known"}
    settings = Settings(corpus="news", known_list="known.txt", min_words=5, type_answer=True)
    assert load_settings(col) == settings


def test_the_script_is_renewed_with_no_full_sync_and_edits_stay(col, stored):
    (note_type,), schema = our_note_types(col, "sv"), col.db.scalar("select scm from col")
    note_type["tmpls"][0]["qfmt"] = note_type["tmpls"][0]["qfmt"].replace("</div>", "</div>mine", 1)
    col.models.update_dict(note_type)
    keep_up(col)
    (note,) = col.find_notes("tag:cloze-ai")
    front = col.get_note(note).cards()[0].question()
    assert f"rotation {VERSION} -->" in front and "rotation 1 -->" not in front
    assert front.count('id="rotation"') == front.count("[[type:") == front.count("</div>mine") == 1
    assert list(stored_card(col, note, Settings()).sentences) == stored[1]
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
