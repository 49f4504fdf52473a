"""Tatoeba's exports of sentences and of pairs, and the pair files of manythings.org."""

import re
from collections.abc import Iterator

from ...files.documents import Document
from ...files.drop_reasons import DropReason
from ...files.read_errors import FormatError
from ...files.tables import Cells, filled_rows
from ...language.codes import TATOEBA_CODES
from ...language.tokens import normalize
from ..sentence import Origin, Sentence
from .intake import Intake

_CREDIT = re.compile(r"tatoeba\.org #(\d+) \(([^()]*)\) & #(\d+) \(([^()]*)\)", re.IGNORECASE)
_SEPARATOR = r'"? ?[\t,;|] ?"?'
_EXPORT = re.compile(
    rf'^"?\d+{_SEPARATOR}({"|".join(TATOEBA_CODES.values())})"?[\t,;|]', re.M | re.I
)
_ANY_EXPORT = re.compile(r"^\d+\t[a-z]{3}\t", re.MULTILINE)
# The CC0 export has a date where the detailed one has the author.
_NO_AUTHOR = re.compile(r"|\\N|\d+[-/.]\d+[-/.]\d+(?:[ T].*)?")
_PAIR = re.compile(r"^\d+\t[^\t\n]*[^\t\n\d]\t\d+\t[^\t\n]*[^\t\n\d]$", re.MULTILINE)


def matches(document: Document) -> bool:
    rows = document.head_lines[:200]
    head = "\n".join(rows)
    return any(2 * len(p.findall(head)) > len(rows) for p in (_CREDIT, _EXPORT, _ANY_EXPORT, _PAIR))


def _sentence(number: str, text: str, author: str = "", translation: str = "") -> Sentence:
    credit = "Tatoeba" if _NO_AUTHOR.fullmatch(author) else f"Tatoeba, {author}"
    source = Origin(credit, url=f"https://tatoeba.org/sentences/show/{number}")
    return Sentence(normalize(text), source, normalize(translation))


def _pair(row: Cells, language: str) -> Sentence | None:
    """A row's translated sentence. manythings.org puts English first, and Tatoeba does not."""
    if len(row) > 2 and (credit := _CREDIT.search(row[2])):
        if language == "en":
            return _sentence(credit[1], row[0], credit[2], row[1])
        return _sentence(credit[3], row[1], credit[4], row[0])
    if len(row) > 3 and row[0].isdigit() and row[2].isdigit() and len(row[1]) > 3:
        return _sentence(row[0], row[1], translation=row[3])
    return None


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    wanted = TATOEBA_CODES.get(intake.language)
    for row in filled_rows(document):
        if pair := _pair(row, intake.language):
            yield pair
        elif len(row) < 3 or not row[0].isdigit():
            intake.skipped[DropReason.EMPTY_ROW] += 1
        elif (code := row[1].lower()) == (wanted := wanted or code):
            yield _sentence(row[0], row[2], "".join(row[3:4]))
        elif intake.language in TATOEBA_CODES:
            intake.skipped[DropReason.OTHER_LANGUAGE] += 1
        else:
            raise FormatError("it mixes languages; take Tatoeba's file for yours")
