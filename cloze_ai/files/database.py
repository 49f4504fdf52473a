"""The SQLite files of the library: written once, aside, and from then on only read."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath

from ..errors import ClozeError
from .damage import Damaged

_NOT_THE_FILES_FAULT = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_BUSY", "SQLITE_CANTOPEN")


def sqlite_uri(absolute: PurePath) -> str:
    """SQLite takes the host of a network path only as a part of the path."""
    return re.sub("^file://(?!/)", "file:////", absolute.as_uri())


def _failure(path: Path, error: sqlite3.Error) -> ClozeError:
    name = getattr(error, "sqlite_errorname", None)
    if not name:  # Python's own, which quotes the bytes that are no text
        return Damaged(path)
    is_the_querys = name == "SQLITE_ERROR" and str(error).startswith("fts5:")
    if is_the_querys or (name in _NOT_THE_FILES_FAULT and path.exists()):
        return ClozeError(f"{path}: cannot be read ({error})")
    return Damaged(path, " ".join(str(error).split())[:60])


@contextmanager
def reading_database(path: Path, version: int) -> Iterator[sqlite3.Connection]:
    """No connection outlives its search, so an import or an update can replace the file."""
    try:
        with closing(sqlite3.connect(f"{sqlite_uri(path.absolute())}?mode=ro", uri=True)) as db:
            found = db.execute("pragma user_version").fetchone()[0]
            if found > version:
                raise ClozeError(f"{path}: made by a newer Cloze AI; update to use it")
            yield db
    except sqlite3.Error as error:
        raise _failure(path, error) from error
    except UnicodeDecodeError as error:  # SQLite's message quotes a garbled schema
        raise Damaged(path) from error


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
        is_full = getattr(error, "sqlite_errorname", "") == "SQLITE_FULL"
        cause = "its disk, or that of the temporary folder, is full" if is_full else error
        raise ClozeError(f"{path.parent}: cannot write the library ({cause})") from error
