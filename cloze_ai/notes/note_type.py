"""Our cloze note type, one per language, and its options: a box to type in, and speech.

The learner may have edited the templates. So an option that is switched off deletes only a line
as we wrote it. A changed line is commented out, and comes back as it was.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from anki.collection import Collection, OpChanges
from anki.consts import MODEL_CLOZE
from anki.models import NotetypeDict

from ..errors import ClozeError
from . import card
from .fields import FIELDS, LANGUAGE_KEY, field_id, language_of, present_names
from .rotation import add_rotation, end_of_card, has_had_script, update_speech_data
from .settings import Settings
from .speech import SPOKEN, chosen_voice, usual_voice

OPTIONS_KEY = "clozeAIOptions"
"""The note type's key for the settings that were last applied to it."""
_FRESH = Settings()
_COMMENT = "<!-- Cloze AI has switched this off: {} -->"


def new_note_type(col: Collection, language: str) -> NotetypeDict:
    """An unsaved note type for a language, without typing, speech or rotation."""
    note_type = col.models.new(f"Cloze AI ({language})")
    note_type.update({"type": MODEL_CLOZE, "css": card.style(language), LANGUAGE_KEY: language})
    for name in FIELDS:
        field = col.models.new_field(name) | {"id": field_id(name)}
        field["rtl"] = name in ("Text", "Word") and language in card.RIGHT_TO_LEFT
        col.models.add_field(note_type, field)
    front, back = card.sides(language)
    note_type["tmpls"] = [col.models.new_template("Cloze") | {"id": 1, "qfmt": front, "afmt": back}]
    return note_type


def apply_card_options(col: Collection, settings: Settings, before: Settings = _FRESH) -> OpChanges:
    """Switch typing and speech on the existing cards of every language. See `set_options`."""
    changes = OpChanges()
    for note_type in filter(language_of, col.models.all()):
        if set_options(note_type, settings, before):
            changes = col.models.update_dict(note_type)
    return changes


def set_options(note_type: NotetypeDict, settings: Settings, before: Settings = _FRESH) -> bool:
    """Apply the options that have changed, and leave the others as the template has them.

    `before` are the earlier settings, for a note type that has no record of its own.
    Returns whether the note type has changed. Nothing is saved.
    """
    language = language_of(note_type)
    old = note_type.get(OPTIONS_KEY) or _options(before, language)
    new = _options(settings, language)
    if new == old:
        return _add_script_for_typing(note_type)
    if new["typing"] != old.get("typing"):
        _switch_typing(note_type, settings.type_answer)
    if new["speech"] != old.get("speech"):
        _switch_speech(note_type, settings.speak, language, settings.voices)
    update_speech_data(note_type)
    _add_script_for_typing(note_type)
    note_type[OPTIONS_KEY] = new
    return True


def has_typing_box(note_type: NotetypeDict) -> bool:
    return bool(re.search(r"\{\{\s*type:", note_type["tmpls"][0]["qfmt"]))


def _add_script_for_typing(note_type: NotetypeDict) -> bool:
    """Give a note type with a typing box the script that judges, unless the learner has edited it.

    Returns whether that changed anything.
    """
    if has_typing_box(note_type) and not has_had_script(note_type):
        with suppress(ClozeError):
            return add_rotation(note_type)
    return False


def _options(settings: Settings, language: str) -> dict[str, Any]:
    speech = settings.speak and (chosen_voice(language, settings.voices) or True)
    return {"typing": settings.type_answer, "speech": speech}


def _switch_typing(note_type: NotetypeDict, on: bool) -> None:
    template, text = note_type["tmpls"][0], present_names(note_type).get("Text", "Text")
    line = card.TYPED.replace(":Text}}", f":{text}}}}}")
    tag = _tag_pattern("type:", text)
    element = re.compile(rf"<div\b[^<>]*>\s*{tag}\s*</div>|{tag}")
    for side in ("qfmt", "afmt"):
        if on:
            template[side] = _switched_on(template[side], element, line)
        else:
            template[side] = _switched_off(template[side].replace(line, ""), element)


def _switch_speech(note_type: NotetypeDict, on: bool, language: str, voices: Sequence[str]) -> None:
    """Switch speech on the back. On the front, Anki would read a gap as the word "blank"."""
    template, text = note_type["tmpls"][0], present_names(note_type).get("Text", "Text")
    tag = re.compile(_tag_pattern("tts [^{}:]*:", text))
    if not on:
        template["afmt"] = _switched_off(SPOKEN.sub("", template["afmt"]), tag)
        return
    line = "{{tts " + f"{usual_voice(language)}:cloze:{text}" + "}}\n"
    back = _switched_on(template["afmt"], tag, line)
    if voice := chosen_voice(language, voices):
        back = tag.sub(lambda match: re.sub(r"tts \w+", f"tts {voice}", match[0]), back)
    template["afmt"] = back


def _tag_pattern(first_filter: str, field: str) -> str:
    return rf"\{{\{{\s*{first_filter}(?:[^{{}}:]*:)*{re.escape(field)}\s*\}}\}}"


def _switched_off(side: str, part: re.Pattern[str]) -> str:
    def comment_out(match: re.Match[str]) -> str:
        # Anki acts on a field's tag even inside a comment, so its braces are parted.
        return _COMMENT.format(match[0].replace("{{", "{ {").replace("}}", "} }"))

    return part.sub(comment_out, side)


def _switched_on(side: str, part: re.Pattern[str], line: str) -> str:
    def uncomment(comment: re.Match[str]) -> str:
        text = comment[1].replace("{ {", "{{").replace("} }", "}}")
        return text if part.fullmatch(text) else comment[0]

    if not part.search(side):
        side = re.sub(_COMMENT.format("(.*?)"), uncomment, side, flags=re.DOTALL)
    if part.search(side):
        return side
    place = side.index("<hr>") if "<hr>" in side else end_of_card(side)
    return side[:place] + line + side[place:]
