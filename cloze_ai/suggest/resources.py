"""The three things that a search draws on: a language, gap models, and the library's texts."""

from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from ..corpus.search import CorpusFile
from ..dictionary.entry import Entry
from ..dictionary.store import DictionaryFile
from ..errors import ClozeError
from ..files.damage import noted_damage
from ..language.language import Language
from ..language.tokens import fold
from ..library import Item, Library
from ..library.choice import packs_for
from ..library.counted import counted_language
from ..models.blend import with_lstm
from ..models.interface import GapModel, MeaningModel
from ..models.lstm import Lstm
from ..models.meanings import meanings_beside
from ..models.no_model import NoModel
from ..models.pack import Pack, open_pack
from ..models.transformer import Transformer
from ..starter import SOURCE, Starter
from .notices import Advice, Notice
from .values import Credit

_starter = cache(Starter)


@dataclass(frozen=True)
class Resources:
    """As it is at the moment of one search."""

    language: Language
    quick_model: GapModel
    best_model: GapModel
    corpora: tuple[Item, ...] = ()
    dictionaries: tuple[DictionaryFile | Starter, ...] = ()
    starter: Starter | None = None
    damage: tuple[Notice, ...] = ()
    meanings: MeaningModel | None = None

    @property
    def has_two_models(self) -> bool:
        return self.best_model is not self.quick_model

    def entries(self, words: Collection[str]) -> list[list[Entry]]:
        """From each dictionary, in the user's order."""
        others = {word: self.language.listed_as(fold(word)) for word in words}
        if all(len(own) == 1 for own in others.values()):
            return [dictionary.entries(words) if words else [] for dictionary in self.dictionaries]
        wanted = {spelling for own in others.values() for spelling in own}
        return [
            [
                replace(entry, word=word)
                for word, spellings in others.items()
                for spelling in spellings
                for entry in found
                if fold(entry.word) == spelling
            ]
            for found in (dictionary.entries(wanted) for dictionary in self.dictionaries)
        ]

    def phrases(self, words: Collection[str]) -> list[list[Entry]]:
        """From each dictionary, the entries of several words that may hold one of these."""
        return [dictionary.phrases(words) for dictionary in self.dictionaries]

    def glossed(self, wanted: Collection[str]) -> list[Entry]:
        """The entries that have one of these glosses."""
        return [e for own in self.dictionaries for e in own.glossed(wanted)] if wanted else []

    def headwords(self, form: str) -> list[str]:
        return [word for dictionary in self.dictionaries for word in dictionary.headwords(form)]

    def credits(self, text: str) -> list[Credit]:
        """One from each corpus that holds this very sentence."""
        words = self.language.words(text)
        found = []
        if self.starter and text in self.starter.sentences_with(words):
            found.append(Credit(source=SOURCE))
        for item in self.corpora:
            corpus = CorpusFile(item.path, self.language.spans)
            for sentence in (whole() for own, whole in corpus.find([[text]]) if own == text):
                origin = sentence.origin
                found.append(Credit(sentence.translation, origin.credit(item.name), origin.url))
        return found

    def has(self, spelling: str) -> bool:
        """Whether a corpus does."""
        for item in self.corpora:
            with closing(CorpusFile(item.path).find([[spelling]])) as rows:
                if any(spelling in self.language.words(text) for text, _ in rows):
                    return True
        return False


def _chosen(library: Library, name: str, code: str) -> Item:
    item = library.find(name, code)
    if item.problem or item.kind not in ("corpus", "starter"):
        raise ClozeError(item.problem or f"{name}: a {item.kind}, not a corpus")
    return item


def _packs(
    items: list[Item], code: str, given: Path | None
) -> tuple[Pack | None, Transformer | None]:
    gap, large = packs_for(items, code, given)
    return open_pack(gap) if gap else None, Transformer(large, code) if large else None


def packs_of(library: Library, code: str, given: Path | None) -> tuple[Pack, Transformer | None]:
    """For the commands that are about a trained pack."""
    pack, large = _packs(library.items(None, code), code, given)
    if not pack:
        raise ClozeError(f"{code}: no pack for this language; make one with cloze-ai train")
    return pack, large


def best_of(quick: GapModel, large: Transformer | None) -> GapModel:
    return with_lstm(large, quick) if large and isinstance(quick, Lstm) else large or quick


def load_resources(
    library: Library,
    code: str,
    pack_folder: Path | None = None,
    corpus: str | None = None,
    *,
    quick_only: bool = False,
) -> Resources:
    items = library.items(None, code)
    pack, large = _packs(items, code, pack_folder)
    large = None if quick_only else large
    language = pack.language if pack else counted_language(library, code)
    if any(item.usable and noted_damage(item.path) for item in items):  # by the counting
        items = library.items(None, code)
    usable = [item for item in items if item.usable]
    searched = [_chosen(library, corpus, code)] if corpus else usable
    quick: GapModel = pack.model if pack else NoModel(language)
    starters = (
        [_starter(code)] if any(item.kind == "starter" for item in (*usable, *searched)) else []
    )
    return Resources(
        language,
        quick,
        best_of(quick, large),
        tuple(item for item in searched if item.kind == "corpus"),
        (*(DictionaryFile(item.path) for item in usable if item.kind == "dictionary"), *starters),
        _starter(code) if any(item.kind == "starter" for item in searched) else None,
        tuple(Notice(Advice.DAMAGED, item.problem) for item in items if item.problem),
        meanings_beside(large.folder) if large else None,
    )
