"""Word lists: one word a line, a spreadsheet's CSV or TSV, or Anki's text export."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from ..errors import ClozeError
from ..files.documents import Document, documents, pasted_document
from ..files.read_errors import reading
from ..files.tables import Cells, Headings, first_rows, read_table, separator_of
from .fields import BEFORE_MEANING, word_of
from .readings import Reading
from .rules import headings, names_of_others, rules_of

MARKS_HEADER = "word", "class", "gender", "mark"
"""The header of the file to which the learner's marked words are exported."""
_RANK = re.compile(r"^\s*\d+[\t;, ]\s*(?=\S)")
_NO_FORMULA = re.compile("^'(?=[-=+@])")
"""The export puts an apostrophe before what a spreadsheet would take for a formula."""
_ANKI_SEPARATOR = re.compile(r"(?<![^\r\n])#separator:(\w+|[\t,;|:])")
_ANKI_COLUMN = re.compile(r"(?<![^\r\n])#(?:guid|notetype|deck|tags) column:(\d+)")
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_SEPARATORS |= {sign: sign for sign in _SEPARATORS.values()}


@dataclass(frozen=True)
class WordList:
    columns: tuple[str, ...]
    """The name of each column whose heading says what it holds; else an empty string."""
    rows: list[Cells]
    is_export: bool = False
    """Whether Anki wrote the list, so that its cells are fields."""


def read_words(path: Path) -> list[str | Reading]:
    """The word that opens each line, each note of Anki's export, or each exported mark."""
    fields: list[str] = []
    marked: list[Reading] = []
    for document in documents(path):
        with reading(document.name):
            if _ANKI_SEPARATOR.search(document.head):
                fields += (next(filter(None, row), "") for row in _word_list(document, "").rows)
            elif any(tuple(map(str.lower, row)) == MARKS_HEADER for row in first_rows(document)):
                table = read_table(document, {name: [name] for name in MARKS_HEADER})
                cells = ([table.cell(row, name) for name in MARKS_HEADER] for row in table.rows)
                marked += (Reading.parse(_NO_FORMULA.sub("", w), *rest) for w, *rest, _ in cells)
            else:
                fields += (row[0] for row in typed_list(document.lines()).rows)
    return [*filter(None, map(word_of, fields)), *marked]


def typed_list(lines: Iterable[str]) -> WordList:
    """The list in lines of one word each, perhaps as "bil - car". One line has commas."""
    items = [_RANK.sub("", line).strip() for line in lines if line.strip() and line[0] != "#"]
    if len(items) == 1 and not BEFORE_MEANING.search(items[0]):
        items = [item for item in re.split(r"[,;](?![^(]*\))", items[0]) if item.strip()]
    rows = [[*BEFORE_MEANING.split(item), ""][:2] for item in items]
    return WordList(("word", "translation"), rows)


def read_word_lists(path: Path, language: str) -> Iterator[WordList]:
    """The list in a file, or in each file of a zip."""
    for document in documents(path):
        with reading(document.name):
            words = _word_list(document, language)
        if not words.rows:
            raise ClozeError(
                "{name}: there are no words in it; write one on each line", name=document.name
            )
        yield words


def _headings(language: str) -> Headings:
    names, others = sorted(rules_of(language).names), names_of_others(language)
    meaning = "translation", "meaning", "definition", "back"
    return {
        "word": ("word", "words", "term", "lemma", "front", *headings("word"), *names),
        "translation": (*meaning, *headings("translation"), *others),
        "example": ("example", "sentence", *headings("example"), *headings("sentence")),
    }


def _word_list(document: Document, language: str) -> WordList:
    head = document.head
    declared = _ANKI_SEPARATOR.search(head)
    separator = declared and _SEPARATORS.get(declared[1].lower())
    hidden = {int(number) - 1 for number in _ANKI_COLUMN.findall(head)}
    # A spreadsheet may have saved the export again, with another separator.
    if separator and hidden and separator not in head:
        notes = (line for line in head.splitlines() if not line.startswith("#"))
        separator = separator_of(pasted_document(document.name, "\n".join(notes)))
    separator = separator or separator_of(document)
    has_rows = separator in head and "\n" in head.strip()
    is_table = has_rows and not (separator == "," and ", " in head)  # unlike "bil, bilen, bilar"
    if not (declared or is_table or document.suffix in (".csv", ".tsv")):
        return typed_list(document.lines())
    table = read_table(document, {} if declared else _headings(language), separator)
    comments = takewhile(lambda line: line.startswith("#"), head.splitlines())
    rows = list(table.rows)[0 if table.columns else len(list(comments)) :]
    names = {position: name for name, position in table.columns.items()}
    places = range(max(map(len, rows), default=0))
    rows = [[row[i] if i < len(row) and i not in hidden else "" for i in places] for row in rows]
    return WordList(tuple(names.get(i, "") for i in places), rows, is_export=bool(declared))
