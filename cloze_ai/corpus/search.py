"""Finding sentences in a corpus's SQLite file."""

import random
import re
import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ..files.database import reading_database
from .packed_tags import unpack_tags
from .roughness import roughness
from .sentence import NO_ORIGIN, Origin, Sentence

FORMAT = 1
_ROWS = """select text, translation, tags, title, date, url
    from sentences left join origins on origins.id = origin"""
_HITS = (
    " where sentences.id in (select rowid from words where words match ? order by rowid limit ?)"
)
_INDEXED = re.compile(r"[^\W_]+")


def _expression(slots: Sequence[Collection[str]]) -> str:
    def all_parts(form: str) -> str:
        return " AND ".join(f'"{part}"' for part in _INDEXED.findall(form))

    choices = (" OR ".join(f"({p})" for form in slot if (p := all_parts(form))) for slot in slots)
    return " AND ".join(f"({choice})" for choice in choices if choice)


def _unpacked(db: sqlite3.Connection, rows: Iterable[Sequence[Any]]) -> Iterator[Sentence]:
    @cache
    def code_of(number: int) -> str:
        return str(db.execute("select code from codes where id = ?", [number]).fetchone()[0])

    for text, translation, tags, *origin in rows:
        yield Sentence(
            text,
            NO_ORIGIN if origin[0] is None else Origin(*origin),
            translation,
            unpack_tags(text, tags, code_of) if tags else (),
        )


@dataclass(frozen=True)
class CorpusFile:
    path: Path

    def count(self) -> int:
        with reading_database(self.path, FORMAT) as db:
            return db.execute("select max(id) from sentences").fetchone()[0] or 0

    def find(
        self, slots: Sequence[Collection[str]], limit: int, cost: Callable[[str], float] = roughness
    ) -> Iterator[Sentence]:
        """The least rough sentences that may hold one spelling from each slot, by rising cost.

        The index splits "30-åring" in two, so the caller must check the tokens.
        """
        if expression := _expression(slots):
            with reading_database(self.path, FORMAT) as db:
                rows = db.execute(_ROWS + _HITS, (expression, limit))
                yield from _unpacked(db, sorted(rows, key=lambda row: cost(row[0])))

    def sentences(self) -> Iterator[Sentence]:
        with reading_database(self.path, FORMAT) as db:
            yield from _unpacked(db, db.execute(_ROWS))

    def sample(self, size: int) -> list[str]:
        """The same sentences each time."""
        count = self.count()
        ids = random.Random(1).sample(range(1, count + 1), min(size, count))
        with reading_database(self.path, FORMAT) as db:
            query = "select text from sentences where id = ?"
            return [text for number in ids for (text,) in db.execute(query, [number])]

    def commonest_words(self, limit: int) -> dict[str, int]:
        """Folded spellings, with the number of sentences that hold each."""
        with reading_database(self.path, FORMAT) as db:
            db.execute("create virtual table temp.terms using fts5vocab(main, words, row)")
            return dict(
                db.execute("select term, doc from terms order by doc desc limit ?", [limit])
            )
