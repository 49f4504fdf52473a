"""Changing the library's folder so that a kill at any moment leaves the old state or the new."""

import json
import os
import shutil
import sqlite3
import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from ..errors import ClozeError
from ..files.atomic_write import rename
from ..messages import tr

FORMAT = 1
_WORK, _PARTIAL = ".work-", ".partial-"
_PARTIAL_SECONDS = 14 * 24 * 3600
_LOCK_SECONDS = 60


class NewerFormat(ClozeError):
    pass


def bytes_in(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def _sync(path: Path) -> None:
    if os.name == "nt" and path.is_dir():
        return
    descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def in_use_as(name: str) -> Iterator[None]:
    """Explain the error that Windows gives for a file that another program holds open."""
    try:
        yield
    except PermissionError as error:
        if os.name != "nt":
            raise
        raise ClozeError(
            "{name} is in use; close the other program and try again", name=name
        ) from error


def check_not_in_use(path: Path, name: str) -> None:
    """Fail now, and not after long work, if the file cannot be replaced."""
    if os.name == "nt":
        with in_use_as(name), suppress(FileNotFoundError):
            rename(path, path)


def put_in_place(source: Path, target: Path) -> None:
    for path in [*source.rglob("*"), source]:
        _sync(path)
    target.parent.mkdir(exist_ok=True)
    rename(source, target)
    _sync(target.parent)


def read_json(path: Path) -> dict[str, Any]:
    try:
        content = dict(json.loads(path.read_bytes()))
        newer = content["format"] > FORMAT
    except (OSError, ValueError, LookupError, TypeError, RecursionError) as error:
        raise ClozeError("{path}: damaged or unreadable", path=path) from error
    if newer:
        raise NewerFormat("{path}: made by a newer Cloze AI; update to use it", path=path.parent)
    return content


def write_json(path: Path, content: Mapping[str, object]) -> None:
    draft = path.with_suffix(".new")
    try:
        draft.write_text(json.dumps({"format": FORMAT, **content}, indent=1), "utf-8")
        put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def check_format(home: Path) -> bool:
    """Whether library.json is there and whole. Raises only if a newer Cloze AI wrote it."""
    try:
        read_json(home / "library.json")
    except NewerFormat:
        raise
    except ClozeError:  # items carry their own versions, so this need not hide them
        return False
    return True


@contextmanager
def _locked(lock: Path, seconds: float) -> Iterator[None]:
    """SQLite's lock works on every system, between threads too, and ends with its process."""
    with closing(sqlite3.connect(lock, timeout=seconds, isolation_level=None)) as db:
        db.executescript("pragma journal_mode=off; begin exclusive")
        yield


def _sweep(home: Path) -> None:
    """Delete the work folders of processes that have ended, and expired downloads."""
    since = time.time() - _PARTIAL_SECONDS
    expired = (path for path in home.glob(f"{_PARTIAL}*") if path.stat().st_mtime < since)
    for folder in [*home.glob(f"{_WORK}*"), *expired]:
        try:
            with _locked(folder / "lock", 0):
                pass
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                continue
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _write_errors(home: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = tr("cannot write the library ({cause})", cause=error.strerror or error)
        raise ClozeError("{path}: {cause}", path=home, cause=cause) from error
    except sqlite3.Error as error:
        cause = tr("cannot lock the library ({cause})", cause=error)
        raise ClozeError("{path}: {cause}", path=home / "lock", cause=cause) from error


@contextmanager
def write_lock(home: Path) -> Iterator[None]:
    """Allow one change at a time, so hold it briefly. Searches never wait for this lock."""
    mark = home / "library.json"
    with _write_errors(home):
        if mark.exists() and not check_format(home):
            raise ClozeError(
                "{path}: damaged or unreadable; delete this file, and it is made again", path=mark
            )
        home.mkdir(parents=True, exist_ok=True)
        with _locked(home / "lock", _LOCK_SECONDS):
            _sweep(home)
            if not mark.exists():
                write_json(mark, {})
            yield


@contextmanager
def shown_as(scratch: Path, shown: object) -> Iterator[None]:
    """Let messages name what the user knows, in place of a path in a work folder."""
    try:
        yield
    except ClozeError as error:
        error.args = (str(error).replace(str(scratch), str(shown)),)
        raise


def _work_name(home: Path) -> Path:
    return home / f"{_WORK}{uuid.uuid4().hex[:12]}"


@contextmanager
def work_folder(home: Path) -> Iterator[Path]:
    """An empty folder, deleted afterwards: by the next change, if this process is killed."""
    work = _work_name(home)
    with _write_errors(home), ExitStack() as stack:
        stack.callback(shutil.rmtree, work, ignore_errors=True)
        with write_lock(home):
            (work / "item").mkdir(parents=True)
            stack.enter_context(_locked(work / "lock", 0))
        with shown_as(work / "item", home):
            yield work / "item"


@contextmanager
def partial_folder(home: Path, key: str, shown: str) -> Iterator[Path]:
    """A download's folder. It is kept two weeks for the next try, unless it cannot be written."""
    folder = home / f"{_PARTIAL}{key}"
    files, finished = folder / "files", False

    def tidy() -> None:
        if finished or not bytes_in(files):
            shutil.rmtree(folder, ignore_errors=True)

    with _write_errors(home), ExitStack() as last, ExitStack() as stack:
        with write_lock(home):
            files.mkdir(parents=True, exist_ok=True)
            os.utime(folder)
            try:
                stack.enter_context(_locked(folder / "lock", 0))
            except sqlite3.OperationalError as error:
                raise ClozeError("{name}: it is being downloaded already", name=shown) from error
        last.callback(tidy)
        try:
            yield files
        except OSError:
            finished = True
            raise
        finished = True


def expire_partial_folder(home: Path, key: str) -> None:
    """Let the next change delete a `partial_folder`."""
    with suppress(OSError):
        os.utime(home / f"{_PARTIAL}{key}", (0, 0))


def discard(home: Path, folder: Path) -> None:
    """Delete a folder in one step, with no need of free space. Call inside `write_lock`."""
    gone = _work_name(home)
    rename(folder, gone)
    _sync(folder.parent)
    shutil.rmtree(gone, ignore_errors=True)
