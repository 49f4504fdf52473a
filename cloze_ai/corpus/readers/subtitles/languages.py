"""Subtitles in two languages at once: the learner's, with the other as its translation."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate
from math import log, sqrt

from ....language.rules import Rules, all_rules
from ....language.tokens import folded_words, rough_length
from ...line_joining import STOPS, unwrapped
from ..intake import Intake
from .cues import Cue
from .speech import Line

_SAMPLE = 200
_SAME_TIME = 0.5


@cache
def _foreign_words(rules: Rules) -> frozenset[str]:
    words = (
        other.function_words | other.gloss_fillers for other in all_rules() if other is not rules
    )
    return frozenset().union(*words) - rules.function_words - rules.particles


def _fit(texts: list[str], intake: Intake) -> float:
    """A language's commonest words include much English, so they alone tell too little."""
    words, foreign = folded_words(" ".join(texts)), _foreign_words(intake.rules)
    own = intake.rules.function_words
    signs = sum((word in own) - (word in foreign) for word in words)
    return intake.fit(texts) + signs / max(1, len(words))


def _least_difference(*samples: list[str]) -> float:
    """In fit, between two languages. A few words differ much by chance."""
    return 0.2 + 1.5 / sqrt(min(sum(map(rough_length, texts)) for texts in samples))


def own_styles(cues: list[Cue], intake: Intake) -> list[Cue]:
    """Each language may be a style of its own, with its own timing."""
    styles: dict[str, list[str]] = {}
    for cue in cues:
        styles.setdefault(cue.style, []).append(" ".join(cue.lines))
    large = {style: texts for style, texts in styles.items() if 4 * len(texts) > len(cues) > 5}
    if len(large) < 2:
        return cues
    fits = {style: _fit(texts[:_SAMPLE], intake) for style, texts in large.items()}
    least = max(fits.values()) - _least_difference(*large.values())
    others = {style for style, fit in fits.items() if fit < least}
    return [cue for cue in cues if cue.style not in others]


def _screens(lines: list[Line]) -> list[list[Line]]:
    """The lines that are shown together."""
    screens: list[list[Line]] = []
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


def _may_part(screen: list[Line]) -> list[int]:
    """After how many lines. A text and its translation both end a sentence, or neither does."""
    ends = [line.text.endswith(STOPS) for line in screen]
    return [n for n in range(1, len(screen)) if ends[n - 1] == ends[-1]]


def _trigrams(line: Line) -> list[str]:
    text = f" {line.text.lower()} "
    return [text[i : i + 3] for i in range(len(text) - 2)] + list(text)


def _leaning(screens: list[list[Line]]) -> Callable[[Line], float]:
    """How much more a line is spelt as the first lines are than as the last."""
    first, last = (Counter(g for s in screens for g in _trigrams(s[i])) for i in (0, -1))
    ratio = last.total() / first.total()
    return lambda line: sum(log((ratio * first[g] + 1) / (last[g] + 1)) for g in _trigrams(line))


def _top_count(screen: list[Line], leaning: Callable[[Line], float]) -> int:
    sums = list(accumulate(map(leaning, screen)))
    return max(_may_part(screen) or range(1, len(screen)), key=lambda n: sums[n - 1])


def _translated(own: list[Line], other: list[Line]) -> Iterator[Line]:
    if len(own) == len(other):
        for line, twin in zip(own, other, strict=True):
            line.translation = twin.text
    elif not any(line.text.endswith(STOPS) for line in own[:-1]):
        for line in own:
            line.translation = ""
        own[-1].translation = unwrapped("\n".join(line.text for line in other))
    return iter(own)


def own_lines(lines: list[Line], intake: Intake) -> list[Line]:
    """All of them, unless the top and the bottom line are in different languages throughout."""
    screens = _screens(lines)
    full = [screen for screen in screens if len(screen) > 1]
    if 2 * len(full) <= len(screens) or 4 * sum(bool(_may_part(s)) for s in full) < 3 * len(full):
        return lines
    top, bottom = ([screen[i].text for screen in full[:_SAMPLE]] for i in (0, -1))
    difference = _fit(top, intake) - _fit(bottom, intake)
    if abs(difference) < _least_difference(top, bottom):
        return lines
    step = 1 if difference > 0 else -1
    leaning = _leaning(full)
    kept: list[Line] = []
    for screen in screens:
        if len(screen) > 1:
            count = _top_count(screen, leaning)
            kept += _translated(*(screen[:count], screen[count:])[::step])
        elif step * leaning(screen[0]) > 0:
            kept += screen
    return kept
