"""StarDict: `.ifo`, `.idx`, `.dict` and perhaps `.syn`, whose words count as inflections."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ...files.documents import read_lines
from ...files.progress import Progress
from ...files.read_errors import FormatError
from ...language.tokens import has_han
from .. import article
from ..article import Line, Role
from ..entry import Entry
from . import wikdict
from .parts import find_part, inflated, read_articles, required_part

_MAX_INDEX = 500_000_000

_POWERWORD = re.compile(r"<([^<>/]+)>\s*<!\[CDATA\[([^\]]*(?:\](?!\]>)[^\]]*)*+)")
_POWERWORD_STYLE = re.compile(r"&\w\{([^{}]*)\}")
_POWERWORD_ROLES: dict[str, Role] = {
    **dict.fromkeys(("解释项", "子解释项"), "meaning"),
    **dict.fromkeys(("国际音标", "美国音标", "汉语拼音", "日文发音"), "pronunciation"),
    "单词词性": "grammar",
    "例句原型": "example",
}


def _settings(ifo: Path) -> dict[str, str]:
    lines = read_lines(ifo)
    if next(lines, "").strip() != "StarDict's dict ifo file":
        raise FormatError("not a StarDict dictionary; its first line is wrong")
    pairs = (line.partition("=") for line in lines)
    return {key.strip(): value.strip() for key, _, value in pairs}


def _records(path: Path, size: int, count: int, progress: Progress) -> Iterator[tuple[str, bytes]]:
    """Each word with the `size` bytes after it."""
    record, position = re.compile(rb"([^\0]{0,1000})\0(.{%d})" % size, re.DOTALL), 0
    with inflated(path, lambda _: progress(0)) as stream:
        if stream.seek(0, 2) > _MAX_INDEX:
            raise FormatError("the index is larger than {limit:,} bytes", limit=_MAX_INDEX)
        stream.seek(0)
        data = stream.read()
        for number in range(count):
            if not (match := record.match(data, position)):
                raise FormatError(
                    "damaged or cut short at word {number:,} of {count:,}",
                    number=number + 1,
                    count=count,
                )
            if number % 10_000 == 0:
                progress(0)
            position = match.end()
            yield match[1].decode(errors="replace"), match[2]
        if position < len(data):
            raise FormatError("holds more than the {n:,} words that the .ifo file gives", n=count)


def _fields(data: bytes, types: str) -> Iterator[tuple[str, bytes]]:
    """Each field's type and data. `sametypesequence` omits the types and the last end mark."""
    position, last = 0, len(types) - 1
    for number in range(len(types) or len(data)):
        if position >= len(data):
            return
        kind = types[number] if types else chr(data[position])
        start = position if types else position + 1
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
        elif kind == "k":
            for tag, content in _POWERWORD.findall(text):
                if role := _POWERWORD_ROLES.get(tag):
                    yield Line(_POWERWORD_STYLE.sub(r"\1", content), role)
        elif kind in "hgx":
            yield from article.markup_lines(text, xdxf=kind != "h")
        elif kind in "ml":
            yield from article.glossary_lines(text)


def read(ifo: Path, language: str, progress: Progress) -> Iterator[Entry]:
    settings = _settings(ifo)
    width = 8 if settings.get("idxoffsetbits") == "64" else 4
    index = required_part(ifo, ".idx")
    words, spans = [], []
    for word, place in _records(index, width + 4, int(settings["wordcount"]), progress):
        words.append(word)
        spans.append((int.from_bytes(place[:width]), int.from_bytes(place[width:])))
    # One string a word, because a list of forms takes several times the memory.
    forms: defaultdict[int, str] = defaultdict(str)
    if "synwordcount" in settings and (syn := find_part(ifo, ".syn")):
        # Chinese lists 哈 as a rare spelling of 喝, but it is a word of its own.
        others = set(filter(has_han, words))
        for form, target in _records(syn, 4, int(settings["synwordcount"]), progress):
            if form not in others:
                forms[int.from_bytes(target)] += form + "\n"
    monolingual = article.is_monolingual(f"{settings.get('bookname')} {settings.get('lang')}")
    types = settings.get("sametypesequence", "")
    is_wikdict = types == "h" and "WikDict" in settings.get("bookname", "")
    for number, data in enumerate(read_articles(index, spans, progress)):
        word = words[number]
        if is_wikdict:
            entries = wikdict.entries(word, data.decode(errors="replace"))
        elif types == "h":
            markup = data.decode(errors="replace")
            entries = article.html_entries(word, markup, monolingual=monolingual)
        else:
            entries = article.article_entries(word, _lines(data, types), monolingual=monolingual)
        inflections = tuple(forms.pop(number, "").splitlines())
        # One list serves all of a word's classes, and most of it is the verb's.
        has_verb = inflections and any(entry.word_class == "verb" for entry in entries)
        for entry in entries:
            takes_forms = inflections and (entry.word_class == "verb" or not has_verb)
            yield replace(entry, inflections=inflections) if takes_forms else entry
