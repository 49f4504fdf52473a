"""Fits the weights of suggest/unguessable.py on the tuning cards of benchmarks/audit.py."""

import numpy as np

from cloze_ai.suggest import Options
from cloze_ai.suggest.diagnosing import Examination
from cloze_ai.suggest.resources import load_resources
from cloze_ai.suggest.unguessable import evidence

from .audit import _front, cards_of
from .installed import with_model
from .languages import _library

_LIKENESS = "log_odds", "like_sentence", "like_a_word"
_FITS = {
    "_WITH_COUNTS": ("multilingual", ("sv", "es"), (*_LIKENESS, "log_prior", "pmi")),
    "_WITHOUT_COUNTS": ("multilingual", ("sv", "es"), _LIKENESS),
    "_ENGLISH": ("english", ("en", "peelle"), ("log_odds", "like_a_word")),
}
_PENALTY, _BLAMED = 0.1, 0.07

Card = tuple[dict[str, float], bool]
"""Its evidence, and whether it is fair."""


def tuning_cards(name: str, model: str) -> list[Card]:
    code = "en" if name == "peelle" else name
    resources, cards = with_model(load_resources(_library(code), code), model), []
    for texts, is_fair in zip(cards_of(name, dev=True), (True, False), strict=True):
        for front in (_front(text, code) for text in texts):
            guessed, _ = Examination(front, resources, Options()).read()
            cards.append((evidence(front, guessed, resources), is_fair))
    return cards


def fitted(cards: list[Card], names: tuple[str, ...]) -> dict[str, float]:
    """A logistic regression, whose constant is then moved so that few fair cards are blamed."""
    names = "constant", *names
    values = np.array([[card[name] for name in names] for card, _ in cards])
    is_fair, weights = np.array([is_fair for _, is_fair in cards]), np.zeros(len(names))
    for _ in range(30):  # Newton's method
        chances = 1 / (1 + np.exp(-values @ weights))
        curvature = (values.T * chances * (1 - chances)) @ values + _PENALTY * np.eye(len(names))
        weights += np.linalg.solve(curvature, values.T @ (is_fair - chances) - _PENALTY * weights)
    weights[0] -= np.quantile(values[is_fair] @ weights, _BLAMED)
    return dict(zip(names, weights.round(2).tolist(), strict=True))


def main() -> None:
    read: dict[str, list[Card]] = {}
    for title, (model, sets, names) in _FITS.items():
        read |= {name: tuning_cards(name, model) for name in sets if name not in read}
        print(title, "=", fitted([card for name in sets for card in read[name]], names))


if __name__ == "__main__":
    main()
