"""How long work reports its progress, and is stopped."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[float], None]
"""A callback that is told the share done, from 0 to 1, and may raise `Cancelled`."""


def no_progress(share: float) -> None:
    pass


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The callback for a step that takes the whole work from the share `start` to `end`."""
    return lambda share: progress(start + share * (end - start))


def in_steps(items: Sequence[T], progress: Progress) -> Iterator[tuple[T, Progress]]:
    """Each item with the callback for its equal part of the work."""
    for i, item in enumerate(items):
        yield item, part_of(progress, i / len(items), (i + 1) / len(items))
