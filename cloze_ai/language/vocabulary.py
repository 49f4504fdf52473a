"""A language's commonest spellings, each with what it most often is and how common it is."""

from collections.abc import Mapping
from copy import copy
from functools import cached_property
from pathlib import Path

import numpy as np

from ..messages import tr

# The first rows of every vocabulary. No token can be spelled like one of them.
SPECIAL_WORDS = ("<s>", "</s>", "<rare>", "<capital>")
COLUMNS = ("word", "lemma", "class", "capital", "finite")
TAGGED_WORDS = 6000
"""So many of the commonest spellings have their shares of each tag stored."""
_FLOOR = 0.003


class Vocabulary:
    """Lists that run in step, the commonest word first."""

    def __init__(self, path: Path) -> None:
        width = len(COLUMNS)
        cells = path.read_text("utf-8").replace("\n", "\t").split("\t")[width:-1]
        words, lemmas, classes, capital, finite = (cells[i::width] for i in range(width))
        self.words, self.classes = words, classes
        self.lemmas = [lemma or word for word, lemma in zip(words, lemmas, strict=True)]
        self.usually_capital = {word for word, mark in zip(words, capital, strict=True) if mark}
        self.finite_verbs = {word for word, mark in zip(words, finite, strict=True) if mark}
        self.index = dict(zip(words, range(len(words)), strict=True))
        if tuple(words[: len(SPECIAL_WORDS)]) != SPECIAL_WORDS:
            raise ValueError(tr("it does not start with the special words"))

    def ranked_by(self, larger: "Vocabulary") -> "Vocabulary":
        """A copy that starts with the words of a larger text. Lemmas and classes stay."""
        joined = copy(self)
        joined.words = list(dict.fromkeys(larger.words + self.words))
        usual = [(self if word in self.index else larger).usual(word) for word in joined.words]
        joined.lemmas, joined.classes = map(list, zip(*usual, strict=True))
        joined.usually_capital = larger.usually_capital | (self.usually_capital - set(larger.index))
        joined.index = {word: row for row, word in enumerate(joined.words)}
        vars(joined).pop("lemma_of", None)
        return joined

    @cached_property
    def lemma_of(self) -> dict[str, str]:
        return dict(zip(self.words, self.lemmas, strict=True))

    @cached_property
    def mutilated(self) -> frozenset[str]:
        """What the words become without their accented letters: "anvndare" of "användare"."""
        left = (word.encode("ascii", "ignore").decode() for word in self.words if word.isalpha())
        return frozenset(word for word in left if len(word) > 2 and word not in self.index)

    def usual(self, spelling: str) -> tuple[str, str]:
        """A spelling's commonest lemma and word class. A rare one gets itself and no class."""
        row = self.index.get(spelling)
        return (spelling, "") if row is None else (self.lemmas[row], self.classes[row])


class Frequencies:
    def __init__(self, path: Path, vocabulary: Vocabulary) -> None:
        self._index = vocabulary.index
        with path.open("rb") as file:  # a pack's word vectors are in it too, and stay unread
            arrays = np.load(file, allow_pickle=False)
            self._logs, self._rare = arrays["log_prior"], float(arrays["rare_log_prior"])
            tags = arrays["tags"].tobytes().decode().split("\n")
            shares = arrays["tag_shares"] / np.float32(255)
        if len(self._logs) < len(self._index):
            raise ValueError(tr("it does not match the vocabulary"))
        kinds = sorted({tag.rpartition("|")[0] for tag in tags})
        of_kind = [[tag.rpartition("|")[0] == kind for kind in kinds] for tag in tags]
        self._tags = [*tags, *kinds]
        self._shares = np.hstack([shares, shares @ np.array(of_kind, np.float32)])
        prior = np.exp(self._logs[: len(shares)])
        self._usual = prior @ self._shares / prior.sum()

    def log_share(self, spelling: str) -> float:
        """The natural logarithm of a spelling's share of running text."""
        row = self._index.get(spelling)
        return self._rare if row is None else float(self._logs[row])

    def lifts(self, words: Mapping[str, float]) -> dict[str, float]:
        """How many times commoner than usual each tag is among these weighted words.

        Both "noun|neuter|plural" and "noun|neuter" are keys.
        """
        size = len(self._shares)
        rows = {row: w for word, w in words.items() if (row := self._index.get(word, size)) < size}
        if not rows:
            return {}
        # The root keeps one favourite from speaking for all.
        weights = np.sqrt(np.array(list(rows.values()), np.float32))
        among = weights @ self._shares[list(rows)] / weights.sum()
        lifts = (among + _FLOOR) / (self._usual + _FLOOR)
        return dict(zip(self._tags, lifts.tolist(), strict=True))
