"""The Leipzig Corpora Collection's sentence files: a number, a tab and a sentence a line."""

import re
from collections.abc import Iterator

from ...files.documents import Document
from ...files.drop_reasons import DropReason
from ...files.tables import read_table
from ...language.spacing import is_tokenised
from ..sentence import Sentence, cleaned
from .intake import Intake

_ROW = re.compile(r"\d+ *\t[^\t]+$")


def matches(document: Document) -> bool:
    rows = document.head_lines
    return sum(bool(_ROW.match(row)) for row in rows) * 2 > len(rows)


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    tokenised = is_tokenised(document.head)
    for number, *text in read_table(document, {}, "\t").rows:
        if number.isdigit():
            yield Sentence(cleaned(" ".join(text), tokenised))
        else:
            intake.skipped[DropReason.NO_LINE_NUMBER] += 1
