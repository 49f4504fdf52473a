import json

import pytest
from anki.collection import Collection

from cloze_ai.language.word_files import read_words
from cloze_ai.notes.known import known_words
from cloze_ai.notes.marks import (
    IGNORED,
    KNOWN,
    NAME,
    UNMARKED,
    export_marks,
    mark_words,
    marked_words,
)
from cloze_ai.notes.settings import Settings
from cloze_ai.suggest import Reading

SHEEP, ODD = Reading("får", "noun", "neuter"), Reading("=<b>{{c1::x}} & [sound:y]")


def test_marks_are_kept_by_language_and_undone_one_by_one(col):
    mark_words(col, "sv", [SHEEP, ODD], KNOWN)
    mark_words(col, "en", [Reading("sheep")], KNOWN)
    mark_words(col, "sv", [SHEEP], IGNORED)
    mark_words(col, "sv", [ODD], UNMARKED)
    assert marked_words(col, "sv") == {SHEEP: IGNORED}
    for _ in range(3):
        col.undo()
    assert (marked_words(col, "sv"), marked_words(col, "en")) == ({SHEEP: KNOWN, ODD: KNOWN}, {})
    col.undo()
    assert not col.note_count() and len(col.decks.all_names_and_ids()) == 1


def test_tens_of_thousands_stay_out_of_the_settings_and_of_study(col, suggester):
    words = [Reading(f"ord{number}") for number in range(30_000)]
    col.db.execute("update col set ls = scm")
    size = len(json.dumps(col.all_config()))
    mark_words(col, "sv", words, KNOWN)
    assert len(json.dumps(col.all_config())) < size + 500 and not col.schema_changed()
    assert not col.find_cards("-is:suspended") and col.note_count() == 60
    assert known_words(col, Settings(), suggester) == set(words)
    col.undo()
    assert not marked_words(col, "sv")


def test_two_computers_never_write_to_one_note(col, tmp_path):
    mark_words(col, "sv", [SHEEP], KNOWN)
    (first,) = col.find_notes("")
    before = col.get_note(first).fields
    col.db.execute("pragma wal_checkpoint(truncate)")
    (tmp_path / "other.anki2").write_bytes((tmp_path / "héroïne.anki2").read_bytes())
    other = Collection(str(tmp_path / "other.anki2"))
    mark_words(other, "sv", [SHEEP], UNMARKED)
    assert other.get_note(first).fields == before and not marked_words(other, "sv")
    other.close()


def test_a_few_marks_add_to_a_level_but_make_no_other_word_new(col, suggester):
    mark_words(col, "sv", [SHEEP], IGNORED)
    assert known_words(col, Settings(), suggester) is None
    assert SHEEP in known_words(col, Settings(known_commonest=10), suggester)


def test_the_export_has_no_formula_and_reads_back_whole(tmp_path):
    marks = {SHEEP: KNOWN, Reading("=1+1"): IGNORED, Reading("-ning"): KNOWN}
    export_marks(marks, path := tmp_path / "words.csv")
    assert read_words(path) == list(marks) and "'=1+1,,,ignored" in path.read_text("utf-8")


@pytest.mark.parametrize("deleted", ["deck", "notes", "note type"])
def test_marks_outlive_their_notes_and_go_back_into_the_collection(col, deleted):
    mark_words(col, "sv", [SHEEP, ODD], KNOWN)
    mark_words(col, "sv", [Reading("ångra")], KNOWN)
    col.undo()
    assert marked_words(col, "sv") == {SHEEP: KNOWN, ODD: KNOWN}
    if deleted == "deck":
        col.decks.remove([col.decks.id_for_name(NAME)])
    elif deleted == "notes":
        col.remove_notes(col.find_notes(""))
    else:
        col.models.remove(col.models.id_for_name(NAME))
    assert not col.note_count() and marked_words(col, "sv") == {SHEEP: KNOWN, ODD: KNOWN}
    mark_words(col, "sv", [ODD], UNMARKED)
    assert marked_words(col, "sv") == {SHEEP: KNOWN} and col.find_notes("får")
