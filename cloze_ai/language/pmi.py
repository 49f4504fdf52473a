"""Discounted pointwise mutual information between lemmas (Woods 2016)."""

from pathlib import Path

import numpy as np

from ..files.pack_files import read_arrays

STEP = 1 / 16
"""Values are stored as bytes, in steps of this many bits."""


class PmiTable:
    """The upper triangle of a symmetric table, row by row."""

    def __init__(self, path: Path) -> None:
        arrays = read_arrays(path)
        self._lemmas = arrays["lemmas"].tobytes().decode().split("\n")
        self._index = dict(zip(self._lemmas, range(len(self._lemmas)), strict=True))
        self._starts, self._columns = arrays["starts"], arrays["columns"]
        self._values = arrays["values"]
        if (len(self._lemmas) + 1, len(self._values)) != (len(self._starts), self._starts[-1]):
            raise ValueError("its arrays do not match")

    def partners(self, lemma: str) -> dict[str, float]:
        """The lemmas that meet this one more often than by chance, with their PMI in bits."""
        row = self._index.get(lemma)
        if row is None:
            return {}
        start, end = self._starts[row : row + 2]
        above = np.flatnonzero(self._columns[:start] == row)
        others = np.concatenate(
            [self._starts.searchsorted(above, "right") - 1, self._columns[start:end]]
        )
        values = np.concatenate([self._values[above], self._values[start:end]]) * STEP
        return dict(
            zip(map(self._lemmas.__getitem__, others.tolist()), values.tolist(), strict=True)
        )
