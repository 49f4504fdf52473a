"""The kinds of warning that a card can have, and which of them keep it out of a deck."""

from enum import StrEnum


class Problem(StrEnum):
    """Its value is the stable code that `suggest --json` prints."""

    MISSPELT = "misspelt"
    NOT_IN_DICTIONARY = "not-in-dictionary"
    OTHER_MEANING = "other-meaning"
    OTHER_WORD = "other-word"
    OTHER_SENSE = "other-sense"
    NO_DEFINITION = "no-definition"
    WEAK_DEFINITION = "weak-definition"
    PARTLY_DEFINED = "partly-defined"
    FRAGMENT = "fragment"
    DEBRIS = "debris"
    OTHER_PHRASE = "other-phrase"
    SET_PHRASE = "set-phrase"
    HARD_TO_GUESS = "hard-to-guess"


HARMLESS = frozenset({Problem.NO_DEFINITION, Problem.WEAK_DEFINITION, Problem.HARD_TO_GUESS})
"""These make a card weak. With any other it is doubtful: it may teach something false."""

OF_THE_DEFINITION = frozenset(
    {
        Problem.NOT_IN_DICTIONARY,
        Problem.OTHER_MEANING,
        Problem.OTHER_SENSE,
        Problem.NO_DEFINITION,
        Problem.WEAK_DEFINITION,
        Problem.PARTLY_DEFINED,
    }
)
"""A definition that the learner writes or chooses settles these."""
