"""What `Transformer` needs of a masked language model, however that is stored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from ..files.pack_files import Floats
from ..language.tokens import Span


@dataclass(frozen=True)
class Cut:
    """A text as word pieces, with the marks of its start and its end."""

    pieces: list[int]
    spans: list[Span]


@dataclass(frozen=True)
class Question:
    """Which piece stands at this masked place?"""

    shown: tuple[int, ...]
    place: int
    answer: int | None = None


class Filler(Protocol):
    @property
    def mask(self) -> int: ...

    def cut(self, texts: Sequence[str]) -> list[Cut]: ...

    def spelling(self, piece: int) -> str:
        """With a space first, if it starts a word."""

    def fill(self, questions: Sequence[Question]) -> Iterator[Floats]:
        """For each, the pieces' log-probabilities. Those of foreign scripts may be missing."""
