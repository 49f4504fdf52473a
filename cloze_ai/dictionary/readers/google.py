"""Google Translate's saved phrases: two languages and two texts in each row."""

from collections.abc import Iterator

from ...files.documents import Document
from ...files.tables import Row, first_rows, read_table
from ...language.codes import code_named
from ..entry import Entry, Sense
from .pairs import joined, without_article

NAME = "Google Translate"


def matches(document: Document) -> bool:
    """One of the two may be "Detect language", or a name that we do not know."""
    rows = [row for row in first_rows(document) if len(row) > 3 and all(row[:4])]
    named = [sum(len(name) > 2 and bool(code_named(name)) for name in row[:2]) for row in rows]
    return 2 in named and 2 * named.count(0) <= len(rows) and any(named[1:] or [len(rows[0]) == 4])


def _entries(row: Row, language: str) -> Iterator[Entry]:
    for own in (0, 1):
        if len(row) > 3 and code_named(row[own]) == language:
            yield without_article(Entry(row[2 + own], (Sense(gloss=row[3 - own]),)), language)


def read(document: Document, language: str) -> Iterator[Entry]:
    return joined(
        entry for row in read_table(document, {}).rows for entry in _entries(row, language)
    )
