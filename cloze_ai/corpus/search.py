"""Finding sentences in a corpus's SQLite file.

The terms of its index need no segmenter, so a corpus outlives any change of one.
"""

import heapq
import random
import re
import sqlite3
import struct
from collections import Counter
from collections.abc import Callable, Collection, Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from ..files.damage import Damaged, stamp
from ..files.database import reading_database
from ..language.tokens import UNSPACED, Span, is_hangul, token_spans, unmarked
from .clip import Clip
from .damaged_text import noise_score
from .hangul import free_slots, likely_rows
from .packed_tags import unpack_tags
from .sentence import NO_ORIGIN, Origin, Sentence

FORMAT = 1
# The last column of `origins`, the clip, is optional.
_ROWS = """select text, translation, tags, origins.*
    from sentences left join origins on origins.id = origin"""
_HITS = """select sentences.text, translation, tags, origins.*
    from words join sentences on sentences.id = words.rowid left join origins on origins.id = origin
    where words match ?
    and length(sentences.text) - length(replace(sentences.text, ' ', '')) + 1 between ? and ?
    order by words.rowid"""
_COUNT = "select ifnull(max(id), 0) from sentences"
_SLACK = 4
"""How far a count by spaces can be from the count of words, as in "och/eller" or "a – b"."""
_ANY_LENGTH = 0, 10**6
_NEEDS_CUTTING = re.compile("[İ-\U0010ffff](?<=[İ\u0300-\u036f\u0483-\u1dff\u2070-\U0010ffff])")
"""Characters that SQLite, which knows Unicode 6.1 and no Chinese, splits differently."""
_RUN = re.compile(rf"([{UNSPACED}]+)|([^\W_{UNSPACED}]+)")


def _terms(text: str) -> list[str]:
    """Runs of letters and digits. Those of Chinese and Japanese come as pairs of characters."""
    terms = []
    for unspaced, word in _RUN.findall(text):
        terms += list(map("".join, pairwise(unspaced))) or [unspaced or word]
    return terms


def indexed_text(text: str) -> str:
    """A text as the index reads it, with single Chinese characters too, as each can be a word."""
    if text.isascii() or not _NEEDS_CUTTING.search(text):
        return text
    text = unmarked(text.lower())
    return " ".join([*_terms(text), *"".join(unspaced for unspaced, _ in _RUN.findall(text))])


def _match_expression(slots: Sequence[Collection[str]]) -> str:
    def all_parts(form: str) -> str:
        return " AND ".join(f'"{t}"*' if is_hangul(t) else f'"{t}"' for t in _terms(form))

    choices = (" OR ".join(f"({p})" for form in slot if (p := all_parts(form))) for slot in slots)
    return " AND ".join(f"({choice})" for choice in choices if choice)


@dataclass(slots=True)
class StoredSentence:
    """A sentence's row. Calling it unpacks the whole sentence, which is slower."""

    file: "CorpusFile"
    row: Sequence[Any]
    codes: Mapping[int, str]

    @property
    def is_translated(self) -> bool:
        return bool(self.row[1])

    def __call__(self) -> Sentence:
        return self.file.unpacked(self.row, self.codes)


LazySentence = tuple[str, StoredSentence]
"""A sentence's text, and the rest of it."""


def _place(hit: LazySentence) -> tuple[bool, int]:
    """What a file's rows are sorted by."""
    return not hit[1].is_translated, noise_score(hit[0])


@dataclass(frozen=True)
class CorpusFile:
    path: Path
    spans: Callable[[str], list[Span]] = token_spans
    """The tokenizer to whose tokens a sentence's tags are fitted."""

    def _text(self, stored: object) -> str:
        """A stored value, checked, as SQLite does not notice damage within a row."""
        if not isinstance(stored, str) or "\0\0" in stored:
            raise Damaged(self.path)
        return stored

    def unpacked(self, row: Sequence[Any], codes: Mapping[int, str]) -> Sentence:
        text, translation, packed, _, title, date, url, *filmed = row
        spans = self.spans(text) if packed else []
        try:
            tags = unpack_tags(text, packed, codes.__getitem__, spans) if packed else ()
            clip = Clip.unpacked(filmed[0]) if any(filmed) else None
        except (struct.error, LookupError, ValueError, TypeError, AttributeError) as error:
            raise Damaged(self.path) from error
        source = NO_ORIGIN
        if title is not None:
            source = Origin(self._text(title), self._text(date), self._text(url), clip)
        return Sentence(text, source, self._text(translation), tags)

    @contextmanager
    def _reading(self, part: Path) -> Iterator[sqlite3.Connection]:
        try:
            with reading_database(part, FORMAT) as db:
                yield db
        except Damaged as error:  # the library knows a corpus by its main file
            raise error if error.path == self.path else Damaged(self.path) from error.__cause__

    def _number(self, part: Path, query: str) -> int:
        with self._reading(part) as db:
            return int(db.execute(query).fetchone()[0])

    @property
    def added_path(self) -> Path:
        """A small file of the same format, with sentences that were added to a large corpus."""
        return self.path.with_suffix(".added.sqlite")

    def parts(self) -> list[Path]:
        """The corpus's files. The small one names the count of the main file that it adds to."""
        if (added := self.added_path).exists():
            base = self._number(added, "pragma application_id")
            if base == self._number(self.path, _COUNT):
                return [self.path, added]
        return [self.path]

    def stamp(self) -> tuple[int, ...]:
        """Numbers that change whenever the corpus does."""
        return tuple(number for part in self.parts() for number in stamp(part))

    def _select(
        self, part: Path, query: str, *values: object
    ) -> Generator[LazySentence, None, None]:
        codes: dict[int, str] = {}
        with self._reading(part) as db:
            for row in db.execute(query, values):
                if row[2] and not codes:
                    codes = dict(db.execute("select id, code from codes"))
                yield self._text(row[0]), StoredSentence(self, row, codes)

    def counts(self) -> dict[Path, int]:
        return {part: self._number(part, _COUNT) for part in self.parts()}

    def count(self) -> int:
        return sum(self.counts().values())

    def count_translated(self) -> int:
        query = "select count(*) from sentences where translation != ''"
        return sum(self._number(part, query) for part in self.parts())

    def find(
        self, slots: Sequence[Collection[str]], lengths: tuple[int, int] | None = None
    ) -> Generator[LazySentence, None, None]:
        """The sentences that may hold a spelling from each slot. Close after use.

        The translated ones come first, then the cleanest. The index splits "30-åring" in two, and
        `lengths`, the least and most words, is applied loosely. So check the tokens.
        """
        least, most = (min(length, _ANY_LENGTH[1]) for length in lengths or _ANY_LENGTH)
        is_korean = any(is_hangul(form) for slot in slots for form in slot)
        slots = free_slots(slots) if is_korean else slots
        if expression := _match_expression(slots):
            values = expression, least - _SLACK, most + _SLACK
            with ExitStack() as stack:
                each = (closing(self._select(part, _HITS, *values)) for part in self.parts())
                rows = heapq.merge(*map(stack.enter_context, each), key=_place)
                yield from likely_rows(rows, slots) if is_korean else rows

    def sentences(self) -> Iterator[Sentence]:
        return (sentence() for part in self.parts() for _, sentence in self._select(part, _ROWS))

    def added_sentences(self) -> Iterator[Sentence]:
        return (one() for part in self.parts()[1:] for _, one in self._select(part, _ROWS))

    def texts(self, parts: Sequence[Path] = ()) -> Iterator[str]:
        """The text of each sentence, or of those in some parts, each in the order of `find`."""
        for part in parts or self.parts():
            with self._reading(part) as db:
                for (text,) in db.execute("select text from sentences order by id"):
                    yield self._text(text)

    def sample(self, size: int) -> list[str]:
        """Random sentences of the main file, the same ones each time."""
        count = self._number(self.path, _COUNT)
        ids = random.Random(1).sample(range(1, count + 1), min(size, count))
        with reading_database(self.path, FORMAT) as db:
            query = "select text from sentences where id = ?"
            return [self._text(text) for number in ids for (text,) in db.execute(query, [number])]

    def commonest_words(self, limit: int) -> dict[str, int]:
        """Folded spellings, with the number of sentences that hold each."""
        counts: Counter[str] = Counter()
        for part in self.parts():
            with self._reading(part) as db:
                db.execute("create virtual table temp.terms using fts5vocab(main, words, row)")
                query = "select term, doc from terms order by doc desc limit ?"
                counts.update(dict(db.execute(query, [limit])))
        return counts
