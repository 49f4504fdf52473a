"""Woods's n-gram matrices, counted only for the n-grams that some questions hold."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ...language.building.dataset import Dataset
from ...language.building.pmi_counts import discounted_pmi

Ngram = tuple[int, ...]
"""Word numbers of a dataset."""

_SENTENCES_A_BLOCK = 100_000


def _keys(columns: Sequence[NDArray[np.integer]], words: int) -> NDArray[np.int64]:
    keys = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        keys = keys * words + column
    return keys


def ngram_pmi(
    data: Dataset, rows: Collection[Ngram], columns: Collection[Ngram], window: int
) -> dict[tuple[Ngram, Ngram], float]:
    """Two n-grams meet when they start at most `window` tokens apart in one sentence."""
    ngrams = sorted({*rows, *columns})
    if not ngrams:
        return {}
    n, size = len(ngrams[0]), len(ngrams)
    wanted = _keys(list(np.array(ngrams).T), len(data.words))
    is_row = np.array([ngram in rows for ngram in ngrams] + [False])
    sums, total = np.zeros(size + 1), 0.0
    meetings = sparse.csr_matrix((size + 1, size + 1))
    for first in range(0, len(data), _SENTENCES_A_BLOCK):
        starts = data.starts[first : first + _SENTENCES_A_BLOCK + 1]
        ids, lengths = np.pad(data.ids[starts[0] : starts[-1]], (0, n)), np.diff(starts)
        places = np.arange(starts[0], starts[-1])
        before = np.minimum(window, places - np.repeat(starts[:-1], lengths))
        after = np.minimum(window, np.repeat(starts[1:], lengths) - places - n)
        keys = _keys([ids[i : i + len(places)] for i in range(n)], len(data.words))
        units = wanted.searchsorted(keys).clip(max=size - 1)
        units[(wanted[units] != keys) | (after < 0)] = size
        company = (before + after) * (after >= 0)
        sums += np.bincount(units, company, size + 1)
        total += company.sum()
        own, pairs = np.flatnonzero(is_row[units]), []
        for distance in range(1, window + 1):
            for room, step in ((before, -distance), (after, distance)):
                near = own[room[own] >= distance]
                pairs.append([units[near], units[near + step]])
        row, column = np.concatenate(pairs, 1)
        meetings += sparse.csr_matrix((np.ones(len(row)), (row, column)), meetings.shape)
    met = meetings[:size, :size].tocoo()
    values = discounted_pmi(met.data, sums[met.row], sums[met.col], total).tolist()
    return {(ngrams[r], ngrams[c]): v for r, c, v in zip(met.row, met.col, values, strict=True)}
