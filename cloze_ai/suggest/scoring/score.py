"""The score of a gap: the log-odds that a reader finds the word, less what its faults cost."""

import math

from ...language.tokens import model_form
from ..gap import Gap, GuessedGap
from ..senses.values import Definition
from .weights import (
    FAULTS,
    FILMED,
    MOST_LOG_ODDS,
    POOR_GUESSABILITY,
    PREFILTER_PMI,
    RULED_OUT,
    SYNONYMS,
)

_LEAST_NOT_RULED_OUT = 0.05
_LEAST_SYNONYMS = 0.01
_HALF_A_CLUE = 4
"""In nats of information."""
_NOT_FOR_THE_ORDER = ("starter", "last_word", "last_word_cross_entropy")
"""Features that tell more of the reader than of the gap: a model read the model-written starter,
and people filled only last words."""


def _cost_of_faults(gap: Gap) -> float:
    gain = FILMED if gap.passage.sentence.origin.clip else 0
    return sum(FAULTS[fault] * amount for fault, amount in gap.faults.items()) - gain


def promise(gap: Gap) -> float:
    """A guess at the score that needs no model."""
    return PREFILTER_PMI * math.sqrt(gap.pmi) - _cost_of_faults(gap)


def features(gap: Gap, cross_entropy: float) -> dict[str, float]:
    """What a model's calibration weighs.

    A reader outdoes a model only where the other words tell something, so a high cross-entropy
    counts most in a sentence of few and common words.
    """
    passage, surprise = gap.passage, math.log(cross_entropy + 0.3)
    log_share = passage.language.frequencies.log_share
    information = sum(nats for i, nats in passage.information.items() if i not in gap.places)
    is_last = gap.places[-1:] == tuple(passage.words[-1:])
    return {
        "constant": 1,
        "log_cross_entropy": surprise,
        "thin_context": surprise / (1 + information / _HALF_A_CLUE),
        "pmi": math.sqrt(gap.pmi),
        "strongest_pmi": math.sqrt(max(gap.clues.values(), default=0)),
        "log_prior": min(log_share(model_form(passage.tokens[i])) for i in gap.places) + 10,
        "log_length": math.log(max(1, len(passage.words))),
        "starter": gap.is_starter,
        "written_for": gap.written_for,
        "last_word": is_last,
        "last_word_cross_entropy": surprise if is_last else 0,
    }


def _log_odds(guessed: GuessedGap, cross_entropy: float, left_out: tuple[str, ...] = ()) -> float:
    values = features(guessed.gap, cross_entropy) | dict.fromkeys(left_out, 0)
    return sum(weight * values[name] for name, weight in guessed.calibration.items())


def guessability(guessed: GuessedGap) -> float:
    """The chance that a good reader finds the word from the sentence alone."""
    return 0.5 + 0.5 * math.tanh(_log_odds(guessed, guessed.guess.cross_entropy) / 2)


def is_hard_to_guess(guessed: GuessedGap, definition: Definition) -> bool:
    """Whether the learner is unlikely to find the word from the sentence and the definition.

    A telling definition leaves only the synonyms to choose among.
    """
    if guessability(guessed) >= POOR_GUESSABILITY:
        return False
    if not definition.text or definition.is_weak or definition.is_of_last_part:
        return True
    return guessed.p_synonyms > max(_LEAST_SYNONYMS, math.exp(-guessed.guess.cross_entropy))


def score(guessed: GuessedGap) -> float:
    """How good a card the gap makes. Given a definition, only synonyms compete with the word."""
    nats, p_synonyms = guessed.guess.cross_entropy, guessed.p_synonyms
    p_left = max(1 - guessed.p_ruled_out, _LEAST_NOT_RULED_OUT)
    log_odds = _log_odds(guessed, max(0, nats + RULED_OUT * math.log(p_left)), _NOT_FOR_THE_ORDER)
    log_odds = MOST_LOG_ODDS * math.tanh(log_odds / MOST_LOG_ODDS)
    p_answers_synonym = p_synonyms / (p_synonyms + math.exp(-nats)) if p_synonyms else 0
    return log_odds - SYNONYMS * p_answers_synonym - _cost_of_faults(guessed.gap)
