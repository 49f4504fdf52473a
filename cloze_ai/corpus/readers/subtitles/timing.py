"""When each sentence is said. Within a cue, time is shared out by letters."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...clip import Timing
from .cues import Cue
from .speech import SpokenLine

_LEAD, _TAIL = 0.15, 0.4
"""Seconds around a cue, where no other is. A cue mostly starts on time, and ends early."""
_SECONDS_A_LETTER = 0.08
"""The pace of speech, for a cue that has no end."""
_TOUCHING = 0.1


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))


def _shown(cues: list[Cue]) -> dict[int, tuple[float, float]]:
    """The start and end of each cue by its id, through its repeats and less what rolls over."""
    cues = sorted(cues, key=lambda cue: cue.start)
    rolls = 2 * sum(b.start < a.end - _TOUCHING for a, b in pairwise(cues)) > len(cues) > 5
    times: dict[int, tuple[float, float]] = {}
    following: Cue | None = None
    for cue in reversed(cues):
        end = cue.end
        if end <= cue.start:
            end = cue.start + 1 + _SECONDS_A_LETTER * _letters("".join(cue.lines))
        if following and following.start > cue.start:
            if following.lines == cue.lines and following.start < end + _TOUCHING:
                end = times[id(following)][1]
            elif rolls or cue.end <= cue.start or end - following.start < _TOUCHING:
                end = min(end, following.start)
        times[id(cue)], following = (cue.start, end), cue
    return times


class Timeline:
    """The times of the lines that are left of some cues."""

    def __init__(self, cues: list[Cue], lines: list[SpokenLine]) -> None:
        self._shown = _shown(cues)
        self._starts = sorted(start for start, _ in self._shown.values())
        self._ends = sorted(end for _, end in self._shown.values())
        self._letters, self._before = Counter[int](), dict[int, int]()
        for line in lines:
            self._before[id(line)] = self._letters[id(line.cue)]
            self._letters[id(line.cue)] += _letters(line.text)

    def _moment(self, run: Sequence[SpokenLine], letter: int, edge: int) -> tuple[Cue, float]:
        """The cue of a run's letter, and how much of it is said at the letter's start or end."""
        for line in run:
            if letter < (count := _letters(line.text)) or line is run[-1]:
                break
            letter -= count
        said = self._before[id(line)] + min(letter + edge, count)
        return line.cue, said / max(1, self._letters[id(line.cue)])

    def _room(self, start: float, end: float) -> tuple[float, float]:
        before = self._ends[: bisect_right(self._ends, start)][-1:]
        after = self._starts[bisect_left(self._starts, end) :][:1]
        return max([0, start - _LEAD, *before]), min([end + _TAIL, *after])

    def timings(self, run: Sequence[SpokenLine], sentences: Sequence[str]) -> Iterator[Timing]:
        """The timing of each of the sentences that a run of lines was cut into."""
        counts, done = [max(1, _letters(text)) for text in sentences], 0
        # Cleaning may have added or dropped a few letters.
        scale = sum(_letters(line.text) for line in run) / max(1, sum(counts))
        for count in counts:
            first, opens = self._moment(run, round(done * scale), 0)
            done += count
            last, closes = self._moment(run, round(done * scale) - 1, 1)
            (a, b), (c, d) = self._shown[id(first)], self._shown[id(last)]
            times = a + opens * (b - a), c + closes * (d - c), *self._room(a, d)
            start, end, earliest, latest = (round(time, 3) for time in times)
            yield Timing(start, end, earliest, latest, opens > 0, closes < 1)
