"""A Kindle's My Clippings.txt: the book, a line about the clipping, its text, and a rule."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from ...files.documents import Document
from ...files.drop_reasons import DropReason
from ...language.tokens import CLOSERS, ENDS, rough_length
from ..sentence import Sentence, cleaned, sentences_of
from .intake import Intake
from .origins import origin

_RULE = "=" * 10
_ABOUT = re.compile(r"- (.*\d.*)[|｜][^|｜]*\d{4}")
# In the languages of the Kindle's menus. A bookmark has no text.
_NOTE = re.compile(r"\b(?:not[ae]|notiz|notitie|заметка)\b|メモ|笔记|筆記|메모", re.IGNORECASE)
_PLACE = re.compile(r"(\d{1,9})(?:-(\d{1,9}))?\D*$")
_AUTHOR = re.compile(r"(?<=.) ?\([^()]*\)$")
_LIMIT_NOTICE = re.compile(r"<[^<>]*>$")
_MOST_WORDS = 3
_AROUND = f" ,;:…“„‘(¿¡「『、，{ENDS}{CLOSERS}"


def bare_word(word: str) -> str:
    """A word without the punctuation that a selection often takes along."""
    return word.strip(_AROUND)


@dataclass(frozen=True)
class Highlight:
    book: str
    about: str
    """The Kindle's line with the place and the time."""
    place: range
    text: str

    @property
    def is_look_up(self) -> bool:
        return rough_length(bare_word(self.text)) <= _MOST_WORDS

    def replaces(self, earlier: "Highlight") -> bool:
        """Whether this is the earlier highlight, written again when stretched or shortened."""
        is_alike = (self.book, self.is_look_up) == (earlier.book, earlier.is_look_up)
        return (
            is_alike
            and (self.place.start in earlier.place or earlier.place.start in self.place)
            and (earlier.text in self.text or self.text in earlier.text)
        )


def matches(document: Document) -> bool:
    if _RULE not in document.head:
        return False
    lines = [line[:300] for line in map(cleaned, document.head.splitlines()) if line]
    return _RULE in lines and any(map(_ABOUT.match, lines[:5]))


def _highlight(lines: list[str]) -> Highlight | None:
    for i, line in enumerate(lines[:4]):
        if about := _ABOUT.match(line[:300]):
            text = _LIMIT_NOTICE.sub("", " ".join(lines[i + 1 :])).strip()
            place = _PLACE.search(about[1])
            if _NOTE.search(about[1]) or not (place and bare_word(text)):
                return None
            first, last = place[1], place[2] or place[1]
            # Older Kindles write 1170-72.
            span = range(int(first), int(first[: -len(last)] + last) + 1)
            return Highlight(_AUTHOR.sub("", lines[i - 1]) if i else "", line, span, text)
    return None


def highlights_in(document: Document) -> list[Highlight]:
    highlights: list[Highlight] = []
    for _, lines in groupby(filter(None, map(cleaned, document.lines())), _RULE.__eq__):
        if highlight := _highlight(list(lines)):
            if highlights and highlight.replaces(highlights[-1]):
                highlights.pop()
            highlights.append(highlight)
    return highlights


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    for highlight in highlights_in(document):
        if highlight.is_look_up:
            intake.skipped[DropReason.SHORT_HIGHLIGHT] += 1
        else:
            yield from sentences_of(highlight.text, intake.rules, origin(highlight.book))
