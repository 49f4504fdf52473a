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
    free = shutil.disk_usage(
        next(p for p in (folder, *folder.absolute().parents) if p.exists())
    ).free
    if free < needed:
        raise ClozeError(
            f"{folder}: the disk is too full: {free // 10**6} MB free, {needed // 10**6} MB needed"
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
    """For files that stay. On Windows, those of `tempfile` belong to the administrators alone if
    Anki was run as one, and keep that when they are moved."""
    folder = parent / f"{prefix}{os.urandom(4).hex()}"
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def writing(name: object) -> Iterator[None]:
    """The error of a full disk names no file."""
    try:
        yield
    except OSError as error:
        if error.filename:
            raise
        raise ClozeError(f"{name}: cannot be written ({error.strerror or error})") from error


@contextmanager
def written_aside(path: Path) -> Iterator[Path]:
    """The file to write. It takes the place of `path` when it is whole."""
    if path.exists() and not path.is_file():  # such as /dev/stdout
        yield path
        return
    target = path.resolve()
    partial = target.with_name(f".{target.name}.partial")
    try:
        yield partial
        rename(partial, target)
    except OSError as error:
        raise ClozeError(f"{path}: cannot be written ({error.strerror or error})") from error
    finally:
        with suppress(OSError):
            partial.unlink()
