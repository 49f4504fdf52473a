"""Subtitles in two languages at once: the learner's, with the other as its translation."""

from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from math import log

from ....language.detection import in_language
from ...line_joining import STOPS, unwrapped
from .cues import Cue
from .speech import SpokenLine

_SAME_TIME = 0.5


def styles_in_language(cues: list[Cue], language: str) -> list[Cue]:
    """The cues, less the styles in another language, which may have their own timing."""
    styles: dict[str, list[str]] = {}
    for cue in cues:
        styles.setdefault(cue.style, []).append(" ".join(cue.lines))
    large = {style: texts for style, texts in styles.items() if 4 * len(texts) > len(cues) > 5}
    if len(large) < 2:
        return cues
    verdicts = zip(large, in_language(list(large.values()), language), strict=True)
    others = {style for style, is_wanted in verdicts if not is_wanted}
    return [cue for cue in cues if cue.style not in others]


def _screens(lines: list[SpokenLine]) -> list[list[SpokenLine]]:
    """The lines that are shown together."""
    screens: list[list[SpokenLine]] = []
    for line in lines:
        cue = screens[-1][0].cue if screens else None
        if cue and (
            cue is line.cue
            or 0 <= line.cue.start - cue.start < _SAME_TIME < cue.end - line.cue.start
        ):
            screens[-1].append(line)
        else:
            screens.append([line])
    return screens


def _split_points(screen: list[SpokenLine]) -> list[int]:
    """The line counts at which a text and its translation both end a sentence, or neither does."""
    ends = [line.text.endswith(STOPS) for line in screen]
    return [n for n in range(1, len(screen)) if ends[n - 1] == ends[-1]]


def _trigrams(line: SpokenLine) -> list[str]:
    text = f" {line.text.lower()} "
    return [text[i : i + 3] for i in range(len(text) - 2)] + list(text)


def _top_likeness(screens: list[list[SpokenLine]]) -> Callable[[SpokenLine], float]:
    """How much more a line is spelt as the first lines are than as the last."""
    first, last = (Counter(g for s in screens for g in _trigrams(s[i])) for i in (0, -1))
    ratio = last.total() / first.total()
    return lambda line: sum(log((ratio * first[g] + 1) / (last[g] + 1)) for g in _trigrams(line))


def _top_line_count(screen: list[SpokenLine], top_likeness: Callable[[SpokenLine], float]) -> int:
    sums = list(accumulate(map(top_likeness, screen)))
    return max(_split_points(screen) or range(1, len(screen)), key=lambda n: sums[n - 1])


def _translated(wanted: list[SpokenLine], other: list[SpokenLine]) -> list[SpokenLine]:
    """The wanted lines, each given its part of the other lines as its translation."""
    if len(wanted) == len(other):
        for line, twin in zip(wanted, other, strict=True):
            line.translation = twin.text
    elif not any(line.text.endswith(STOPS) for line in wanted[:-1]):
        for line in wanted:
            line.translation = ""
        wanted[-1].translation = unwrapped("\n".join(line.text for line in other))
    return wanted


def lines_in_language(lines: list[SpokenLine], language: str) -> list[SpokenLine]:
    """All lines, or only the language's if top and bottom differ in language throughout."""
    screens = _screens(lines)
    full = [screen for screen in screens if len(screen) > 1]
    splittable = sum(bool(_split_points(screen)) for screen in full)
    if 2 * len(full) <= len(screens) or 4 * splittable < 3 * len(full):
        return lines
    top = [line.text for screen in full for line in screen[: len(screen) // 2]]
    bottom = [line.text for screen in full for line in screen[(len(screen) + 1) // 2 :]]
    is_top_wanted, is_bottom_wanted = in_language([top, bottom], language)
    if is_top_wanted and is_bottom_wanted:
        return lines
    step = 1 if is_top_wanted else -1
    top_likeness = _top_likeness(full)
    kept: list[SpokenLine] = []
    for screen in screens:
        if len(screen) > 1:
            count = _top_line_count(screen, top_likeness)
            kept += _translated(*(screen[:count], screen[count:])[::step])
        elif step * top_likeness(screen[0]) > 0:
            kept += screen
    return kept
