"""The words that the learner has marked as known or ignored.

They stand in suspended notes, so that they sync, are backed up and can be undone like any note.
Each computer writes only its own notes, and the latest mark of a word holds, so a sync loses none.
"""

import csv
import hashlib
import platform
import time
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from anki.collection import Collection, OpChanges
from anki.decks import DeckId
from anki.models import NotetypeDict
from anki.notes import Note, NoteId

from ..files.room import written_aside
from ..language.fields import plain_text
from ..language.readings import Reading
from .markup import escape

KNOWN, IGNORED, UNMARKED = "known", "ignored", "unmarked"
STEPS = {KNOWN: "Mark as Known", IGNORED: "Ignore Word", UNMARKED: "Unmark Word"}
"""The names of their undo steps."""
NAME = "Cloze AI word lists"
"""Of the note type and of the deck."""
_OURS = "clozeAIWordList"
_LINES_A_NOTE = 500
_BETWEEN = " | "
_FRONT = "{{List}}: words that you have marked in Cloze AI. This card is not for study."

Marks = Mapping[Reading, str]


def _note_types(col: Collection) -> list[NotetypeDict]:
    """Two computers may each have made one."""
    return [own for own in col.models.all() if own.get(_OURS) and len(own["flds"]) > 1]


def _lists(col: Collection, language: str) -> Iterator[tuple[NoteId, str, str]]:
    """Each note with its two fields: "sv 3fa2c1 1", and the words."""
    assert col.db
    for note_type in _note_types(col):
        query = "select id, flds from notes where mid = ? order by id"
        for note_id, fields in col.db.all(query, note_type["id"]):
            name, words, *_ = fields.split("\x1f")
            if name.startswith(f"{language} "):
                yield note_id, name, words


def _latest(col: Collection, language: str) -> dict[Reading, tuple[int, str]]:
    latest: dict[Reading, tuple[int, str]] = {}
    for _, _, words in _lists(col, language):
        for line in plain_text(words).split("\n"):
            lemma, *rest = (cell.strip() for cell in line.split("|"))
            if len(rest) == 4 and rest[2] in STEPS and rest[3].isdecimal():
                word, mark = Reading(lemma, *rest[:2]), (int(rest[3]), rest[2])
                latest[word] = max(mark, latest.get(word, mark))
    return latest


def marked_words(col: Collection, language: str) -> dict[Reading, str]:
    """Each with `KNOWN` or `IGNORED`, the latest first."""
    found = sorted(_latest(col, language).items(), key=lambda item: -item[1][0])
    return {word: mark for word, (_, mark) in found if mark != UNMARKED}


def _computer(col: Collection) -> str:
    return hashlib.sha256(f"{platform.node()} {col.path}".encode(errors="replace")).hexdigest()[:6]


def _new_note(col: Collection, name: str) -> Note:
    if not _note_types(col):
        note_type = col.models.new(NAME) | {_OURS: True}
        for field in ("List", "Words"):
            col.models.add_field(note_type, col.models.new_field(field))
        template = col.models.new_template("List") | {"qfmt": _FRONT, "afmt": "{{Words}}"}
        col.models.add_template(note_type, template)
        col.models.add_dict(note_type)
    note = col.new_note(_note_types(col)[0])
    note.fields[0] = name
    return note


def mark_words(col: Collection, language: str, words: Iterable[Reading], mark: str) -> OpChanges:
    """One undo step."""
    # Later than every mark so far, whatever the clocks of other computers say.
    now = max([int(time.time()), *(when + 1 for when, _ in _latest(col, language).values())])
    cells = ((word.lemma.replace("|", " "), word.word_class, word.gender) for word in words)
    lines = [escape(_BETWEEN.join([*own, mark, str(now)])) for own in dict.fromkeys(cells)]
    if not lines:
        return OpChanges()
    mine = f"{language} {_computer(col)} "
    own = [note_id for note_id, name, _ in _lists(col, language) if name.startswith(mine)]
    step = col.add_custom_undo_entry(STEPS[mark])
    if (
        own
        and (room := _LINES_A_NOTE - (last := col.get_note(own[-1])).fields[1].count("<br>")) > 0
    ):
        last.fields[1] += "".join(f"{line}<br>" for line in lines[:room])
        col.update_note(last)
        del lines[:room]
    for number, start in enumerate(range(0, len(lines), _LINES_A_NOTE), len(own) + 1):
        note = _new_note(col, f"{mine}{number}")
        note.fields[1] = "".join(f"{line}<br>" for line in lines[start : start + _LINES_A_NOTE])
        col.add_note(note, DeckId(col.decks.add_normal_deck_with_name(NAME).id))
        col.sched.suspend_cards(note.card_ids())
        col.merge_undo_entries(step)  # Anki keeps only its last 30 steps
    return col.merge_undo_entries(step)


def export_marks(marks: Marks, path: Path) -> None:
    """A CSV file, which `--known` reads too."""
    rows = ((word.lemma, word.word_class, word.gender, mark) for word, mark in marks.items())
    with written_aside(path) as part, part.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerow(("word", "class", "gender", "mark"))
        csv.writer(file).writerows(map(_no_formula, row) for row in rows)


def _no_formula(cell: str) -> str:
    return "'" * cell.startswith(("=", "+", "-", "@")) + cell
