"""The learner's own glossary, as CSV or TSV."""

import html
import re
from collections.abc import Iterator
from itertools import count

from ...files.documents import Document
from ...files.tables import Row, Table, read_table
from ..article import markup_lines
from ..entry import Entry, Sense
from ..labels import class_of, gender_of, labels_in

NAME = "table"

_HEADINGS = {
    "word": ("ord", "word", "headword", "term", "lemma", "front"),
    "gloss": ("translation", "gloss", "meaning", "back", "översättning"),
    "definition": ("definition", "explanation", "betydelse", "förklaring"),
    "class": ("word class", "class", "part of speech", "pos", "ordklass"),
    "gender": ("gender", "genus"),
    "inflections": ("inflections", "forms", "böjning"),
    "pronunciation": ("pronunciation", "ipa", "uttal"),
    "example": ("example", "examples", "exempel"),
    "synonyms": ("synonyms", "synonymer"),
}
_LANGUAGES = {
    "sv": ("svenska", "swedish"),
    "en": ("english", "engelska"),
    "de": ("deutsch", "german"),
}
_ARTICLES = {"sv": ("en", "ett", "att"), "de": ("der", "die", "das"), "en": ("to",)}
_HTML = re.compile(r"<br ?/?>|</[a-z]+>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w+;")


def matches(document: Document) -> bool:
    return not re.match(r"\ufeff?\s*<[?!a-zA-Z][^\t]*(?:\n|$)", document.head)


def _text(cell: str) -> str:
    """Cells exported from Anki hold HTML; in others "<" is text."""
    if not _HTML.search(cell):
        lines = _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell).splitlines()
    else:
        lines = [line.text for line in markup_lines(cell)]
    return "; ".join(line.strip() for line in lines if line.strip())


def _entry(table: Table, row: Row, language: str) -> Entry:
    def cell(column: str) -> str:
        return _text(table.cell(row, column))

    def listed(column: str) -> tuple[str, ...]:
        return tuple(re.split("[,;]", cell(column)))

    word, word_class = cell("word"), class_of(labels_in(cell("class")))
    gender = gender_of(labels_in(cell("gender")))
    article, _, bare = word.partition(" ")
    if article in _ARTICLES.get(language, ()) and bare and " " not in bare:
        word, gender = bare, gender or gender_of([article])
        word_class = word_class or ("noun" if gender else "verb")
    sense = Sense(cell("definition"), cell("gloss"), (cell("example"),), listed("synonyms"))
    return Entry(word, (sense,), word_class, gender, listed("inflections"), cell("pronunciation"))


def read(document: Document, language: str) -> Iterator[Entry]:
    others = (name for code, names in _LANGUAGES.items() if code != language for name in names)
    words, glosses = (*_HEADINGS["word"], *_LANGUAGES.get(language, ())), _HEADINGS["gloss"]
    table = read_table(document, {**_HEADINGS, "word": words, "gloss": (*glosses, *others)})
    columns = {"word": 0, **table.columns}
    if not {"gloss", "definition"} & columns.keys():
        columns["gloss"] = next(i for i in count(columns["word"]) if i not in columns.values())
    table = Table(columns, table.rows)
    for row in table.rows:
        # A corpus has numbers or long sentences where a glossary has words.
        word = table.cell(row, "word")
        if not row[0].startswith("#") and not word.isdigit() and word.count(" ") < 10:
            yield _entry(table, row, language)
