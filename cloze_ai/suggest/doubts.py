"""What may be wrong with a card, in a learner's words."""

from .problems import Concern, Problem
from .scoring.gap import Guessed
from .scoring.score import guessability
from .scoring.weights import LEAST_SENSE, POOR_GUESSABILITY
from .senses.masking import is_hollow
from .senses.word_senses import Meaning

_DOUBTFUL_READING, _ASTRAY = 0.25, 0.5


def doubts(found: Guessed, meaning: Meaning, asked: str) -> tuple[Concern, ...]:
    """Each problem with its warning, the worst first. `asked` is the learner's own translation."""
    faults = {} if found.gap.written_for else found.gap.faults
    holds = {
        Problem.OTHER_MEANING: meaning.astray >= _ASTRAY,
        Problem.OTHER_WORD: faults.get("doubtful reading", 0) > _DOUBTFUL_READING,
        Problem.OTHER_SENSE: meaning.unsure > 1 - LEAST_SENSE,
        Problem.PARTLY_DEFINED: meaning.is_of_part and bool(meaning.definition),
        Problem.FRAGMENT: "fragment" in faults,
        Problem.DEBRIS: "debris" in faults,
        Problem.OTHER_PHRASE: "other phrase" in faults,
        Problem.SET_PHRASE: "idiom" in faults or "formula" in faults,
        Problem.NO_DEFINITION: not meaning.definition,
        Problem.WEAK_DEFINITION: is_hollow(meaning.definition),
        Problem.HARD_TO_GUESS: guessability(found) < POOR_GUESSABILITY,
    }
    return tuple(Concern(p, asked if p is Problem.OTHER_MEANING else "") for p in holds if holds[p])
