"""Sentence completion: reading a table of questions or MSR's lines, and answering."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...errors import ClozeError
from ...files.documents import read_lines
from ...files.read_errors import at_line
from ...language.language import Language
from ...language.tokens import model_form
from ...models.interface import GapModel
from ...suggest.gap import guess_gaps
from ...suggest.given_gap import BLANK, gap_from_blanks
from .records import read_records

Scores = NDArray[np.float64]
"""A score for each choice of each question, in a row."""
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
    rows: list[_Row] = []
    for line, text in enumerate(read_lines(path), 1):
        if match := _CHOICE_LINE.fullmatch(text):
            number, letter, sentence = match.groups()
            if not rows or rows[-1].id != number:
                rows.append(_Row(line, number, _BRACKETED.sub("___", sentence), {}))
            rows[-1].choices[letter.lower()] = ";".join(_BRACKETED.findall(sentence))
        elif text.strip():
            with at_line(path, line):
                raise ClozeError("not like “1a) A [word] in brackets.”")
    return rows


def _table_rows(path: Path) -> Iterator[_Row]:
    for place, (line, cells) in enumerate(read_records(path, ("question", "sentence")), 1):
        sentence = _DASHES.sub("___", cells.get("question") or cells.get("sentence", ""))
        choices = {letter: cells[letter] for letter in _LETTERS if cells.get(letter)}
        yield _Row(line, cells.get("id", str(place)), sentence, choices, cells.get("answer", ""))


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
            raise ClozeError("“{text}” is not a word for each blank, joined by “..”", text=text)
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


def _by_question(questions: Sequence[Question], scores: Scores) -> list[Scores]:
    return np.split(scores, np.cumsum([len(question.choices) for question in questions])[:-1])


def accuracy(questions: Sequence[Question], scores: Scores) -> float:
    """The share of questions whose answer scores highest. A tie earns a part of the point."""
    pairs = zip(questions, _by_question(questions, scores), strict=True)
    points = [1 / sum(row == row.max()) for q, row in pairs if row[q.answer] == row.max()]
    return round(float(sum(points) / len(questions)), 4)


def combined(questions: Sequence[Question], *methods: Scores) -> Scores:
    """The sum of the methods' scores, each in units of its own spread, so nothing is fitted."""
    centred = [
        np.concatenate([row - row.mean() for row in _by_question(questions, scores)])
        for scores in methods
    ]
    votes: Scores = np.sum([scores / (scores.std() + 1e-9) for scores in centred], 0)
    return votes


def model_scores(
    language: Language, model: GapModel, questions: Sequence[Question]
) -> tuple[Scores, Scores]:
    """For each choice, the log of how much likelier the model finds it here, and its PMI."""
    gaps = [gap_from_blanks(language, q.sentence, words) for q in questions for words in q.choices]
    log_share = language.frequencies.log_share
    lifts = [
        -scored.guess.cross_entropy
        - sum(log_share(model_form(gap.passage.tokens[i])) for i in gap.places)
        for gap, scored in zip(gaps, guess_gaps(model, gaps), strict=True)
    ]
    return np.array(lifts), np.array([gap.pmi for gap in gaps], float)


def score_questions(language: Language, model: GapModel, asked: list[Question]) -> dict[str, float]:
    lifts, pmi = model_scores(language, model, asked)
    methods = {"model": lifts, "pmi": pmi, "model_and_pmi": combined(asked, lifts, pmi)}
    return {"questions": len(asked), **{name: accuracy(asked, s) for name, s in methods.items()}}
