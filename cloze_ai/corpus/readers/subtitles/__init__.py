"""Subtitles: from lines of speech to sentences, which often run over several cues."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from ....files.documents import Document
from ....language.rules import Rules
from ....language.tokens import CLOSERS, ENDS, ends_with_stop, is_hangul, is_unspaced, rough_length
from ...clip import Timing
from ...damaged_text import MAX_CHARACTERS
from ...line_joining import seam
from ...sentence import Sentence, sentences_of
from ..intake import Intake
from .cues import Cue, matches, read_cues
from .languages import lines_in_language, styles_in_language
from .speech import SpokenLine, spoken_lines
from .timing import Timeline

__all__ = ["matches", "read", "timed"]

_OTHER_END = re.compile(rf"…[ {CLOSERS}]*$|[」』]$")
_ARROW = re.compile(r"[→⇒➡➔⇨]\ufe0f?$")
"""Japanese television ends a cue so where the next one goes on with its sentence."""
_RUNS_ON = re.compile(rf" ?(?:(?:\.\.\.|…|[-‐–—―]{{1,3}})$|{_ARROW.pattern})")
_RAN_ON = re.compile(r"^(?:\.\.\.|…) ?")
_SPLIT_WORD = re.compile(r"\w[-‐]$")
_HYPHENATED = re.compile(r"(?<!\w)\w+-\w+")
_STOP = re.compile(rf"(?<!\.)(?![!?！？؟])[{ENDS}](?: |$)")
_LONGEST_PAUSE = 5
# Captions without punctuation are cut at a pause of some seconds, or else after some words.
_PAUSE, _FEWEST_WORDS, _ENOUGH_WORDS = 0.7, 5, 12

_BATCH = 20_000
"""How many cues are judged together. A film has a tenth of that."""


def _is_finished(text: str) -> bool:
    return ends_with_stop(text) or bool(_OTHER_END.search(text))


def _has_stops(lines: list[SpokenLine]) -> bool:
    """Whether full stops are used. East Asian subtitles often have only ? and !."""
    texts = (line.text for line in lines)
    stopped = sum("。" in t if is_unspaced(t) else bool(_STOP.search(t)) for t in texts)
    return 10 * stopped > len(lines)


def _pauses(lines: list[SpokenLine]) -> set[int]:
    """The lines before which the speaker rests. Automatic cues leave no gap, so pace must tell."""
    spans, words = {}, 0
    for i, (line, following) in enumerate(pairwise(lines), 1):
        words += rough_length(line.text)
        if following.cue is not line.cue:
            spans[i], words = (following.cue.start - line.cue.start, words), 0
    paces = sorted(seconds / words for seconds, words in spans.values())
    pace = paces[len(paces) // 4] if paces else 0
    return {i for i, (seconds, words) in spans.items() if seconds - pace * words > _PAUSE}


def _cuts(lines: list[SpokenLine], rules: Rules) -> Iterator[int]:
    """The lines that open a piece, where no punctuation tells."""
    pauses, words = _pauses(lines), 0
    has_capitals = 3 * sum(line.text[0].isupper() for line in lines) > len(lines)
    for i, (line, following) in enumerate(pairwise(lines), 1):
        words += rough_length(line.text)
        if following.turn or _is_finished(line.text):
            words = 0
        elif _ARROW.search(line.text):
            continue
        elif following.cue is not line.cue and not line.text.endswith((",", "、", "，", "-")):
            opens = has_capitals and following.text[0].isupper()
            rests = i in pauses and words >= _FEWEST_WORDS
            if is_unspaced(line.text) or is_hangul(line.text):
                rests = not (rules.unfinished and re.search(rules.unfinished, line.text))
            if opens or rests or words >= _ENOUGH_WORDS:
                words = 0
                yield i


class _Joiner:
    def __init__(self, lines: list[SpokenLine], rules: Rules) -> None:
        self._rules = rules
        self._hyphenated = {w for line in lines for w in _HYPHENATED.findall(line.text.lower())}

    def _across_hyphen(self, text: str, line: SpokenLine, in_one_cue: bool) -> str:
        start, rest = text.rpartition(" ")[2][:-1], line.text.partition(" ")[0].strip(",.!?")
        if rest in self._rules.after_loose_hyphen:
            return f"{text} {line.text}"
        if not (line.text[0].islower() or in_one_cue):
            return ""
        is_split = start[-1].islower() and line.text[0].islower()
        is_split = is_split and f"{start}-{rest}".lower() not in self._hyphenated
        return (text[:-1] if is_split else text) + line.text

    def joined(self, text: str, last: SpokenLine, line: SpokenLine) -> str:
        """The text with the line added, or nothing if the line does not go on with it."""
        pause = line.cue.start - last.cue.end
        if line.turn or pause > _LONGEST_PAUSE or len(text) >= MAX_CHARACTERS:
            return ""
        rest = _RAN_ON.sub("", line.text)
        if _SPLIT_WORD.search(text[-2:]) and not line.dashed and not is_unspaced(rest[:1]):
            return self._across_hyphen(text, line, line.cue is last.cue)
        if runs_on := _RUNS_ON.search(text):
            is_dots = text[-1] in ".…"
            echoes = rest != line.text if is_dots else line.dashed and line.cue is not last.cue
            goes_on = _ARROW.search(text) or (not is_dots and is_unspaced(rest[:1]))
            if rest[:1].islower() or echoes or goes_on:
                text = text[: runs_on.start()]
                return text + seam(text, rest) + rest
        if line.dashed or _is_finished(text):
            return ""
        return text + seam(text, rest) + rest


def _runs(lines: list[SpokenLine], rules: Rules) -> Iterator[tuple[str, list[SpokenLine]]]:
    """The text of each run of lines that go on from one another, with those lines."""
    cuts = set() if _has_stops(lines) else set(_cuts(lines, rules))
    joiner, text, start = _Joiner(lines, rules), lines[0].text, 0
    for i, (last, line) in enumerate(pairwise(lines), 1):
        longer = "" if i in cuts else joiner.joined(text, last, line)
        if not longer:
            yield text, lines[start:i]
            start = i
        text = longer or line.text
    yield text, lines[start:]


def _translation(run: list[SpokenLine]) -> str:
    """The lines' translations joined, or nothing if a line lacks one."""
    whole = ""
    for line in run:
        if line.translation is None:
            return ""
        if part := _RAN_ON.sub("", line.translation):
            whole = _RUNS_ON.sub("", whole)
            whole += seam(whole, part) + part
    return " ".join(whole.split())


def _batches(document: Document, intake: Intake) -> Iterator[tuple[list[Cue], list[SpokenLine]]]:
    """The cues in the learnt language, with what is said in them."""
    cues = read_cues(document)
    while batch := list(islice(cues, _BATCH)):
        batch = styles_in_language(batch, intake.language)
        if lines := lines_in_language(spoken_lines(batch), intake.language):
            yield batch, lines


def _sentences(text: str, run: list[SpokenLine], rules: Rules) -> list[Sentence]:
    sentences = list(sentences_of(text, rules))
    if len(sentences) == 1:
        return [Sentence(sentences[0].text, translation=_translation(run))]
    return sentences


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    for _, lines in _batches(document, intake):
        for text, run in _runs(lines, intake.rules):
            yield from _sentences(text, run, intake.rules)


def timed(document: Document, intake: Intake) -> Iterator[tuple[Sentence, Timing]]:
    """The sentences that `read` gives, each with the time at which it is said."""
    for cues, lines in _batches(document, intake):
        timeline = Timeline(cues, lines)
        for text, run in _runs(lines, intake.rules):
            sentences = _sentences(text, run, intake.rules)
            timings = timeline.timings(run, [sentence.text for sentence in sentences])
            yield from zip(sentences, timings, strict=True)
