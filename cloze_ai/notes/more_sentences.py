"""A note's sentences after the first: a numbered list in its Extra field.

Text holds the first alone, as Anki types, speaks and shows all that is there. An item of the list
is a sentence with its gaps in bold, then lines with a label. `rotation.js` reads the same.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..errors import ClozeError
from ..language.fields import plain_text
from .markup import bold, escape, link

if TYPE_CHECKING:
    from ..suggest import Suggestion

MOST = 5
"""Sentences in a note, with the first."""
MARK = "more-sentences"
HIDING = f".card .{MARK} {{ display: none; }}"
"""It goes with the list, to hide it under any template. The editors have no element `.card`."""

_STYLE = f"<style>{HIDING}</style>"
_LIST = re.compile(rf"<ol\b[^>]*{MARK}[^>]*>(?:<ol\b.*?</ol>|(?!</ol>).)*+</ol>", re.DOTALL)
_ITEM = re.compile(r"<li\b[^>]*>(.*?)</li>", re.DOTALL)
_LABEL = re.compile(r"\n(?:form|hint|translation|source):", re.IGNORECASE)


def _item(found: Suggestion) -> str:
    parts = {
        "Form": escape(found.form),
        "Hint": escape(found.hint),
        "Translation": escape(found.translation),
        "Source": link(found.source, found.url),
    }
    sentence = bold(found.sentence, found.gaps)
    lines = [sentence, *(f"{label}: {text}" for label, text in parts.items() if text)]
    return "<br>".join(line.replace("<br>", " ") for line in lines)


def _items(extra: str) -> list[re.Match[str]]:
    return [
        item for found in _LIST.finditer(extra) for item in _ITEM.finditer(extra, *found.span())
    ]


def sentences_in(extra: str) -> list[str]:
    """In plain text, one for each item."""
    return [" ".join(_LABEL.split(plain_text(item[1]))[0].split()) for item in _items(extra)]


def with_sentences(extra: str, more: Sequence[Suggestion]) -> str:
    """The list's id lets the card remember its place, whatever is edited."""
    items = "".join(f"<li>{_item(found)}</li>" for found in more)
    if lists := list(_LIST.finditer(extra)):
        end = lists[-1].end() - len("</ol>")
        return extra[:end] + items + extra[end:]
    opening = f'<ol class="{MARK}" start="2" data-id="{zlib.crc32(items.encode()):08x}">'
    return extra + f"{_STYLE * (_STYLE not in extra)}{opening}{items}</ol>" * bool(more)


def with_replaced(extra: str, place: int, found: Suggestion) -> str:
    """The note's first sentence has place 0, so the list starts at 1."""
    items = _items(extra)
    if not 0 < place <= len(items):
        raise ClozeError("The note no longer has that sentence")
    start, end = items[place - 1].span(1)
    return extra[:start] + _item(found) + extra[end:]


def without_sentences(extra: str) -> str:
    return _LIST.sub("", extra).replace(_STYLE, "")
