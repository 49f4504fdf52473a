"""Answering sentence-completion questions with a pack."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...models.pack import Pack
from ...models.transformer import LargePack
from ...ranking.given_gap import filled, score_gaps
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


def pack_scores(
    pack: Pack, questions: Sequence[Question], large: LargePack | None = None
) -> tuple[Scores, Scores]:
    """The model's, as the log of how much likelier the sentence makes a choice, and PMI's."""
    candidates = [filled(pack, q.sentence, words) for q in questions for words in q.choices]
    score_gaps(pack, candidates, large)
    lifts = [
        -c.cross_entropy - sum(pack.model.word_log_prior(blank.answer) for blank in c.blanks)
        for c in candidates
    ]
    return np.array(lifts), np.array([candidate.pmi for candidate in candidates], float)


def score_questions(
    pack: Pack, questions: Sequence[Question], large: LargePack | None = None
) -> dict[str, float]:
    model, pmi = pack_scores(pack, questions, large)
    return {
        "questions": len(questions),
        "model": accuracy(questions, model),
        "pmi": accuracy(questions, pmi),
        "model_and_pmi": accuracy(questions, joined(questions, model, pmi)),
    }
