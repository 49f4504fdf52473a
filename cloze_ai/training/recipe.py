"""Everything that decides what a training run makes, and the reading of its texts."""

import hashlib
import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from functools import cached_property
from itertools import islice
from pathlib import Path

from ..corpus.readers import Intake, read_corpus
from ..errors import ClozeError
from ..files.atomic_write import written_aside
from ..language.building.dataset import Dataset, build_dataset
from ..language.tokenizers import Tokenizer, tokenizer_of
from ..language.vocabulary import SPECIAL_WORDS
from ..messages import tr
from ..models.pack import Pack

Announce = Callable[[str], None]
"""A callback that shows the user which stage of the work has begun."""
_DEV_SENTENCES = 1000
_ONE_HELD_OUT_IN = 20


@dataclass(frozen=True)
class Architecture:
    name: str
    embedding: int
    hidden: int
    dropout: float
    window: int = 0
    """The words that are read on each side, punctuation dropped; 0 for the whole sentence."""


ARCHITECTURES = {
    "two-tower": Architecture("two-tower", embedding=192, hidden=256, dropout=0.2),
    "window-lstm": Architecture("window-lstm", embedding=100, hidden=50, dropout=0.1, window=3),
    "window-bilstm": Architecture("window-bilstm", embedding=100, hidden=50, dropout=0.1, window=3),
}


@dataclass(frozen=True)
class Recipe:
    language: str
    files: tuple[Path, ...]
    weights: tuple[tuple[str, float], ...] = ()
    """Patterns of file names, and how many times an epoch their text is seen."""
    dev: Path | None = None
    """Held-out text. By default, some training sentences are set aside."""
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

    @cached_property
    def base(self) -> Pack | None:
        return Pack(self.start_from) if self.start_from else None

    @property
    def tokenizer(self) -> Tokenizer:
        return self.base.tokenizer if self.base else tokenizer_of(self.language)

    @property
    def config(self) -> Architecture:
        usual = ARCHITECTURES[self.architecture]
        usual = Architecture(**self.base.manifest["network"]) if self.base else usual
        return usual if self.dropout is None else replace(usual, dropout=self.dropout)

    def read(self, path: Path) -> Iterator[str]:
        return (sentence.text for sentence in read_corpus(path, intake=Intake(self.language)))

    def sample(self, most: int, step: int = 1) -> Iterator[str]:
        """Every `step`th of the first `most` sentences of each file."""
        return (text for path in self.files for text in islice(self.read(path), 0, most, step))

    def weight_of(self, path: Path) -> float:
        return next((w for pattern, w in self.weights if fnmatch(path.name, pattern)), 1.0)

    def folder_in(self, checkpoints: Path) -> Path:
        """Make the folder that two recipes share if one can go on from the other's work."""
        text = sorted((p.name, p.stat().st_size, self.weight_of(p)) for p in self.files)
        network = self.architecture, self.dropout, self.vocabulary, self.seed
        start = self.embeddings_from, self.start_from and self.start_from.name
        key = repr((self.language, text, self.dev and self.dev.name, network, start))
        if type(self.tokenizer) is not Tokenizer:
            key += type(self.tokenizer).__name__
        folder = checkpoints / hashlib.sha256(key.encode()).hexdigest()[:12]
        folder.mkdir(parents=True, exist_ok=True)
        return folder


def _shuffle_key(text: str) -> int:
    return zlib.crc32(text.encode())


def read_texts(recipe: Recipe, folder: Path, announce: Announce) -> tuple[Dataset, list[str]]:
    """The training set and the held-out sentences. `folder` keeps both for a resumed run."""
    dataset_path, dev_path = folder / "dataset.npz", folder / "dev.json"
    if dataset_path.exists():
        return Dataset.load(dataset_path), json.loads(dev_path.read_bytes())

    dev: dict[str, None] = {}
    if recipe.dev:
        texts = sorted(set(recipe.read(recipe.dev)), key=_shuffle_key)
        dev = dict.fromkeys(texts[:_DEV_SENTENCES])
    quota = 0 if recipe.dev else max(1, _DEV_SENTENCES // len(recipe.files))

    def kept(path: Path) -> Iterator[str]:
        announce(tr("Reading {name}", name=path.name))
        room = len(dev) + quota
        for text in recipe.read(path):
            if len(dev) < room and _shuffle_key(text) % _ONE_HELD_OUT_IN == 0:
                dev[text] = None
            if text not in dev:
                yield text

    data = build_dataset(
        ((kept(path), recipe.weight_of(path)) for path in sorted(recipe.files)),
        first_words=recipe.base.language.vocabulary.words if recipe.base else SPECIAL_WORDS,
        punctuation=not recipe.config.window,
        tokenize=recipe.tokenizer.tokens,
    )
    with written_aside(dev_path) as partial:
        partial.write_text(json.dumps(list(dev)), "utf-8")
    data.save(dataset_path)
    return data, list(dev)


def corpus_files(paths: Sequence[Path]) -> tuple[Path, ...]:
    """The paths with each folder replaced by its files, so that each file can have a weight."""
    groups = (sorted(path.rglob("[!.]*")) if path.is_dir() else [path] for path in paths)
    files = tuple(path for group in groups for path in group if not path.is_dir())
    if not files:
        raise ClozeError("{path}: the folder holds no files", path=paths[0])
    return files
