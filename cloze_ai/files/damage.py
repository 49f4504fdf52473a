"""Damage inside a file shows only when that part is read. It is then noted, and the work redone.

A note lasts until the file is replaced or the program ends, so a passing fault condemns no file.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from ..errors import ClozeError

P = ParamSpec("P")
T = TypeVar("T")

_noted: dict[Path, tuple[tuple[int, ...], str]] = {}


def stamp(path: Path) -> tuple[int, ...]:
    """Changes when the file is replaced."""
    status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size


class Damaged(ClozeError):
    def __init__(self, path: Path, cause: str = "it holds what was never written") -> None:
        super().__init__(f"{path}: damaged ({cause}); remove it and import it again")
        self.path = path


def noted_damage(path: Path) -> str:
    """The message, if this file was found damaged."""
    if path in _noted:
        with suppress(OSError):
            return _noted[path][1] * (_noted[path][0] == stamp(path))
    return ""


def despite_damage(work: Callable[P, T]) -> Callable[P, T]:
    """For work that lists the library anew each time, and so leaves out what has been noted."""

    @wraps(work)
    def again(*args: P.args, **kwargs: P.kwargs) -> T:
        met: set[Path] = set()
        while True:
            try:
                return work(*args, **kwargs)
            except Damaged as error:
                if error.path in met:
                    raise
                met.add(error.path)
                with suppress(OSError):  # it was removed meanwhile
                    _noted[error.path] = stamp(error.path), str(error)

    return again
