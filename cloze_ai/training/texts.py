"""A recipe's files, read once into a training set and held-out sentences."""

import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ..errors import ClozeError
from ..files.atomic_write import written_aside
from ..language.building.dataset import Dataset, build_dataset
from .recipe import Recipe

_DEV_SENTENCES = 1000
_HELD_OUT_SHARE = 20


def read_texts(
    recipe: Recipe,
    folder: Path,
    first_words: Sequence[str],
    say: Callable[[str], None],
    *,
    punctuation: bool,
) -> tuple[Dataset, list[str]]:
    """The result is kept in `folder`, so that a resumed run starts at once."""
    dataset_path, dev_path = folder / "dataset.npz", folder / "dev.json"
    if dataset_path.exists():
        return Dataset.load(dataset_path), json.loads(dev_path.read_bytes())

    dev: dict[str, None] = {}
    if recipe.dev:
        texts = sorted(
            {s.text for s in recipe.read(recipe.dev)}, key=lambda t: zlib.crc32(t.encode())
        )
        dev = dict.fromkeys(texts[:_DEV_SENTENCES])
    quota = 0 if recipe.dev else max(1, _DEV_SENTENCES // len(recipe.files))

    def kept(path: Path) -> Iterator[str]:
        say(f"Reading {path.name}")
        room = len(dev) + quota
        for sentence in recipe.read(path):
            if len(dev) < room and zlib.crc32(sentence.text.encode()) % _HELD_OUT_SHARE == 0:
                dev[sentence.text] = None
            if sentence.text not in dev:
                yield sentence.text

    sources = ((kept(path), recipe.weight_of(path)) for path in sorted(recipe.files))
    data = build_dataset(sources, first_words=first_words, punctuation=punctuation)
    with written_aside(dev_path) as partial:
        partial.write_text(json.dumps(list(dev)), "utf-8")
    data.save(dataset_path)
    return data, list(dev)


def corpus_files(paths: Sequence[Path]) -> tuple[Path, ...]:
    """A folder stands for its files, so that each can have a weight."""
    found = (sorted(path.rglob("[!.]*")) if path.is_dir() else [path] for path in paths)
    files = tuple(path for group in found for path in group if not path.is_dir())
    if not files:
        raise ClozeError(f"{paths[0]}: the folder holds no files")
    return files
