"""A gap in a sentence, as a value for each stage on the way to a rank."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ...language.homographs import Analysis
from ...models.interface import Blank, GapModel, Guess
from ..words.passage import Passage


@dataclass(frozen=True, eq=False)
class Gap:
    """What the language alone can tell."""

    passage: Passage
    places: tuple[int, ...]
    """The positions of the hidden tokens."""
    faults: Mapping[str, float] = field(default_factory=dict)
    clues: Mapping[int, float] = field(default_factory=dict)
    unknown: tuple[int, ...] = ()
    source: str = ""
    written_for: bool = False
    """The starter wrote it for this very word."""

    @property
    def blank(self) -> Blank:
        return Blank(self.passage.text, tuple(self.passage.spans[i] for i in self.places))

    @property
    def pmi(self) -> float:
        return sum(self.clues.values())


@dataclass(frozen=True, eq=False)
class Guessed:
    """A gap that a model has tried."""

    gap: Gap
    guess: Guess
    calibration: Mapping[str, float]
    analysis: Analysis | None = None
    """Which word and form it holds."""
    ruled_out: float = 0
    """The probability of the rivals that the card's definition excludes."""
    synonyms: float = 0
    """That of the rivals that it allows."""

    def with_faults(self, faults: Mapping[str, float]) -> "Guessed":
        """They replace those of the same names."""
        every = {**self.gap.faults, **faults}
        found = {fault: float(amount) for fault, amount in every.items() if amount}
        return (
            self if found == self.gap.faults else replace(self, gap=replace(self.gap, faults=found))
        )


def guessed(model: GapModel, gaps: Sequence[Gap], *, quick: bool = False) -> list[Guessed]:
    guesses = model.guess([gap.blank for gap in gaps], quick=quick)
    return [Guessed(*pair, model.calibration) for pair in zip(gaps, guesses, strict=True)]


def guessed_again(
    model: GapModel, earlier: Sequence[Guessed], *, quick: bool = False
) -> list[Guessed]:
    """What was settled about each stays."""
    pairs = zip(guessed(model, [old.gap for old in earlier], quick=quick), earlier, strict=True)
    return [replace(new, analysis=old.analysis) for new, old in pairs]
