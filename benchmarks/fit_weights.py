"""Fits the tables of cloze_ai/models/calibrations.py on the development text, and prints them."""

import random

import numpy as np
from scipy.special import expit

from cloze_ai.ranking.fair_gaps import is_fair
from cloze_ai.ranking.gap import Guessed, guessed
from cloze_ai.ranking.identity import best_of_the_target
from cloze_ai.ranking.score import features
from cloze_ai.suggest.stock import stock_of

from .judge import judge
from .solver import least_of
from .word_sample import bare_library, sample_words

_WORDS = {"sv": 320, "en": 160}
_BEST, _OTHERS = 5, 2
"""Sentences a word: its best, where the order matters, and some more for the low end."""


def judged_gaps(language: str) -> tuple[list[Guessed], list[bool], list[bool]]:
    """With whether the judge fills each, and whether it was drawn at random."""
    library = bare_library(language, "dev")
    model, chosen, drawn = stock_of(library, language).best_model, [], []
    for word in sample_words(library, language, _WORDS[language], least=8):
        fair = [m for m in word.matches if is_fair(m.passage, m.places, word.target)][:100]
        tried = best_of_the_target(guessed(model, fair), word.target, len(fair))
        others = random.Random(1).sample(tried, min(_OTHERS, len(tried)))
        own = list(dict.fromkeys(tried[:_BEST] + others))
        chosen += own
        drawn += [found in others for found in own]
    gaps = [(c.gap.passage.text, c.gap.passage.gap_spans(c.gap.places)) for c in chosen]
    return chosen, [verdict.filled for verdict in judge(language, gaps)], drawn


def _print_fit(name: str, rows: list[dict[str, float]], filled: list[bool]) -> None:
    values, labels = np.array([list(row.values()) for row in rows], float), np.array(filled)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = values @ weights
        return (np.logaddexp(0, odds) - labels * odds).sum(), values.T @ (expit(odds) - labels)

    print(f"{name} = {{")
    for feature, weight in zip(rows[0], least_of(loss, values.shape[1]), strict=True):
        print(f'    "{feature}": {weight:.3f},')
    print("}")


def main() -> None:
    found = []
    for language in _WORDS:
        gaps, filled, drawn = judged_gaps(language)
        print(f"{language}: {len(filled)} gaps, {np.mean(filled):.0%} filled", flush=True)
        found += zip(
            (features(c.gap, c.guess.cross_entropy) for c in gaps), filled, drawn, strict=True
        )
    _print_fit("LSTM", [row for row, _, _ in found], [filled for _, filled, _ in found])
    # The LSTM's favourites are easier than their clues show.
    drawn = [(row, filled) for row, filled, at_random in found if at_random]
    rows = [{k: v for k, v in row.items() if "cross_entropy" not in k} for row, _ in drawn]
    _print_fit("NO_MODEL", rows, [filled for _, filled in drawn])


if __name__ == "__main__":
    main()
