"""Which of an e-reader's look-ups have been offered, so that the next run offers only the new."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ..files.documents import reading
from ..files.room import written_aside
from .disk import changing
from .shelves import Shelves


def _short(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:16]


@dataclass(frozen=True)
class Offered:
    library: Shelves
    language: str
    learner: str = ""
    """Anki's profiles share the library."""

    @property
    def _path(self) -> Path:
        return self.library.home / "offered" / f"{self.language}-{_short(self.learner)}.txt"

    def _read(self) -> set[str]:
        with reading(self._path):
            return set(self._path.read_text("latin-1").split() if self._path.exists() else ())

    def among(self, keys: Iterable[str]) -> frozenset[str]:
        held = self._read()
        return frozenset(key for key in keys if _short(key) in held)

    def add(self, keys: Iterable[str]) -> None:
        if new := set(map(_short, keys)):
            with changing(self.library.home):
                self._path.parent.mkdir(exist_ok=True)
                with written_aside(self._path) as partial:
                    partial.write_text("\n".join(sorted(self._read() | new)), "latin-1")
