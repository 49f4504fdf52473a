"""StarDict: `.ifo`, `.idx`, `.dict` and perhaps `.syn`, whose words count as inflections."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ...errors import ClozeError
from ...files.documents import Progress, read_lines
from ..archives import inflated
from ..article import Line, article_entries, glossary_lines, is_monolingual, markup_lines
from ..entry import Entry
from .parts import articles, find_part, part

NAME = "StarDict"
MAX_INDEX = 500_000_000


def _settings(ifo: Path) -> dict[str, str]:
    lines = read_lines(ifo)
    if next(lines, "").strip() != "StarDict's dict ifo file":
        raise ClozeError(f"{ifo}: not a StarDict dictionary; its first line is wrong")
    pairs = (line.partition("=") for line in lines)
    return {key.strip(): value.strip() for key, _, value in pairs}


def _records(path: Path, size: int, count: int, progress: Progress) -> Iterator[tuple[str, bytes]]:
    """Each word with the `size` bytes after it."""
    with inflated(path, lambda _: progress(0)) as stream:
        if stream.seek(0, 2) > MAX_INDEX:
            raise ClozeError(f"{path}: the index is larger than {MAX_INDEX:,} bytes")
        stream.seek(0)
        data = stream.read()
    record = re.compile(rb"([^\0]{0,1000})\0(.{%d})" % size, re.DOTALL)
    position = 0
    for number in range(count):
        if not (match := record.match(data, position)):
            raise ClozeError(f"{path}: damaged or cut short at word {number + 1:,} of {count:,}")
        if number % 10_000 == 0:
            progress(0)
        position = match.end()
        yield match[1].decode(errors="replace"), match[2]
    if position < len(data):
        raise ClozeError(f"{path}: holds more than the {count:,} words that the .ifo file gives")


def _fields(data: bytes, types: str) -> Iterator[tuple[str, bytes]]:
    """With `sametypesequence` the types are left out, and so is the end mark of the last field."""
    position, last = 0, len(types) - 1
    for number in range(len(types) or len(data)):
        if position >= len(data):
            return
        kind = types[number] if types else chr(data[position])
        start = position + (not types)
        if number == last:
            end = position = len(data)
        elif kind.isupper():
            end = position = start + 4 + int.from_bytes(data[start : start + 4])
        else:
            end = data.index(0, start)
            position = end + 1
        yield kind, data[start:end]


def _lines(data: bytes, types: str) -> Iterator[Line]:
    for kind, field in _fields(data, types):
        text = field.decode(errors="replace")
        if kind in "ty":
            yield Line(text, "pronunciation")
        elif kind in "hgxk":
            yield from markup_lines(text, xdxf=kind != "h")
        elif kind in "ml":
            yield from glossary_lines(text)


def read(ifo: Path, language: str, progress: Progress) -> Iterator[Entry]:
    settings = _settings(ifo)
    width = 8 if settings.get("idxoffsetbits") == "64" else 4
    index = part(ifo, ".idx")
    words, spans = [], []
    for word, place in _records(index, width + 4, int(settings["wordcount"]), progress):
        words.append(word)
        spans.append((int.from_bytes(place[:width]), int.from_bytes(place[width:])))
    # One string a word, because a list of forms takes several times the memory.
    forms: defaultdict[int, str] = defaultdict(str)
    if "synwordcount" in settings and (syn := find_part(ifo, ".syn")):
        for form, target in _records(syn, 4, int(settings["synwordcount"]), progress):
            forms[int.from_bytes(target)] += form + "\n"
    monolingual = is_monolingual(f"{settings.get('bookname')} {settings.get('lang')}")
    for number, data in enumerate(articles(index, spans, progress)):
        lines = _lines(data, settings.get("sametypesequence", ""))
        inflections = tuple(forms.pop(number, "").splitlines())
        for entry in article_entries(words[number], lines, monolingual=monolingual):
            yield replace(entry, inflections=inflections)
