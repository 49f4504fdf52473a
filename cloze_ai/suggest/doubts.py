"""What may be wrong with a card, in a learner's words."""

from ..ranking.gap import Guessed
from ..ranking.score import guessability
from ..ranking.weights import LEAST_SENSE, POOR_GUESSABILITY
from .masking import is_hollow
from .senses import Meaning

_DOUBTFUL_READING, _ASTRAY = 0.25, 0.5
_OF_FAULTS = {
    "fragment": "Not a whole sentence",
    "debris": "Has stray signs or holes",
    "other phrase": "May be another phrase",
    "idiom": "Part of a set phrase",
    "formula": "Part of a set phrase",
}
OF_THE_SENTENCE = frozenset(_OF_FAULTS.values())
"""The warnings that no other definition or reading would take away."""


def doubts(found: Guessed, meaning: Meaning, asked: str) -> tuple[str, ...]:
    """The worst first. `asked` is the learner's own translation."""
    faults = {} if found.gap.written_for else found.gap.faults
    every = {
        f"May not mean “{asked}” here": meaning.astray >= _ASTRAY,
        "May be another word of this spelling": faults.get("doubtful reading", 0)
        > _DOUBTFUL_READING,
        "The definition may be of another sense": meaning.unsure > 1 - LEAST_SENSE,
        "No definition": not meaning.definition,
        "The definition says little": is_hollow(meaning.definition),
        "Only its last part is defined": meaning.is_of_part and bool(meaning.definition),
        **{text: True for fault, text in _OF_FAULTS.items() if fault in faults},
        "Hard to guess": guessability(found) < POOR_GUESSABILITY,
    }
    return tuple(text for text, holds in every.items() if holds)
