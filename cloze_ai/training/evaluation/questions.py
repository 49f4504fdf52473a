"""Sentence-completion files: a table of questions, or the MSR challenge's line for each choice."""

import re
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from ...errors import ClozeError
from ...files.documents import read_lines
from ...suggest.given_gap import BLANK
from .records import at_line, read_records

_LETTERS = "abcdefgh"
_CHOICE_LINE = re.compile(r"\s*(\d+)([a-h])\) (.*\[.+\].*)", re.IGNORECASE)
_BRACKETED = re.compile(r"\[([^\]]+)\]")
_BETWEEN_WORDS = re.compile(r"\s*(?:\.(?: ?\.)+|[…;/,|])\s*")
_DASHES = re.compile(r"-{4,}")


@dataclass(frozen=True)
class Question:
    sentence: str
    """The sentence, with `___` for each blank."""
    choices: tuple[tuple[str, ...], ...]
    """Each choice has a word for each blank."""
    answer: int


@dataclass(frozen=True)
class _Row:
    line: int
    id: str
    sentence: str
    choices: dict[str, str]
    answer: str = ""


def _is_bracketed(path: Path) -> bool:
    return bool(_CHOICE_LINE.fullmatch(next(filter(str.strip, read_lines(path)), "")))


def _bracketed_rows(path: Path) -> list[_Row]:
    choice_lines = []
    for line, text in enumerate(read_lines(path), 1):
        if match := _CHOICE_LINE.fullmatch(text):
            choice_lines.append((match[1], line, match[2].lower(), match[3]))
        elif text.strip():
            with at_line(path, line):
                raise ClozeError("not like “1a) A [word] in brackets.”")
    rows = []
    for number, lines in groupby(choice_lines, lambda choice: choice[0]):
        group = list(lines)
        choices = {letter: ";".join(_BRACKETED.findall(text)) for *_, letter, text in group}
        rows.append(_Row(group[0][1], number, _BRACKETED.sub("___", group[0][3]), choices))
    return rows


def _table_rows(path: Path) -> list[_Row]:
    return [
        _Row(
            line,
            cells.get("id", str(place)),
            _DASHES.sub("___", cells.get("question") or cells.get("sentence", "")),
            {letter: cells[letter] for letter in _LETTERS if cells.get(letter)},
            cells.get("answer", ""),
        )
        for place, (line, cells) in enumerate(read_records(path, ("question", "sentence")), 1)
    ]


def _answer_key(path: Path) -> dict[str, str]:
    if _is_bracketed(path):
        return {row.id: next(iter(row.choices)) for row in _bracketed_rows(path)}
    records = enumerate(read_records(path, ("answer",)), 1)
    return {cells.get("id", str(place)): cells["answer"] for place, (_, cells) in records}


def _question(row: _Row, answer: str) -> Question:
    blanks = len(BLANK.findall(row.sentence))
    if not blanks:
        raise ClozeError("the question has no blank (___)")
    if len(row.choices) < 2:
        raise ClozeError("the question needs at least two choices, under a, b and so on")
    texts = list(row.choices.values())
    choices = tuple(tuple(_BETWEEN_WORDS.split(t)) if blanks > 1 else (t,) for t in texts)
    for text, words in zip(texts, choices, strict=True):
        if len(words) != blanks or not all(words):
            raise ClozeError(
                "“{text}” is not a word for each blank, with “..” between them", text=text
            )
    if not answer:
        raise ClozeError("the question has no answer; add an answer column or --answers")
    for place, (letter, text) in enumerate(row.choices.items()):
        is_spelt_out = len(answer) > 1 and answer.lower() == text.lower()
        if is_spelt_out or answer.lower().strip("().") == letter:
            return Question(row.sentence, choices, place)
    raise ClozeError("the answer “{answer}” is not among the choices", answer=answer)


def read_questions(path: Path, answers: Path | None = None) -> list[Question]:
    key = _answer_key(answers) if answers else {}
    questions = []
    for row in _bracketed_rows(path) if _is_bracketed(path) else _table_rows(path):
        with at_line(path, row.line):
            questions.append(_question(row, key.get(row.id, row.answer)))
    return questions
