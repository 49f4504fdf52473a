"""The score of a gap: the log-odds that a reader finds the word, less what its faults cost."""

import math

from ...language.tokens import model_form
from ...starter import SOURCE
from .gap import Gap, Guessed
from .weights import FAULTS, MOST_LOG_ODDS, PREFILTER_PMI, RULED_OUT, SYNONYMS

_LEAST_LEFT = 0.05
_HALF_A_CLUE = 4
"""In nats of information."""
_NOT_FOR_THE_ORDER = ("starter", "last_word", "last_word_cross_entropy")
"""These tell more of the reader than of the gap: a model read the model-written starter, and
people filled only last words."""


def cost(gap: Gap) -> float:
    return sum(FAULTS[fault] * amount for fault, amount in gap.faults.items())


def promise(gap: Gap) -> float:
    """A guess at the score that needs no model."""
    return PREFILTER_PMI * math.sqrt(gap.pmi) - cost(gap)


def features(gap: Gap, cross_entropy: float) -> dict[str, float]:
    """What a model's calibration weighs.

    A reader outdoes a model only where the other words tell something, so a high cross-entropy
    counts most in a sentence of few and common words.
    """
    passage, surprise = gap.passage, math.log(cross_entropy + 0.3)
    log_share = passage.language.frequencies.log_share
    told = sum(nats for i, nats in passage.information.items() if i not in gap.places)
    is_last = gap.places[-1:] == tuple(passage.words[-1:])
    return {
        "constant": 1,
        "log_cross_entropy": surprise,
        "thin_context": surprise / (1 + told / _HALF_A_CLUE),
        "pmi": math.sqrt(gap.pmi),
        "strongest_pmi": math.sqrt(max(gap.clues.values(), default=0)),
        "log_prior": min(log_share(model_form(passage.tokens[i])) for i in gap.places) + 10,
        "log_length": math.log(max(1, len(passage.words))),
        "starter": gap.source == SOURCE,
        "written_for": gap.written_for,
        "last_word": is_last,
        "last_word_cross_entropy": is_last * surprise,
    }


def _log_odds(found: Guessed, cross_entropy: float, left_out: tuple[str, ...] = ()) -> float:
    values = features(found.gap, cross_entropy) | dict.fromkeys(left_out, 0)
    return sum(weight * values[name] for name, weight in found.calibration.items())


def guessability(found: Guessed) -> float:
    """The chance that a good reader finds the word from the sentence alone."""
    return 0.5 + 0.5 * math.tanh(_log_odds(found, found.guess.cross_entropy) / 2)


def score(found: Guessed) -> float:
    """With a definition on the card, the word competes with its synonyms but not the rest."""
    nats, synonyms = found.guess.cross_entropy, found.synonyms
    helped = max(0, nats + RULED_OUT * math.log(max(1 - found.ruled_out, _LEAST_LEFT)))
    unfair = synonyms / (synonyms + math.exp(-nats)) if synonyms else 0
    log_odds = max(-MOST_LOG_ODDS, min(_log_odds(found, helped, _NOT_FOR_THE_ORDER), MOST_LOG_ODDS))
    return log_odds - SYNONYMS * unfair - cost(found.gap)
