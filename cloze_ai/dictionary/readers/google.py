"""Google Translate's saved phrases: two languages and two texts in each row."""

from collections.abc import Iterator

from ...files.documents import Document
from ...files.tables import Cells, first_rows, read_table
from ...language.codes import code_named
from ..entry import Entry, Sense
from .pairs import joined_rows, without_article

NAME = "Google Translate"


def _language_columns(document: Document) -> list[int]:
    """The two columns that name languages, wherever they stand; else none.

    One of a row's two may be "Detect language", or a name that we do not know.
    """
    rows = [row for row in first_rows(document) if len(row) > 3 and all(row[:4])]
    named = [{i for i in range(4) if len(row[i]) > 2 and code_named(row[i])} for row in rows]
    columns = sorted(range(4), key=lambda i: -sum(i in cells for cells in named))[:2]
    counts = [len(cells & {*columns}) for cells in named]
    is_mostly = 2 in counts and 2 * counts.count(0) <= len(rows)
    return sorted(columns) if is_mostly and any(counts[1:] or [len(rows[0]) == 4]) else []


def matches(document: Document) -> bool:
    return bool(_language_columns(document))


def _entries(row: Cells, columns: list[int], language: str) -> Iterator[Entry]:
    texts = [cell for i, cell in enumerate(row[:4]) if i not in columns]
    for side in (0, 1):
        if len(row) > 3 and code_named(row[columns[side]]) == language:
            yield without_article(Entry(texts[side], (Sense(gloss=texts[1 - side]),)), language)


def read(document: Document, language: str) -> Iterator[Entry]:
    columns, rows = _language_columns(document), read_table(document, {}).rows
    return joined_rows(entry for row in rows for entry in _entries(row, columns, language))
