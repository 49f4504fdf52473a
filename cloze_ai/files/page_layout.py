"""Printed pages as text: rows of tables, and paragraphs without running heads and page numbers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from .pdf import Line, usual_size

_NUMBERS = re.compile(r"\d+|^[ivxl]+$")
_PAGE_NUMBER = re.compile(r"\W*(?:\d{1,4}(?: ?/ ?\d+)?|[ivxl]+)\W*")
_BULLET = re.compile(r"[•◦▪■●‣\ue000-\uf8ff] ?")
_NOTE_NUMBER = re.compile(r"^\d{1,3}\.?\s?(?=[^\W\d_])")
_APART = 1.3
"""Lines are apart when they are this many times their usual distance from each other."""
_FULL = 0.75
"""A line of this share of its neighbours' width was ended by the margin, not by its writer."""
_NEIGHBOURS, _LINES_OF_A_CELL = 3, 4


def _leading(page: list[Line]) -> float:
    """The usual distance between lines. On a page of few lines, that of single spacing."""
    steps = [a.y - b.y for a, b in pairwise(page) if a.y - b.y > a.size / 2]
    return median(steps) if len(steps) > 4 else 1.3 * usual_size(page)


def _margin_lines(page: list[Line]) -> list[Line]:
    """The lines of the top and the bottom two heights that stand apart from the rest."""
    heights = sorted({round(line.y) for line in page})
    apart, margins = _APART * _leading(page), set(heights if len(heights) == 1 else ())
    for inwards in (heights, heights[::-1]):
        for count, (outer, inner) in enumerate(pairwise(inwards[:3]), 1):
            if abs(outer - inner) > apart:
                margins.update(inwards[:count])
    return [line for line in page if round(line.y) in margins]


def _without_running_heads(pages: list[list[Line]]) -> Iterator[list[Line]]:
    def key(line: Line) -> tuple[str, int]:
        return _NUMBERS.sub("", line.text), round(line.y)

    margins = list(map(_margin_lines, pages))
    counts = Counter(head for lines in margins for head in set(map(key, lines)))
    for page, lines in zip(pages, margins, strict=True):
        heads = [it for it in lines if counts[key(it)] > 1 or _PAGE_NUMBER.fullmatch(it.text)]
        yield [line for line in page if line not in heads]


def _rows(page: list[Line]) -> list[Line]:
    """The lines, with the cells of each table row as one. A cell may have several lines."""
    rows: list[Line] = []
    cell, reach = None, _LINES_OF_A_CELL * _leading(page)
    for line in page:
        last = rows[-1] if rows else line
        is_beside = (
            line.x > (cell or last).x + line.size / 2 and -line.size / 2 < line.y - last.y < reach
        )
        if is_beside and _BULLET.fullmatch(last.text):
            rows[-1] = last._replace(text=f"{last.text} {line.text}")
        elif is_beside:
            while not cell and len(rows) > 1 and rows[-1].y < rows[-2].y < line.y + line.size / 2:
                text = rows.pop().text
                rows[-1] = rows[-1]._replace(text=f"{rows[-1].text} {text}")
            rows[-1], cell = rows[-1]._replace(text=f"{rows[-1].text}\t{line.text}"), line
        elif cell and abs(line.x - cell.x) < 1 and line.y < cell.y:
            rows[-1] = last._replace(text=f"{last.text} {line.text}")
        else:
            rows.append(line)
            cell = None
    return rows


def _width(line: Line) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in line.text)


def _paragraphs(lines: list[Line]) -> Iterator[list[str]]:
    widths, leading = list(map(_width, lines)), _leading(lines)
    paragraph = [line.text for line in lines[:1]]
    for i, (line, following) in enumerate(pairwise(lines)):
        widest = max(widths[max(0, i - _NEIGHBOURS) : i + _NEIGHBOURS + 1])
        is_full = widths[i] >= _FULL * widest and line.y - following.y < _APART * leading
        is_alike = abs(line.size - following.size) < 0.05 * line.size
        is_item = "\t" in line.text + following.text or _BULLET.match(following.text)
        if is_item or not (is_alike and (is_full or following.text[0].islower())):
            yield paragraph
            paragraph = []
        paragraph.append(following.text)
    yield paragraph


def page_text(pages: list[list[Line]]) -> str:
    """The printed lines, with an empty line after each paragraph.

    Footnotes come last, so that a sentence goes on over the end of a page. The lines are left
    for a reader to join, as it takes the language to tell which hyphens stay.
    """
    size = usual_size([line for page in pages for line in page])
    body: list[Line] = []
    notes: list[Line] = []
    for page in _without_running_heads(pages):
        for line in _rows(page):
            below = (it for it in page if it.y <= line.y and abs(it.x - line.x) < 4 * size)
            if (
                line.size < 0.92 * size
                and "\t" not in line.text
                and all(it.size < 0.92 * size for it in below)
            ):
                notes.append(line._replace(text=_NOTE_NUMBER.sub("", line.text)))
            else:
                body.append(line)
    paragraphs = ("\n".join(lines) for part in (body, notes) for lines in _paragraphs(part))
    return "".join(
        f"{_BULLET.sub('', text, 1) if _BULLET.match(text) else text}\n\n"
        for text in paragraphs
        if text
    )
