"""How common each word is, and each kind of word."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from .vocabulary import Vocabulary

TAGGED_WORDS = 6000
"""So many of the commonest spellings have their shares of each tag stored."""
_FLOOR = 0.003


class Frequencies:
    def __init__(self, path: Path, vocabulary: Vocabulary) -> None:
        self._index = vocabulary.index
        with path.open("rb") as file:
            arrays = np.load(file, allow_pickle=False)
            self._logs, self._rare = arrays["log_prior"], float(arrays["rare_log_prior"])
            tags = arrays["tags"].tobytes().decode().split("\n")
            shares = arrays["tag_shares"] / np.float32(255)
        if len(self._logs) < len(self._index):
            raise ValueError("it does not match the vocabulary")
        kinds = sorted({tag.rpartition("|")[0] for tag in tags})
        of_kind = [[tag.rpartition("|")[0] == kind for kind in kinds] for tag in tags]
        self._tags = [*tags, *kinds]
        self._shares = np.hstack([shares, shares @ np.array(of_kind, np.float32)])
        prior = np.exp(self._logs[: len(shares)])
        self._usual = prior @ self._shares / prior.sum()

    def log_share(self, spelling: str) -> float:
        """The natural logarithm of its share of running text."""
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
