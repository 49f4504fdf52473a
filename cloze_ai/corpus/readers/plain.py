"""Plain text: a sentence or a paragraph a line, hard-wrapped, or as wikiextractor writes it."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from ...files.documents import Document, signature
from ...language.rules import Rules
from ...language.spacing import is_tokenised
from ...language.tokens import is_unspaced, normalize
from ..line_joining import STOPS, closed_tokens, seam
from ..sentence import NO_ORIGIN, Origin, Sentence, sentences_of
from .intake import Intake
from .origins import origin

_MAX_JOINED_LINES = 500
_WIDEST_PAGE = 140
_SPLIT_WORD = re.compile(r"[^\W\d_][-\xad\u2010]$")
# 12, - 12 -, 12 (30); Sida 12, Page 12 of 30
_PAGE_NUMBER = re.compile(r"(?:[-–—\[] ?)?\d{1,3}(?: ?[-–—\]]| ?/ ?\d+| ?\(\d+\))?")
_PAGE_LINE = re.compile(rf"{_PAGE_NUMBER.pattern}|\d{{4}}|[A-Z]\w{{2,6}}\.? \d+(?: \w\w\w? \d+)?")
_WORD = re.compile(r"\w+(?:-\w+)?")
_SPLIT_AT_LINE_END = re.compile(r"\b(\w+)[-\xad\u2010]\n(\w+)")
_DIGITS = re.compile(r"\d+")

_DOC = re.compile(r'<doc id="[^"]*"(?: revid="[^"]*")? url="([^"]*)" title="(.*)">')
_LINK = re.compile(r"</?a\b[^<>]*>")

is_wiki = signature(rf"\A\s*{_DOC.pattern}")


@dataclass(frozen=True)
class _Layout:
    rules: Rules
    width: int = 0
    """The length of a full line of hard-wrapped text; else 0."""
    hyphenated: bool = False
    """Whether words are split at line ends, as in print."""
    running_heads: frozenset[str] = frozenset()
    """The lines that come again on each page, without their numbers."""

    def turns_page(self, line: str) -> bool:
        if len(line) < 20 and (_PAGE_LINE if self.width else _PAGE_NUMBER).fullmatch(line):
            return True
        return bool(self.running_heads) and _DIGITS.sub("", line).strip() in self.running_heads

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


def _running_heads(lines: list[str], width: int) -> frozenset[str]:
    """The repeated lines that hold a page's number, or stand next to it."""
    numbers = {i for i, line in enumerate(lines) if _PAGE_LINE.fullmatch(line)}
    counts = Counter(
        _DIGITS.sub("", line).strip()
        for i, line in enumerate(lines)
        if line[0].isdigit() or line[-1].isdigit() or numbers & {i - 1, i + 1}
        if not (line.endswith(STOPS) or line[0].islower() or len(normalize(line)) > 0.7 * width)
    )
    return frozenset(head for head, count in counts.items() if head and count > 1)


def _layout(sample: str, rules: Rules) -> _Layout:
    lines = [line.strip() for line in sample.splitlines() if line.strip()]
    width = sorted(map(len, lines))[len(lines) * 9 // 10] if lines else 0
    full = [line for line in lines if len(line) > 0.7 * width]
    unfinished = sum(not line.endswith(STOPS) for line in full)
    continuing = sum(line[0].islower() or "。" in line[:-1] for line in lines)
    has_stops = any(". " in line or "。" in line or line.endswith(STOPS) for line in lines)
    is_wrapped = 2 * unfinished > len(full) and 4 * continuing >= len(lines)
    if width > _WIDEST_PAGE or not (has_stops and is_wrapped):
        return _Layout(rules)
    hyphenated = 20 * sum(bool(_SPLIT_WORD.match(line[-2:])) for line in full) > len(full)
    return _Layout(rules, width, hyphenated, _running_heads(lines, width))


def _paragraphs(lines: Iterable[str], layout: _Layout) -> Iterator[str]:
    pending: list[str] = []
    is_apart = is_turned = False
    for raw in lines:
        line = raw.strip()
        if not line:
            is_apart = True
        elif (layout.width or len(line) < 20) and layout.turns_page(line):
            is_turned = True
        else:
            if pending:
                if is_apart and not pending[-1].endswith(STOPS):
                    # A sentence goes on over the end of a page.
                    is_apart = not (is_turned or (layout.width and line[0].islower()))
                is_full = len(pending) >= _MAX_JOINED_LINES
                if is_apart or is_full or not layout.continues(pending, line):
                    yield "".join(pending)
                    pending = []
                else:
                    pending[-1] = layout.glued(pending[-1], line)
            pending.append(line)
            is_apart = is_turned = False
    if pending:
        yield "".join(pending)


def plain_sentences(
    text: str, rules: Rules, origin: Origin, tokenised: bool = False
) -> Iterator[Sentence]:
    """The sentences of one article's plain text, inside another format."""
    for paragraph in _paragraphs(text.splitlines(), _layout(text, rules)):
        yield from sentences_of(paragraph, rules, origin, tokenised)


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    tokenised = is_tokenised(document.head)
    for paragraph in _paragraphs(document.lines(), _layout(document.head, intake.rules)):
        for cell in paragraph.split("\t") if document.suffix == ".docx" else [paragraph]:
            yield from sentences_of(cell, intake.rules, NO_ORIGIN, tokenised)


def is_printed(document: Document) -> bool:
    return document.suffix == ".pdf"


def read_printed(document: Document, intake: Intake) -> Iterator[Sentence]:
    """A PDF's text, in which an empty line ends each paragraph."""
    text = document.text()
    words = Counter(_WORD.findall(text.lower()))
    splits = _SPLIT_AT_LINE_END.findall(text.lower())
    # A text that splits no words still ends lines at hyphens, as in "well-known".
    evidence = sum((a + b in words) - (f"{a}-{b}" in words) for a, b in splits)
    is_hyphenated = evidence > 0 or 20 * len(splits) > text.count("\n") - 2 * text.count("\n\n")
    for paragraph in text.split("\n\n"):
        lines = paragraph.split("\n")
        for i, (line, following) in enumerate(pairwise(lines.copy())):
            closes = is_hyphenated
            if split := _SPLIT_AT_LINE_END.search(f"{line[-40:]}\n{following}".lower()):
                lead = words[split[1] + split[2]] - words[f"{split[1]}-{split[2]}"]
                closes = lead > 0 or (lead == 0 and is_hyphenated)
            lines[i] = _Layout(intake.rules, hyphenated=closes).glued(line, following)
        for cell in "".join(lines).split("\t"):
            yield from sentences_of(closed_tokens(cell), intake.rules)


def read_wiki(document: Document, intake: Intake) -> Iterator[Sentence]:
    """The articles of wikiextractor's `<doc>` files. Its JSON is read as any JSON Lines."""
    article = NO_ORIGIN
    for line in document.lines():
        text = html.unescape(line).strip()
        if opening := _DOC.match(text):
            article = origin(opening[2], url=opening[1])
        elif text not in (article.title, "</doc>"):
            yield from sentences_of(_LINK.sub("", text), intake.rules, article)
