"""Our cloze note type: one per language."""

import zlib

from anki.collection import Collection, OpChanges
from anki.consts import MODEL_CLOZE
from anki.models import NotetypeDict

from . import card
from .rotation import end_of_own, tell_of_speech
from .settings import Settings
from .speech import SPOKEN, spoken

# Adding a field later would force a full sync on every user.
FIELDS = (
    "Text",
    "Word",
    "Definition",
    "Grammar",
    "Translation",
    "Picture",
    "Audio",
    "Personal",
    "Source",
    "Extra",
)
_LANGUAGE = "clozeAILanguage"


def language_of(note_type: NotetypeDict) -> str:
    """The language of a note type of ours, even a renamed one; "" for any other."""
    return str(note_type.get(_LANGUAGE, ""))


def our_note_types(col: Collection, language: str) -> list[NotetypeDict]:
    """An import or a clone can bring a second one."""
    return [note_type for note_type in col.models.all() if language_of(note_type) == language]


def new_note_type(col: Collection, settings: Settings) -> NotetypeDict:
    language = settings.language
    note_type = col.models.new(f"Cloze AI ({language})")
    note_type.update({"type": MODEL_CLOZE, "css": card.style(language), _LANGUAGE: language})
    # Anki's importer tells fields and templates apart by id, so every copy has the same ones.
    for name in FIELDS:
        field = col.models.new_field(name) | {"id": zlib.crc32(name.encode())}
        field["rtl"] = name in ("Text", "Word") and language in card.RIGHT_TO_LEFT
        col.models.add_field(note_type, field)
    template = col.models.new_template("Cloze")
    front, back = card.sides(language)
    template.update(id=1, qfmt=front, afmt=back)
    col.models.add_template(note_type, template)
    _set_options(note_type, settings)
    return note_type


def apply_card_options(col: Collection, settings: Settings) -> OpChanges:
    """Switch typing and speech on the existing cards. The learner's own template edits stay."""
    changes = OpChanges()
    for note_type in our_note_types(col, settings.language):
        if _set_options(note_type, settings):
            changes = col.models.update_dict(note_type)
    return changes


def _set_options(note_type: NotetypeDict, settings: Settings) -> bool:
    """Whether anything changed."""
    template = note_type["tmpls"][0]
    before = dict(template)
    speech = spoken(settings.language, settings.voices, template["afmt"])
    template["afmt"] = SPOKEN.sub(speech, template["afmt"])
    for side, line, wanted in (
        ("qfmt", card.TYPED, settings.type_answer),
        ("afmt", card.TYPED, settings.type_answer),
        ("afmt", speech, settings.speak),
    ):
        text = template[side]
        if not wanted:
            template[side] = text.replace(line, "")
        elif line not in text:
            place = text.index("<hr>") if "<hr>" in text else end_of_own(text)
            template[side] = text[:place] + line + text[place:]
    tell_of_speech(note_type)
    return bool(template != before)
