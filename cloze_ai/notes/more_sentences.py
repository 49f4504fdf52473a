"""A note's sentences after the first: a numbered list in its Extra field.

Text holds the first alone, as Anki types, speaks and shows all that is there. An item of the list
is a sentence with its gaps in bold, then lines with a label, any that the learner has added, and
its reading aids. `rotation.js` reads the same.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..language.fields import plain_text
from .back_parts import reading_aids
from .labels import form_html
from .markup import bold, escape, link

if TYPE_CHECKING:
    from ..suggest import Suggestion

LIST_CLASS = "more-sentences"
HIDING_CSS = f".card .{LIST_CLASS} {{ display: none; }}"
"""A rule stored with the list, to hide it under any template. The editors have no `.card`."""

# The line after the list is where the editor's cursor lands, so that typing stays outside it.
_STYLE = f"<style>{HIDING_CSS} .card .{LIST_CLASS} + br {{ display: none; }}</style>"
_ANY_STYLE = re.compile(rf"<style>[^<]*{LIST_CLASS}[^<]*</style>")
_LIST = re.compile(rf"<ol\b[^>]*{LIST_CLASS}[^>]*>(?:<ol\b.*?</ol>|(?!</ol>).)*+</ol>", re.DOTALL)
_EASIEST = '<li class="easiest">'
"""Opens the item with which the card starts, if that is not the sentence in Text."""
_LIST_TAG = re.compile(r"<(/?)(ol|ul|li)\b[^>]*>")


def item_html(suggestion: Suggestion, *added_lines: str) -> str:
    parts = {
        "Form": form_html(suggestion.form),
        "Hint": escape(suggestion.hint),
        "Translation": escape(suggestion.translation),
        "Source": link(suggestion.source, suggestion.url),
    }
    sentence = bold(suggestion.sentence, suggestion.gaps)
    lines = [sentence, *(f"{label}: {text}" for label, text in parts.items() if text)]
    lines = [line.replace("<br>", " ") for line in lines]
    return "<br>".join(filter(None, [*lines, *added_lines])) + reading_aids(suggestion)


def item_spans(extra: str) -> list[tuple[int, int]]:
    """The span of each list item's content. A list inside an item is a part of that item."""
    spans = []
    for match in _LIST.finditer(extra):
        depth = start = 0
        for tag in _LIST_TAG.finditer(extra, *match.span()):
            if tag[2] != "li":
                depth += -1 if tag[1] else 1
            elif depth == 1 and tag[1]:
                spans.append((start, tag.start()))
            elif depth == 1:
                start = tag.end()
    return spans


def sentences_in(extra: str) -> list[str]:
    """The sentences that an Extra field lists, in plain text."""
    items = (extra[start:end].replace("\n", " ") for start, end in item_spans(extra))
    return [plain_text(item).partition("\n")[0] for item in items]


def with_sentences(
    extra: str, more: Sequence[Suggestion], easiest: Suggestion | None = None
) -> str:
    """An Extra field with more sentences listed. A new list gets an id, by which the card
    remembers its place whatever is edited."""
    items = "".join(
        f"{_EASIEST if one is easiest else '<li>'}{item_html(one)}</li>" for one in more
    )
    if lists := list(_LIST.finditer(extra)):
        end = lists[-1].end() - len("</ol>")
        return extra[:end] + items + extra[end:]
    if not more:
        return extra
    style = "" if _ANY_STYLE.search(extra) else _STYLE
    opening = f'<ol class="{LIST_CLASS}" start="2" data-id="{zlib.crc32(items.encode()):08x}">'
    return f"{extra}{style}{opening}{items}</ol><br>"


def without_easiest_mark(extra: str) -> str:
    return extra.replace(_EASIEST, "<li>")


def split_at_list(extra: str) -> tuple[str, str]:
    """An Extra field's part before its list of sentences, and the rest."""
    starts = (match.start() for pattern in (_ANY_STYLE, _LIST) if (match := pattern.search(extra)))
    start = min(starts, default=len(extra))
    return extra[:start], extra[start:]


def without_sentences(extra: str) -> str:
    if not _LIST.search(extra):
        return extra
    return _ANY_STYLE.sub("", _LIST.sub("", extra)).removesuffix("<br>")
