"""Translations from a second subtitle track, for the lines that it has at the same times."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace

from ...clip import Timing
from ...line_joining import seam
from ...sentence import Sentence

Timed = tuple[Sentence, Timing]
_MOST_APART = 0.8
"""Seconds by which two translators' cues for one line may start or end apart."""
_LEAST_OVERLAP = 0.65
_LEAST_ALIGNED = 0.5
"""With a smaller share of aligned lines the tracks are out of step, and those meet by chance."""
_MOST_STRETCH = 2.2
"""How much longer or shorter than usual a translation may be."""
_SHORT = 12
"""Characters that are added to both lengths, as "Ja." may well be "Of course."."""


def _blocks(track: Sequence[Timed]) -> list[list[Timed]]:
    """The sentences, grouped so that each group starts and ends with a cue."""
    blocks: list[list[Timed]] = []
    for line in track:
        if blocks and line[1].shares_start:
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _is_aligned(ours: list[Timed], theirs: list[Timed]) -> bool:
    starts, ends = (ours[0][1].start, theirs[0][1].start), (ours[-1][1].end, theirs[-1][1].end)
    is_near = max(abs(starts[0] - starts[1]), abs(ends[0] - ends[1])) <= _MOST_APART
    return is_near and min(ends) - max(starts) >= _LEAST_OVERLAP * (max(ends) - min(starts))


def _translations(ours: list[Timed], theirs: list[Timed]) -> list[str]:
    """A text for each of our sentences, or none if it is not sure which is whose."""
    texts = [sentence.text for sentence, _ in theirs]
    if len(ours) > 1:
        return texts if len(texts) == len(ours) else []
    whole = ""
    for text in texts:
        whole += seam(whole, text) + text
    return [whole.strip()]


def _asks(text: str) -> bool:
    return any(sign in text for sign in "?？؟")


def with_translations(track: Sequence[Timed], other: Sequence[Timed]) -> list[Timed]:
    """The track, in which a line has the other's text if time, length and question mark agree."""
    blocks = _blocks(track)
    others = sorted(_blocks(other), key=lambda block: block[0][1].start + block[-1][1].end)
    middles = [(block[0][1].start + block[-1][1].end) / 2 for block in others]
    pairs: list[tuple[Sentence, str]] = []
    aligned = 0
    for ours in blocks:
        during = bisect_left(middles, ours[0][1].start), bisect_right(middles, ours[-1][1].end)
        theirs = [line for block in others[slice(*during)] for line in block]
        if theirs and _is_aligned(ours, theirs):
            aligned += 1
            pairs += zip((s for s, _ in ours), _translations(ours, theirs), strict=False)
    if not pairs or aligned < _LEAST_ALIGNED * len(blocks):
        return list(track)
    usual = sum(len(text) for _, text in pairs) / sum(len(s.text) for s, _ in pairs)
    both_ask = all(any(_asks(s.text) for s, _ in lines) for lines in (track, other))
    sure = {}
    for sentence, text in pairs:
        stretch = (len(text) + _SHORT) / (usual * len(sentence.text) + _SHORT)
        is_alike = not both_ask or _asks(text) == _asks(sentence.text)
        if is_alike and 1 / _MOST_STRETCH < stretch < _MOST_STRETCH:
            sure[id(sentence)] = text
    return [(replace(s, translation=s.translation or sure.get(id(s), "")), t) for s, t in track]
