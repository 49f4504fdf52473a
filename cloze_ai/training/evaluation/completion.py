"""Answering sentence-completion questions with a pack."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...language.language import Language
from ...language.tokens import model_form
from ...models.interface import GapModel
from ...suggest.scoring.gap import guessed
from ...suggest.scoring.given_gap import filled
from .questions import Question

Scores = NDArray[np.float64]
"""One for each choice of each question, in a row."""


def _by_question(questions: Sequence[Question], scores: Scores) -> list[Scores]:
    return np.split(scores, np.cumsum([len(question.choices) for question in questions])[:-1])


def accuracy(questions: Sequence[Question], scores: Scores) -> float:
    """A tie between the answer and others earns its share of the point."""
    points = [
        (own[question.answer] == own.max()) / (own == own.max()).sum()
        for question, own in zip(questions, _by_question(questions, scores), strict=True)
    ]
    return round(float(np.mean(points)), 4)


def joined(questions: Sequence[Question], *methods: Scores) -> Scores:
    """Each method has an equal vote, in units of its own spread, so nothing is fitted."""
    centred = [
        np.concatenate([own - own.mean() for own in _by_question(questions, scores)])
        for scores in methods
    ]
    votes: Scores = np.sum([scores / (scores.std() + 1e-9) for scores in centred], 0)
    return votes


def model_scores(
    language: Language, model: GapModel, questions: Sequence[Question]
) -> tuple[Scores, Scores]:
    """The model's, as the log of how much likelier the sentence makes a choice, and PMI's."""
    gaps = [filled(language, q.sentence, words) for q in questions for words in q.choices]
    log_share = language.frequencies.log_share
    lifts = [
        -found.guess.cross_entropy
        - sum(log_share(model_form(gap.passage.tokens[i])) for i in gap.places)
        for gap, found in zip(gaps, guessed(model, gaps), strict=True)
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
        "model_and_pmi": accuracy(questions, joined(questions, lifts, pmi)),
    }
