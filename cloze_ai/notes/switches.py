"""Switching the typing box and speech on and off in templates that the learner may have edited.

A line as we wrote it is deleted. One that the learner has changed is put to sleep in a comment,
and comes back as it was.
"""

import re
from collections.abc import Sequence

from anki.models import NotetypeDict

from . import card
from .fields import present_names
from .rotation import end_of_own
from .speech import SPOKEN, chosen_voice, usual_voice

_ASLEEP = "<!-- Cloze AI has switched this off: {} -->"
# Anki acts on a field's tag even inside a comment, so its braces are parted.
_BRACES = ("{{", "{ {"), ("}}", "} }")


def switch_typing(note_type: NotetypeDict, on: bool) -> None:
    template, text = note_type["tmpls"][0], _text_field(note_type)
    line = card.TYPED.replace(":Text}}", f":{text}}}}}")
    tag = _tag("type:", text)
    element = re.compile(rf"<div\b[^<>]*>\s*{tag}\s*</div>|{tag}")
    for side in ("qfmt", "afmt"):
        if on:
            template[side] = _switched_on(template[side], element, line)
        else:
            template[side] = _switched_off(template[side].replace(line, ""), element)


def switch_speech(note_type: NotetypeDict, on: bool, language: str, voices: Sequence[str]) -> None:
    """On the back only: on the front, Anki would read the gap as the English word "blank"."""
    template, text = note_type["tmpls"][0], _text_field(note_type)
    tag = re.compile(_tag("tts [^{}:]*:", text))
    if not on:
        template["afmt"] = _switched_off(SPOKEN.sub("", template["afmt"]), tag)
        return
    line = "{{tts " + f"{usual_voice(language)}:cloze:{text}" + "}}\n"
    back = _switched_on(template["afmt"], tag, line)
    if voice := chosen_voice(language, voices):
        back = tag.sub(lambda found: re.sub(r"tts \w+", f"tts {voice}", found[0]), back)
    template["afmt"] = back


def _text_field(note_type: NotetypeDict) -> str:
    return present_names(note_type).get("Text", "Text")


def _tag(first_filter: str, field: str) -> str:
    return rf"\{{\{{\s*{first_filter}(?:[^{{}}:]*:)*{re.escape(field)}\s*\}}\}}"


def _switched_off(side: str, part: re.Pattern[str]) -> str:
    def asleep(found: re.Match[str]) -> str:
        text = found[0]
        for live, parted in _BRACES:
            text = text.replace(live, parted)
        return _ASLEEP.format(text)

    return part.sub(asleep, side)


def _switched_on(side: str, part: re.Pattern[str], line: str) -> str:
    def awake(comment: re.Match[str]) -> str:
        text = comment[1]
        for live, parted in _BRACES:
            text = text.replace(parted, live)
        return text if part.fullmatch(text) else comment[0]

    if not part.search(side):
        side = re.sub(_ASLEEP.format("(.*?)"), awake, side, flags=re.DOTALL)
    if part.search(side):
        return side
    place = side.index("<hr>") if "<hr>" in side else end_of_own(side)
    return side[:place] + line + side[place:]
