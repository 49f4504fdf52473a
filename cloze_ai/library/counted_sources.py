"""What a language's tables are counted from, and which sentences have come since."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Self
from zlib import crc32

from ..corpus.build import SMALL
from ..corpus.search import CorpusFile
from ..errors import ClozeError
from ..files.damage import noted_damage, stamp
from .disk import read_json, write_json
from .library import Library

_VERSION = 5
"""Raise the version when the counting changes, and every language is counted again."""
_LEDGER = "ledger.json"

Paths = tuple[Path, ...]


def _state(paths: Paths) -> str:
    stamps = sorted((path.parent.name, stamp(path)[1:]) for path in paths)
    return hashlib.sha256(repr((_VERSION, stamps)).encode()).hexdigest()[:16]


class Sources(NamedTuple):
    corpora: Paths
    dictionaries: Paths
    files: Paths
    """Each file of those, and the files found damaged, as the next run has yet to find them."""
    state: str
    """A name that changes whenever the files do."""

    @classmethod
    def of(cls, library: Library, code: str) -> Self:
        kinds = "corpus", "dictionary"
        items = [item for kind in kinds for item in library.items(kind, code) if item.enabled]
        corpora, dictionaries = (
            tuple(item.path for item in items if item.usable and item.kind == kind)
            for kind in kinds
        )
        main = [item.path for item in items if item.usable or noted_damage(item.path)]
        files = (*main, *filter(Path.exists, (CorpusFile(path).added_path for path in main)))
        return cls(corpora, dictionaries, files, _state(files))

    def small_files(self) -> dict[Path, CorpusFile]:
        """The corpora's files that are read through in a moment, each with its corpus."""
        corpora = map(CorpusFile, self.corpora)
        return {part: one for one in corpora for part, n in one.counts().items() if n <= SMALL}

    def small_texts(self) -> Iterator[tuple[int, str]]:
        """Each sentence of the small files, after its checksum."""
        for part, corpus in self.small_files().items():
            yield from ((crc32(text.encode()), text) for text in corpus.texts([part]))

    def large_state(self) -> str:
        small = self.small_files()
        return _state(tuple(path for path in self.files if path not in small))


class Ledger(NamedTuple):
    """What a folder of tables has seen: the large files as wholes, and the small by sentence."""

    state: str = ""
    large_state: str = ""
    checksums: tuple[int, ...] = ()
    lag: int = 0
    """The number of sentences that only the lexicon has seen."""

    @classmethod
    def of(cls, sources: Sources) -> Self:
        checksums = tuple(checksum for checksum, _ in sources.small_texts())
        return cls(sources.state, sources.large_state(), checksums)

    @classmethod
    def read(cls, folder: Path) -> Self:
        """A missing or damaged ledger has seen nothing."""
        try:
            state, large_state, checksums, lag = read_json(folder / _LEDGER)["seen"]
            return cls(state, large_state, tuple(map(int, checksums)), int(lag))
        except (ClozeError, LookupError, TypeError, ValueError):
            return cls()

    def write(self, folder: Path) -> None:
        write_json(folder / _LEDGER, {"seen": self})

    def later_texts(self, sources: Sources) -> list[str] | None:
        """The sentences that small files have gained. None if anything else has changed."""
        if sources.large_state() != self.large_state:
            return None
        texts, seen = dict(sources.small_texts()), set(self.checksums)
        return [texts[one] for one in texts if one not in seen] if seen <= texts.keys() else None
