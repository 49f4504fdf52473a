"""A gap in a sentence, before and after a model has tried to fill it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..language.homographs import Analysis
from ..models.interface import Blank, GapModel, Guess
from .problems import Fault
from .senses.values import Definition
from .words.passage import Passage


@dataclass(frozen=True, eq=False)
class Gap:
    """A gap with what can be told of it without a model."""

    passage: Passage
    places: tuple[int, ...]
    """The positions of the hidden tokens."""
    faults: Mapping[Fault, float] = field(default_factory=dict)
    clues: Mapping[int, float] = field(default_factory=dict)
    """The position of each word that points at the gap, with its weighted PMI."""
    unknown: tuple[int, ...] = ()
    """The positions of the other words that the learner does not know."""
    source: str = ""
    is_starter: bool = False
    written_for: bool = False
    """Whether the starter has the sentence as an example of this very word."""

    @property
    def blank(self) -> Blank:
        return Blank(self.passage.text, tuple(self.passage.spans[i] for i in self.places))

    @property
    def pmi(self) -> float:
        return sum(self.clues.values())

    def with_faults(self, faults: Mapping[Fault, float]) -> "Gap":
        """A copy in which these faults replace those of the same kinds."""
        merged = {**self.faults, **faults}
        present = {fault: float(amount) for fault, amount in merged.items() if amount}
        return replace(self, faults=present)


@dataclass(frozen=True, eq=False)
class GuessedGap:
    """A gap with a model's guess. Later steps fill in the other fields."""

    gap: Gap
    guess: Guess
    calibration: Mapping[str, float]
    analysis: Analysis | None = None
    """Which word and form the gap holds."""
    definition: Definition | None = None
    p_ruled_out: float = 0
    """The probability of the rivals that the definition excludes."""
    p_synonyms: float = 0
    """The probability of the rivals that the definition allows."""

    def with_faults(self, faults: Mapping[Fault, float]) -> "GuessedGap":
        return replace(self, gap=self.gap.with_faults(faults))


def guess_gaps(model: GapModel, gaps: Sequence[Gap], *, quick: bool = False) -> list[GuessedGap]:
    guesses = model.guess([gap.blank for gap in gaps], quick=quick)
    return [GuessedGap(*pair, model.calibration) for pair in zip(gaps, guesses, strict=True)]


def guess_again(
    model: GapModel, earlier: Sequence[GuessedGap], *, quick: bool = False
) -> list[GuessedGap]:
    """The gaps with another model's guesses, and their analyses and definitions unchanged."""
    guesses = model.guess([guessed.gap.blank for guessed in earlier], quick=quick)
    return [
        replace(guessed, guess=guess, calibration=model.calibration)
        for guessed, guess in zip(earlier, guesses, strict=True)
    ]
