"""PyGlossary's Tabfile: `word|form|form`, a tab, and an article with its line feeds escaped."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...files.documents import Document
from ...files.tables import first_rows, read_table
from ...language.codes import code_named
from ..article import Line, article_entries, glossary_lines
from ..entry import Entry
from .pairs import turned_round

NAME = "Tabfile"

_OWN_LINE = re.compile(r"^[^\t\n|]+\|[^\t\n]+\t|\t[^\t\n]*\\n", re.MULTILINE)
_BARE_LINE = re.compile(r"[^\W\d][\w '-]{0,40}")
_BAR, _ESCAPED = re.compile(r"(?<!\\)\|"), re.compile(r"\\([nt|\\])")


def matches(document: Document) -> bool:
    if any(re.fullmatch(r"##\w+", row[0]) for row in first_rows(document) if len(row) > 1):
        return True
    return bool(_OWN_LINE.search(document.head)) and not re.search(r"\t.*\t\S", document.head)


def _unescaped(text: str) -> str:
    return _ESCAPED.sub(lambda match: {"n": "\n", "t": " "}.get(match[1], match[1]), text)


def _lines(article: str) -> list[Line]:
    """An article's lines. Bare short ones are translations of one sense, and are joined."""
    lines = glossary_lines(article)
    if "<" not in article and all(_BARE_LINE.fullmatch(line.text) for line in lines):
        return [Line(", ".join(line.text for line in lines))]
    return lines


def read(document: Document, language: str) -> Iterator[Entry]:
    about: dict[str, str] = {}
    for row in read_table(document, {}).rows:
        head, article = [*row, ""][:2]
        if head.startswith("##"):
            about[head[2:].lower()] = code_named(article)
        elif article:
            source, target = about.get("sourcelang") or language, about.get("targetlang")
            word, *forms = map(_unescaped, _BAR.split(head))
            lines = _lines(_unescaped(article))
            for entry in article_entries(word, lines, monolingual=source == target):
                if source == language:
                    yield replace(entry, inflections=tuple(forms))
                elif target == language:
                    yield from turned_round(entry, language)
