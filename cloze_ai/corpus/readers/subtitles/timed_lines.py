"""Text with a time before each line: lyrics in LRC, and the transcript of a video."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from ....files.documents import Document

_TIME = r"\d{1,3}(?::\d\d){1,2}(?:[,.]\d{1,9})?|\d{1,5}\.\d\d?s"
# [00:12.00], [00:01.000 --> 00:03.000], [0.00s -> 3.00s], (0:12), 0:12 - 0:15
_STAMP = re.compile(
    rf"\s*[\[(]?({_TIME})(?:\s*(?:-{{1,2}}>|[-–])\s*({_TIME}))?(?:[\])]:?|:?(?!\S))"
)
_TAG = re.compile(r"\[([a-z#]+): ?(.*)\]", re.IGNORECASE)
_LINES_JUDGED, _TITLE_LINES = 50, 5
_LAST_LINE_SECONDS = 5


def seconds(clock: str) -> float:
    parts = reversed(clock.replace(",", ".").removesuffix("s").split(":"))
    return sum(float(part) * unit for part, unit in zip(parts, (1, 60, 3600), strict=False))


def has_timed_lines(document: Document) -> bool:
    """Whether rising times open many lines, from the top on, and no row of a table follows."""
    lines = [line for line in document.head_lines[:_LINES_JUDGED] if not _TAG.fullmatch(line)]
    stamps = [stamp for stamp in map(_STAMP.match, lines) if stamp]
    if 3 * len(stamps) < len(lines) or not any(map(_STAMP.match, lines[:_TITLE_LINES])):
        return False
    rises = sum(seconds(a[1]) <= seconds(b[1]) for a, b in pairwise(stamps))
    has_columns = any("\t" in stamp.string[stamp.end() :].strip() for stamp in stamps)
    return 2 * rises >= len(stamps) and not has_columns


def timed_lines(document: Document) -> Iterator[tuple[float, float, list[str]]]:
    """The start, end and lines of each cue. One with no end lasts until the next starts."""
    cues: list[tuple[float, float | None, list[str]]] = []
    lead = 0.0
    for line in map(str.strip, document.text().splitlines()):
        if tag := _TAG.fullmatch(line):
            if tag[1].lower() == "offset" and re.fullmatch(r"[+-]?\d{1,9}", tag[2]):
                lead = int(tag[2]) / 1000
            continue
        stamps: list[re.Match[str]] = []
        position = 0
        # A refrain has a time in brackets for each time that it is sung.
        while (stamp := _STAMP.match(line, position)) and (not stamps or line[position] == "["):
            stamps.append(stamp)
            position = stamp.end()
        text = line[position:].strip()
        cues += ((seconds(it[1]), seconds(it[2]) if it[2] else None, [text]) for it in stamps)
        if cues and not stamps:
            cues[-1][2].append(text)
    cues.sort(key=lambda cue: cue[0])
    starts = [start for start, _, _ in cues]
    starts += (last + _LAST_LINE_SECONDS for last in starts[-1:])
    for start, end, lines in cues:
        end = starts[bisect_right(starts, start)] if end is None else end
        yield max(0, start - lead), max(0, end - lead), list(filter(None, lines))
