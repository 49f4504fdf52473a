"""Reading a table: its header, the role of each column, and the rows in the learner's language."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

from ...files.documents import Document
from ...files.drop_reasons import DropCounts, DropReason
from ...files.tables import Cells
from ...messages import tr
from ..codes import TATOEBA_CODES, code_named
from ..rules import Rules, rules_of
from ..word_labels import is_label
from .cells import is_form
from .columns import Columns
from .guessing import guess_columns
from .headings import MOST_TITLE_ROWS, Role, header_position, is_doubtful
from .layouts import is_export, is_typed, rows_of
from .transcriptions import may_be_reading

_SAMPLE_ROWS, _LINED_UP_BY = 2000, 60
_MOST_NUMERALS = 120
"""A longer list with only numbers beside its words is one of counts or ranks."""
_SEVERAL = re.compile(r"([^,(]+), ([^,]+)")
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
    doubt: str = ""
    """What was left out of a list of words and might belong to it, for people to read."""

    def describe(self, *roles: Role) -> str:
        """Which columns have these roles. Nothing for a plain list, where there was no choice."""
        has_choice = len(self.headings) > 1 or self.header_row
        taken = self.columns.describe(self.headings, *roles) if has_choice else ""
        return f"{self.remark} {taken}".strip()

    @property
    def remark(self) -> str:
        """What was left out above and beside the words, unless that is only a plain header."""
        if self.doubt or self.header_row < 2:
            return self.doubt
        return tr("The header is row {n}.", n=self.header_row)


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


def _header_in(top: list[Cells], document: Document, language: str, about: Role) -> int | None:
    """The position of the header. One that could be a word must stand out in a plain list."""
    position = header_position(top, language, about)
    if position is None or about is not Role.WORD or not is_doubtful(top[position]):
        return position
    if is_typed(document) or not any(map(any, top[position + 1 :])):
        return None
    if document.suffix in (".csv", ".tsv") or top[position][1:]:
        return position
    # "word" and "text" are two words of a list, and so is "Wort" above "Haus".
    first, following = [*(row[0] for row in top if row), ""][:2]
    stands_out = first == "Word" or (first.istitle() and not following[:1].isupper())
    return position if stands_out and not position else None


def _with_numerals(columns: Columns, sample: list[Cells]) -> Columns:
    """The columns of a list that surely gives meanings, though they have no letters: "uno - 1"."""
    if columns.word is None or columns != Columns(columns.word) or len(sample) > _MOST_NUMERALS:
        return columns
    beside = "".join(cell for row in sample for cell in row[columns.word + 1 :][:1])
    is_numerals = beside and not any(map(str.isalpha, beside))
    return replace(columns, meaning=columns.word + 1) if is_numerals else columns


def _doubt(header: Cells, number: int, sample: list[Cells]) -> str:
    """A sentence on what may be words of a list, and was not read as such."""
    if is_doubtful(header):
        return tr(
            "Row {n} ({text}) is taken for a header; if it is a word, move it to the end.",
            n=number,
            text=", ".join(filter(None, header)),
        )
    several = (_SEVERAL.match(row[0]) for row in sample if len(row) == 1)
    if 2 * sum(not is_form(items[2], items[1]) for items in several if items) > len(sample):
        return tr("Only the word before a line's first comma is read; write one on each line.")
    return ""


def read_table(
    document: Document,
    language: str,
    about: Role = Role.WORD,
    *,
    dropped: DropCounts | None = None,
    common: Collection[str] = (),
    own_language: str = "",
    is_glossary: bool = False,
) -> Table:
    """A table that is `about` words or sentences. `dropped` counts the rows of other languages.

    `common` and `own_language` are as in `guess_columns`. A glossary is known to give meanings.
    """
    rows = rows_of(document, language, about, is_glossary)
    top = list(islice(rows, MOST_TITLE_ROWS))
    position = _header_in(top, document, language, about)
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
    has_title = about is Role.WORD and sample[1:] and not any(sample[0][1:]) and any(sample[1][1:])
    told = sample[1:] if has_title and not header else sample
    columns = (
        guess_columns(headings, told, language, about, common=common, own_language=own_language)
        if sample
        else Columns()
    )
    if about is Role.WORD and not header and (is_glossary or is_typed(document)):
        columns = _with_numerals(columns, sample)
    every = chain(sample, map(padded, body))
    kept = _of_language(every, columns, language, Counter() if dropped is None else dropped)
    doubt = _doubt(header, start, sample) if about is Role.WORD else ""
    return Table(headings, columns, kept, sample, start, is_export(document), doubt)
