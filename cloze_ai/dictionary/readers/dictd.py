"""dictd's `.index` and `.dict`, and the layouts that FreeDict gives their articles."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits

from ...files.documents import read_lines
from ...files.progress import Progress
from ...files.read_errors import FormatError
from ..article import article_entries, is_monolingual, text_lines
from ..entry import Entry, Sense
from ..labels import class_of, gender_of, labels_in
from .parts import read_articles

_DIGITS = {c: value for value, c in enumerate(ascii_uppercase + ascii_lowercase + digits + "+/")}
_INDEX_LINE = re.compile(r"([^\t]*)\t([A-Za-z0-9+/]{1,11})\t([A-Za-z0-9+/]{1,11})(?:\t(.*))?")
_HEAD = re.compile(r"(?P<word>.+?)(?: /(?P<sound>[^/]*)/[^<]*)?(?: <(?P<labels>[^<>]*)>.*)?")
_NUMBER = re.compile(r"^\d+\. ")
_NEXT_NUMBER = re.compile(r" \d+\.$")
_NOISE = re.compile(r" ?(?:<[^<>]*>|\(\d+\)|\(\[\[\]\]\))|[{}]")
_WRAP = re.compile(r"\n[ \t]+(?![ \t]|(?:\w{1,3}\.? )?\d+[.:)] )")


def _number(text: str) -> int:
    return sum(_DIGITS[digit] << 6 * place for place, digit in enumerate(reversed(text)))


def _index(path: Path, progress: Progress) -> dict[tuple[int, int], list[str]]:
    """The words of each article."""
    words: dict[tuple[int, int], list[str]] = {}
    for number, line in enumerate(read_lines(path, lambda _: progress(0)), 1):
        if match := _INDEX_LINE.fullmatch(line):
            span = _number(match[2]), _number(match[3])
            words.setdefault(span, []).append(match[4] or match[1])
        elif line.strip():
            raise FormatError("line {line} is not a line of a dictd index", line=number)
    return words


def _wikdict_senses(lines: list[str]) -> list[Sense]:
    """Senses from translations, then their definition. A number at a line's end promises more."""
    senses: list[Sense] = []
    groups, promised = 0, False
    for line in lines:
        text = _NOISE.sub("", _NUMBER.sub("", _NEXT_NUMBER.sub("", line)))
        if not groups or (not promised and line.startswith(f"{groups + 1}. ")):
            groups += 1
            senses.append(Sense(gloss=text))
        elif text and senses[-1].definition:
            senses.append(replace(senses[-1], definition=text))
        elif text:
            senses[-1] = replace(senses[-1], definition=text)
        promised = bool(_NEXT_NUMBER.search(line))
    return senses


def _freedict_senses(lines: list[str]) -> list[Sense]:
    senses: list[Sense] = []
    for line in lines:
        text = _NUMBER.sub("", _NOISE.sub("", line).strip())
        label, _, rest = text.partition(": ")
        if senses and text.startswith('"'):
            senses[-1] = replace(senses[-1], examples=(*senses[-1].examples, text.split('"')[1]))
        elif senses and label in ("Synonym", "Synonyms"):
            senses[-1] = replace(senses[-1], synonyms=tuple(rest.split(",")))
        elif text and label.lower() not in ("see", "see also", "note", "antonym", "antonyms"):
            senses.append(Sense(gloss=text))
    return senses


def _freedict_entry(article: str, title: str) -> Iterator[Entry]:
    """An article's entry, with the word from there: the index has no capitals or punctuation."""
    first, *lines = article.strip().splitlines() or [""]
    if head := _HEAD.fullmatch(first[:1000].strip()):
        labels = labels_in(head["labels"] or "")
        senses = tuple((_wikdict_senses if "WikDict" in title else _freedict_senses)(lines))
        sound = head["sound"] or ""
        yield Entry(head["word"], senses, class_of(labels), gender_of(labels), (), sound)


def _decoded(data: bytes, *, is_utf8: bool) -> str:
    """An article's text. It is Latin-1 unless an entry says UTF-8, which PyGlossary leaves out."""
    try:
        return data.decode(errors="replace" if is_utf8 else "strict")
    except UnicodeDecodeError:
        return data.decode("latin-1")


def read(index: Path, language: str, progress: Progress) -> Iterator[Entry]:
    words = _index(index, progress)
    about = {
        name.removeprefix("00database"): span
        for span, names in words.items()
        if (name := names[0].replace("-", "")).startswith("00database")
    }
    spans = sorted(words.keys() - about.values())
    bodies = read_articles(index, [about.get("short", (0, 0)), *spans], progress, list(words))
    title = _decoded(next(bodies), is_utf8="utf8" in about)
    monolingual = is_monolingual(title)
    for span, body in zip(spans, bodies, strict=True):
        article = _decoded(body, is_utf8="utf8" in about)
        if "FreeDict" in title:
            yield from _freedict_entry(article, title)
            continue
        head, _, rest = article.strip().partition("\n")
        lines = text_lines(head + "\n" + _WRAP.sub(" ", _NOISE.sub("", rest)))
        for word in words[span]:
            spelled = head if head.lower() == word.lower() else word
            yield from article_entries(spelled, lines, monolingual=monolingual)
