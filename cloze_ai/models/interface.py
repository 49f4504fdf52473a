"""What the rest of the program knows of a model: text and gaps in, guesses or meanings out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from ..files.pack_files import Floats
from ..language.tokens import Span

RIVALS = 32
"""The most rivals that a guess names for one word."""


@dataclass(frozen=True, slots=True)
class Blank:
    """A whole sentence, and the spans of its hidden tokens, which are guessed left to right."""

    text: str
    spans: tuple[Span, ...]

    @property
    def first_word(self) -> str:
        return self.text[slice(*self.spans[0])]


@dataclass(frozen=True, slots=True)
class Guess:
    cross_entropy: float
    """The cross-entropy of the whole answer, in nats."""
    rivals: tuple[Mapping[str, float], ...]
    """For each span, the other folded words that fit it, the likeliest first."""
    sure_rivals: tuple[str, ...] = ()
    """The rivals of the first span that the model vouches for. A quick guess may lack them."""


class GapModel(Protocol):
    @property
    def calibration(self) -> Mapping[str, float]:
        """What each feature of a gap adds to the log-odds of a right guess."""

    def guess(self, blanks: Sequence[Blank], *, quick: bool = False) -> list[Guess]:
        """A guess for each blank. A quick guess may be rougher."""

    def fits(self, blank: Blank, words: Sequence[str]) -> list[float]:
        """The log-probability of each folded word in the first span, plus any one constant."""


class MeaningModel(Protocol):
    def vectors(self, blanks: Sequence[Blank]) -> Floats:
        """Two unit vectors for each blank: what its text means, and what its spans mean there."""


@dataclass(frozen=True)
class Encoding:
    """A text as the numbers of its word pieces, between the marks of its start and its end."""

    pieces: list[int]
    spans: list[Span]


@dataclass(frozen=True)
class MaskQuery:
    """The question which word piece stands at one masked place of the pieces that are shown."""

    shown: tuple[int, ...]
    place: int
    answer: int | None = None


class MaskedLM(Protocol):
    """What `Transformer` needs of a masked language model, however that is stored."""

    mask: int

    def encode(self, texts: Sequence[str]) -> list[Encoding]: ...

    def spelling(self, piece: int) -> str:
        """A word piece's text, with a space first if the piece starts a word."""

    def fill(self, queries: Sequence[MaskQuery]) -> Iterator[Floats]:
        """The pieces' log-probabilities for each query. Pieces of other scripts may be missing."""
