"""The cues of each subtitle format.

pysubs2 reads SAMI, MicroDVD, MPL2 and TMP. In the others its version 1.8 loses text: a last line
that is a number, a line with two word times, all of an ASS file with unusual columns, and TTML
that is timed in ticks.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from ....files.documents import Document, signature
from ....files.read_errors import FormatError
from ....files.xml_records import local_name, xml_records
from .timed_lines import has_timed_lines, seconds, timed_lines

_CLOCK = r"(?:\d{1,3}:)?\d\d?:\d\d(?:[,.]\d{1,9})?"
_TIMING = re.compile(rf"({_CLOCK})(?:\s*--> ?\s*|,(?=\d+:\d\d:\d\d\.\d+$))({_CLOCK})")
_BARE_TIMING = re.compile(rf"{_TIMING.pattern}(?:\s+\w+:\S+)*")
_BEGUN_TIMING = re.compile(r"\d[\d:,.]*(?:\s*-{0,2}>?\s*[\d:,.]*)")
_NOT_A_CUE = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?:\s|$)")

_ASS = rf"(?i)\A\s*\[Script Info\]|(?:\A|[\r\n])Dialogue: ?[^,]*,{_CLOCK},"
_ASS_FIELDS = "layer,start,end,style,name,marginl,marginr,marginv,effect,text"
_DRAWN_OR_SUNG = re.compile(r"\{[^{}]*\\(?:p[1-9]|[kK][fo]?\d)")
_SIGNS_AND_SONGS = re.compile(r"(?<![a-z])(?:signs?|songs?|karaoke|lyrics|op|ed)(?![a-z])", re.I)

_OFFSET = re.compile(r"(\d{1,18}(?:\.\d+)?)(h|ms|m|s|f|t)")
_READINGS = ("text", "textContainer", "delimiter")

_SAMI = re.compile(r"\s*(?:<!--.*?-->\s*)?<sami[\s>]", re.I | re.DOTALL)
_CUE_LINES = {
    "microdvd": re.compile(r"\{\d+\}\{\d*\}"),
    "mpl2": re.compile(r"\[\d+\]\[\d*\]"),
    "tmp": re.compile(r"\d\d?:\d\d:\d\d:(?!\d\d\s)"),
}
_FRAME_RATE = re.compile(r"\s*\{[01]\}\{[01]\}([1-9]\d(?:\.\d+)?)\s*\n")
_FILM_FRAME_RATE = 23.976
_NO_END = re.compile(r"^(\{\d+\}|\[\d+\])(?:\{\}|\[\])", re.MULTILINE)

_is_ttml = signature(r"<(?:\w+:)?tt\s[^<>]*/(?:ttml|ttaf1)", markup=True)
_is_ass = signature(_ASS, ".ass", ".ssa")


@dataclass(frozen=True, slots=True)
class Cue:
    start: float
    end: float
    lines: list[str]
    """The text, in WebVTT's markup."""
    style: str = ""


def _text(lines: list[str]) -> list[str]:
    """What stands between two timings, without comments and the next cue's name or number."""
    last = max((i for i, line in enumerate(lines) if line), default=0)
    is_apart, touches = last > 0 and not lines[last - 1], last == len(lines) - 1
    if lines and sum((is_apart, touches, lines[last].isdigit())) >= 2:
        lines = lines[:last]
    blocks = "\n".join(lines).split("\n\n")
    kept = blocks[:1] + [block for block in blocks[1:] if not _NOT_A_CUE.match(block.lstrip())]
    return [line for block in kept for line in block.split("\n") if line]


def _is_cut(lines: list[str]) -> bool:
    """Whether the lines after the last timing are none, or stop in the next number or timing."""
    return not lines or ("" in lines[:-1] and bool(_BEGUN_TIMING.fullmatch(lines[-1])))


def _srt_cues(document: Document) -> Iterator[Cue]:
    """The cues of SRT, WebVTT and SBV: lines of text below a line of timing."""
    times: tuple[float, float] | None = None
    lines: list[str] = []
    for raw in document.lines():
        line = raw.strip().lstrip("\ufeff")
        if timing := _TIMING.match(line):
            if times:
                yield Cue(*times, _text(lines))
            times, lines = (seconds(timing[1]), seconds(timing[2])), []
        elif times:
            lines.append(line)
    if times:
        if not raw.endswith("\n") and _is_cut(lines):
            raise FormatError("the subtitles are cut short; fetch them again")
        yield Cue(*times, _text([*lines, ""]))


def _voice_tag(name: str) -> str:
    return f"<v {html.escape(name)}>" if name else ""


def _ass_cues(document: Document) -> Iterator[Cue]:
    names = _ASS_FIELDS.split(",")
    for line in document.text().splitlines():
        kind, _, rest = line.strip().partition(":")
        if kind.lower() == "format" and rest.lower().endswith("text"):
            names = rest.lower().replace(" ", "").split(",")
        elif kind.lower() == "dialogue":
            field = dict(zip(names, rest.split(",", len(names) - 1), strict=False)).get
            timing = _TIMING.match(f"{field('start', '').strip()} --> {field('end')}")
            text, style = field("text", ""), field("style", "")
            if timing and not (_DRAWN_OR_SUNG.search(text) or _SIGNS_AND_SONGS.search(style)):
                text = _voice_tag(field("name") or field("actor", "")) + text.replace(r"\h", " ")
                lines = re.split(r"\\[Nn]", text)
                yield Cue(seconds(timing[1]), seconds(timing[2]), lines, style)


def _attributes(element: Element) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in element.items()}


def _ttml_seconds(time: str, rates: dict[str, str]) -> float:
    if offset := _OFFSET.fullmatch(time):
        rate = rates.get({"t": "tickRate", "f": "frameRate"}.get(offset[2], ""), "")
        unit = {"h": 3600, "m": 60, "ms": 0.001, "f": 1 / 30}.get(offset[2], 1)
        return float(offset[1]) * (1 / int(rate) if re.fullmatch(r"[1-9]\d{,17}", rate) else unit)
    clock = re.match(_CLOCK, time)
    return seconds(clock[0]) if clock else 0


def _ttml_text(element: Element, readings: set[str]) -> str:
    """An element's text without furigana, whose styles are `readings`."""
    values, name = _attributes(element), local_name(element)
    is_reading = values.get("ruby") in _READINGS or readings & {*values.get("style", "").split()}
    if is_reading or name not in ("p", "span"):
        return "\n" if name == "br" else ""
    inner = (_ttml_text(child, readings) + html.escape(child.tail or "") for child in element)
    return _voice_tag(values.get("agent", "")) + html.escape(element.text or "") + "".join(inner)


def _ttml_cues(document: Document) -> Iterator[Cue]:
    readings: set[str] = set()
    for path in xml_records(document, ("p", "style")):
        # The time may stand on the paragraph, around it or inside it.
        values = {k: v for part in (*path[-1][:1], *path) for k, v in _attributes(part).items()}
        if local_name(path[-1]) == "p":
            start, end, length = (
                _ttml_seconds(values.get(key, ""), values) for key in ("begin", "end", "dur")
            )
            lines = _ttml_text(path[-1], readings).split("\n")
            yield Cue(start, start + length if length else end, lines, values.get("lang", ""))
        elif values.get("ruby") in _READINGS:
            readings.add(values.get("id", ""))


def _pysubs2_format(document: Document) -> str:
    """pysubs2's name for the file's format, if it is one that we leave to pysubs2."""
    if _SAMI.match(document.head):
        return "sami"
    lines = document.head_lines[:50]
    counts = {name: sum(bool(cue.match(x)) for x in lines) for name, cue in _CUE_LINES.items()}
    return next((name for name, count in counts.items() if 2 * count > len(lines)), "")


def _pysubs2_cues(text: str, format_name: str) -> Iterator[Cue]:
    from pysubs2 import SSAFile

    fps = _FILM_FRAME_RATE
    if declared := _FRAME_RATE.match(text):
        text, fps = text[declared.end() :], float(declared[1])
    # pysubs2 skips a cue with no end, runs paragraphs together, and needs the last end tag.
    text = _NO_END.sub(r"\1\1", text)
    if format_name == "sami":
        text = re.sub(r"(?i)<p\b", r"\n\g<0>", text) + "</body>"
    try:
        for event in SSAFile.from_string(text, format_name, fps=fps):
            markup = html.escape(event.text) if format_name == "sami" else event.text
            lines = [line.removeprefix("/") for line in markup.split(r"\N")]  # "/" is for italics
            yield Cue(event.start / 1000, event.end / 1000, lines)
    except (ValueError, KeyError, OverflowError, AssertionError) as error:
        raise FormatError("the subtitles are damaged ({cause})", cause=error) from error


def matches(document: Document) -> bool:
    if document.suffix in (".srt", ".vtt") or _is_ass(document) or _is_ttml(document):
        return True
    has_timing = not document.is_markup and any(map(_TIMING.match, document.head_lines))
    return has_timing or bool(_pysubs2_format(document)) or has_timed_lines(document)


def read_cues(document: Document) -> Iterator[Cue]:
    if _is_ttml(document):
        return _ttml_cues(document)
    if _is_ass(document):
        return iter(sorted(_ass_cues(document), key=lambda cue: cue.start))
    if format_name := _pysubs2_format(document):
        return _pysubs2_cues(document.text(), format_name)
    if has_timed_lines(document) and not any(map(_BARE_TIMING.fullmatch, document.head_lines)):
        return (Cue(*cue) for cue in timed_lines(document))
    return _srt_cues(document)
