"""Lists of word pairs, of which either side can be the learner's language."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from ...files.documents import Document, signature
from ...files.read_errors import FormatError
from ...files.tables import Cells, first_rows, read_table
from ...language.codes import code_named
from ...language.rules import rules_of
from ..entry import Entry, Sense
from ..labels import class_of, gender_of, labels_in

_DICTCC_LANGUAGES = r'(?i)\A\ufeff?[\s"]*# (\w\w)-(\w\w) vocabulary database'
_MARKS = re.compile(r"\{([^{}]*)\}")
_NOTES = re.compile(r"\{[^{}]*\}|\[[^\[\]]*\]|<[^<>]*>")

is_dictcc = signature(_DICTCC_LANGUAGES)


def without_article(entry: Entry, language: str) -> Entry:
    """The entry less an article that marks a gender or a verb. Others may belong: "a lot"."""
    article, _, bare = entry.word.partition(" ")
    word_class, gender = rules_of(language).articles.get(article, ("", ""))
    if not (bare and (word_class == "verb" or (gender and " " not in bare))):
        return entry
    return replace(
        entry, word=bare, word_class=entry.word_class or word_class, gender=entry.gender or gender
    )


def _joined_rows(entries: Iterable[Entry]) -> Iterator[Entry]:
    """One entry for neighbouring rows of a word, which give its translations, not its senses."""
    for bare, rows in groupby(entries, lambda entry: replace(entry, senses=())):
        gloss = ", ".join(sense.gloss for row in rows for sense in row.senses)
        yield replace(bare, senses=(Sense(gloss=gloss),))


def turned_round(entry: Entry, language: str) -> Iterator[Entry]:
    """An entry for each translation of an entry."""
    for sense in entry.senses:
        for word in re.split("[,;]", re.sub(r"\([^()]*\)", "", sense.gloss)):
            turned = Entry(word.strip(), (Sense(gloss=entry.word),), entry.word_class)
            yield without_article(turned, language)


def _bare(cell: str) -> str:
    return " ".join(_NOTES.sub("", html.unescape(cell)).split())


def _dictcc_entry(row: Cells, side: int, language: str) -> Entry:
    gender = gender_of("neuter" if mark == "n" else mark for mark in _MARKS.findall(row[side]))
    word_class = class_of(labels_in("".join(row[2:3]))) or ("noun" if gender else "")
    entry = Entry(_bare(row[side]), (Sense(gloss=_bare(row[1 - side])),), word_class, gender)
    return without_article(entry, language)


def read_dictcc(document: Document, language: str) -> Iterator[Entry]:
    """dict.cc's vocabulary download, whose first line says which column has which language."""
    first, second = pair = [
        code.lower() for code in re.findall(_DICTCC_LANGUAGES, document.head)[0]
    ]
    if language not in pair:
        raise FormatError(
            "it is for {first} and {second}, not for {language}",
            first=first,
            second=second,
            language=language,
        )
    rows = (row for row in read_table(document, {}).rows if len(row) > 1 and row[0][:1] != "#")
    return _joined_rows(_dictcc_entry(row, pair.index(language), language) for row in rows)


def _language_columns(document: Document) -> list[int]:
    """The two columns that name languages, wherever they stand; else none.

    One of a row's two may be "Detect language", or a name that we do not know.
    """
    rows = [row for row in first_rows(document) if len(row) > 3 and all(row[:4])]
    named = [{i for i in range(4) if len(row[i]) > 2 and code_named(row[i])} for row in rows]
    columns = sorted(range(4), key=lambda i: -sum(i in cells for cells in named))[:2]
    counts = [len(cells & {*columns}) for cells in named]
    is_mostly = 2 in counts and 2 * counts.count(0) <= len(rows)
    return sorted(columns) if is_mostly and any(counts[1:] or [len(rows[0]) == 4]) else []


def is_google(document: Document) -> bool:
    return bool(_language_columns(document))


def _google_entries(row: Cells, columns: list[int], language: str) -> Iterator[Entry]:
    texts = [cell for i, cell in enumerate(row[:4]) if i not in columns]
    for side in (0, 1):
        if len(row) > 3 and code_named(row[columns[side]]) == language:
            yield without_article(Entry(texts[side], (Sense(gloss=texts[1 - side]),)), language)


def read_google(document: Document, language: str) -> Iterator[Entry]:
    """Google Translate's saved phrases: two languages and two texts in each row."""
    columns, rows = _language_columns(document), read_table(document, {}).rows
    return _joined_rows(entry for row in rows for entry in _google_entries(row, columns, language))
