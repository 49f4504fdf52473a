"""CSV and TSV as people and spreadsheets save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice

from ..errors import ClozeError
from .documents import MAX_LINE, Document

Row = list[str]
Headings = Mapping[str, Sequence[str]]
"""For each column that a caller wants, the lower-case headings it may have, best first."""

_SEPARATORS = "\t;,|"
_EXCEL_HINT = re.compile(r"sep=(.)\r?\n", re.IGNORECASE)
_MAX_TITLE_ROWS = 20


@dataclass(frozen=True)
class Table:
    columns: dict[str, int]
    """The position of each wanted column that the header names. Empty without a header."""
    rows: Iterator[Row]
    """Those below the header that are not empty, with their cells stripped."""
    width: int = 0
    """Of the header."""

    def cell(self, row: Row, column: str) -> str:
        position = self.columns.get(column, len(row))
        return row[position] if position < len(row) else ""


def _sample(head: str, separator: str, *, strict: bool = False) -> Iterator[Row]:
    return csv.reader(io.StringIO(head, newline=None), delimiter=separator, strict=strict)


def separator_of(document: Document) -> str:
    """The one that cuts most rows equally. `csv.Sniffer` trips on titles and on prose."""
    if hint := _EXCEL_HINT.match(document.head):
        return hint[1]
    scores = {}
    for separator in _SEPARATORS:
        widths = [len(row) for row in _sample(document.head, separator) if row]
        cut = Counter(width for width in widths if width > 1)
        # Prose holds the other separators, but hardly ever tabs.
        even = cut.total() if separator == "\t" else max(cut.values(), default=0)
        scores[separator] = even / len(widths) if even else 0
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] >= 0.5 or (scores[best] and document.suffix == ".csv") else "\t"


def first_rows(document: Document) -> list[Row]:
    """To tell a format by. The document stays unread."""
    with suppress(csv.Error):
        rows = islice(_sample(document.head, separator_of(document)), _MAX_TITLE_ROWS)
        return [[cell.strip("\ufeff ") for cell in row] for row in rows]
    return []


def _has_cells_of_several_lines(head: str) -> bool:
    broken: list[str] = []
    with suppress(csv.Error):
        for row in _sample(head, "\t", strict=True):
            broken += (cell for cell in row if "\n" in cell)
    return bool(broken) and not any("\t" in cell for cell in broken)


def _tab_separated(line: str) -> Row:
    """Exports leave quotation marks as text, while spreadsheets double them inside a pair."""
    if '"' in line:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter="\t", strict=True))
    return line.split("\t")


def _all_rows(document: Document, separator: str) -> Iterator[Row]:
    csv.field_size_limit(MAX_LINE)
    lines = islice(document.lines(), bool(_EXCEL_HINT.match(document.head)), None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows: Iterable[Row] = reader
    if separator == "\t" and not _has_cells_of_several_lines(document.head):
        rows = map(_tab_separated, lines)
    try:
        for row in rows:
            yield [cell.strip() for cell in row]
    except csv.Error as error:
        raise ClozeError(
            f"{document.name}: line {reader.line_num} is not valid CSV ({error}); "
            "look for a stray quotation mark there or above"
        ) from error


def numbered_rows(document: Document) -> Iterator[tuple[int, Row]]:
    """Those that are not empty, for a caller whose messages name the line."""
    first = 1 + bool(_EXCEL_HINT.match(document.head))
    rows = enumerate(_all_rows(document, separator_of(document)), first)
    return ((number, row) for number, row in rows if any(row))


def is_comment(row: Row) -> bool:
    return bool(row) and row[0].startswith("# ")


def _columns(row: Row, headings: Headings) -> dict[str, int]:
    cells = [" ".join(cell.lower().replace("_", " ").split()) for cell in row]
    return {
        column: cells.index(name)
        for column, names in headings.items()
        for name in reversed(names)
        if name in cells
    }


def read_table(document: Document, headings: Headings, separator: str = "") -> Table:
    """The header is the row that names the first of `headings`; titles above it are skipped.

    Without a header all rows are given. Read them inside `reading(document.name)`.
    """
    rows = _all_rows(document, separator or separator_of(document))
    top = list(islice(rows, _MAX_TITLE_ROWS))
    filled = [0 if is_comment(row) else sum(map(bool, row)) for row in top]
    for i, row in enumerate(top):
        columns = _columns(row, headings)
        stands_out = not i or not filled[i - 1] or filled[i] > max(filled[:i]) or len(columns) > 1
        if next(iter(headings), None) in columns and stands_out:
            return Table(columns, filter(any, chain(top[i + 1 :], rows)), len(row))
    return Table({}, filter(any, chain(top, rows)))
