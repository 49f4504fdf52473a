"""A pack's folder, which holds two independent things: a language and an LSTM."""

from functools import cached_property, lru_cache
from pathlib import Path

from ..errors import ClozeError
from ..files.manifest import read_manifest
from ..files.pack_files import loading
from ..language.language import Language
from ..language.tokenizers import Tokenizer, tokenizer_of
from .lstm import Lstm
from .lstm_network import LstmNetwork, TokenGap


class Pack:
    """A gap pack. Its language and its network are each loaded when first used."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = read_manifest(folder)
        if self.manifest["kind"] != "gap":
            raise ClozeError("{path}: a pretrained model, not a pack with a gap model", path=folder)

    @cached_property
    def language(self) -> Language:
        capital_nouns = bool(self.manifest.get("capital_nouns"))
        return Language(self.manifest["language"], self.folder, capital_nouns=capital_nouns)

    @cached_property
    def network(self) -> LstmNetwork:
        with loading(self.folder / "manifest.json"):
            window = int(self.manifest["network"]["window"])
        return LstmNetwork(self.folder, self.language.vocabulary, window)

    @property
    def has_language_tokens(self) -> bool:
        """Whether it was trained on the language's tokens, and not on words cut at spaces."""
        lacks_analyser = self.manifest["language"] == "ko" and not self.manifest.get("segmenter")
        return bool(self.manifest.get("language_tokens")) and not lacks_analyser

    @property
    def tokenizer(self) -> Tokenizer:
        """The tokenizer that the LSTM was trained with: the language's, or the plain one."""
        if self.has_language_tokens:
            return tokenizer_of(self.manifest["language"])
        return Tokenizer()

    @property
    def model(self) -> Lstm:
        return Lstm(self.network, self.manifest["language"], self.tokenizer)

    def check(self) -> None:
        """Raise ClozeError unless every part is whole and the model runs."""
        with loading(self.folder / "lexicon.zip"):
            self.language.lexicon.check()
        with loading(self.folder / "model.onnx"):
            self.network.cross_entropies([TokenGap(["a", "b"], 0)])


@lru_cache(2)
def _shared(folder: Path, stamp: int) -> Pack:
    return Pack(folder)


def open_pack(folder: Path) -> Pack:
    """The process's one copy of a pack, until it is retrained."""
    read_manifest(folder)
    return _shared(folder.absolute(), (folder / "manifest.json").stat().st_mtime_ns)
