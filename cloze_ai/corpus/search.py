"""Finding sentences in a corpus's SQLite file."""

import random
import sqlite3
import struct
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ..files.damage import Damaged
from ..files.database import reading_database
from ..language.tokens import Span, token_spans
from .packed_tags import unpack_tags
from .sentence import NO_ORIGIN, Origin, Sentence
from .terms import terms

Stored = tuple[str, Callable[[], Sentence]]
"""A text, and the way to the whole sentence, which is slower."""

Spans = Callable[[str], list[Span]]

FORMAT = 1
_ROWS = """select text, translation, tags, title, date, url
    from sentences left join origins on origins.id = origin"""
_HITS = """select sentences.text, translation, tags, title, date, url
    from words join sentences on sentences.id = words.rowid left join origins on origins.id = origin
    where words match ?
    and length(sentences.text) - length(replace(sentences.text, ' ', '')) + 1 between ? and ?
    order by words.rowid"""
_SLACK = 4
"""By so much can a count of words differ from one by spaces, as in "och/eller" or "a – b"."""
_ANY_LENGTH = 0, 10**6


def _expression(slots: Sequence[Collection[str]]) -> str:
    def all_parts(form: str) -> str:
        return " AND ".join(f'"{term}"' for term in terms(form))

    choices = (" OR ".join(f"({p})" for form in slot if (p := all_parts(form))) for slot in slots)
    return " AND ".join(f"({choice})" for choice in choices if choice)


@dataclass(frozen=True)
class CorpusFile:
    path: Path
    spans: Spans = token_spans
    """The tokens to which a sentence's tags are fitted."""

    def _text(self, stored: object) -> str:
        """SQLite does not notice damage within a row."""
        if not isinstance(stored, str) or "\0\0" in stored:
            raise Damaged(self.path)
        return stored

    def _sentence(self, row: Sequence[Any], codes: Mapping[int, str]) -> Sentence:
        text, translation, packed, *origin = row
        spans = self.spans(text) if packed else []
        try:
            tags = unpack_tags(text, packed, codes.__getitem__, spans) if packed else ()
        except (struct.error, LookupError, ValueError, TypeError, AttributeError) as error:
            raise Damaged(self.path) from error
        source = NO_ORIGIN if origin[0] is None else Origin(*map(self._text, origin))
        return Sentence(text, source, self._text(translation), tags)

    def _stored(self, db: sqlite3.Connection, rows: Iterable[Any]) -> Iterator[Stored]:
        codes: dict[int, str] = {}
        for row in rows:
            if row[2] and not codes:
                codes = dict(db.execute("select id, code from codes"))
            yield self._text(row[0]), partial(self._sentence, row, codes)

    def count(self) -> int:
        with reading_database(self.path, FORMAT) as db:
            return db.execute("select max(id) from sentences").fetchone()[0] or 0

    def find(
        self, slots: Sequence[Collection[str]], lengths: tuple[int, int] | None = None
    ) -> Generator[Stored, None, None]:
        """All that may hold one spelling from each slot, the least rough first. Close it after use.

        The index splits "30-åring" in two, and `lengths`, the least and most words, is applied
        loosely. So the caller must check the tokens.
        """
        least, most = (min(length, _ANY_LENGTH[1]) for length in lengths or _ANY_LENGTH)
        if expression := _expression(slots):
            with reading_database(self.path, FORMAT) as db:
                rows = db.execute(_HITS, (expression, least - _SLACK, most + _SLACK))
                yield from self._stored(db, rows)

    def sentences(self) -> Iterator[Sentence]:
        with reading_database(self.path, FORMAT) as db:
            yield from (sentence() for _, sentence in self._stored(db, db.execute(_ROWS)))

    def texts(self) -> Iterator[str]:
        """The least rough first."""
        with reading_database(self.path, FORMAT) as db:
            for (text,) in db.execute("select text from sentences order by id"):
                yield self._text(text)

    def sample(self, size: int) -> list[str]:
        """The same sentences each time."""
        count = self.count()
        ids = random.Random(1).sample(range(1, count + 1), min(size, count))
        with reading_database(self.path, FORMAT) as db:
            query = "select text from sentences where id = ?"
            return [self._text(text) for number in ids for (text,) in db.execute(query, [number])]

    def commonest_words(self, limit: int) -> dict[str, int]:
        """Folded spellings, with the number of sentences that hold each."""
        with reading_database(self.path, FORMAT) as db:
            db.execute("create virtual table temp.terms using fts5vocab(main, words, row)")
            return dict(
                db.execute("select term, doc from terms order by doc desc limit ?", [limit])
            )
