"""EDICT and EDICT2: `会う;逢う [あう] /(v5u,vi) (1) to meet/to see/(2) to have/(P)/EntL1198180X/`.

They hold JMdict, so each line is turned into the rows that JMdict has for Yomitan.
"""

import re
from collections.abc import Iterator
from typing import Any

from ...files.documents import Document
from ...files.read_errors import FormatError
from ...language.tokens import is_unspaced
from ..entry import Entry
from .yomitan_terms import TermReader

_LINE = re.compile(r"(\S+) (?:\[([^\]]*)\] )?/((?:.*/)?)")
_FORM = re.compile(r"([^;()]+)((?:\([^()]*\))*)")
_TAG = (
    r"(?:\d+|n|v[1-5][\w-]*|v[iknrstz](?:-[cis])?|(?:adj|adv|aux|n)(?:-\w+)?|exp|int|conj|pn|prt|"
    r"pref|suf|ctr|num|cop|unc|uk|abbr|arch|obs|obsc|col|sl|hon|hum|pol|fem|male|id|yoji|on-mim)"
)
_TAGS = re.compile(rf"(?:\({_TAG}(?:,{_TAG})*\) |\((?:See [^()]*(?:\([^()]*\)[^()]*)*)\) )*")
_REFERENCE = re.compile(r"\(See .*?\) ")
_ONLY = re.compile(r"\(([^()a-z]+) only\) ")
_FIELD = re.compile(r"\{([^{}]*)\} ")
_COMMON = 1_000_000


def matches(document: Document) -> bool:
    lines = [_LINE.fullmatch(line) for line in document.head_lines[:20]]
    return 2 * sum(bool(line and is_unspaced(line[1])) for line in lines) > len(lines)


def _senses(text: str) -> Iterator[tuple[list[str], list[str]]]:
    """Each sense's tags and glosses. A sense that names no word class has that of the last."""
    tags: list[str] = []
    glosses: list[str] = []
    for item in text.split("/"):
        opening = _TAGS.findall(item)[0]
        own = re.findall(r"[\w-]+", _REFERENCE.sub("", opening))
        if glosses and any(map(str.isdigit, own)):
            yield tags, glosses
            tags, glosses = [] if not own[0].isdigit() else [t for t in tags if t != "uk"], []
        tags = tags + [tag for tag in own if not tag.isdigit()]
        if item and item != "(P)" and not item.startswith("EntL"):
            glosses.append(_FIELD.sub(r"(\1) ", item[len(opening) :]))
    if glosses:
        yield tags, glosses


def _terms(number: int, words: str, readings: str, text: str) -> Iterator[list[Any]]:
    """A row for each sense of each pair of spelling and reading that go together."""
    senses, is_marked = list(_senses(text)), "(P)" in words + readings
    pairs = [
        (word, sound, "(P)" in marks + notes if is_marked else "/(P)/" in text)
        for sound, notes in _FORM.findall(readings) or [("", "")]
        for word, marks in _FORM.findall(words)
        if not is_unspaced(notes) or word in re.split("[(),;]", notes)
    ]
    for place, (word, sound, is_common) in enumerate(pairs):
        for rank, (tags, (first, *rest)) in enumerate(senses, 1):
            only = _ONLY.match(first)
            if not only or {word, sound} & {*re.split(", ?", only[1])}:
                glosses = [first[only.end() :] if only else first, *rest]
                bonus, mark = (_COMMON, "P") if is_common else (0, "")
                score, named = bonus - 1000 * place - rank, " ".join(tags)
                yield [word, sound, f"{rank} {named}", "", score, glosses, number, mark]


def read(document: Document, language: str) -> Iterator[Entry]:
    if language != "ja":
        raise FormatError(
            "this dictionary is for the language {source}, not {code}", source="ja", code=language
        )
    terms = TermReader(monolingual=False)
    for number, line in enumerate(map(str.strip, document.lines()), 1):
        if not (match := _LINE.fullmatch(line)):
            if line:
                raise FormatError("line {line} is cut short, or not of EDICT", line=number)
        elif match[1] != "？？？":  # the file's own heading
            yield from terms.bank([list(_terms(number, match[1], match[2] or "", match[3]))])
    yield from terms.waiting()
