"""A language pack: its parts, each loaded when first used."""

from functools import cached_property, lru_cache
from pathlib import Path

from ..errors import ClozeError
from ..files.manifest import read_manifest
from ..files.pack_files import loading
from ..language.lexicon import Lexicon
from ..language.pmi import PmiTable
from ..language.rules import WordLists
from ..language.vocabulary import Vocabulary
from ..ranking.homographs import GrammarReader
from .lstm import Blank, GapModel


class Pack:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = read_manifest(folder)
        if self.manifest["kind"] != "gap":
            raise ClozeError(f"{folder}: a {self.manifest['kind']} pack has no gap model")

    @property
    def capital_nouns(self) -> bool:
        """Whether, as in German, a capital does not tell a name."""
        return bool(self.manifest.get("capital_nouns"))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        with loading(self.folder / "vocabulary.tsv") as path:
            return Vocabulary(path)

    @cached_property
    def model(self) -> GapModel:
        with loading(self.folder / "manifest.json"):
            return GapModel(self.folder, self.vocabulary, int(self.manifest["network"]["window"]))

    @cached_property
    def grammar(self) -> GrammarReader:
        with loading(self.folder / "vectors.npz"):
            return GrammarReader(self.model)

    @cached_property
    def pmi(self) -> PmiTable:
        with loading(self.folder / "pmi.npz") as path:
            return PmiTable(path)

    @cached_property
    def lexicon(self) -> Lexicon:
        with loading(self.folder / "lexicon.zip") as path:
            return Lexicon(path)

    @cached_property
    def lists(self) -> WordLists:
        with loading(self.folder / "words.json") as path:
            return WordLists.read(path)

    @cached_property
    def name_pairs(self) -> frozenset[str]:
        """Two folded words that together are a name or part of one, such as "vita huset"."""
        with loading(self.folder / "names.txt") as path:
            return frozenset(path.read_text("utf-8").splitlines())

    def lemma(self, spelling: str) -> str:
        """The likeliest lemma of a folded spelling."""
        row = self.vocabulary.index.get(spelling)
        if row is not None:
            return self.vocabulary.lemmas[row]
        return next((paradigm.lemma for paradigm in self.lexicon.paradigms(spelling)), spelling)

    def load(self) -> None:
        for part in ("model", "grammar", "pmi", "lexicon", "lists", "name_pairs"):
            getattr(self, part)

    def check(self) -> None:
        """Raise ClozeError unless every part is whole and the model runs."""
        self.load()
        with loading(self.folder / "lexicon.zip"):
            self.lexicon.check()
        with loading(self.folder / "model.onnx"):
            self.model.guess(self.model.read([Blank(["a", "b"], 0)]), ["a"])


@lru_cache(2)
def _shared(folder: Path, stamp: int) -> Pack:
    return Pack(folder)


def open_pack(folder: Path) -> Pack:
    """The process's one copy of a pack, until it is retrained."""
    read_manifest(folder)
    return _shared(folder.absolute(), (folder / "manifest.json").stat().st_mtime_ns)
