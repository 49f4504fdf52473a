"""SRT and WebVTT. A sentence often runs over several cues."""

import html
import re
from collections.abc import Iterator

from ...files.documents import Document
from ...language.tokens import ENDS, UPPER
from ..faults import MAX_CHARACTERS
from ..seams import seam
from ..sentence import Sentence, sentences_of
from .intake import Intake

_TIME = r"(?:(\d{1,3}):)?(\d\d?):(\d\d)[,.]\d+"
_TIMING = re.compile(rf"^ *{_TIME} *--> *{_TIME}", re.MULTILINE)
# Styling, and what is written for the hard of hearing.
_NOT_SPEECH = re.compile(r"<[^<>]*>|\{[^{}]*\}|\[[^\[\]]*\]|^\([^()]*\)|^[♪♫#].*")
_SPEAKER = re.compile(rf"[-–—] ?(?=\w)|[{UPPER}]{{2,}}: |>> ?")
_RUNS_ON = re.compile(r" ?(?:\.\.\.|…|[-–])$")
_RAN_ON = re.compile(r"^(?:\.\.\.|…|[-–]) ?")
_LONGEST_PAUSE = 5


def matches(document: Document) -> bool:
    return document.suffix in (".srt", ".vtt") or bool(_TIMING.search(document.head))


def _seconds(hours: str, minutes: str, seconds: str) -> int:
    return int(hours) * 3600 + int(minutes) * 60 + int(seconds)


def _spoken(document: Document) -> Iterator[tuple[str, int]]:
    """Each line of speech, with the seconds of silence before it."""
    in_cue, end, pause, previous = False, 0, 0, ""
    for line in map(str.strip, document.lines()):
        if timing := _TIMING.match(line):
            times = timing.groups("0")
            in_cue, pause, end = True, _seconds(*times[:3]) - end, _seconds(*times[3:])
        elif not line:
            in_cue = False
        elif in_cue and not line.isdigit():
            text = html.unescape(_NOT_SPEECH.sub("", _NOT_SPEECH.sub("", line))).strip()
            # Rolling captions show each line twice.
            if text and text != previous:
                yield text, pause
                pause, previous = 0, text


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    said = ""
    for line, pause in _spoken(document):
        rest = _RAN_ON.sub("", line)
        is_near = pause <= _LONGEST_PAUSE and len(said) < MAX_CHARACTERS
        speaker = _SPEAKER.match(line)
        if is_near and _RUNS_ON.search(said) and (rest[:1].islower() or said[-1] == line[0]):
            said = _RUNS_ON.sub("", said)
            said += seam(said, rest) + rest
        elif is_near and said and not speaker and not said.endswith(tuple(ENDS + "…」』")):
            said += seam(said, line) + line
        else:
            yield from sentences_of(said, intake.rules)
            said = line[speaker.end() :] if speaker else line
    yield from sentences_of(said, intake.rules)
