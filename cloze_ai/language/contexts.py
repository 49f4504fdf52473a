"""Two models of which reading a spelling has among its neighbours.

`Contexts` is a linear model over hashed features, learnt from tagged text. `Neighbours` needs no
tags, and knows only which word class stands between two tokens.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ..files.pack_files import read_arrays
from .lexicon import Choice, Lexicon, choices_of
from .rules import Rules
from .tags import CONTENT_CLASSES
from .vocabulary import Vocabulary

Indices = NDArray[np.int32]
Hashes = NDArray[np.uint64]

SIZE = 1 << 18
OF_THE_WORD = 6
"""The last so many features are about the very word; the rest only about its grammar."""
STEP = 1 / 16
"""Weights are stored as bytes, in steps of this many nats."""
_MIXER, _SHIFT, _MASK = map(np.uint64, (0x9E3779B97F4A7C15, 40, SIZE - 1))
_OWN, _NEAR = np.array([*product(range(3), range(18)), *product((3, 4), range(3))]).T
"""The pairs that are weighed: which feature of a choice, with which of the context."""
CLASSES = ("", "noun", "verb", "adjective", "adverb", "name", "small")
_OTHER_GENDER = 0.05


def _hashes(features: Sequence[str]) -> list[int]:
    return [crc32(feature.encode("utf-8", "replace")) for feature in features]


@lru_cache(4096)
def _own_hashes(word: str, key: tuple[str, str, str], name: str, is_seen: bool) -> Hashes:
    """A choice's three features of grammar and two of the very word, for each pair in `_OWN`."""
    lemma, word_class, gender = key
    grammar = f"{word_class}|{gender}|{name}", f"{word_class}|{gender}", word_class
    shapes = f"{word} {key}", f"{word_class} {lemma == word} {is_seen} {word[-3:]}"
    return np.array([one << 32 for one in _hashes(grammar + shapes)], np.uint64)[_OWN]


class Contexts:
    """With no `path` the weights are zero, and the model only lists features for the fitting."""

    def __init__(self, lexicon: Lexicon, vocabulary: Vocabulary, rules: Rules, path: Path | None):
        self._lexicon, self._vocabulary, self._rules = lexicon, vocabulary, rules
        steps = read_arrays(path)["weights"].reshape(SIZE) if path else np.zeros(SIZE)
        self._weights = steps * np.float32(STEP)
        self._usual = lru_cache(1 << 15)(self._usual_tag)

    def _usual_tag(self, spelling: str) -> tuple[str, bool]:
        """A spelling's commonest class, gender and form, and whether that form is finite."""
        if not spelling.isalpha():
            return "number||" if spelling[:1].isdigit() else spelling[:1] or "edge", False
        for paradigm, form in choices_of(spelling, self._lexicon.paradigms(spelling)[:1]):
            return paradigm.tag(form), self._rules.is_finite(paradigm.word_class, form.name)
        return "", False

    def _has_finite_verb(self, words: Sequence[str]) -> bool:
        finite, common = self._vocabulary.finite_verbs, self._vocabulary.index
        return any(self._usual(word)[1] for word in words if word in finite or word not in common)

    def features(self, words: Sequence[str], place: int, choices: Sequence[Choice]) -> Indices:
        """The indices of each choice's weights. After a change here, train the weights again."""
        near = [words[i] if 0 <= i < len(words) else "" for i in range(place - 2, place + 3)]
        tags = [self._usual(word)[0] for word in near]
        before, after = map(self._has_finite_verb, (words[:place], words[place + 1 :]))
        word, classes = near[2], [tag.partition("|")[0] for tag in tags]
        close = ["", f"<{classes[1]}", f">{classes[3]}", f"<w{near[1]}", f">w{near[3]}"]
        wide = [
            *(f"0t{tags[0]}", f"1t{tags[1]}", f"3t{tags[3]}", f"4t{tags[4]}"),
            *(f"0w{near[0]}", f"4w{near[4]}"),
            f"01c{classes[0]} {classes[1]}",
            f"13c{classes[1]} {classes[3]}",
            f"34c{classes[3]} {classes[4]}",
            f"0w1c{near[0]} {classes[1]}",
            f"1w3c{near[1]} {classes[3]}",
            f"finite {before} {after}",
            f"finite {before or after}",
        ]
        own = [_own_hashes(word, p.key, f.name, bool(f.count)) for p, f in choices]
        crossed = np.array(own) | np.array(_hashes(close + wide), np.uint64).take(_NEAR)
        return (crossed * _MIXER >> _SHIFT & _MASK).astype(np.int32)

    def odds(self, words: Sequence[str], place: int, choices: Sequence[Choice]) -> list[float]:
        """How many times likelier the folded tokens around a place make each choice."""
        odds = np.exp(self._weights.take(self.features(words, place, choices)).sum(1)).tolist()
        small = {
            i: f.weight for i, (p, f) in enumerate(choices) if p.word_class not in CONTENT_CLASSES
        }
        if len(small) < 2:
            return list(odds)
        # The model was not trained to tell small words apart.
        mean = sum(odds[i] * weight for i, weight in small.items()) / sum(small.values())
        return [mean if i in small else odd for i, odd in enumerate(odds)]


def class_number(word_class: str) -> int:
    return CLASSES.index(word_class if word_class in CLASSES else "small")


class Neighbours:
    """Two tables of classes by tokens: the commonest words, and then one for each class."""

    def __init__(self, path: Path, vocabulary: Vocabulary) -> None:
        arrays = read_arrays(path)
        words = arrays["words"].tobytes().decode().split("\n")
        self._columns = {word: column for column, word in enumerate(words)}
        self._before, self._after, self._vocabulary = arrays["before"], arrays["after"], vocabulary

    def _column(self, words: Sequence[str], place: int) -> int:
        word = words[place] if 0 <= place < len(words) else "<s>"
        by_class = len(self._columns) + class_number(self._vocabulary.usual(word)[1])
        return self._columns.get(word, by_class)

    def odds(
        self, words: Sequence[str], place: int, choices: Sequence[Choice], rules: Rules
    ) -> list[float]:
        """How many times likelier the two folded tokens beside a place make each choice."""
        both = self._before[:, self._column(words, place - 1)]
        both = both * self._after[:, self._column(words, place + 1)]
        odds = [float(both[class_number(paradigm.word_class)]) for paradigm, _ in choices]
        marks = rules.gender_markers.items()
        gender = next((name for name, text in marks if words[place - 1] in text.split()), "")
        fits = (not gender or p.gender in ("", *gender.split()) for p, _ in choices)
        return [odd if fit else odd * _OTHER_GENDER for odd, fit in zip(odds, fits, strict=True)]
