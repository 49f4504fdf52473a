"""Sound for notes that exist. Only what is empty is filled."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from anki.collection import Collection, OpChangesWithCount
from anki.notes import NoteId

from ..cards.audit import ClozeCard
from ..cards.card import Draft, Media, SentenceMedia
from ..errors import ClozeError
from ..language.fields import plain_text
from ..messages import tr
from ..suggest import Suggestion
from .cloze_cards import cloze_cards
from .draft import word_audio
from .existing import our_note
from .identity import CHECK_TAG
from .media_files import with_media_saved
from .sentence_media import media_in, with_media, without_media
from .settings import Settings

_TAKEN = Media("")
"""Stands for a sound or a picture that a note has, so that the recorder makes none."""


@dataclass(frozen=True)
class SilentNote:
    card: ClozeCard
    draft: Draft


def silent_notes(
    col: Collection, note_ids: Iterable[NoteId], settings: Settings
) -> list[SilentNote]:
    """Those of our notes that lack a sound. Raises if none of the notes is ours."""
    card_ids = [card_id for note_id in note_ids for card_id in col.card_ids_of_note(note_id)]
    if not (ours := [card for card in cloze_cards(col, card_ids, settings) if card.word]):
        raise ClozeError("Select some Cloze AI cards first")
    notes = (SilentNote(card, draft) for card in ours if (draft := _draft(col, card, settings)))
    return [note for note in notes if _lacks_sound(note.draft)]


def _lacks_sound(draft: Draft) -> bool:
    return not (draft.audio and all(media.sound for media in draft.media_in_order))


def _draft(col: Collection, card: ClozeCard, settings: Settings) -> Draft | None:
    note, mapping = our_note(col, NoteId(card.note_id), settings)
    if "Audio" not in mapping.positions:
        return None
    fields = mapping.read_all(note.fields)
    # The grammar line has the pronunciation of the card's sense, if that was sure.
    word = Suggestion("", (), card.word, 0, 0, 0, 0, grammar=plain_text(fields["Grammar"]))
    senses = frozenset() if note.has_tag(CHECK_TAG) else frozenset({fields["Definition"]})
    word = replace(word, reading=card.reading, sense_ids=senses)
    first, *others = (replace(word, sentence=one.sentence, gaps=one.gaps) for one in card.fronts)
    own, *later = media_in(fields)
    if fields["Audio"] and "cloze-ai-" not in fields["Audio"]:  # it may be of the sentence
        own = replace(own, sound=_TAKEN)
    if fields["Picture"]:
        own = replace(own, frame=_TAKEN)
    sentences = (one.sentence for one in (first, *others))
    return Draft(
        first,
        audio=_TAKEN if without_media(fields["Audio"]) else None,
        others=tuple(others),
        sentence_media=dict(zip(sentences, [own, *later], strict=False)),
    )


def add_sounds(
    col: Collection, notes: Iterable[SilentNote], settings: Settings
) -> OpChangesWithCount:
    """Write the new media of recorded drafts as one undo step. A note that has changed is left."""
    changed = []
    for silent in notes:
        if not col.find_notes(f"nid:{silent.card.note_id}"):
            continue
        note, mapping = our_note(col, NoteId(silent.card.note_id), settings)
        if tuple(note.fields) != silent.card.fields:
            continue
        draft, fields = with_media_saved(col, silent.draft), mapping.read_all(note.fields)
        if draft.audio is not _TAKEN:
            fields["Audio"] = word_audio(draft) + fields["Audio"]
        media = map(_filled, media_in(fields), draft.media_in_order)
        mapping.write(note.fields, with_media(fields, dict(enumerate(media))))
        if tuple(note.fields) != silent.card.fields:
            changed.append(note)
    if not changed:
        return OpChangesWithCount()
    step = col.add_custom_undo_entry(tr("Add Sound"))
    col.update_notes(changed)
    return OpChangesWithCount(count=len(changed), changes=col.merge_undo_entries(step))


def _filled(old: SentenceMedia, new: SentenceMedia) -> SentenceMedia:
    sound, frame = (None if file is _TAKEN else file for file in (new.sound, new.frame))
    return SentenceMedia(old.sound or sound, old.frame or frame)
