"""CoNLL-U, the format of Universal Dependencies."""

import re
from collections.abc import Iterator
from itertools import groupby, islice

from ...files.documents import Document
from ...files.read_errors import FormatError
from ...language.spacing import join_tokens
from ...language.tags import Tagged, word_class
from ...language.tokens import normalize
from ..line_joining import closed_tokens
from ..sentence import MAX_TOKENS, Sentence, cleaned
from .intake import Intake

_ROW = re.compile(r"^\d+\t[^\t\n]+\t[^\t\n]+\t[A-Z_]+(?:\t[^\t\n]*){6}$", re.MULTILINE)
_RANGE = re.compile(r"(\d{1,6})-(\d{1,6})")
_COLUMNS = 8
_NO_SPACE = "SpaceAfter=No"


def matches(document: Document) -> bool:
    return document.suffix == ".conllu" or len(_ROW.findall(document.head)) > 2


def _spaced(rows: list[list[str]]) -> str:
    if not any(_NO_SPACE in row[-1] for row in rows):
        return closed_tokens(normalize(join_tokens(row[1] for row in rows)))
    return normalize("".join(row[1] if _NO_SPACE in row[-1] else f"{row[1]} " for row in rows))


def _as_written(rows: list[list[str]]) -> tuple[list[list[str]], dict[str, int]]:
    """The words of the text, and the position among them of each numbered row.

    "3-4 zum" is one word, and has the analysis of the part that the others depend on.
    """
    words: list[list[str]] = []
    position: dict[str, int] = {}
    rest = iter(rows)
    for row in rest:
        span = _RANGE.fullmatch(row[0])
        parts = list(islice(rest, max(0, int(span[2]) - int(span[1]) + 1))) if span else [row]
        numbers = {part[0] for part in parts}
        position.update(dict.fromkeys(numbers, len(words)))
        if span and parts:
            main = next((part for part in parts if part[6] not in numbers), parts[0])
            row = [*row[:2], *main[2:_COLUMNS], *row[_COLUMNS:]]
        words.append(row)
    return words, position


def _sentence(rows: list[list[str]], comments: dict[str, str]) -> Sentence:
    rows, position = _as_written(rows)
    tags = tuple(
        Tagged(
            normalize(form),
            "" if lemma == "_" else normalize(lemma),
            "particle" if relation == "compound:prt" else word_class(tag, features, relation),
            features.strip("_"),
            position.get(head, -1),
            relation,
        )
        for _, form, lemma, tag, _, features, head, relation, *_ in rows
    )
    text = cleaned(comments.get("text", "")) or _spaced(rows)
    return Sentence(text, translation=comments.get("text_en", ""), tags=tags)


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    for _, block in groupby(enumerate(document.lines(), 1), lambda row: row[1].isspace()):
        rows, comments = [], {}
        for number, line in block:
            row = line.rstrip("\n").split("\t")
            if line.startswith("#"):
                key, _, value = line[1:].partition("=")
                comments[key.strip()] = normalize(value)
            elif row[0].isdigit() or _RANGE.fullmatch(row[0]):
                if len(row) < _COLUMNS:
                    raise FormatError("line {line} has too few columns", line=number)
                rows.append(row)
                if len(rows) > MAX_TOKENS:
                    raise FormatError("no empty line ends the sentence at line {line}", line=number)
        if rows:
            yield _sentence(rows, comments)
