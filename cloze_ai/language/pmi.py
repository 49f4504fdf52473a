"""Discounted pointwise mutual information between lemmas (Woods 2016)."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..files.pack_files import read_arrays
from ..messages import tr

STEP = 1 / 16
"""Values are stored as bytes, in steps of this many bits."""
_NO_LEMMA, _NO_PAIR = 0xFFFF, np.uint32(0xFFFF_FFFF)


class PmiTable:
    """The upper triangle of a symmetric table, row by row."""

    def __init__(self, path: Path) -> None:
        arrays = read_arrays(path)
        self._lemmas = arrays["lemmas"].tobytes().decode().split("\n")
        self._index = dict(zip(self._lemmas, range(len(self._lemmas)), strict=True))
        self._starts, self._columns = arrays["starts"], arrays["columns"]
        self._values = arrays["values"]
        if (len(self._lemmas) + 1, len(self._values)) != (len(self._starts), self._starts[-1]):
            raise ValueError(tr("its arrays do not match"))
        self.partners = lru_cache(64)(self._partners)
        """The lemmas that meet a lemma more often than by chance, with their PMI in bits."""

    @cached_property
    def _pairs(self) -> NDArray[np.uint32]:
        """Each value's row and column as one rising number, and a last one that is no pair."""
        rows = np.repeat(np.arange(len(self._lemmas), dtype=np.uint32), np.diff(self._starts))
        return np.append(rows << 16 | self._columns, _NO_PAIR).astype(np.uint32)

    def between(self, lemmas: Sequence[str], others: Sequence[str]) -> NDArray[np.float64]:
        """A matrix of the PMI in bits between each of `lemmas` and each of `others`."""
        rows = np.array([self._index.get(lemma, _NO_LEMMA) for lemma in lemmas], np.uint32)
        columns = np.array([self._index.get(lemma, _NO_LEMMA) for lemma in others], np.uint32)
        wanted = np.minimum.outer(rows, columns) << 16 | np.maximum.outer(rows, columns)
        places = self._pairs.searchsorted(wanted)
        held, pmi = (self._pairs[places] == wanted) & (wanted != _NO_PAIR), np.zeros(wanted.shape)
        pmi[held] = self._values[places[held]] * STEP
        return pmi

    def _partners(self, lemma: str) -> Mapping[str, float]:
        if (row := self._index.get(lemma)) is None:
            return {}
        start, end = self._starts[row : row + 2]
        above = np.flatnonzero(self._columns[:start] == row)
        others = np.append(self._starts.searchsorted(above, "right") - 1, self._columns[start:end])
        bits = np.append(self._values[above], self._values[start:end]) * STEP
        return {self._lemmas[i]: pmi for i, pmi in zip(others.tolist(), bits.tolist(), strict=True)}
