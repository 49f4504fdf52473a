"""Which of an e-reader's look-ups have been offered, so that the next run offers only the new."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ..files.documents import reading
from .disk import changing, put_in_place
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
                draft = self.library.home / "offered.new"
                try:
                    draft.write_text("\n".join(sorted(self._read() | new)), "latin-1")
                    put_in_place(draft, self._path)
                finally:
                    draft.unlink(missing_ok=True)
