"""Which reading a spelling has among its neighbours: a linear model over hashed features."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ..files.pack_files import Floats, read_arrays
from .lexicon import Form, Paradigm

Choice = tuple[Paradigm, Form]

SIZE = 1 << 18
OF_THE_WORD = 6
"""The last so many features are about the very word; the rest only about its grammar."""
_STEP = 1 / 16
"""Weights are stored as bytes, in steps of this many nats."""
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Surroundings:
    words: Sequence[str]
    """The spelling with two folded tokens on each side, empty past the sentence's ends."""
    tags: Sequence[str]
    """The commonest of each."""
    finite: tuple[bool, bool]
    """Whether a finite verb stands anywhere before it, and after it."""


def choices_of(spelling: str, paradigms: Iterable[Paradigm]) -> list[Choice]:
    return [(p, f) for p in paradigms for f in p.forms if f.spelling == spelling]


def _hashes(features: Sequence[str]) -> NDArray[np.uint64]:
    return np.array([crc32(feature.encode(errors="replace")) for feature in features], np.uint64)


def _crossed(own: list[list[str]], near: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Choices by features: each of a choice's own with each of those around it."""
    hashes: NDArray[np.uint64] = np.array(list(map(_hashes, own)))
    return ((hashes[:, :, None] << np.uint64(32)) | near).reshape(len(own), -1)


def features(around: Surroundings, choices: Sequence[Choice]) -> NDArray[np.int32]:
    """Choices by features: rows of the weights. A change here needs them trained again."""
    near, tags, (before, after) = around.words, around.tags, around.finite
    word, classes = near[2], [tag.partition("|")[0] for tag in tags]
    close = ["", f"<{classes[1]}", f">{classes[3]}", f"<w{near[1]}", f">w{near[3]}"]
    wide = [
        *(f"{i}t{tags[i]}" for i in (0, 1, 3, 4)),
        *(f"{i}w{near[i]}" for i in (0, 4)),
        *(f"{i}{j}c{classes[i]} {classes[j]}" for i, j in ((0, 1), (1, 3), (3, 4))),
        f"0w1c{near[0]} {classes[1]}",
        f"1w3c{near[1]} {classes[3]}",
        f"finite {before} {after}",
        f"finite {before or after}",
    ]
    grammar = [[p.tag(f), f"{p.word_class}|{p.gender}", p.word_class] for p, f in choices]
    shapes = [
        [f"{word} {p.key}", f"{p.word_class} {p.lemma == word} {bool(f.count)} {word[-3:]}"]
        for p, f in choices
    ]
    crossed = _crossed(grammar, _hashes(close + wide)), _crossed(shapes, _hashes(close[:3]))
    return ((np.hstack(crossed) * _MIXER >> np.uint64(40)) % np.uint64(SIZE)).astype(np.int32)


@dataclass(frozen=True)
class Contexts:
    weights: Floats

    @classmethod
    def read(cls, path: Path) -> "Contexts":
        return cls(read_arrays(path)["weights"].reshape(SIZE) * np.float32(_STEP))

    def write(self, path: Path) -> None:
        steps = np.clip(np.rint(self.weights / _STEP), -127, 127)
        np.savez_compressed(path, weights=steps.astype(np.int8))

    def scores(self, around: Surroundings, choices: Sequence[Choice]) -> Floats:
        """For each choice, what the neighbours add to the logarithm of its form's count."""
        found: Floats = self.weights[features(around, choices)].sum(1)
        return found
