"""Cutting a line's sound and its frame, a JPEG, from a film."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..corpus.clip import Timing
from ..files.damage import stamp
from ..files.progress import Progress, no_progress
from ..files.read_errors import reading
from .decoding import decode, problem_text
from .mp3 import Sound

Samples = NDArray[np.float32]
_RATE = 22_050
_LONGEST = 30
"""Seconds. A line that is shown for longer has wrong times, and gets no sound."""
_STEP, _SHORTEST_PAUSE, _KEPT_OF_PAUSE = 0.01, 0.1, 0.15
_REACH, _REACH_SHARE = 0.5, 0.15
"""How far from an estimate a pause is looked for: seconds, and a share of the cues' length."""
_QUIET = 0.12
"""A pause is within this share of the way from the background's loudness to the speech's."""
_FADE, _PEAK, _MOST_GAIN = 0.01, 0.8, 8
_MOST_KEPT = 30
_recent: dict[object, "Cut"] = {}


@dataclass(frozen=True)
class Cut:
    sound: Sound | None = None
    frame: bytes = b""
    problem: str = ""
    """Why there is no sound, in words."""


def pause_near(samples: Samples, estimate: float) -> tuple[float, float] | None:
    """The start and end of the pause that parts two sentences, in seconds, if one is plain."""
    step = round(_STEP * _RATE)
    loudness = samples[: len(samples) // step * step].reshape(-1, step).std(axis=1)
    background, speech = np.percentile(loudness, [3, 90]) if len(loudness) else (0, 0)
    if speech <= 2 * background:
        return None
    is_quiet = loudness < background + _QUIET * (speech - background)
    edges = np.flatnonzero(np.diff(is_quiet, prepend=False, append=False)).reshape(-1, 2)
    reach = _REACH + _REACH_SHARE * len(samples) / _RATE
    worth = {}
    for first, last in edges:
        start, end = first * step / _RATE, last * step / _RATE
        distance = max(0, start - estimate, estimate - end)
        is_inside = first > 0 and last < len(loudness)
        if is_inside and end - start >= _SHORTEST_PAUSE and distance < reach:
            worth[start, end] = (end - start) * (1 - distance / reach)
    return max(worth, key=worth.__getitem__, default=None)


def line_within(samples: Samples, timing: Timing) -> tuple[float, float]:
    """The seconds at which a line starts and ends in the samples of its cues.

    Where no pause parts it from another sentence of its cue, it keeps that sentence.
    """
    start, end = whole = 0.0, len(samples) / _RATE
    if timing.shares_start and (pause := pause_near(samples, timing.start - timing.earliest)):
        start = max(sum(pause) / 2, pause[1] - _KEPT_OF_PAUSE)
    if timing.shares_end and (pause := pause_near(samples, timing.end - timing.earliest)):
        end = min(sum(pause) / 2, pause[0] + 2 * _KEPT_OF_PAUSE)
    return (start, end) if end - start > (timing.end - timing.start) / 3 else whole


def _levelled(samples: Samples) -> Samples:
    """The samples about as loud as any other clip's, and with no click at either end."""
    gain = min(_MOST_GAIN, _PEAK / max(float(np.abs(samples).max()), 1e-6))
    to_edge = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1])
    return np.asarray(samples * gain * np.minimum(1, to_edge / (_FADE * _RATE)), np.float32)


def _cut(film: Path, timing: Timing, language: str, shift: float, progress: Progress) -> Cut:
    start, end = timing.earliest + shift, timing.latest + shift
    quarter = (timing.end - timing.start) / 4
    picture = timing.start + shift + quarter, timing.start + shift + 2 * quarter
    is_usable = 0 < end - start <= 2 * _LONGEST and timing.start + shift > -_KEPT_OF_PAUSE
    if not is_usable or 4 * quarter > _LONGEST:
        return Cut(problem=problem_text(film, "wrong times"))
    times = {"sound": (start, end), "picture": picture}
    answer = decode(film, "cut", progress, language=language, rate=_RATE, **times)
    frame = answer.get("picture", b"")
    if problem := answer.get("problem"):
        return Cut(frame=frame, problem=problem_text(film, problem, language))
    samples = (np.frombuffer(answer["sound"], np.int16) / 2**15).astype(np.float32)
    # A film's last cue may stay a little longer than its sound.
    if len(samples) / _RATE <= max(0, timing.end - timing.earliest - min(0.3, quarter)):
        return Cut(frame=frame, problem=problem_text(film, "too short"))
    first, last = (round(time * _RATE) for time in line_within(samples, timing))
    return Cut(Sound(_levelled(samples[first:last]), _RATE), frame)


def cut(
    film: Path, timing: Timing, language: str, shift: float = 0, progress: Progress = no_progress
) -> Cut:
    """Cut a line whose subtitles show `shift` seconds too early. Raises if the film is unreadable.

    The last few are kept, as a line is played before it is added, and serves several words.
    """
    with reading(film):
        key = film, stamp(film), timing, language, shift
    piece = _recent.get(key) or _cut(film, timing, language, shift, progress)
    if len(_recent) >= _MOST_KEPT:
        _recent.clear()
    _recent[key] = piece
    return piece
