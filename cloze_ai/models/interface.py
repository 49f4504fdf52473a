"""What the rest of the program knows of a model: text and gaps in, guesses or meanings out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from ..files.pack_files import Floats
from ..language.tokens import Span

RIVALS = 32
"""The most that a guess names for one word."""


@dataclass(frozen=True, slots=True)
class Blank:
    text: str
    """The whole sentence, with its answer."""
    spans: tuple[Span, ...]
    """One for each hidden token. They are guessed from left to right."""

    @property
    def first_word(self) -> str:
        return self.text[slice(*self.spans[0])]


@dataclass(frozen=True, slots=True)
class Guess:
    cross_entropy: float
    """Of the whole answer, in nats."""
    rivals: tuple[Mapping[str, float], ...]
    """For each span, the other folded words that fit it, the likeliest first."""
    sure_rivals: tuple[str, ...] = ()
    """Those of the first span that the model vouches for. A quick guess has none."""


class GapModel(Protocol):
    @property
    def calibration(self) -> Mapping[str, float]:
        """What each of `ranking.score.features` adds to the log-odds of a right guess."""

    def guess(self, blanks: Sequence[Blank], *, quick: bool = False) -> list[Guess]:
        """A quick guess may be rougher."""

    def fits(self, blank: Blank, words: Sequence[str]) -> list[float]:
        """The log-probability of each folded word in the first span, plus any one constant."""


class MeaningModel(Protocol):
    def vectors(self, blanks: Sequence[Blank]) -> Floats:
        """For each, two of length one: what the text means, and what its spans mean in it."""
