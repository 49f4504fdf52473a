"""dict.cc's vocabulary download. Its first line says which column has which language."""

import html
import re
from collections.abc import Iterator

from ...files.documents import Document
from ...files.read_errors import FormatError
from ...files.tables import Cells, read_table
from ..entry import Entry, Sense
from ..labels import class_of, gender_of, labels_in
from .pairs import joined_rows, without_article

NAME = "dict.cc"

_PAIR = re.compile(r'\ufeff?[\s"]*# (\w\w)-(\w\w) vocabulary database', re.IGNORECASE)
_MARKS = re.compile(r"\{([^{}]*)\}")
_NOTES = re.compile(r"\{[^{}]*\}|\[[^\[\]]*\]|<[^<>]*>")


def matches(document: Document) -> bool:
    return bool(_PAIR.match(document.head))


def _bare(cell: str) -> str:
    return " ".join(_NOTES.sub("", html.unescape(cell)).split())


def _entry(row: Cells, side: int, language: str) -> Entry:
    gender = gender_of("neuter" if mark == "n" else mark for mark in _MARKS.findall(row[side]))
    word_class = class_of(labels_in("".join(row[2:3]))) or ("noun" if gender else "")
    entry = Entry(_bare(row[side]), (Sense(gloss=_bare(row[1 - side])),), word_class, gender)
    return without_article(entry, language)


def read(document: Document, language: str) -> Iterator[Entry]:
    pair = [code.lower() for code in _PAIR.findall(document.head[:1000])[0]]
    if language not in pair:
        raise FormatError(
            "it is for {first} and {second}, not for {language}",
            first=pair[0],
            second=pair[1],
            language=language,
        )
    rows = (row for row in read_table(document, {}).rows if len(row) > 1 and row[0][:1] != "#")
    return joined_rows(_entry(row, pair.index(language), language) for row in rows)
