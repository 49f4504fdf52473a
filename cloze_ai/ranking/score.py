"""The score of a gap: the log-odds that it is filled, less what its faults cost."""

import math

from ..language.tokens import model_form
from .gap import Gap, Guessed
from .weights import FAULTS, PREFILTER_PMI, RULED_OUT, SYNONYMS

_LEAST_LEFT = 0.05


def cost(gap: Gap) -> float:
    return sum(FAULTS[fault] * amount for fault, amount in gap.faults.items())


def promise(gap: Gap) -> float:
    """A guess at the score that needs no model."""
    return PREFILTER_PMI * math.sqrt(gap.pmi) - cost(gap)


def features(gap: Gap, cross_entropy: float) -> dict[str, float]:
    """What a model's calibration weighs."""
    passage = gap.passage
    log_share = passage.language.frequencies.log_share
    return {
        "constant": 1,
        "cross_entropy": cross_entropy,
        "log_cross_entropy": math.log(cross_entropy + 0.3),
        "pmi": math.sqrt(gap.pmi),
        "strongest_pmi": math.sqrt(max(gap.clues.values(), default=0)),
        "log_prior": min(log_share(model_form(passage.tokens[i])) for i in gap.places) + 10,
        "log_length": math.log(max(1, len(passage.words))),
        "first_word": gap.places[0] == passage.first,
    }


def _log_odds(found: Guessed, cross_entropy: float) -> float:
    values = features(found.gap, cross_entropy)
    return sum(weight * values[name] for name, weight in found.calibration.items())


def guessability(found: Guessed) -> float:
    """The chance that the sentence alone leads to the word."""
    return 0.5 + 0.5 * math.tanh(_log_odds(found, found.guess.cross_entropy) / 2)


def score(found: Guessed) -> float:
    """With a definition on the card, the word competes with its synonyms but not the rest."""
    nats, synonyms = found.guess.cross_entropy, found.synonyms
    helped = max(0, nats + RULED_OUT * math.log(max(1 - found.ruled_out, _LEAST_LEFT)))
    unfair = synonyms / (synonyms + math.exp(-nats)) if synonyms else 0
    return _log_odds(found, helped) - SYNONYMS * unfair - cost(found.gap)
