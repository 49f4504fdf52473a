"""Free space, checked before long work, and writing that leaves no half file."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import ClozeError

_RENAME_TRIES = 50


def check_room(folder: Path, needed: int) -> None:
    existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if (free := shutil.disk_usage(existing).free) < needed:
        raise ClozeError(
            "{path}: the disk is too full: {free} MB free, {needed} MB needed",
            path=folder,
            free=free // 10**6,
            needed=needed // 10**6,
        )


def rename(source: Path, target: Path) -> None:
    # Windows refuses while a search or a virus scanner has a file open.
    for _ in range(_RENAME_TRIES if os.name == "nt" else 0):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(0.1)
    source.replace(target)


@contextmanager
def scratch_folder(parent: Path, prefix: str) -> Iterator[Path]:
    """A temporary folder for files that are to be moved out of it.

    On Windows, files in `tempfile`'s folders stay the administrators' alone if Anki ran as one.
    """
    folder = parent / f"{prefix}{os.urandom(4).hex()}"
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _unwritable(name: object, error: OSError) -> ClozeError:
    return ClozeError(
        "{path}: cannot be written ({cause})", path=name, cause=error.strerror or error
    )


@contextmanager
def writing(name: object) -> Iterator[None]:
    """Add a file's name to errors that have none, such as that of a full disk."""
    try:
        yield
    except OSError as error:
        if error.filename:
            raise
        raise _unwritable(name, error) from error


@contextmanager
def written_aside(path: Path) -> Iterator[Path]:
    """A path to write to, whose file replaces `path` once it is whole."""
    if path.exists() and not path.is_file():  # such as /dev/stdout
        yield path
        return
    target = path.resolve()
    partial = target.with_name(f".{target.name}.partial")
    try:
        yield partial
        rename(partial, target)
    except OSError as error:
        raise _unwritable(path, error) from error
    finally:
        with suppress(OSError):
            partial.unlink()
