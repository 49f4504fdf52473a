"""Anki's cloze markup as any deck has it: several numbers, hints, and clozes inside clozes."""

import re
from dataclasses import dataclass

from .fields import first_line, plain_text
from .tokens import Span, closed_up

_MARK = re.compile(r"\{\{c(\d+(?:,\d+)*)::|::|\}\}")
# Private characters, which outlast the way from HTML to text.
_OPEN, _CLOSE, _OTHER = "\ue000", "\ue001", "\ue002"
_GAP = re.compile(f"{_OPEN}\\s*([^{_CLOSE}]*?)\\s*{_CLOSE}")
_FURIGANA = re.compile(rf"(?<=[\w{_CLOSE}])\[[\u3041-\u30ff]+\]")
_SOUND_OF_RUBY = re.compile(r"<(rt|rp)\b.*?</\1>", re.DOTALL | re.IGNORECASE)


@dataclass(frozen=True)
class Cloze:
    """One `{{c1::answer::hint}}`, by its positions in a field."""

    numbers: tuple[str, ...]
    start: int
    answer: Span
    end: int

    def hint_in(self, field: str) -> str:
        return plain_text(field[self.answer[1] + len("::") : self.end - len("}}")])


def _clozes(field: str) -> list[Cloze]:
    """All clozes in the order of their starts. One that is never closed is text, as in Anki."""
    clozes, unclosed, hints = [], list[re.Match[str]](), dict[int, int]()
    for mark in _MARK.finditer(field):
        if mark[1]:
            unclosed.append(mark)
        elif unclosed and mark[0] == "::":
            hints.setdefault(unclosed[-1].start(), mark.start())
        elif unclosed:
            opening = unclosed.pop()
            answer = opening.end(), hints.get(opening.start(), mark.start())
            numbers = tuple(number.lstrip("0") for number in opening[1].split(","))
            clozes.append(Cloze(numbers, opening.start(), answer, mark.end()))
    return sorted(clozes, key=lambda cloze: cloze.start)


def hidden_clozes(field: str, number: int) -> list[Cloze]:
    """The clozes that one card hides, less those inside another of them."""
    hidden: list[Cloze] = []
    for cloze in _clozes(field):
        if str(number) in cloze.numbers and not (hidden and cloze.start < hidden[-1].end):
            hidden.append(cloze)
    return hidden


def with_hint(field: str, number: int, hint_html: str) -> str:
    """A field in which a card's first gap shows a hint, after any that it has."""
    cloze = hidden_clozes(field, number)[0]
    end = cloze.end - len("}}")
    joint = ", " if cloze.hint_in(field) else "::" if cloze.answer[1] == end else ""
    return field[:end] + joint + hint_html + field[end:]


def lines_of(field: str, number: int) -> tuple[list[tuple[str, tuple[Span, ...]]], list[str]]:
    """A card's lines that have its gaps, with their spans, and the lines that have no cloze.

    All is plain text, with the gaps filled in and without furigana.
    """
    field = re.sub(f"[{_OPEN}-{_OTHER}]", "", field)
    hidden, cuts = hidden_clozes(field, number), []
    for cloze in _clozes(field):
        opening, closing = (_OPEN, _CLOSE) if cloze in hidden else ("", _OTHER)
        cuts += [(cloze.start, cloze.answer[0], opening), (cloze.answer[1], cloze.end, closing)]
    marked, done = "", 0
    for start, end, mark in sorted(cuts):
        if start >= done:  # else it stands in a hint
            marked, done = marked + field[done:start] + mark, end
    text = plain_text(_SOUND_OF_RUBY.sub("", marked + field[done:]))
    text = _GAP.sub(lambda gap: gap[0].replace("\n", " "), text)
    lines = text.split("\n")
    gapped = [_spans_in(line.replace(_OTHER, "")) for line in lines if _OPEN in line]
    bare = (line for line in lines if _OPEN not in line and _OTHER not in line)
    return [line for line in gapped if line[1]], list(filter(None, map(first_line, bare)))


def _spans_in(line: str) -> tuple[str, tuple[Span, ...]]:
    spaced_outside = re.sub(f"( +){_CLOSE}", f"{_CLOSE} ", re.sub(f"{_OPEN} +", f" {_OPEN}", line))
    text, spans = "", []
    for place, piece in enumerate(_GAP.split(_FURIGANA.sub("", spaced_outside))):
        piece = piece.replace(_OPEN, "").replace(_CLOSE, "")
        text = closed_up(re.sub(" +", " ", text + piece)).lstrip()
        if place % 2 and piece:
            spans.append((len(text) - len(closed_up(piece)), len(text)))
    return text.rstrip(), tuple(spans)
