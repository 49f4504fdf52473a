"""Reading a table: its header, the role of each column, and the rows in the learner's language."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from ...files.documents import Document
from ...files.drop_reasons import DropCounts, DropReason
from ...files.tables import Cells
from ...messages import tr
from ..codes import TATOEBA_CODES, code_named
from ..rules import Rules, rules_of
from ..word_labels import is_label
from .columns import Columns
from .guessing import guess_columns
from .headings import MOST_TITLE_ROWS, Role, header_position
from .layouts import is_export, rows_of
from .transcriptions import may_be_reading

_SAMPLE_ROWS, _LINED_UP_BY = 2000, 60
_COMMENT = re.compile(r"(?:#+|//)(?: |$)|#[\w ]+:")


@dataclass(frozen=True)
class Table:
    headings: tuple[str, ...]
    """One for each column. They are empty without a header."""
    columns: Columns
    rows: Iterator[Cells]
    """Those below the header, with a cell for each heading at least. Read them in `reading`."""
    sample: list[Cells]
    """The first of the rows, which are still to be read."""
    header_row: int = 0
    """The number of the header's row, or 0."""
    is_export: bool = False
    """Whether Anki wrote the table, so that its cells are fields."""

    def describe(self, *roles: Role) -> str:
        """Which columns have these roles. Nothing for a plain list, where there was no choice."""
        if len(self.headings) < 2 and not self.header_row:
            return ""
        taken = self.columns.describe(self.headings, *roles)
        if self.header_row < 2:
            return taken
        return " ".join([tr("The header is row {n}.", n=self.header_row), taken])


def _is_comment(row: Cells) -> bool:
    """Whether a row is like "# my words" or Pleco's "// Lesson 3", not the word "#metoo"."""
    if row[0].startswith("```"):  # around a table that was copied from a chat
        return True
    return row[0].startswith(("#", "//")) and (not any(row[1:]) or bool(_COMMENT.match(row[0])))


def _is_in(cell: str, language: str) -> bool:
    """Whether a row's language can be this one. Norwegian has two codes, and one at Tatoeba."""
    codes = {code for code in (code_named(cell), language) if code}
    return len({TATOEBA_CODES.get(code, code) for code in codes}) < 2


def _of_language(
    rows: Iterable[Cells], columns: Columns, language: str, dropped: DropCounts
) -> Iterator[Cells]:
    for row in rows:
        if columns.language is None or _is_in(row[columns.language], language):
            yield row
        else:
            dropped[DropReason.OTHER_LANGUAGE] += 1


def _lined_up(rows: Iterator[Cells], sample: list[Cells], rules: Rules) -> Iterator[Cells]:
    """Typed rows of unequal length, with their meanings in one column."""

    def has_aside(row: Cells) -> bool:
        return may_be_reading(row[1], row[0], rules) or is_label(row[1], rules)

    longer = [row for row in sample if row[2:] and row[1]][:_LINED_UP_BY]
    if all(sum(map(bool, row[1:])) < 2 for row in sample):  # as many tabs as it takes
        return (row[:1] + list(filter(None, row[1:])) for row in rows)
    if 2 * sum(map(has_aside, longer)) <= len(longer):
        return rows
    # Among lines such as "猫 - ねこ - cat", "パン - bread" lacks the reading.
    return ([r[0], "", r[1]] if len(r) == 2 and not has_aside(r) else r for r in rows)


def read_table(
    document: Document,
    language: str,
    about: Role = Role.WORD,
    *,
    dropped: DropCounts | None = None,
    common: Collection[str] = (),
    own_language: str = "",
) -> Table:
    """A table that is `about` words or sentences. `dropped` counts the rows of other languages.

    `common` and `own_language` are as in `guess_columns`.
    """
    rows = rows_of(document, language, about)
    top = list(islice(rows, MOST_TITLE_ROWS))
    position = header_position(top, language, about)
    # In a plain list of words, "word" and "text" are two of them, and so is "Wort" above "Haus".
    is_list = about is Role.WORD and document.suffix not in (".csv", ".tsv")
    if position is not None and is_list and len(top[position]) == 1:
        first, following = [*(row[0] for row in top if row), ""][:2]
        stands_out = first == "Word" or (first.istitle() and not following[:1].isupper())
        position = position if stands_out and not position else None
    start = 0 if position is None else position + 1
    header = top[start - 1] if start else []
    # A document repeats the header on each page.
    body: Iterator[Cells] = (
        r for r in chain(top[start:], rows) if any(r) and r != header and not _is_comment(r)
    )
    sample = list(islice(body, _SAMPLE_ROWS))
    if about is Role.WORD and not header and len(set(map(len, sample))) > 1:
        body = _lined_up(chain(sample, body), sample, rules_of(language))
        sample = list(islice(body, _SAMPLE_ROWS))
    width = (
        len(header) if about is Role.SENTENCE and header else max(map(len, [header, [""], *sample]))
    )

    def padded(row: Cells) -> Cells:
        return row if len(row) >= width else row + [""] * (width - len(row))

    headings, sample = tuple(padded(header)), list(map(padded, sample))
    columns = (
        guess_columns(headings, sample, language, about, common=common, own_language=own_language)
        if sample
        else Columns()
    )
    every = chain(sample, map(padded, body))
    kept = _of_language(every, columns, language, Counter() if dropped is None else dropped)
    return Table(headings, columns, kept, sample, start, is_export(document))
