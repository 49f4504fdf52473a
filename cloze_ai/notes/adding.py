"""Writing to the collection. Each change is one undo step, fit for a CollectionOp."""

import re
from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import accumulate

from anki.collection import AddNoteRequest, Collection, OpChanges
from anki.models import NotetypeDict
from anki.notes import NoteId

from ..cards.card import Draft, SentenceMedia
from ..cards.rotation import check_can_join
from ..errors import ClozeError
from ..messages import tr, tr_n
from .draft import fields_of, with_fewer_answers, without_back_parts
from .existing import our_note
from .fields import language_of
from .identity import CHECK_TAG, tags_for
from .mapping import FieldMapping, custom_mapping, field_names, mapping_of
from .media_files import tidy_media, watch_files, with_media_saved
from .more_sentences import without_easiest_mark
from .note_type import has_typing_box, new_note_type, set_options
from .replacing import (
    Credits,
    definition_field,
    with_aids_replaced,
    with_first_replaced,
    with_later_replaced,
)
from .rotation import add_rotation
from .sentence_media import with_media
from .settings import Settings
from .shared_ids import deck_named, share_deck, share_note_type


def add_drafts(
    col: Collection, drafts: Sequence[Draft], settings: Settings, *, may_edit_template: bool = False
) -> OpChanges:
    """Add a note for each draft, in order, with the deck and the note type if they are missing.

    `may_edit_template` is the learner's answer to an `EditedNoteType`.
    """
    if not drafts:
        return OpChanges()
    most = max(1 + len(draft.others) for draft in drafts)
    check_target(col, replace(settings, rotate=most))
    mapping = custom_mapping(col, settings) if settings.note_type else _our_mapping(col, settings)
    drafts = [fit_to_note_type(draft, mapping) for draft in drafts] if mapping else drafts
    upgraded = []
    if mapping:
        for draft in drafts if mapping.lost_fields else ():
            mapping.check_has_room(fields_of(without_back_parts(draft)))
        if most > 1:
            upgraded = with_rotation([mapping.note_type], may_edit_template=may_edit_template)
    else:
        share_note_type(col, new_note_type(col, settings.language), settings.language)
    share_deck(col, settings.deck)
    step = col.add_custom_undo_entry(tr_n("Add Cloze Card", "Add Cloze Cards", len(drafts)))
    for note_type in upgraded:
        col.models.update_dict(note_type)
    if not mapping:
        mapping = _set_up_note_type(col, settings, rotates=most > 1)
        drafts = [fit_to_note_type(draft, mapping) for draft in drafts]
    deck = deck_named(col, settings.deck)
    requests = []
    for draft in drafts:
        note = col.new_note(mapping.note_type)
        mapping.write(note.fields, fields_of(with_media_saved(col, draft), settings.language))
        note.tags = tags_for(draft.suggestion.key)
        if draft.suggestion.warnings:
            note.add_tag(CHECK_TAG)
        requests.append(AddNoteRequest(note, deck))
    col.add_notes(requests)
    return col.merge_undo_entries(step)


def _set_up_note_type(col: Collection, settings: Settings, *, rotates: bool) -> FieldMapping:
    """Prepare the note type for a language's first card. `share_note_type` may have added it."""
    if not _our_mapping(col, settings):
        col.models.add_dict(new_note_type(col, settings.language))
    mapping = _our_mapping(col, settings)
    assert mapping
    note_type = mapping.note_type
    options_changed = set_options(note_type, settings)
    if (rotates and add_rotation(note_type)) or options_changed:
        col.models.update_dict(note_type)
    return mapping


def with_rotation(
    note_types: Iterable[NotetypeDict], *, may_edit_template: bool
) -> list[NotetypeDict]:
    """Unsaved copies, with the rotation script, of the note types that lack the current one."""
    copies = map(deepcopy, note_types)
    return [copy for copy in copies if add_rotation(copy, may_edit_template=may_edit_template)]


def check_target(col: Collection, settings: Settings) -> None:
    """Raise unless the deck and the note type in the settings can take new cards."""
    if not settings.deck.strip():
        raise ClozeError("The deck has no name; choose a deck for the new cards")
    for name in accumulate(settings.deck.split("::"), "{}::{}".format):
        if (deck := col.decks.by_name(name)) and deck["dyn"]:
            raise ClozeError("{deck}: a filtered deck takes no cards; choose another", deck=name)
    if settings.note_type:
        custom_mapping(col, settings)
        if settings.rotate > 1:
            raise ClozeError(
                "{note_type}: sentences rotate only on Cloze AI’s own note type, whose template "
                "chooses them; choose that in the settings, or one sentence a card",
                note_type=settings.note_type,
            )


def replace_sentence(
    col: Collection,
    note_id: NoteId,
    draft: Draft,
    settings: Settings,
    *,
    keep_definition: bool = True,
    place: int = 0,
    credits: Credits = (),
) -> OpChanges:
    """Change the sentence at this place, its translation and its source, and fill empty fields.

    Scheduling, tags and all else stay, the definition too: the learner may have corrected it.
    """
    note, mapping = our_note(col, note_id, settings)
    draft, language = (
        fit_to_note_type(draft, mapping),
        language_of(mapping.note_type) or settings.language,
    )
    if place:
        check_can_join(draft.suggestion)
    watch_files(col, note.fields)
    draft = with_media_saved(col, draft)
    new = fields_of(without_back_parts(replace(draft, sentence_media={})))
    old = with_media(mapping.read_all(note.fields), {place: SentenceMedia()})
    old["Extra"] = without_easiest_mark(old["Extra"])
    if place:
        changed = with_later_replaced(old, place, draft.suggestion, credits)
    else:
        changed = with_first_replaced(old, new, credits)
        extra = changed.get("Extra", old["Extra"])
        changed["Extra"] = with_aids_replaced(extra, draft.suggestion, language)
    if not (place and keep_definition):
        changed["Definition"] = definition_field(
            old["Definition"], new["Definition"], keep_text=keep_definition, keep_form=bool(place)
        )
    mapping.write(note.fields, with_media(old | changed, {place: draft.media_in_order[0]}))
    if draft.suggestion.warnings:
        note.add_tag(CHECK_TAG)
    step = col.add_custom_undo_entry(tr("Another Sentence"))
    col.update_note(note)
    tidy_media(col)
    return col.merge_undo_entries(step)


def fit_to_note_type(draft: Draft, mapping: FieldMapping) -> Draft:
    """The draft less its aids and quoted line, if Extra is gone, spoken or shown as text."""
    is_ours = bool(language_of(mapping.note_type))
    if not (is_ours and has_typing_box(mapping.note_type)):  # it may get a box later
        draft = with_fewer_answers(draft, keeps_quick=is_ours)
    if "Extra" in mapping.positions:
        name = re.escape(field_names(mapping.note_type)[mapping.positions["Extra"]])
        template = mapping.note_type["tmpls"][0]
        as_text = rf"\{{\{{(?:[^{{}}]*:)?\s*(?:tts [^{{}}:]*|text):(?:[^{{}}]*:)?{name}\s*\}}\}}"
        spoken = rf"\[anki:tts(?:(?!\[/anki:tts).)*[{{:]{name}\s*\}}\}}"
        if not re.search(f"{as_text}|{spoken}", template["qfmt"] + template["afmt"], re.DOTALL):
            return draft
    return without_back_parts(draft)


def _our_mapping(col: Collection, settings: Settings) -> FieldMapping | None:
    """The mapping of our note type for the language. An import or a clone can bring a second."""
    note_types = (each for each in col.models.all() if language_of(each) == settings.language)
    return next(filter(None, (mapping_of(note_type, settings) for note_type in note_types)), None)
