"""Why a sentence is not worth storing."""

import re

from ..language.tokens import rough_length

MAX_CHARACTERS = 600
_LETTER = re.compile(r"[^\W\d_]")
_HOLE = re.compile(r" [.,](?: |$)|\( ?[,;)]|[,;] ?\)")
# One class in front lets the search skip ahead.
_GARBLED = re.compile("[\ufffd\x80-\x9fÃâ](?:(?<![Ãâ])|(?<=Ã)[\xa1-\xbf…„–]|(?<=â)€)")


def fault(text: str) -> str:
    """The reason as a report gives it after a count, or nothing."""
    if len(text) > MAX_CHARACTERS:
        return "too long"
    if " " not in text and rough_length(text) < 2:
        return "too short"
    if not (text[0].isalpha() or _LETTER.search(text)):
        return "too short"
    if (" ." in text or " ," in text or ")" in text) and _HOLE.search(text):
        return "with a word missing"
    if not text.isascii() and _GARBLED.search(text):
        return "with garbled letters (save the file as UTF-8)"
    return ""
