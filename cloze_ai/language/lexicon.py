"""Every word's forms, word class and gender.

The file is a zip of shards. A paradigm is one line, which stands in the shard of each of its
forms, so that a look-up unpacks a few kilobytes and nothing is read at start.
"""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from ..files.pack_files import loading
from ..messages import tr

_SHARDS = 1024
_OPENING = 7
"""The forms of a rare word are asked for together, and mostly share so many letters."""
_UNSEEN = 0.3
"""What a form that the tagged text never had counts as."""
MOST_SLIPS = 2
"""A reading that text has shown no more often than this may be a tagger's slip."""


@dataclass(frozen=True, slots=True)
class Form:
    spelling: str
    name: str = ""
    """Such as "definite plural"."""
    count: int = 0

    @property
    def weight(self) -> float:
        return self.count + _UNSEEN


@dataclass(frozen=True, slots=True)
class Paradigm:
    lemma: str
    word_class: str = ""
    gender: str = ""
    forms: tuple[Form, ...] = field(default=(), hash=False)

    @property
    def key(self) -> tuple[str, str, str]:
        return self.lemma, self.word_class, self.gender

    @property
    def count(self) -> int:
        return sum(form.count for form in self.forms)

    @property
    def is_no_slip(self) -> bool:
        """Whether text has shown this class and gender too often for a tagger's mistake."""
        return self.count > MOST_SLIPS

    def weight(self, spelling: str) -> float:
        return sum(form.weight for form in self.forms if form.spelling == spelling)

    def times(self, spelling: str) -> int:
        """How often tagged text has shown the word in a spelling."""
        return sum(form.count for form in self.forms if form.spelling == spelling)

    def with_forms(self, forms: Iterable[Form]) -> "Paradigm":
        new = {form.spelling: form for form in forms if not self.weight(form.spelling)}
        return replace(self, forms=(*self.forms, *new.values()))

    def tag(self, form: Form) -> str:
        """What a sentence's grammar can tell about a form."""
        return f"{self.word_class}|{self.gender}|{form.name}"

    def line(self) -> str:
        forms = (f"{form.spelling}|{form.name}|{form.count or ''}" for form in self.forms)
        return "\t".join(["|".join(self.key), *forms]) + "\n"

    @classmethod
    def parse(cls, line: str) -> "Paradigm":
        (lemma, word_class, gender), *cells = (cell.split("|") for cell in line.split("\t"))
        return cls(lemma, word_class, gender, tuple(Form(s, n, int(c or 0)) for s, n, c in cells))


Choice = tuple[Paradigm, Form]


def choices_of(spelling: str, paradigms: Iterable[Paradigm]) -> list[Choice]:
    return [(p, f) for p in paradigms for f in p.forms if f.spelling == spelling]


def likeliest_first(spelling: str, paradigms: Iterable[Paradigm]) -> tuple[Paradigm, ...]:
    if len(words := tuple(paradigms)) < 2:
        return words
    return tuple(sorted(words, key=lambda p: (-p.weight(spelling), -p.count)))


def shard_of(spelling: str) -> str:
    return str(zlib.crc32(spelling[:4].encode(errors="replace")) % _SHARDS)


class Lexicon:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._archive = zipfile.ZipFile(io.BytesIO(path.read_bytes()))
        self._names = set(self._archive.namelist())
        self._shard = lru_cache(_SHARDS)(self._read_shard)
        self._lines = lru_cache(256)(self._lines_with)
        self.knows = lru_cache(1 << 15)(self._knows)
        self._parse = lru_cache(4096)(Paradigm.parse)
        self.paradigms = lru_cache(4096)(self._find)
        """The paradigms that hold a folded spelling, the likeliest first."""

    def _read_shard(self, name: str) -> bytes:
        return self._archive.read(name) if name in self._names else b""

    def _lines_with(self, opening: str) -> list[str]:
        """The lines in which a form opens so. A bar in `opening` marks the form's end."""
        with loading(self._path):
            shard = self._shard(shard_of(opening.removesuffix("|")))
            cell, lines, end = f"\t{opening}".encode(errors="replace"), [], 0
            while (place := shard.find(cell, end)) >= 0:
                end = shard.index(b"\n", place)
                lines.append(shard[shard.rfind(b"\n", 0, place) + 1 : end].decode())
        return lines

    def _holding(self, spelling: str) -> list[str]:
        cell = f"\t{spelling}|"
        return [line for line in self._lines(cell[1 : _OPENING + 1]) if cell in line]

    def _find(self, spelling: str) -> tuple[Paradigm, ...]:
        if not (lines := self._holding(spelling)):
            return ()
        with loading(self._path):
            words = tuple(map(self._parse, lines))
        return likeliest_first(spelling, words)

    def __iter__(self) -> Iterator[Paradigm]:
        with loading(self._path):
            for name in sorted(self._names):
                for line in self._read_shard(name).decode().splitlines():
                    if shard_of(line.partition("|")[0]) == name:
                        yield Paradigm.parse(line)

    def _knows(self, spelling: str) -> bool:
        return bool(self._holding(spelling))

    def check(self) -> None:
        if self._archive.testzip():
            raise ValueError(tr("a shard's checksum is wrong"))
