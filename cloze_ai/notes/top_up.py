"""More sentences for cards that exist. Their schedules and all that their fields hold stay."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from anki.collection import Collection, OpChanges
from anki.notes import NoteId

from ..errors import ClozeError
from ..files.documents import Progress, no_progress
from ..language.tokens import sentence_key
from .adding import OWN_NOTE_TYPE, rotating
from .companions import has_sense, objection, to_search_for, varied, weakness
from .existing import StoredCard, our_note, sentence_keys, sentences_of, stored_card
from .more_sentences import with_sentences
from .note_type import language_of
from .settings import Settings

if TYPE_CHECKING:
    from ..suggest import Options, Suggester, Suggestion

_SPARES = 3


@dataclass(frozen=True)
class TopUp:
    note_id: NoteId
    card: StoredCard
    more: tuple[Suggestion, ...] = ()
    remark: str = ""
    """Why it gets none."""


def cards_to_top_up(col: Collection, note_ids: Iterable[NoteId], settings: Settings) -> list[TopUp]:
    """Notes that are not of our note types are left out. Raises if none is."""
    found, remedy = [], "Select some Cloze AI cards first"
    for note_id in note_ids:
        try:
            _, mapping = our_note(col, note_id, settings)
        except ClozeError:
            continue
        if language_of(mapping.note_type):
            found.append(TopUp(note_id, stored_card(col, note_id, settings)))
        else:
            remedy = f"{settings.note_type}: {OWN_NOTE_TYPE}; use Notes → Change Note Type first"
    if not found:
        raise ClozeError(remedy)
    return found


def searched(
    cards: Sequence[TopUp],
    suggester: Suggester,
    options: Options,
    sentences: int,
    progress: Progress = no_progress,
) -> list[TopUp]:
    """Each with what fills it up to so many sentences. No sentence is used twice."""
    found: list[TopUp] = []
    for old in cards:
        found.append(new := _filled(old, suggester, options, sentences))
        taken = {sentence_key(one.sentence) for one in new.more}
        options = replace(options, used=options.used | taken)
        progress(len(found) / len(cards))
    return found


def _filled(old: TopUp, suggester: Suggester, options: Options, sentences: int) -> TopUp:
    """The card's definition names the sense, also where the learner has reworded it."""
    card = old.card
    lacking = sentences - len(card.sentences)
    if lacking < 1:
        return replace(old, remark=f"Has {len(card.sentences)} sentences already")
    options = replace(options, count=to_search_for(lacking + 1) + _SPARES)
    result = suggester.suggest(card.word, options, meaning=card.definition, reading=card.reading)
    good = [found for found in result.suggestions if not weakness(found)]
    if result.senses or len({found.key for found in result.suggestions}) > 1:
        if not card.definition:
            return replace(old, remark="Has no definition to tell its sense by")
        if any(has_sense(found, card.definition) for found in result.suggestions):
            good = [found for found in good if has_sense(found, card.definition)]
    fit = (found for found in good if not objection(good[0], found))
    more = varied(fit, lacking, card.sentences)
    return replace(old, more=more, remark="" if more else "No other good sentence of this sense")


def top_up(
    col: Collection, top_ups: Sequence[TopUp], settings: Settings, *, agreed: bool = False
) -> OpChanges:
    """One undo step. Raises if a note has changed since the search."""
    used, notes, note_types = set(sentence_keys(col)), [], {}
    for each in top_ups:
        more = [found for found in each.more if sentence_key(found.sentence) not in used]
        used.update(sentence_key(found.sentence) for found in more)
        if not more:
            continue
        note, mapping = our_note(col, each.note_id, settings)
        if sentences_of(mapping, note.fields) != each.card.sentences:
            raise ClozeError(f"The card for “{each.card.word}” has changed; search again")
        extra = with_sentences(mapping.read(note.fields, "Extra"), more)
        mapping.write(note.fields, {"Extra": extra})
        notes.append(note)
        note_types[note.mid] = mapping.note_type
    if not notes:
        return OpChanges()
    upgraded = rotating(note_types.values(), agreed=agreed)
    step = col.add_custom_undo_entry("Add Sentences")
    for note_type in upgraded:
        col.models.update_dict(note_type)
    col.update_notes(notes)
    return col.merge_undo_entries(step)
