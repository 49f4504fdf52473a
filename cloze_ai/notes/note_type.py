"""Our cloze note type: one per language."""

from typing import Any

from anki.collection import Collection, OpChanges
from anki.consts import MODEL_CLOZE
from anki.models import NotetypeDict

from . import card
from .fields import FIELDS, field_id
from .rotation import tell_of_speech
from .settings import Settings
from .speech import chosen_voice
from .switches import switch_speech, switch_typing

LANGUAGE = "clozeAILanguage"
OPTIONS = "clozeAIOptions"
"""The settings that were last applied to the note type."""


def language_of(note_type: NotetypeDict) -> str:
    """The language of a note type of ours, even a renamed one; "" for any other."""
    return str(note_type.get(LANGUAGE, ""))


def our_note_types(col: Collection, language: str) -> list[NotetypeDict]:
    """An import or a clone can bring a second one."""
    return [note_type for note_type in col.models.all() if language_of(note_type) == language]


def new_note_type(col: Collection, language: str) -> NotetypeDict:
    """Without typing, speech or rotation. It is not saved."""
    note_type = col.models.new(f"Cloze AI ({language})")
    note_type.update({"type": MODEL_CLOZE, "css": card.style(language), LANGUAGE: language})
    for name in FIELDS:
        field = col.models.new_field(name) | {"id": field_id(name)}
        field["rtl"] = name in ("Text", "Word") and language in card.RIGHT_TO_LEFT
        col.models.add_field(note_type, field)
    template = col.models.new_template("Cloze")
    front, back = card.sides(language)
    template.update(id=1, qfmt=front, afmt=back)
    col.models.add_template(note_type, template)
    return note_type


def apply_card_options(
    col: Collection, settings: Settings, before: Settings | None = None
) -> OpChanges:
    """Switch typing and speech on the existing cards of every language. See `set_options`."""
    changes = OpChanges()
    for note_type in filter(language_of, col.models.all()):
        if set_options(note_type, settings, before):
            changes = col.models.update_dict(note_type)
    return changes


def set_options(
    note_type: NotetypeDict, settings: Settings, before: Settings | None = None
) -> bool:
    """Apply the options that have changed, and leave the others as the template has them.

    `before` are the earlier settings, for a note type that has no record of its own.
    Returns whether any had changed. Nothing is saved.
    """
    language = language_of(note_type)
    old = note_type.get(OPTIONS) or _options(before or Settings(), language)
    new = _options(settings, language)
    if new == old:
        return False
    if new["typing"] != old.get("typing"):
        switch_typing(note_type, settings.type_answer)
    if new["speech"] != old.get("speech"):
        switch_speech(note_type, settings.speak, language, settings.voices)
    tell_of_speech(note_type)
    note_type[OPTIONS] = new
    return True


def _options(settings: Settings, language: str) -> dict[str, Any]:
    speech = settings.speak and (chosen_voice(language, settings.voices) or True)
    return {"typing": settings.type_answer, "speech": speech}
