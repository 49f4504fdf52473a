"""Writing a repair to its note, as one undo step. The card's schedule stays."""

import re

from anki.cards import CardId
from anki.collection import Collection, OpChanges
from anki.notes import Note, NoteId

from ..cards.audit import Checked
from ..cards.card import Word
from ..cards.repairs import Repair, RepairKind
from ..errors import ClozeError
from ..language.cloze_markup import with_hint
from ..language.fields import line_spans
from ..messages import tr
from .adding import replace_sentence
from .cloze_cards import LEECH_TAG, Layout, cloze_cards, is_leech
from .existing import our_note, sentences_of
from .markup import escape
from .more_sentences import item_spans
from .replacing import Credits, with_definition_replaced, with_foreign_replaced
from .settings import Settings
from .top_up import top_up

_FOR_REMARKS = re.compile("extra|back|note|remark", re.IGNORECASE)


def write_repair(
    col: Collection,
    checked: Checked,
    repair: Repair,
    settings: Settings,
    *,
    credits: Credits = (),
    may_edit_template: bool = False,
) -> OpChanges:
    """Make a repair. Raises if the note changed.

    A leech loses its tag, and if it is suspended it returns to the reviews.
    """
    card, steps = checked.card, col.undo_status().last_step
    present = next(iter(cloze_cards(col, [card.card_id], settings)), None)
    if not present or present.fields != card.fields:
        raise ClozeError(
            "The card for “{word}” has changed; search again", word=checked.front.answer
        )
    note = col.get_note(NoteId(card.note_id))
    draft = repair.draft
    if draft and repair.kind is RepairKind.MORE_SENTENCES:
        sentences = sentences_of(our_note(col, note.id, settings)[1], note.fields)
        word = Word(card.word, note_id=note.id, sentences=sentences)
        top_up(col, [(word, draft)], settings, may_edit_template=may_edit_template)
    elif draft and card.word:
        replace_sentence(col, note.id, draft, settings, place=checked.place, credits=credits)
    else:
        if card.word:
            _edit_ours(col, note, checked, repair, settings)
        else:
            _edit_foreign(col, note, checked, repair)
        step = col.add_custom_undo_entry(tr("Repair Card"))
        col.update_note(note)
        col.merge_undo_entries(step)
    if (step := col.undo_status().last_step) == steps:
        raise ClozeError("Other cards have these sentences now; search again")
    if present.is_leech:
        col.sched.unsuspend_cards([CardId(card.card_id)] if present.is_suspended else [])
        if not any(is_leech(other) for other in note.cards() if other.id != card.card_id):
            col.tags.bulk_remove([note.id], LEECH_TAG)
    return col.merge_undo_entries(step)


def _edit_ours(
    col: Collection, note: Note, checked: Checked, repair: Repair, settings: Settings
) -> None:
    mapping = our_note(col, note.id, settings)[1]
    fields = mapping.read_all(note.fields)
    if repair.sense:
        # The card's other sentences may have the old sense.
        is_shared = len(checked.card.fronts) > 1 and bool(checked.front.meaning)
        senses = [*repair.sense.split("; "), *checked.front.meaning.split("; ")]
        sense = "; ".join(dict.fromkeys(senses)) if is_shared else repair.sense
        keep_old = repair.keeps_old_sense and not is_shared
        changed = with_definition_replaced(fields, sense, keep_old=keep_old)
    else:
        first, *others = repair.hints
        text, extra = fields["Text"], fields["Extra"]
        for (start, end), hint in reversed(list(zip(item_spans(extra), others, strict=False))):
            if hint:
                place = start + line_spans(extra[start:end])[0][1]
                extra = f"{extra[:place]}<br>Hint: {escape(hint)}{extra[place:]}"
        text = with_hint(text, checked.card.number, escape(first)) if first else text
        changed = {"Text": text, "Extra": extra}
    mapping.check_has_room(changed)
    mapping.write(note.fields, changed)


def _edit_foreign(col: Collection, note: Note, checked: Checked, repair: Repair) -> None:
    note_type, number = note.note_type(), checked.card.number
    assert note_type
    layout = Layout(col, note_type)
    position = layout.field_of(note.fields, number)
    assert position is not None
    if not repair.draft:
        hint = escape(repair.sense or repair.hints[0])
        note.fields[position] = with_hint(note.fields[position], number, hint)
        return
    back = sorted(layout.back, key=lambda i: (not _FOR_REMARKS.search(note.keys()[i]), -i))
    new = repair.draft.suggestion
    note.fields[:] = with_foreign_replaced(note.fields, position, back, new, checked.front.meaning)
