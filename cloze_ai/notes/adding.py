"""Writing to the collection. Each function is one undo step, fit for a CollectionOp."""

from collections.abc import Sequence
from dataclasses import replace

from anki.collection import AddNoteRequest, Collection, OpChanges
from anki.decks import DeckId
from anki.notes import NoteId

from ..errors import ClozeError
from .draft import Draft, Media, with_form, without_form
from .existing import our_note
from .identity import tags_for
from .mapping import Mapping, mapping_of, own_mapping
from .note_type import new_note_type, our_note_types
from .settings import Settings


def add_drafts(col: Collection, drafts: Sequence[Draft], settings: Settings) -> OpChanges:
    """Add a note for each, in this order, with the deck and the note type if they are missing."""
    if not drafts:
        return OpChanges()
    check_target(col, settings)
    contents = [_with_media_saved(col, draft).fields() for draft in drafts]
    step = col.add_custom_undo_entry("Add Cloze Card" + "s" * (len(drafts) > 1))
    mapping = own_mapping(col, settings) if settings.note_type else _our_mapping(col, settings)
    deck = DeckId(col.decks.add_normal_deck_with_name(settings.deck).id)
    requests = []
    for draft, content in zip(drafts, contents, strict=True):
        note = col.new_note(mapping.note_type)
        mapping.write(note.fields, content)
        note.tags = tags_for(draft.suggestion.key)
        requests.append(AddNoteRequest(note, deck))
    col.add_notes(requests)
    return col.merge_undo_entries(step)


def check_target(col: Collection, settings: Settings) -> None:
    """Raise unless the deck and the note type in the settings can take new cards."""
    if not settings.deck.strip():
        raise ClozeError("The deck has no name; choose a deck for the new cards")
    parts = settings.deck.split("::")
    for depth in range(len(parts)):
        name = "::".join(parts[: depth + 1])
        if (deck := col.decks.by_name(name)) and deck["dyn"]:
            raise ClozeError(f"{name}: a filtered deck cannot take new cards; choose another deck")
    if settings.note_type:
        own_mapping(col, settings)


def replace_sentence(
    col: Collection,
    note_id: NoteId,
    draft: Draft,
    settings: Settings,
    *,
    keep_definition: bool = True,
) -> OpChanges:
    """Change the sentence, its translation and its source, and fill fields that are empty.

    Scheduling, tags and all else stay, the definition too: the learner may have corrected it.
    """
    note, mapping = our_note(col, note_id, settings)
    new = _with_media_saved(col, draft).fields()
    old = {name: mapping.read(note.fields, name) for name in new}
    if keep_definition and without_form(old["Definition"]):
        new["Definition"] = with_form(old["Definition"], draft.suggestion.form)
    replaced = ("Text", "Definition", "Translation", "Source")
    mapping.write(note.fields, {k: v for k, v in new.items() if k in replaced or not old[k]})
    step = col.add_custom_undo_entry("Another Sentence")
    col.update_note(note)
    return col.merge_undo_entries(step)


def _our_mapping(col: Collection, settings: Settings) -> Mapping:
    for note_type in our_note_types(col, settings.language):
        if mapping := mapping_of(note_type, settings):
            return mapping
    col.models.add_dict(new_note_type(col, settings))
    return _our_mapping(col, settings)


def _with_media_saved(col: Collection, draft: Draft) -> Draft:
    def saved(media: Media | None) -> Media | None:
        return (
            Media(col.media.write_data(media.name, media.data)) if media and media.data else media
        )

    return replace(draft, picture=saved(draft.picture), audio=saved(draft.audio))
