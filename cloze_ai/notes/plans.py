"""What a plan needs from the collection, and writing its cards there as one undo step."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from anki.collection import Collection, OpChanges
from anki.errors import NotFoundError
from anki.notes import Note, NoteId

from ..cards.card import Draft, Skip, SkipKind, Word
from ..cards.plan import Plan, PlanRules
from ..messages import tr
from .adding import add_drafts, check_target
from .existing import sentence_keys, words_with_cards
from .known import search_options
from .mapping import cloze_fields
from .marks import marked_words
from .markup import bold, cloze
from .settings import Settings
from .sources import is_empty

if TYPE_CHECKING:
    from ..suggest import Options, Suggester


@dataclass
class Written:
    changes: OpChanges
    count: int


def plan_options(
    col: Collection, settings: Settings, suggester: Suggester, rules: PlanRules
) -> Options:
    """The options of a plan's searches. Raises now if its cards could not be added later."""
    if not rules.fill:
        check_target(col, replace(settings, rotate=rules.rotate))
    return search_options(col, settings, suggester)


def new_plan(
    col: Collection,
    words: Sequence[Word],
    suggester: Suggester,
    settings: Settings,
    rules: PlanRules,
) -> Plan:
    """A plan that has read all it needs, so that the collection may close while it runs."""
    options = plan_options(col, settings, suggester, rules)
    plan = Plan(words, suggester, options, rules, words_with_cards(col, settings))
    plan.follow_marks({} if rules.fill else marked_words(col, settings.language))
    return plan


def write_plan(
    col: Collection,
    plan: Plan,
    drafts: Mapping[int, Draft],
    settings: Settings,
    *,
    may_edit_template: bool = False,
) -> Written:
    """Write `plan.drafts()`. Each is checked again, as a sync may have changed the collection."""
    if plan.rules.fill:
        changes, skips = _fill(col, plan, drafts)
    else:
        new, skips = plan.check_again(drafts, sentence_keys(col), words_with_cards(col, settings))
        changes = add_drafts(col, new, settings, may_edit_template=may_edit_template)
    plan.settle(drafts, skips)
    return Written(changes, len(drafts) - len(skips))


def _fill(
    col: Collection, plan: Plan, drafts: Mapping[int, Draft]
) -> tuple[OpChanges, dict[int, Skip]]:
    """Write each sentence into a field of its word's own note, if that field is still empty."""
    field, skips = plan.rules.fill, {}
    notes: dict[int | None, Note] = {}
    for note_id in filter(None, {plan.cards[position].word.note_id for position in drafts}):
        with suppress(NotFoundError):
            stored = col.get_note(NoteId(note_id))
            if field in stored and is_empty(stored[field]):
                notes[note_id] = stored
    for position, draft in drafts.items():
        if not (note := notes.get(plan.cards[position].word.note_id)):
            skips[position] = Skip(SkipKind.FIELD_CHANGED, field)
            continue
        first, note_type = draft.suggestion, note.note_type()
        if note_type and field in cloze_fields(note_type):
            sentence = cloze(first.sentence, first.gaps, first.hint)
        else:
            sentence = bold(first.sentence, first.gaps)
        note[field] = sentence if is_empty(note[field]) else f"{note[field]}<br>{sentence}"
    if not notes:
        return OpChanges(), skips
    step = col.add_custom_undo_entry(tr("Fill In Sentences"))
    col.update_notes(list(notes.values()))
    return col.merge_undo_entries(step), skips
