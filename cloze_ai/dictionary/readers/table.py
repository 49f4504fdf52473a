"""The learner's own glossary as CSV or TSV, and PyGlossary's Tabfile."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count, islice

from ...files.documents import Document, signature
from ...files.tables import Cells, CsvTable, first_rows, read_table
from ...language.codes import code_named
from ...language.rules import headings, names_of_others, rules_of
from ..article import Line, article_entries, glossary_lines
from ..entry import Entry, Sense
from ..labels import class_of, gender_of, labels_in
from .pairs import turned_round, without_article

_SAMPLE_ROWS = 200
_COMMENT = re.compile(r"#+(?: |$|[\w ]+:)")
_HEADINGS = {
    "word": (*headings("word"), "word", "headword", "term", "lemma", "front"),
    "gloss": ("translation", "gloss", "meaning", "back", *headings("translation")),
    "definition": ("definition", "explanation", *headings("definition")),
    "class": ("word class", "class", "part of speech", "pos", *headings("class")),
    "gender": ("gender", *headings("gender")),
    "inflections": ("inflections", "forms", *headings("inflections")),
    "pronunciation": ("pronunciation", "ipa", *headings("pronunciation")),
    "example": ("example", "examples", *headings("example")),
    "synonyms": ("synonyms", *headings("synonyms")),
}

_TABFILE_LINE = re.compile(r"^[^\t\n|]+\|[^\t\n]+\t|\t[^\t\n]*\\n", re.MULTILINE)
_BARE_LINE = re.compile(r"[^\W\d][\w '-]{0,40}")
_BAR, _ESCAPED = re.compile(r"(?<!\\)\|"), re.compile(r"\\([nt|\\])")

matches = signature(r"\A(?!\ufeff?\s*<[?!a-zA-Z][^\t]*(?:\n|$))")  # any text but XML or HTML


def _text(cell: str) -> str:
    """A cell's plain text. Cells exported from Anki hold HTML; in others "<" is text."""
    lines = [line.text for line in glossary_lines(cell)]
    return "; ".join(line.strip() for line in lines if line.strip())


def _gender(cell: str, language: str) -> str:
    """The gender in its column, where alone an article of the language is a label."""
    labels = labels_in(cell)
    named = (rules_of(language).gender_after(label) or label for label in labels)
    return gender_of("neuter" if label == "n" else label for label in named)


def _entry(table: CsvTable, row: Cells, language: str) -> Entry:
    def cell(column: str) -> str:
        return _text(table.cell(row, column))

    def listed(column: str) -> tuple[str, ...]:
        return tuple(re.split("[,;]", cell(column)))

    word, word_class = cell("word"), class_of(labels_in(cell("class")))
    gender = _gender(cell("gender"), language)
    sense = Sense(cell("definition"), cell("gloss"), (cell("example"),), listed("synonyms"))
    entry = Entry(word, (sense,), word_class, gender, listed("inflections"), cell("pronunciation"))
    return without_article(entry, language)


def _is_comment(row: Cells) -> bool:
    """Whether a row is like "# my words" or Anki's "#separator:tab", not the word "#metoo"."""
    return row[0].startswith("#") and (not any(row[1:]) or bool(_COMMENT.match(row[0])))


def read(document: Document, language: str) -> Iterator[Entry]:
    words = *_HEADINGS["word"], *sorted(rules_of(language).names)
    glosses = *_HEADINGS["gloss"], *names_of_others(language)
    table = read_table(document, {**_HEADINGS, "word": words, "gloss": glosses})
    columns = {"word": 0, **table.columns}
    if not {"gloss", "definition"} & columns.keys():
        columns["gloss"] = next(i for i in count(columns["word"]) if i not in columns.values())
    table = CsvTable(columns, table.rows)
    rows = (row for row in table.rows if not _is_comment(row))
    sample = list(islice(rows, _SAMPLE_ROWS))
    # A corpus has mostly numbers or long sentences where a glossary has words.
    heads = [table.cell(row, "word") for row in sample]
    if 2 * sum(word.isdigit() or word.count(" ") >= 10 for word in heads) <= len(heads):
        yield from (_entry(table, row, language) for row in chain(sample, rows))


def is_tabfile(document: Document) -> bool:
    if any(re.fullmatch(r"##\w+", row[0]) for row in first_rows(document) if len(row) > 1):
        return True
    return bool(_TABFILE_LINE.search(document.head)) and not re.search(r"\t.*\t\S", document.head)


def _unescaped(text: str) -> str:
    return _ESCAPED.sub(lambda match: {"n": "\n", "t": " "}.get(match[1], match[1]), text)


def _tabfile_lines(article: str) -> list[Line]:
    """An article's lines. Bare short ones are translations of one sense, and are joined."""
    lines = glossary_lines(article)
    if "<" not in article and all(_BARE_LINE.fullmatch(line.text) for line in lines):
        return [Line(", ".join(line.text for line in lines))]
    return lines


def read_tabfile(document: Document, language: str) -> Iterator[Entry]:
    """A Tabfile's rows: `word|form|form`, a tab, and an article with its line feeds escaped."""
    about: dict[str, str] = {}
    for row in read_table(document, {}).rows:
        head, article = [*row, ""][:2]
        if head.startswith("##"):
            about[head[2:].lower()] = code_named(article)
        elif article:
            source, target = about.get("sourcelang") or language, about.get("targetlang")
            word, *forms = map(_unescaped, _BAR.split(head))
            lines = _tabfile_lines(_unescaped(article))
            for entry in article_entries(word, lines, monolingual=source == target):
                if source == language:
                    yield replace(entry, inflections=tuple(forms))
                elif target == language:
                    yield from turned_round(entry, language)
