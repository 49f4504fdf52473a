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
from typing import NamedTuple

import numpy as np

from ..files.pack_files import loading
from ..messages import tr

_SHARDS = 1024
_OPENING = 8
_MASKS = [np.uint64(256**length - 1) for length in range(_OPENING)]
_UNSEEN = 0.3
"""What a form that the tagged text never had counts as."""
MOST_SLIPS = 2
"""A reading that text has shown no more often than this may be a tagger's slip."""


class Form(NamedTuple):
    spelling: str
    name: str = ""
    """Such as "definite plural"."""
    count: int = 0  # type: ignore[assignment]

    @property
    def weight(self) -> float:
        return self.count + _UNSEEN


@dataclass(frozen=True, slots=True)
class Paradigm:
    lemma: str
    word_class: str = ""
    gender: str = ""
    forms: tuple[Form, ...] = field(default=(), hash=False)
    count: int = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "count", sum([form.count for form in self.forms]))

    @property
    def key(self) -> tuple[str, str, str]:
        return self.lemma, self.word_class, self.gender

    @property
    def is_no_slip(self) -> bool:
        """Whether text has shown this class and gender too often for a tagger's mistake."""
        return self.count > MOST_SLIPS

    def weight(self, spelling: str) -> float:
        return sum([count + _UNSEEN for own, _, count in self.forms if own == spelling])

    def times(self, spelling: str) -> int:
        """How often tagged text has shown the word in a spelling."""
        return sum([count for own, _, count in self.forms if own == spelling])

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
        key, *cells = line.split("\t")
        lemma, word_class, gender = key.split("|")
        return cls(lemma, word_class, gender, tuple(map(_parse_form, cells)))


def _parse_form(cell: str) -> Form:
    spelling, name, count = cell.split("|")
    return Form(spelling, name, int(count) if count else 0)


Choice = tuple[Paradigm, Form]


def choices_of(spelling: str, paradigms: Iterable[Paradigm]) -> list[Choice]:
    return [(p, f) for p in paradigms for f in p.forms if f.spelling == spelling]


def likeliest_first(spelling: str, paradigms: Iterable[Paradigm]) -> tuple[Paradigm, ...]:
    if len(words := tuple(paradigms)) < 2:
        return words
    return tuple(sorted(words, key=lambda p: (-p.weight(spelling), -p.count)))


def shard_of(spelling: str) -> str:
    return str(zlib.crc32(spelling[:4].encode(errors="replace")) % _SHARDS)


class _Shard:
    """Some lines, and the first bytes of each form as a number. Those are quicker to search."""

    def __init__(self, lines: bytes) -> None:
        self._lines = padded = lines + bytes(_OPENING)
        starts = np.flatnonzero(np.frombuffer(padded, np.uint8) == ord("\t")) + 1
        from_each_byte = np.ndarray(len(lines) + 1, "<u8", padded, strides=(1,))
        self._openings, self._starts = from_each_byte[starts], starts.astype(np.uint32)

    def places(self, spelling: str) -> list[int]:
        """Where the spelling stands as a form."""
        cell = f"{spelling}|".encode(errors="replace")
        openings = self._openings if len(cell) >= _OPENING else self._openings & _MASKS[len(cell)]
        alike = openings == np.uint64(int.from_bytes(cell[:_OPENING], "little"))
        return [
            i for i in self._starts[alike.nonzero()].tolist() if self._lines.startswith(cell, i)
        ]

    def line_at(self, place: int) -> str:
        lines = self._lines
        return lines[lines.rfind(b"\n", 0, place) + 1 : lines.index(b"\n", place)].decode()


class Lexicon:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._archive = zipfile.ZipFile(io.BytesIO(path.read_bytes()))
        self._names = set(self._archive.namelist())
        self._shard = lru_cache(_SHARDS)(self._read_shard)
        self.knows = lru_cache(1 << 15)(self._knows)
        self._parse = lru_cache(4096)(Paradigm.parse)
        self.paradigms = lru_cache(4096)(self._find)
        """The paradigms that hold a folded spelling, the likeliest first."""

    def _read_shard(self, name: str) -> _Shard:
        with loading(self._path):
            return _Shard(self._archive.read(name) if name in self._names else b"")

    def _find(self, spelling: str) -> tuple[Paradigm, ...]:
        shard = self._shard(shard_of(spelling))
        if not (places := shard.places(spelling)):
            return ()
        with loading(self._path):
            lines = dict.fromkeys(map(shard.line_at, places))
            return likeliest_first(spelling, map(self._parse, lines))

    def __iter__(self) -> Iterator[Paradigm]:
        with loading(self._path):
            for name in sorted(self._names):
                for line in self._archive.read(name).decode().splitlines():
                    if shard_of(line.partition("|")[0]) == name:
                        yield Paradigm.parse(line)

    def _knows(self, spelling: str) -> bool:
        return bool(self._shard(shard_of(spelling)).places(spelling))

    def check(self) -> None:
        if self._archive.testzip():
            raise ValueError(tr("a shard's checksum is wrong"))
