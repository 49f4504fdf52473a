"""Plain text: a sentence or a paragraph a line, or hard-wrapped."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ...files.documents import Document
from ...language.rules import Rules
from ...language.spacing import is_tokenised
from ...language.tokens import is_unspaced
from ..seams import STOPS, seam
from ..sentence import NO_ORIGIN, Origin, Sentence, sentences_of
from .intake import Intake

_MAX_JOINED_LINES = 500
_WIDEST_PAGE = 140
_SPLIT_WORD = re.compile(r"[^\W\d_][-\xad]$")


@dataclass(frozen=True)
class _Layout:
    rules: Rules
    width: int = 0
    """Of hard-wrapped text."""
    hyphenated: bool = False
    """Whether words are split at line ends, as in print."""

    def continues(self, lines: list[str], following: str) -> bool:
        line = lines[-1]
        if self.width:
            word = "" if is_unspaced(following[0]) else following.partition(" ")[0]
            return len(line) + 1 + len(word) > 0.8 * self.width or following[0].islower()
        if line.endswith(STOPS) or lines[0][0].islower():
            return False
        return following[0].islower() or line.endswith((",", "、", "，"))

    def glued(self, line: str, following: str) -> str:
        # A loose hyphen stays, as in "barn- och ungdomsböcker".
        is_loose = following.partition(" ")[0] in self.rules.after_loose_hyphen
        if is_loose or not _SPLIT_WORD.match(line[-2:]):
            return line + seam(line, following)
        in_one_word = self.hyphenated and line[-2].islower() and following[0].islower()
        return line[:-1] if in_one_word else line


def _layout(sample: str, rules: Rules) -> _Layout:
    lines = [line.strip() for line in sample.splitlines() if line.strip()]
    width = sorted(map(len, lines))[len(lines) * 9 // 10] if lines else 0
    full = [line for line in lines if len(line) > 0.7 * width]
    unfinished = sum(not line.endswith(STOPS) for line in full)
    continuing = sum(line[0].islower() or "。" in line[:-1] for line in lines)
    has_stops = any(". " in line or "。" in line or line.endswith(STOPS) for line in lines)
    if width > _WIDEST_PAGE or not has_stops or 2 * unfinished <= len(full):
        return _Layout(rules)
    if 4 * continuing < len(lines):
        return _Layout(rules)
    return _Layout(
        rules, width, 20 * sum(bool(_SPLIT_WORD.match(x[-2:])) for x in full) > len(full)
    )


def _paragraphs(lines: Iterable[str], layout: _Layout) -> Iterator[str]:
    pending: list[str] = []
    for raw in lines:
        line = raw.strip()
        if line and 0 < len(pending) < _MAX_JOINED_LINES and layout.continues(pending, line):
            pending[-1] = layout.glued(pending[-1], line)
        elif pending:
            yield "".join(pending)
            pending = []
        if line:
            pending.append(line)
    if pending:
        yield "".join(pending)


def sentences_in(
    text: str, rules: Rules, origin: Origin, tokenised: bool = False
) -> Iterator[Sentence]:
    """For the text of one article, inside another format."""
    for paragraph in _paragraphs(text.splitlines(), _layout(text, rules)):
        yield from sentences_of(paragraph, rules, origin, tokenised)


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    tokenised = is_tokenised(document.head)
    for paragraph in _paragraphs(document.lines(), _layout(document.head, intake.rules)):
        yield from sentences_of(paragraph, intake.rules, NO_ORIGIN, tokenised)
