"""A batch's ticked rows into the collection, as one undo step.

A sync or another window may have changed the collection since the preview, so each row is
checked again.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from anki.collection import Collection, OpChanges
from anki.errors import NotFoundError
from anki.notes import Note, NoteId

from ...language.readings import WordSet
from ...language.tokens import sentence_key
from ..adding import add_drafts
from ..existing import sentence_keys, words_with_cards
from ..mapping import cloze_fields
from ..markup import bold, cloze
from ..settings import Settings
from .preview import HAS_CARD, SENTENCES_TAKEN, Batch
from .rows import ADDED, Row, spread
from .words import is_empty


@dataclass
class Written:
    changes: OpChanges
    count: int


def write_batch(
    col: Collection, batch: Batch, settings: Settings, *, agreed: bool = False
) -> Written:
    """Write the ticked rows, and untick them with what became of each."""
    ticked = {i: row for i, row in enumerate(batch.rows) if row.ticked and not row.waiting}
    if batch.rules.fill:
        changes, remarks = _fill(col, ticked, batch.rules.fill)
    else:
        changes, remarks = _add(col, ticked, batch, settings, agreed)
    for position, remark in remarks.items():
        batch.rows[position] = replace(ticked[position], ticked=False, remark=remark, edited=False)
    return Written(changes, list(remarks.values()).count(ADDED))


def _add(
    col: Collection, rows: dict[int, Row], batch: Batch, settings: Settings, agreed: bool
) -> tuple[OpChanges, dict[int, str]]:
    in_collection = sentence_keys(col)
    sentences = set(in_collection)
    carded = words_with_cards(col, settings) - batch.written if batch.refuses_duplicates else ()
    words = WordSet(carded)
    remarks, new = {}, []
    for position, row in rows.items():
        assert row.suggestion
        key = sentence_key(row.suggestion.sentence)
        if key in in_collection or row.suggestion.key in words:
            remarks[position] = HAS_CARD
        elif key in sentences:  # a doubtful row that the learner has ticked may share one
            remarks[position] = SENTENCES_TAKEN
        else:
            remarks[position] = ADDED
            sentences.add(key)
            free = [found for found in row.others if sentence_key(found.sentence) not in sentences]
            sentences.update(sentence_key(found.sentence) for found in free)
            new.append(replace(row, others=tuple(free)))
    drafts = [row.draft() for row in spread(new)]
    changes = add_drafts(col, drafts, settings, agreed=agreed)
    batch.written.update(draft.suggestion.key for draft in drafts)
    return changes, remarks


def _fill(col: Collection, rows: dict[int, Row], field: str) -> tuple[OpChanges, dict[int, str]]:
    notes = _with_empty_field(col, {row.word.note_id for row in rows.values()}, field)
    remarks = {}
    for position, row in rows.items():
        note, found = notes.get(row.word.note_id), row.suggestion
        remarks[position] = ADDED if note else f"“{field}” is filled or gone by now"
        if note and found:
            note_type = note.note_type()
            if note_type and field in cloze_fields(note_type):
                sentence = cloze(found.sentence, found.gaps, found.hint)
            else:
                sentence = bold(found.sentence, found.gaps)
            note[field] = sentence if is_empty(note[field]) else f"{note[field]}<br>{sentence}"
    if not notes:
        return OpChanges(), remarks
    step = col.add_custom_undo_entry("Fill In Sentences")
    col.update_notes(list(notes.values()))
    return col.merge_undo_entries(step), remarks


def _with_empty_field(
    col: Collection, note_ids: Iterable[NoteId | None], field: str
) -> dict[NoteId | None, Note]:
    notes: dict[NoteId | None, Note] = {}
    for note_id in filter(None, note_ids):
        try:
            note = col.get_note(note_id)
        except NotFoundError:
            continue
        if field in note and is_empty(note[field]):
            notes[note_id] = note
    return notes
