"""The SQLite files of the library: written once, aside, and from then on only read."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from contextvars import ContextVar
from pathlib import Path, PurePath

from ..errors import ClozeError
from ..messages import tr
from .damage import Damaged

_NOT_THE_FILES_FAULT = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_BUSY", "SQLITE_CANTOPEN")
_kept: ContextVar[dict[Path, sqlite3.Connection] | None] = ContextVar("kept", default=None)


def sqlite_uri(absolute: PurePath) -> str:
    """A file's URI for SQLite, which wants the host of a network path inside the path."""
    return re.sub("^file://(?!/)", "file:////", absolute.as_uri())


def _failure(path: Path, error: sqlite3.Error) -> ClozeError:
    name = getattr(error, "sqlite_errorname", None)
    if not name:  # Python's own, which quotes the bytes that are no text
        return Damaged(path)
    is_bad_query = name == "SQLITE_ERROR" and str(error).startswith("fts5:")
    if is_bad_query or (name in _NOT_THE_FILES_FAULT and path.exists()):
        return ClozeError("{path}: cannot be read ({cause})", path=path, cause=error)
    return Damaged(path, " ".join(str(error).split())[:60])


@contextmanager
def kept_open() -> Iterator[None]:
    """Within this, the thread opens each file once. Opening costs more than most look-ups do."""
    connections: dict[Path, sqlite3.Connection] = {}
    token = _kept.set(connections)
    try:
        yield
    finally:
        _kept.reset(token)
        for db in connections.values():
            db.close()


@contextmanager
def reading_database(path: Path, version: int) -> Iterator[sqlite3.Connection]:
    """A connection for one search, so that an import or an update can replace the file.

    No file is changed in place, so it takes no locks, which would cost more than most queries.
    """
    try:
        if (kept := _kept.get()) and path in kept:
            yield kept[path]
            return
        with ExitStack() as stack:
            db = sqlite3.connect(f"{sqlite_uri(path.absolute())}?mode=ro&immutable=1", uri=True)
            stack.callback(db.close)
            if db.execute("pragma user_version").fetchone()[0] > version:
                raise ClozeError("{path}: made by a newer Cloze AI; update to use it", path=path)
            if kept is not None:
                kept[path] = db
                stack.pop_all()
            yield db
    except sqlite3.Error as error:
        raise _failure(path, error) from error
    except UnicodeEncodeError:  # the query's
        raise
    except (ValueError, TypeError) as error:  # a garbled row, or a schema that SQLite quotes
        raise Damaged(path) from error


@contextmanager
def writing_database(path: Path, version: int, schema: str) -> Iterator[sqlite3.Connection]:
    """A connection with no journal, as a file that is not finished is never put in place."""
    try:
        with closing(sqlite3.connect(path)) as db:
            db.executescript(
                f"pragma journal_mode=off; pragma synchronous=off; {schema};"
                f"pragma user_version={version}"
            )
            yield db
            db.commit()
    except sqlite3.Error as error:
        cause = str(error)
        if getattr(error, "sqlite_errorname", "") == "SQLITE_FULL":
            cause = tr("its disk, or that of the temporary folder, is full")
        raise ClozeError(
            "{path}: cannot write the library ({cause})", path=path.parent, cause=cause
        ) from error
