"""Words in rows: the learner's own CSV or TSV, Tabfile, dict.cc and Google Translate."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from ...files.documents import Document, signature
from ...files.drop_reasons import DropCounts, DropReason
from ...files.read_errors import FormatError
from ...files.tables import Cells, filled_rows, first_rows
from ...language.codes import code_named
from ...language.fields import cell_text, ends_as_sentence, sound_of
from ...language.furigana import is_kana
from ...language.readings import Reading
from ...language.rules import Rules, rules_of
from ...language.tables import Columns, Role, Table, read_table
from ...language.tables.cells import is_form
from ...language.tables.entries import split_meaning_cell, without_tags
from ...language.word_labels import labelled_word, unlabelled, without_placeholders
from ..article import Line, article_entries, glossary_lines
from ..entry import Entry, Sense
from ..labels import class_of, gender_of, labels_in

_SHOWN = Role.WORD, Role.READING, Role.MEANING, Role.DEFINITION
_OTHER_SPELLING = re.compile(r" ?[;；、/／] ?")

_TABFILE_LINE = re.compile(r"^[^\t\n|]+\|[^\t\n]+\t|\t[^\t\n]*\\n", re.MULTILINE)
_BARE_LINE = re.compile(r"[^\W\d][\w '-]{0,40}")
_BAR, _ESCAPED = re.compile(r"(?<!\\)\|"), re.compile(r"\\([nt|\\])")


_DICTCC_LANGUAGES = r'(?i)\A\ufeff?[\s"]*# (\w\w)-(\w\w) vocabulary database'
_MARKS = re.compile(r"\{([^{}]*)\}")
_NOTES = re.compile(r"\{[^{}]*\}|\[[^\[\]]*\]|<[^<>]*>")

matches = signature(r"\A(?!\ufeff?\s*<[?!a-zA-Z][^\t]*(?:\n|$))")  # any text but XML or HTML
is_dictcc = signature(_DICTCC_LANGUAGES)


def _text(cell: str) -> str:
    """A cell's plain text, on one line."""
    return cell_text(cell).replace("\n", "; ")


def _gender(cell: str, language: str) -> str:
    """The gender in its column, where alone an article of the language is a label."""
    labels = labels_in(cell)
    named = (rules_of(language).gender_after(label) or label for label in labels)
    return gender_of("neuter" if label == "n" else label for label in named)


def _headwords(cell: str, rules: Rules) -> list[Reading]:
    """The word of a cell, less its labels and forms, and any others: "足; 脚". A saying stays."""
    if cell.isalpha() or (
        cell.partition(" ")[0] in rules.articles and cell.partition(" ")[2].isalpha()
    ):
        return [Reading(cell)]
    line = cell_text(cell).partition("\n")[0]
    word = labelled_word(html.escape(line, quote=False), rules)
    bare = unlabelled(line, rules)[0]
    spellings = _OTHER_SPELLING.split(bare)
    if len(spellings) > 1 and all(
        one.isalpha() and len(one) > one.isascii() * 2 for one in spellings
    ):
        return [replace(word, lemma=one) for one in spellings]
    rest = bare.partition(", ")[2]
    is_saying = rest and "," not in rest and not is_form(rest, word.lemma) and "(" not in bare
    is_affix = bare.strip("-") != bare and " " not in bare
    if is_saying or is_affix or bare in (f"{word.lemma}.", *rules.abbreviations):
        return [replace(word, lemma=bare)]
    return [replace(word, lemma=without_placeholders(word.lemma, rules))]


def _entries(row: Cells, columns: Columns, language: str) -> Iterator[Entry]:
    def cell(role: Role) -> str:
        return _text(text) if (text := columns.cell(row, role)) else ""

    def listed(role: Role) -> tuple[str, ...]:
        return tuple(re.split("[,;]", cell(role)))

    said, head = cell(Role.READING), columns.cell(row, Role.WORD)
    words = _headwords(head or (said if is_kana(said) else ""), rules_of(language))
    meaning = cell_text(without_tags(columns.cell(row, Role.MEANING)))
    opening, gloss = split_meaning_cell(meaning, words[0].lemma, rules_of(language))
    example, synonyms = cell(Role.SENTENCE), listed(Role.SYNONYMS)
    sense = Sense(cell(Role.DEFINITION), gloss.replace("\n", "; "), (example,), synonyms)
    word_class, gender = class_of(labels_in(cell(Role.WORD_CLASS))), cell(Role.GENDER)
    for word in words:
        entry = Entry(
            word.lemma,
            (sense,),
            word_class or word.word_class,
            _gender(gender, language) if gender else word.gender,
            listed(Role.INFLECTIONS),
            sound_of(said or head, word.lemma) or said or opening,
        )
        yield _without_article(entry, language)


def _is_glossary(table: Table) -> bool:
    """Whether a table has meanings, and is no corpus of numbered or long sentences."""
    columns = table.columns
    heads = [columns.cell(row, Role.WORD) for row in table.sample[:200]]
    sentences = (
        head.count(" ") >= 10 or (columns.word and ends_as_sentence(head)) for head in heads
    )
    has_meanings = (columns.meaning, columns.definition) != (None, None)
    return has_meanings and 2 * sum(map(bool, sentences)) <= len(heads)


def read(
    document: Document,
    language: str,
    dropped: DropCounts | None = None,
    notes: list[str] | None = None,
    own_language: str = "",
) -> Iterator[Entry]:
    """The entries of a table. `notes` is told which columns were read."""
    table = read_table(
        document, language, dropped=dropped, own_language=own_language, is_glossary=True
    )
    if not _is_glossary(table):
        if dropped is not None and (count := sum(1 for _ in table.rows)):
            dropped[DropReason.NO_MEANING] += count
        return
    if notes is not None:
        notes.append(table.describe(*_SHOWN))
    for row in table.rows:
        yield from _entries(row, table.columns, language)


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
    for row in filled_rows(document):
        head, article = [*row, ""][:2]
        if head.startswith("##"):
            about[head[2:].lower()] = code_named(article)
        elif article:
            source, target = about.get("sourcelang") or language, about.get("targetlang")
            word, *forms = map(_unescaped, _BAR.split(head))
            if len(forms) == 1 and word in rules_of(language).separable:  # "ab|holen"
                word, forms = word + forms[0], []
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
    rows = (row for row in filled_rows(document) if len(row) > 1 and row[0][:1] != "#")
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
    columns, rows = _language_columns(document), filled_rows(document)
    return _joined_rows(entry for row in rows for entry in _google_entries(row, columns, language))
