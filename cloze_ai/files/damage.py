"""Damage inside a file shows only when that part is read. It is then noted, and the work redone.

A note lasts until the file is replaced or the program ends, so a passing fault condemns no file.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from ..errors import ClozeError
from ..messages import tr

P = ParamSpec("P")
T = TypeVar("T")

_noted: dict[Path, tuple[tuple[int, ...], str]] = {}


def stamp(path: Path) -> tuple[int, ...]:
    """Numbers that change when a file is replaced."""
    status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size


class Damaged(ClozeError):
    def __init__(self, path: Path, cause: str = "") -> None:
        cause = cause or tr("it holds what was never written")
        super().__init__(
            "{path}: damaged ({cause}); remove it and import it again", path=path, cause=cause
        )
        self.path = path


def noted_damage(path: Path) -> str:
    """The message about a file that was found damaged; else nothing."""
    with suppress(OSError):
        if path in _noted and _noted[path][0] == stamp(path):
            return _noted[path][1]
    return ""


def despite_damage(work: Callable[P, T]) -> Callable[P, T]:
    """Repeat work that meets a damaged file. The work must leave out the files that are noted."""

    @wraps(work)
    def again(*args: P.args, **kwargs: P.kwargs) -> T:
        damaged: set[Path] = set()
        while True:
            try:
                return work(*args, **kwargs)
            except Damaged as error:
                if error.path in damaged:
                    raise
                damaged.add(error.path)
                with suppress(OSError):  # it was removed meanwhile
                    _noted[error.path] = stamp(error.path), str(error)

    return again
