"""What is said in the cues: no styling, sounds, songs, speakers' names or repeated lines."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ....language.tokens import LOWER, UPPER, is_unspaced, normalize
from ...line_joining import STOPS
from .cues import Cue

_STYLING = re.compile(r"<r[tp]>[^<>]*|<[\x00-;=?-\x7f]*>|<[/a-zA-Z][^<>]*>|\{[^{}]*\}")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
_NEXT_SPEAKER = re.compile(r"(?<=[.!?…]) (?=[-–—] ?[^\W\d])| (?=>>)")
_ASIDE = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|（[^（）]*）|【[^【】]*】|(?<!\S)\*[^*]+\*(?!\S)")
_LAST_ASIDES = re.compile(rf"(?: ?(?:{_ASIDE.pattern})){{1,3}}(?=[.,…!?])")
"""Those before a mark take their space along. French keeps the one after them."""
_SUNG = re.compile(r"[♪♫♬]{1,9}[^\w♪♫♬]*\w[^♪♫♬]*[♪♫♬]+|^#.*#$")
_NOTE = re.compile(r"[♪♫♬]|^#| #$")
_OPENING, _CLOSING = re.compile(r"[\[(（]"), re.compile(r"[\])）]")
_LONGEST_SPAN = 12
"""The most lines of one sound or song."""
_DASH = re.compile(r"(?:[-‐–—]+(?!\d)|>>+) ?")
_LABEL = re.compile(rf"[{UPPER}]{{2}}[{UPPER}\d#.'’-]*(?: [{UPPER}\d#&.'’-]+){{,3}} ?:(?!\d) ?")
_NAME = re.compile(rf"[{UPPER}][{LOWER}]+(?: [{UPPER}][{LOWER}]+| #?\d+)? ?:(?:$| (?=[{UPPER}¿¡]))")
# Japanese television sets thoughts, narration and voices off in brackets, over several lines.
_VOICE_OFF = re.compile(r"^[<＜〈《≪⦅]+([^>＞〉》≫⦆]*)[>＞〉》≫⦆]*$|^([^<＜〈《≪⦅]*?)[>＞〉》≫⦆]+$")
_DEVICE = re.compile(r"^[≫☎✆⚞⚟\U0001f300-\U0001f5ff][\ufe0f ]*")
"""The sign of a voice on the telephone, on television or from a loudspeaker."""
_RIGHT_TO_LEFT = re.compile("[\u05d0-\u05ea\u0620-\u06d3]")
_SIGNS = '-.,!?:;…"،؛؟ '
_CLOSING_SIGN = re.compile(r'"?(?:[,!?:،؟]|(?<!\.)\.(?!\.))')
_MIRRORED = str.maketrans("()", ")(")


@dataclass(slots=True)
class SpokenLine:
    text: str
    cue: Cue
    turn: bool = False
    """Whether another speaker takes over."""
    dashed: bool = False
    """Whether a dash opens the line: for a turn, or to take up a dash on the line before."""
    translation: str | None = None
    """The line in the other language, or None where its cue has no translation."""


def _plain(markup: str) -> str:
    return normalize(html.unescape(_STYLING.sub("", markup)))


def _has_signs_first(cues: list[Cue]) -> bool:
    """Whether Hebrew or Arabic lines are stored for a player that lays them out from the left."""
    texts = [_plain(line) for cue in cues for line in cue.lines if _RIGHT_TO_LEFT.search(line)]
    return sum(bool(_CLOSING_SIGN.match(t)) - bool(_CLOSING_SIGN.match(t[::-1])) for t in texts) > 0


def _signs_swapped(text: str) -> str:
    """A line with the signs at each end moved to the other end, unless it ends as it should."""
    if not _RIGHT_TO_LEFT.search(text) or _CLOSING_SIGN.match(text[::-1]):
        return text
    words = text.strip(_SIGNS if text.count("(") == text.count(")") else _SIGNS + "()")
    closing, _, opening = text.partition(words)
    return opening[::-1].translate(_MIRRORED) + words + closing[::-1].translate(_MIRRORED)


def _lines(cues: list[Cue]) -> Iterator[SpokenLine]:
    voice, has_signs_first = "", _has_signs_first(cues)
    for cue in cues:
        for markup in cue.lines:
            parts = _VOICE.split(markup)
            for name, part in zip([voice, *parts[1::2]], parts[::2], strict=True):
                text = _signs_swapped(_plain(part)) if has_signs_first else _plain(part)
                for speech in filter(None, _NEXT_SPEAKER.split(text)):
                    yield SpokenLine(speech, cue, name != voice)
                    voice = name


def _unrolled(cues: list[list[SpokenLine]]) -> Iterator[SpokenLine]:
    """Each line once. Rolling captions show a line again, and some build it up word by word."""
    rolls = 3 * sum(b[0].text.startswith(a[-1].text) for a, b in pairwise(cues)) > len(cues) > 2
    shown: list[str] = []
    for lines in cues:
        before, shown = shown[-4:], [line.text for line in lines]
        again = next((n for n in range(len(before), 0, -1) if before[-n:] == shown[:n]), 0)
        for line in lines[again:]:
            if rolls and before and line.text.startswith(before[-1] + " "):
                line.text = line.text[len(before[-1]) + 1 :]
            elif rolls and line.text in before:
                continue
            yield line


def _end_of_span(lines: list[SpokenLine], start: int, mark: re.Pattern[str]) -> int:
    """The next line near by that has the mark, or else `start`."""
    near = range(start + 1, min(len(lines), start + _LONGEST_SPAN))
    return next((i for i in near if mark.search(lines[i].text)), start)


def _blank(lines: list[SpokenLine]) -> None:
    for line in lines:
        line.text = ""


def _drop_sounds(lines: list[SpokenLine]) -> None:
    for line in lines:
        line.text = _ASIDE.sub("", _LAST_ASIDES.sub("", line.text))
    for i, line in enumerate(lines):
        if opening := _OPENING.search(line.text):
            end = _end_of_span(lines, i, _CLOSING)
            if end > i:
                line.text = line.text[: opening.start()]
                lines[end].text = _CLOSING.split(lines[end].text, maxsplit=1)[1]
                _blank(lines[i + 1 : end])


def _drop_songs(lines: list[SpokenLine]) -> None:
    """Blank the songs. A note may open one, close it or both, over several cues."""
    for line in lines:
        line.text = _SUNG.sub("", line.text).strip()
    for i, line in enumerate(lines):
        if not (note := _NOTE.search(line.text)):
            continue
        first = last = i
        speech = line.text[: note.start()].strip()
        if any(map(str.isalpha, line.text[note.end() :])):
            last = _end_of_span(lines, i, _NOTE)
            if last == i or not _NOTE.search(lines[last].text[-2:]):
                rest = lines[i + 1 : i + 4]
                last = i + sum(x.cue is line.cue and not _DASH.match(x.text) for x in rest)
        elif any(map(str.isalpha, speech)):
            speech = ""
            if not _DASH.match(line.text):
                first -= sum(x.cue is line.cue for x in lines[max(0, i - 3) : i])
        _blank(lines[first : last + 1])
        line.text = speech


def _without_speakers(lines: list[SpokenLine]) -> Iterator[SpokenLine]:
    has_lower_case = 2 * sum(line.text.isupper() for line in lines) < len(lines)
    turn, finished = False, True
    for line in lines:
        text = _DEVICE.sub("", " ".join(line.text.split()))
        if is_unspaced(text):
            text = _DEVICE.sub("", _VOICE_OFF.sub(r"\1\2", text).strip())
        if dash := _DASH.match(text):
            text, line.dashed = text[dash.end() :], True
        opens = finished or line.dashed
        if label := _LABEL.match(text) or (opens and _NAME.match(text)) or re.match(": ?", text):
            text = text[label.end() :]
        turn = turn or line.turn or bool(label)
        is_capitals = text.isupper() and " " in text and text.replace(" ", "").isalpha()
        is_sound = has_lower_case and opens and is_capitals
        if any(map(str.isalnum, text)) and not is_sound:
            line.text, line.turn = text, turn
            turn, finished = False, text.endswith(STOPS)
            yield line


def spoken_lines(cues: list[Cue]) -> list[SpokenLine]:
    by_cue: dict[int, list[SpokenLine]] = {}
    for line in _lines(cues):
        by_cue.setdefault(id(line.cue), []).append(line)
    lines = list(_unrolled(list(by_cue.values())))
    _drop_sounds(lines)
    _drop_songs(lines)
    return list(_without_speakers(lines))
