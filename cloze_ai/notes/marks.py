"""The words that the learner has marked as known or ignored.

They stand in suspended notes, so that they sync, are backed up and can be undone like any note.
Each computer writes only its own notes, and the latest mark of a word holds, so a sync loses none.
It also keeps a copy of all those notes, which takes their place when they are deleted.
"""

import csv
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from anki.collection import Collection, OpChanges
from anki.models import NotetypeDict
from anki.notes import NoteId

from ..errors import ClozeError
from ..files.atomic_write import written_aside
from ..language.fields import plain_text
from ..language.readings import Reading
from ..language.word_files import MARKS_HEADER
from ..messages import tr
from .fields import field_id
from .local_files import MARKS_SUFFIX, computer_id, read_local, update_local
from .markup import escape
from .shared_ids import deck_named, share_deck, share_note_type

KNOWN, IGNORED, UNMARKED = "known", "ignored", "unmarked"
UNDO_NAMES = {
    KNOWN: tr("Mark as Known"),
    IGNORED: tr("Ignore Word"),
    UNMARKED: tr("Unmark Word"),
}
NAME = "Cloze AI word lists"
"""The name of the note type and of the deck that hold the marks."""
_NOTE_TYPE_KEY = "clozeAIWordList"
_LINES_A_NOTE = 500
_FRONT = "{{List}}: words that you have marked in Cloze AI. This card is not for study."

Marks = Mapping[Reading, str]
_DatedMarks = dict[Reading, tuple[int, str]]
"""The time and the kind of each word's mark."""


def _note_types(col: Collection) -> list[NotetypeDict]:
    """The note types of word lists. Two computers may each have made one."""
    marked = (note_type for note_type in col.models.all() if note_type.get(_NOTE_TYPE_KEY))
    return [note_type for note_type in marked if len(note_type["flds"]) > 1]


def _lists(col: Collection) -> Iterator[tuple[NoteId, str, str]]:
    """The id, the name (such as "sv 3fa2c1 1") and the lines of each word list."""
    assert col.db
    for note_type in _note_types(col):
        query = "select id, flds from notes where mid = ? order by id"
        for note_id, fields in col.db.all(query, note_type["id"]):
            name, words, *_ = fields.split("\x1f")
            yield note_id, name, words


def copy_marks(col: Collection) -> tuple[list[list[str]], list[list[str]]]:
    """Update this computer's copy of the word lists, and return the present and deleted ones.

    A deleted note leaves a grave for the next sync, and one whose addition was undone does not.
    """
    assert col.db
    copy = read_local(col.path, MARKS_SUFFIX)
    now = {str(note_id): [name, words] for note_id, name, words in _lists(col)}
    deleted = {key: fields for key, fields in copy.get("deleted", {}).items() if key not in now}
    for key, fields in copy.get("notes", {}).items():
        if key not in now and col.db.scalar("select 1 from graves where oid = ?", int(key)):
            deleted[key] = fields
    if now or copy:
        with suppress(ClozeError):  # a full disk must not stop a search
            update_local(col.path, MARKS_SUFFIX, {"notes": now, "deleted": deleted})
    return list(now.values()), list(deleted.values())


def _latest(lists: Iterable[Sequence[str]], language: str) -> _DatedMarks:
    latest: _DatedMarks = {}
    for name, words in lists:
        for line in plain_text(words).split("\n") if name.startswith(f"{language} ") else ():
            lemma, *rest = (cell.strip() for cell in line.split("|"))
            if len(rest) == 4 and rest[2] in UNDO_NAMES and rest[3].isdecimal():
                word, mark = Reading.parse(lemma, *rest[:2]), (int(rest[3]), rest[2])
                latest[word] = max(mark, latest.get(word, mark))
    return latest


def _saved_and_lost(col: Collection, language: str) -> tuple[_DatedMarks, _DatedMarks]:
    """The marks in the collection, and the later ones that only deleted notes had."""
    saved, deleted = (_latest(lists, language) for lists in copy_marks(col))
    return saved, {word: mark for word, mark in deleted.items() if mark > saved.get(word, (0, ""))}


def marked_words(col: Collection, language: str) -> dict[Reading, str]:
    """A language's marked words, each with `KNOWN` or `IGNORED`, the latest first."""
    saved, lost = _saved_and_lost(col, language)
    by_date = sorted((saved | lost).items(), key=lambda item: -item[1][0])
    return {word: mark for word, (_, mark) in by_date if mark != UNMARKED}


def _new_note_type(col: Collection) -> NotetypeDict:
    fields = [col.models.new_field(name) | {"id": field_id(name)} for name in ("List", "Words")]
    template = col.models.new_template("List") | {"id": 1, "qfmt": _FRONT, "afmt": "{{Words}}"}
    return col.models.new(NAME) | {_NOTE_TYPE_KEY: True, "flds": fields, "tmpls": [template]}


def _line(word: Reading, when: int, mark: str) -> str:
    cells = word.with_furigana.replace("|", " "), word.word_class, word.gender, mark, str(when)
    return escape(" | ".join(cells)) + "<br>"


def mark_words(col: Collection, language: str, words: Iterable[Reading], mark: str) -> OpChanges:
    """Mark words, in one undo step. Deleted notes' marks are written too, so that they sync."""
    saved, lost = _saved_and_lost(col, language)
    # Later than every mark so far, whatever the clocks of other computers say.
    now = max([int(time.time()), *(when + 1 for when, _ in (saved | lost).values())])
    if not (new := dict.fromkeys(_line(word, now, mark) for word in words)):
        return OpChanges()
    lines = [*(_line(word, *dated) for word, dated in lost.items()), *new]
    prefix = f"{language} {computer_id(col.path)} "
    our_lists = [note_id for note_id, name, _ in _lists(col) if name.startswith(prefix)]
    if not _note_types(col):
        share_note_type(col, _new_note_type(col), NAME)
    if not our_lists:
        share_deck(col, NAME)
    step = col.add_custom_undo_entry(UNDO_NAMES[mark])
    if not _note_types(col):
        col.models.add_dict(_new_note_type(col))
    last = col.get_note(our_lists[-1]) if our_lists else None
    if last and (room := _LINES_A_NOTE - last.fields[1].count("<br>")) > 0:
        last.fields[1] += "".join(lines[:room])
        col.update_note(last)
        del lines[:room]
    for number, start in enumerate(range(0, len(lines), _LINES_A_NOTE), len(our_lists) + 1):
        note = col.new_note(_note_types(col)[0])
        note.fields[:2] = f"{prefix}{number}", "".join(lines[start : start + _LINES_A_NOTE])
        col.add_note(note, deck_named(col, NAME))
        col.sched.suspend_cards(note.card_ids())
        col.merge_undo_entries(step)  # Anki keeps only its last 30 steps
    copy_marks(col)
    return col.merge_undo_entries(step)


def export_marks(marks: Marks, path: Path) -> None:
    """Write the marks to a CSV file, which `--known` reads too."""
    rows = ((word.with_furigana, word.word_class, word.gender, m) for word, m in marks.items())
    with written_aside(path) as part, part.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerow(MARKS_HEADER)
        csv.writer(file).writerows(map(_no_formula, row) for row in rows)


def _no_formula(cell: str) -> str:
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell
