"""A table's rows by their headings, each with its line."""

from collections.abc import Sequence
from pathlib import Path

from ...errors import ClozeError
from ...files.documents import documents
from ...files.read_errors import at_line, reading
from ...files.tables import numbered_rows


def read_records(path: Path, one_of: Sequence[str]) -> list[tuple[int, dict[str, str]]]:
    """Each line's cells by lower-case heading, below the first row with one of these headings."""
    records = []
    for document in documents(path):
        with reading(document.name):
            rows = numbered_rows(document)
            tops = ([cell.lower().strip("().") for cell in row] for _, row in rows)
            header = next((top for top in tops if len(top) > 1 and set(top) & set(one_of)), [])
            for line, row in rows:
                if any(row[len(header) :]):
                    with at_line(path, line):
                        raise ClozeError("more cells than headings; put the sentence in quotes")
                records.append((line, dict(zip(header, row + [""] * len(header), strict=False))))
    if not records:
        raise ClozeError("{path}: no rows under a heading like “{name}”", path=path, name=one_of[0])
    return records
