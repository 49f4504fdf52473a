"""Fits `GUESSING` in cloze_ai/scoring/weights.py on the development text, and prints it."""

import random
from dataclasses import replace

import numpy as np

from cloze_ai.ranking.candidate import Candidate
from cloze_ai.ranking.ranking import THOROUGH, Ranker
from cloze_ai.suggest.stock import Stock

from .judge import judge
from .word_sample import bare_library, sample_words

_WORDS = {"sv": 320, "en": 160}
_BEST, _OTHERS = 5, 2
"""Sentences a word: its best, where the order matters, and some more for the low end."""


def judged_candidates(language: str) -> tuple[list[Candidate], list[bool]]:
    library = bare_library(language, "dev")
    pack, chosen = Stock(library, language).pack, []
    for word in sample_words(library, language, _WORDS[language], least=8):
        ranker = Ranker(pack, word.target)
        fair = [m for m in word.matches if ranker.is_fair(m.passage, m.gaps)][:400]
        others = random.Random(1).sample(fair, min(_OTHERS, len(fair)))
        best = ranker.shortlist(fair, replace(THOROUGH, exact=_BEST))
        chosen += ranker.settle(list(dict.fromkeys(best + ranker.shortlist(others, THOROUGH))))
    gaps = [(c.passage.text, c.passage.gap_spans(c.gaps)) for c in chosen]
    return chosen, [verdict.filled for verdict in judge(language, gaps)]


def logistic_regression(features: np.ndarray, labels: np.ndarray) -> np.ndarray:
    weights = np.zeros(features.shape[1])
    for _ in range(25):
        shares = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * (shares * (1 - shares))) @ features + np.eye(len(weights))
        weights += np.linalg.solve(curvature, features.T @ (labels - shares) - weights)
    return weights


def main() -> None:
    rows, labels = [], []
    for language in _WORDS:
        candidates, filled = judged_candidates(language)
        print(f"{language}: {len(filled)} gaps, {np.mean(filled):.0%} filled", flush=True)
        rows += [candidate.features(candidate.cross_entropy) for candidate in candidates]
        labels += filled
    features = np.array([list(row.values()) for row in rows], float)
    for name, weight in zip(rows[0], logistic_regression(features, np.array(labels)), strict=True):
        print(f'    "{name}": {weight:.3f},')


if __name__ == "__main__":
    main()
