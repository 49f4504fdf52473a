"""What the library holds for one language, at the moment of one search."""

import heapq
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from itertools import repeat
from pathlib import Path

from ..corpus.roughness import roughness
from ..corpus.search import CorpusFile
from ..corpus.sentence import Sentence
from ..dictionary.entry import Entry
from ..dictionary.store import DictionaryFile
from ..errors import ClozeError
from ..files.manifest import read_manifest
from ..library import Item, Library
from ..models.pack import Pack, open_pack
from ..models.transformer import LargePack, open_large_pack
from ..starter import Starter

_LEAST_HITS = 60
_starter = cache(Starter)


class Stock:
    def __init__(
        self, library: Library, language: str, pack: Path | None = None, corpus: str | None = None
    ) -> None:
        items = library.items(None, language)
        usable = [item for item in items if item.enabled and not item.problem]
        self.problems = [item.problem for item in items if item.problem]
        self.pack, self.large_pack = _packs(usable, language, pack)
        self.dictionaries: list[DictionaryFile | Starter] = [
            DictionaryFile(item.path) for item in usable if item.kind == "dictionary"
        ]
        searched = [_chosen(library, corpus, language)] if corpus else usable
        self.corpora = [item for item in searched if item.kind == "corpus"]
        self.starter = _starter(language) if _has_starter(searched) else None
        if _has_starter([*usable, *searched]):
            self.dictionaries.append(_starter(language))

    def entries(self, words: Collection[str]) -> list[list[Entry]]:
        """From each dictionary, in the user's order."""
        return [dictionary.entries(words) for dictionary in self.dictionaries]

    def headwords(self, form: str) -> list[str]:
        return [word for dictionary in self.dictionaries for word in dictionary.headwords(form)]

    def sentences(
        self, slots: Sequence[Collection[str]], limit: int, cost: Callable[[str], float] = roughness
    ) -> Iterator[tuple[Sentence, str]]:
        """The corpora's that may hold a spelling from each slot, with sources, by rising cost."""
        share = max(min(limit, _LEAST_HITS), limit // max(1, len(self.corpora)))
        found = (
            zip(CorpusFile(item.path).find(slots, share, cost), repeat(item.name))
            for item in self.corpora
        )
        return heapq.merge(*found, key=lambda hit: cost(hit[0].text))


def _has_starter(items: list[Item]) -> bool:
    return any(item.kind == "starter" for item in items)


def _chosen(library: Library, name: str, language: str) -> Item:
    item = library.find(name, language)
    if item.problem or item.kind not in ("corpus", "starter"):
        raise ClozeError(item.problem or f"{name}: a {item.kind}, not a corpus")
    return item


def _packs(items: list[Item], language: str, given: Path | None) -> tuple[Pack, LargePack | None]:
    """The first gap pack and the first large one. A given gap pack is used alone."""
    folders = [item.path for item in items if item.kind == "pack"]
    if given:
        manifest = read_manifest(given)
        if manifest["language"] != language:
            raise ClozeError(f"{given}: a pack for {manifest['language']}, not for {language}")
        folders = [given] if manifest["kind"] == "gap" else [given, *folders]
    first = {read_manifest(folder)["kind"]: folder for folder in reversed(folders)}
    if "gap" not in first:
        raise ClozeError(f"{language}: no pack for this language; make one with cloze-ai train")
    return open_pack(first["gap"]), open_large_pack(first["large"]) if "large" in first else None
