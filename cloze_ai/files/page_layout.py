"""Printed pages as text: rows of tables, and paragraphs without running heads and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise, zip_longest
from statistics import median

from .pdf import Line, text_width, usual_size

_NUMBERS = re.compile(r"\d+|^[ivxl]+$")
_PAGE_NUMBER = r"\W*(?:\d{1,4}(?: ?/ ?\d+)?|[ivxl]+)\W*"
_BULLET = re.compile(r"^[•◦▪■●‣\ue000-\uf8ff] ?")
_NOTE_NUMBER = re.compile(r"^\d{1,3}\.?\s?(?=[^\W\d_a-z])")
_APART, _FAR = 1.3, 1.9
"""So many times the usual distance of lines sets off a running head, and ends a paragraph."""
_SMALL_PRINT = 0.92
_FULL = 0.75
"""A line that the next word would bring to this share of its neighbours' width is full."""
_NEIGHBOURS, _LINES_OF_A_CELL, _WORDS_OF_A_CELL = 3, 6, 12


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
    for number, (page, lines) in enumerate(zip(pages, margins, strict=True), 1):
        numbered = re.compile(
            rf"{_PAGE_NUMBER}|[A-Z]\w+\.? {number}(?: \w\w\w? \d+)?"
        )  # Page 1 of 2
        heads = {it for it in lines if counts[key(it)] > 1 or numbered.fullmatch(it.text)}
        yield [line for line in page if line not in heads]


def _rows(page: list[Line]) -> list[list[Line]]:
    """The cells of each table row, and each other line alone. A cell may have several lines."""
    rows: list[list[Line]] = []
    reach = _LINES_OF_A_CELL * _leading(page)
    for line in page:
        row, half = rows[-1] if rows else [line], line.size / 2
        is_beside = line.x > row[-1].x + half and -half < line.y - row[0].y < reach
        if is_beside and _BULLET.fullmatch(row[-1].text):
            row[-1] = _joined([row[-1], line])
        elif is_beside and len(row) > 1:
            row.append(line)
        elif is_beside:
            top = len(rows) - 1
            while (
                top
                and len(rows[top - 1]) == 1
                and rows[top][0].y < rows[top - 1][0].y < line.y + half
            ):
                top -= 1
            first = _joined([cells[0] for cells in rows[top:]])
            if first.text.count(" ") > _WORDS_OF_A_CELL and first.text[-1] not in ".!?":
                rows.append([line])  # a short column of prose
            else:
                rows[top:] = [[first, line]]
        elif len(row) > 1 and abs(line.x - row[-1].x) < 1 and line.y < row[-1].y:
            row[-1] = _joined([row[-1], line])
        else:
            rows.append([line])
    return rows


def _joined(lines: list[Line]) -> Line:
    return lines[0]._replace(text=" ".join(line.text for line in lines))


def _tab_separated(rows: list[list[Line]]) -> Iterator[Line]:
    """Each row as one line. One that lacks a cell of its table's fullest row gets an empty one."""
    for _, group in groupby(rows, lambda row: len(row) > 1):
        table = list(group)
        columns = [round(cell.x) for cell in max(table, key=len)]
        for row in table:
            cells = {round(cell.x): cell.text for cell in row}
            places = columns if cells.keys() <= set(columns) else cells
            yield row[0]._replace(text="\t".join(cells.get(x, "") for x in places))


def _goes_on(line: Line, following: Line, width: int, leading: float) -> bool:
    """Whether two lines are of one paragraph, in a column of this width."""
    if "\t" in line.text + following.text or _BULLET.match(following.text):
        return False
    if abs(line.size - following.size) > 0.05 * line.size:
        return False
    if following.text[0].islower() or line.text[-1] in ",،、，":
        return True
    word = following.text.partition(" ")[0]
    word = word if text_width(word) == len(word) else ""  # East Asian lines break anywhere
    is_full = text_width(line.text) + 1 + len(word) >= _FULL * width
    is_near = line.y - following.y < _FAR * leading
    return is_full and is_near and line.is_bold == following.is_bold


def _paragraphs(lines: list[Line]) -> Iterator[str]:
    widths, leading = [text_width(line.text) for line in lines], _leading(lines)
    paragraph: list[str] = []
    for i, (line, following) in enumerate(zip_longest(lines, lines[1:])):
        near = range(max(0, i - _NEIGHBOURS), min(len(lines), i + _NEIGHBOURS + 1))
        width = max(widths[n] for n in near if n == i or "\t" not in lines[n].text)
        paragraph.append(_BULLET.sub("", line.text))
        if not (following and _goes_on(line, following, width, leading)):
            yield "\n".join(paragraph)
            paragraph = []


def page_text(pages: list[list[Line]]) -> str:
    """The printed lines, with an empty line after each paragraph.

    Small print comes last, so that a sentence goes on past a footnote. The lines are left
    for a reader to join, as it takes the language to tell which hyphens stay.
    """
    size = usual_size([line for page in pages for line in page])
    body: list[Line] = []
    notes: list[Line] = []
    for page in _without_running_heads(pages):
        for line in _tab_separated(_rows(page)):
            if line.size >= _SMALL_PRINT * size or "\t" in line.text:
                body.append(line)
            elif notes and notes[-1].text[-1].isalpha():
                notes.append(line)
            else:
                notes.append(line._replace(text=_NOTE_NUMBER.sub("", line.text)))
    return "".join(f"{text}\n\n" for part in (body, notes) for text in _paragraphs(part) if text)
