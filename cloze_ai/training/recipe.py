"""Everything that decides what a training run makes."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from ..corpus.readers import Intake, read_corpus
from ..corpus.sentence import Sentence


@dataclass(frozen=True)
class Recipe:
    language: str
    files: tuple[Path, ...]
    weights: tuple[tuple[str, float], ...] = ()
    """Patterns of file names, and how many times an epoch their text is seen."""
    dev: Path | None = None
    """Held-out text. Without it, some training sentences are set aside."""
    architecture: str = "two-tower"
    dropout: float | None = None
    vocabulary: int = 50_000
    epochs: int = 30
    minutes: float | None = None
    seed: int = 1
    start_from: Path | None = None
    """A pack whose vocabulary and weights are trained further."""
    embeddings_from: str | None = None
    """A Hugging Face model whose word vectors are the first guess."""
    tags: tuple[Path, ...] = ()
    tagger: str | None = None
    word_lists: Path | None = None
    credits: Path | None = None
    name: str = ""
    licence: str = ""
    stop_early: bool = True

    def read(self, path: Path) -> Iterator[Sentence]:
        return read_corpus(path, intake=Intake(self.language))

    def weight_of(self, path: Path) -> float:
        return next((w for pattern, w in self.weights if fnmatch(path.name, pattern)), 1.0)

    def fingerprint(self) -> str:
        """Equal for two recipes of which one can go on from the other's checkpoint."""
        text = sorted((p.name, p.stat().st_size, self.weight_of(p)) for p in self.files)
        network = self.architecture, self.dropout, self.vocabulary, self.seed
        start = self.embeddings_from, self.start_from and self.start_from.name
        key = repr((self.language, text, self.dev and self.dev.name, network, start))
        return hashlib.sha256(key.encode()).hexdigest()[:12]
