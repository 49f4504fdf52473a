"""Answering sentence-completion questions with a pack."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...language.language import Language
from ...language.tokens import model_form
from ...models.interface import GapModel
from ...suggest.gap import guess_gaps
from ...suggest.given_gap import gap_from_blanks
from .questions import Question

Scores = NDArray[np.float64]
"""A score for each choice of each question, in a row."""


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


def score_questions(
    language: Language, model: GapModel, questions: Sequence[Question]
) -> dict[str, float]:
    lifts, pmi = model_scores(language, model, questions)
    return {
        "questions": len(questions),
        "model": accuracy(questions, lifts),
        "pmi": accuracy(questions, pmi),
        "model_and_pmi": accuracy(questions, combined(questions, lifts, pmi)),
    }
