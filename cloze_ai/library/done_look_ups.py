"""Which of an e-reader's look-ups `mine` has written a card for. In Anki, the collection tells."""

import hashlib
from collections.abc import Iterable
from functools import cached_property

from ..files.atomic_write import written_aside
from ..files.read_errors import reading
from .disk import write_lock
from .library import Library


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:16]


class DoneLookUps:
    """A stored set of the keys of look-ups."""

    def __init__(self, library: Library, language: str) -> None:
        self._home = library.home
        # The stored name ends in the digest of the empty string.
        self._path = library.home / "offered" / f"{language}-{_digest('')}.txt"

    def _read(self) -> set[str]:
        with reading(self._path):
            return set(self._path.read_text("latin-1").split() if self._path.exists() else ())

    @cached_property
    def _digests(self) -> set[str]:
        return self._read()

    def __contains__(self, key: object) -> bool:
        return _digest(str(key)) in self._digests

    def add(self, keys: Iterable[str]) -> None:
        if new := set(map(_digest, keys)):
            with write_lock(self._home):
                self._path.parent.mkdir(exist_ok=True)
                with written_aside(self._path) as partial:
                    partial.write_text("\n".join(sorted(self._read() | new)), "latin-1")
