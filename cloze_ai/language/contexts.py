"""Two models of which reading a spelling has among its neighbours.

`Contexts` is a linear model over hashed features, learnt from tagged text. `Neighbours` needs no
tags, and knows only which word class stands between two tokens.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ..files.pack_files import Floats, read_arrays
from .lexicon import Form, Paradigm
from .vocabulary import Vocabulary

Choice = tuple[Paradigm, Form]

SIZE = 1 << 18
OF_THE_WORD = 6
"""The last so many features are about the very word; the rest only about its grammar."""
_STEP = 1 / 16
"""Weights are stored as bytes, in steps of this many nats."""
_MIXER = np.uint64(0x9E3779B97F4A7C15)
CLASSES = ("", "noun", "verb", "adjective", "adverb", "name", "small")
EDGE = "<s>"


@dataclass(frozen=True)
class Surroundings:
    words: Sequence[str]
    """The spelling with two folded tokens on each side, empty past the sentence's ends."""
    tags: Sequence[str]
    """The commonest tag of each of the words."""
    finite: tuple[bool, bool]
    """Whether a finite verb stands anywhere before the spelling, and after it."""


def choices_of(spelling: str, paradigms: Iterable[Paradigm]) -> list[Choice]:
    return [(p, f) for p in paradigms for f in p.forms if f.spelling == spelling]


def _hashes(features: Sequence[str]) -> NDArray[np.uint64]:
    return np.array([crc32(feature.encode(errors="replace")) for feature in features], np.uint64)


def _crossed(of_choices: list[list[str]], near: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """A matrix with a row for each choice: each of its features with each of the context's."""
    hashes: NDArray[np.uint64] = np.array(list(map(_hashes, of_choices)))
    return ((hashes[:, :, None] << np.uint64(32)) | near).reshape(len(of_choices), -1)


def features(around: Surroundings, choices: Sequence[Choice]) -> NDArray[np.int32]:
    """The indices of each choice's weights. After a change here, train the weights again."""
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
        sums: Floats = self.weights[features(around, choices)].sum(1)
        return sums


def class_number(word_class: str) -> int:
    return CLASSES.index(word_class if word_class in CLASSES else "small")


def write_neighbours(path: Path, words: Sequence[str], before: Floats, after: Floats) -> None:
    """Each table is classes by tokens: the commonest `words`, and then one for each class."""
    names = np.frombuffer("\n".join(words).encode(), np.uint8)
    np.savez_compressed(path, words=names, before=before, after=after)


class Neighbours:
    def __init__(self, path: Path, vocabulary: Vocabulary) -> None:
        arrays = read_arrays(path)
        words = arrays["words"].tobytes().decode().split("\n")
        self._columns = dict(zip(words, range(len(words)), strict=True))
        self._before, self._after, self._vocabulary = arrays["before"], arrays["after"], vocabulary

    def _column(self, words: Sequence[str], place: int) -> int:
        word = words[place] if 0 <= place < len(words) else EDGE
        if (column := self._columns.get(word)) is not None:
            return column
        return len(self._columns) + class_number(self._vocabulary.usual(word)[1])

    def odds(self, words: Sequence[str], place: int, classes: Sequence[str]) -> list[float]:
        """For each class, how likely the folded tokens beside a place are."""
        both = self._before[:, self._column(words, place - 1)]
        both = both * self._after[:, self._column(words, place + 1)]
        return [float(both[class_number(word_class)]) for word_class in classes]
