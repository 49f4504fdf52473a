"""The SQLite files of the library: written once, aside, and from then on only read."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..errors import ClozeError


@contextmanager
def reading_database(path: Path, version: int) -> Iterator[sqlite3.Connection]:
    """No connection outlives its search, so an import or an update can replace the file."""
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as db:
            found = db.execute("pragma user_version").fetchone()[0]
            if found > version:
                raise ClozeError(f"{path}: made by a newer Cloze AI; update to use it")
            yield db
    except sqlite3.Error as error:
        raise ClozeError(f"{path}: damaged ({error}); remove it and import it again") from error


@contextmanager
def writing_database(path: Path, version: int, schema: str) -> Iterator[sqlite3.Connection]:
    """Without a journal: a file that is not finished is never put in place."""
    try:
        with closing(sqlite3.connect(path)) as db:
            db.executescript(
                f"pragma journal_mode=off; pragma synchronous=off; pragma user_version={version};"
                + schema
            )
            yield db
            db.commit()
    except sqlite3.Error as error:
        raise ClozeError(f"{path.parent}: cannot write the library ({error})") from error
