"""Which of an e-reader's look-ups `mine` has written a card for. In Anki, the collection tells."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..files.atomic_write import written_aside
from ..files.documents import reading
from .disk import changing
from .shelves import Shelves


def _short(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:16]


@dataclass(frozen=True)
class DoneLookUps:
    """Holds the keys of look-ups."""

    library: Shelves
    language: str

    @property
    def _path(self) -> Path:
        """The name ends in the hash of no text, as in the libraries that version 1 stored."""
        return self.library.home / "offered" / f"{self.language}-{_short('')}.txt"

    def _read(self) -> set[str]:
        with reading(self._path):
            return set(self._path.read_text("latin-1").split() if self._path.exists() else ())

    @cached_property
    def _held(self) -> set[str]:
        return self._read()

    def __contains__(self, key: object) -> bool:
        return _short(str(key)) in self._held

    def add(self, keys: Iterable[str]) -> None:
        if new := set(map(_short, keys)):
            with changing(self.library.home):
                self._path.parent.mkdir(exist_ok=True)
                with written_aside(self._path) as partial:
                    partial.write_text("\n".join(sorted(self._read() | new)), "latin-1")
