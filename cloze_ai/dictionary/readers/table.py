"""Words in rows: the learner's own CSV or TSV, Tabfile, dict.cc and Google Translate."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, count, groupby, islice

from ...files.documents import Document, signature
from ...files.read_errors import FormatError
from ...files.tables import Cells, CsvTable, first_rows, read_table
from ...language.codes import code_named
from ...language.rules import headings, names_of_others, rules_of
from ..article import Line, article_entries, glossary_lines
from ..entry import Entry, Sense
from ..labels import class_of, gender_of, labels_in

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


_DICTCC_LANGUAGES = r'(?i)\A\ufeff?[\s"]*# (\w\w)-(\w\w) vocabulary database'
_MARKS = re.compile(r"\{([^{}]*)\}")
_NOTES = re.compile(r"\{[^{}]*\}|\[[^\[\]]*\]|<[^<>]*>")

matches = signature(r"\A(?!\ufeff?\s*<[?!a-zA-Z][^\t]*(?:\n|$))")  # any text but XML or HTML
is_dictcc = signature(_DICTCC_LANGUAGES)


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
    return _without_article(entry, language)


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
                    yield from _turned_round(entry, language)


def _without_article(entry: Entry, language: str) -> Entry:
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


def _turned_round(entry: Entry, language: str) -> Iterator[Entry]:
    """An entry for each translation of an entry."""
    for sense in entry.senses:
        for word in re.split("[,;]", re.sub(r"\([^()]*\)", "", sense.gloss)):
            turned = Entry(word.strip(), (Sense(gloss=entry.word),), entry.word_class)
            yield _without_article(turned, language)


def _bare(cell: str) -> str:
    return " ".join(_NOTES.sub("", html.unescape(cell)).split())


def _dictcc_entry(row: Cells, side: int, language: str) -> Entry:
    gender = gender_of("neuter" if mark == "n" else mark for mark in _MARKS.findall(row[side]))
    word_class = class_of(labels_in("".join(row[2:3]))) or ("noun" if gender else "")
    entry = Entry(_bare(row[side]), (Sense(gloss=_bare(row[1 - side])),), word_class, gender)
    return _without_article(entry, language)


def read_dictcc(document: Document, language: str) -> Iterator[Entry]:
    """dict.cc's vocabulary download, whose first line says which column has which language."""
    one, other = map(str.lower, re.findall(_DICTCC_LANGUAGES, document.head)[0])
    if language not in (one, other):
        raise FormatError(
            "it is for {one} and {other}, not for {code}", one=one, other=other, code=language
        )
    rows = (row for row in read_table(document, {}).rows if len(row) > 1 and row[0][:1] != "#")
    return _joined_rows(_dictcc_entry(row, 0 if language == one else 1, language) for row in rows)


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
            yield _without_article(Entry(texts[side], (Sense(gloss=texts[1 - side]),)), language)


def read_google(document: Document, language: str) -> Iterator[Entry]:
    """Google Translate's saved phrases: two languages and two texts in each row."""
    columns, rows = _language_columns(document), read_table(document, {}).rows
    return _joined_rows(entry for row in rows for entry in _google_entries(row, columns, language))
