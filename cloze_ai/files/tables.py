"""CSV and TSV as people and spreadsheets save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from .documents import MAX_LINE, Document
from .read_errors import FormatError

Cells = list[str]

_SEPARATORS = "\t;,|"
_EXCEL_HINT = re.compile(r"sep=(.)\r?\n", re.IGNORECASE)
_MAX_TITLE_ROWS = 20


def _sample(head: str, separator: str, *, strict: bool = False) -> Iterator[Cells]:
    return csv.reader(io.StringIO(head, newline=None), delimiter=separator, strict=strict)


def separator_of(document: Document) -> str:
    """The separator that splits most rows equally. `csv.Sniffer` trips on titles and on prose."""
    if hint := _EXCEL_HINT.match(document.head):
        return hint[1]
    scores = {}
    for separator in _SEPARATORS:
        widths = [len(row) for row in _sample(document.head, separator) if row]
        split_rows = Counter(width for width in widths if width > 1)
        # Prose holds the other separators, but hardly ever tabs.
        even_rows = split_rows.total() if separator == "\t" else max(split_rows.values(), default=0)
        scores[separator] = even_rows / len(widths) if even_rows else 0
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] >= 0.5 or (scores[best] and document.suffix == ".csv") else "\t"


def first_rows(document: Document) -> list[Cells]:
    """The first rows, to tell a format by. The document stays unread."""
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


def _tab_separated(line: str) -> Cells:
    """A line's cells. Exports leave quotation marks as text, while spreadsheets double them."""
    if '"' in line:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter="\t", strict=True))
    return line.split("\t")


def _hint_lines(document: Document) -> int:
    return 1 if _EXCEL_HINT.match(document.head) else 0


def read_rows(document: Document, separator: str = "") -> Iterator[Cells]:
    """All rows, with their cells stripped. Read them inside `reading(document.name)`."""
    separator = separator or separator_of(document)
    csv.field_size_limit(MAX_LINE)
    lines = islice(document.lines(), _hint_lines(document), None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows: Iterable[Cells] = reader
    if separator == "\t" and not _has_cells_of_several_lines(document.head):
        rows = map(_tab_separated, lines)
    try:
        for row in rows:
            yield [cell.strip() for cell in row]
    except csv.Error as error:
        raise FormatError(
            "line {line} is not valid CSV ({cause}); "
            "look for a stray quotation mark there or above",
            line=reader.line_num,
            cause=error,
        ) from error


def filled_rows(document: Document, separator: str = "") -> Iterator[Cells]:
    """The rows that are not empty."""
    return filter(any, read_rows(document, separator))


def numbered_rows(document: Document) -> Iterator[tuple[int, Cells]]:
    """The rows that are not empty, with their numbers."""
    rows = enumerate(read_rows(document), 1 + _hint_lines(document))
    return ((number, row) for number, row in rows if any(row))
