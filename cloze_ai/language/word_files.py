"""The words that a learner knows, from a list, a table or an export."""

import html
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from ..files.documents import documents
from ..files.drop_reasons import DropCounts, DropReason, list_reasons
from ..files.read_errors import reading
from ..messages import tr, tr_n
from .fields import cell_text
from .readings import Reading
from .rules import rules_of
from .tables import Role, Table, read_table
from .tables.entries import is_known, listed_word

MARKS_HEADER = "word", "class", "gender", "mark"
"""The header of the file to which the learner's marked words are exported."""
_NO_FORMULA = re.compile("^'(?=[-=+@])")
"""The export puts an apostrophe before what a spreadsheet would take for a formula."""


def _known_in(table: Table, language: str) -> Iterator[str | Reading | None]:
    """Each row's word, which is empty if it has none. None for one that is still being learnt."""
    columns, rules = replace(table.columns, meaning=None, definition=None), rules_of(language)
    is_marks = tuple(map(str.lower, filter(None, table.headings))) == MARKS_HEADER
    heading = columns.cell(table.headings, Role.STATUS)
    for row in table.rows:
        if is_marks:
            roles = Role.WORD, Role.WORD_CLASS, Role.GENDER
            word, *marks = (columns.cell(row, role) for role in roles)
            yield Reading.parse(_NO_FORMULA.sub("", word), *marks)
        elif is_known(columns.cell(row, Role.STATUS), heading):
            fields = row if table.is_export else [html.escape(cell_text(c), False) for c in row]
            listed = listed_word(fields, columns, rules)[0]
            yield listed.lemma if listed == Reading(listed.lemma) or not listed.lemma else listed
        else:
            yield None


def read_words(
    path: Path, language: str = "", say: Callable[[str], object] = str
) -> list[str | Reading]:
    """The known words in a file. `say` is told which columns were read, and what was left out."""
    words: list[str | Reading] = []
    for document in documents(path):
        dropped: DropCounts = Counter()
        with reading(document.name):
            table = read_table(document, language, dropped=dropped)
            rows = list(_known_in(table, language))
        words += filter(None, rows)
        notes = [table.describe(Role.WORD, Role.READING, Role.STATUS)]
        if count := rows.count(None):
            notes.append(
                tr_n("{count} word is not known yet.", "{count} words are not known yet.", count)
            )
        if count := rows.count(""):
            dropped[DropReason.NO_WORD] = count
        if dropped:
            notes.append(tr("Dropped: {reasons}.", reasons=list_reasons(dropped)))
        if any(notes):
            say(f"{document.name}: {' '.join(filter(None, notes))}")
    return words
