"""Woods's discounted PMI, counted a block of rows at a time so that memory stays flat."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..language.pmi import STEP

MOST_LEMMAS = 60_000
_MOST_PAIRS = 1_200_000
_BLOCK_PAIRS = 8_000_000
_LEAST_BITS = 0.5


def sentence_matrix(
    units: NDArray[np.int32], starts: NDArray[np.int64], size: int
) -> sparse.csr_matrix:
    """Sentences by units, 1 where the sentence holds the unit. A negative unit is left out."""
    kept = units >= 0
    ends = np.concatenate([[0], np.cumsum(kept, dtype=np.int32)])[starts]
    ones = np.ones(ends[-1], np.float32)
    matrix = sparse.csr_matrix((ones, units[kept], ends), (len(starts) - 1, size))
    matrix.sum_duplicates()
    matrix.data[:] = 1
    return matrix


def discounted_pmi(
    meetings: NDArray[np.floating],
    row_sums: NDArray[np.floating],
    column_sums: NDArray[np.floating],
    total: float,
) -> NDArray[np.floating]:
    """In bits, for pairs that met at least once."""
    pmi = np.maximum(0, np.log2(meetings * total / (row_sums * column_sums)))
    least = np.minimum(row_sums, column_sums)
    discounted: NDArray[np.floating] = pmi * meetings / (meetings + 1) * least / (least + 1)
    return discounted


def pmi_blocks(
    sentences: sparse.csr_matrix, rows: NDArray[np.integer]
) -> Iterator[
    tuple[NDArray[np.integer], NDArray[np.integer], NDArray[np.floating], NDArray[np.floating]]
]:
    """Row, column, count and discounted PMI of every pair that has one of these rows."""
    by_unit = sentences.T.tocsr()
    sums = (by_unit @ (np.diff(sentences.indptr) - 1).astype(np.float32)).astype(np.float64)
    block = np.cumsum(np.minimum(sums[rows], len(sums))) // _BLOCK_PAIRS
    for chosen in np.split(rows, np.flatnonzero(np.diff(block)) + 1):
        pairs = (by_unit[chosen] @ sentences).tocoo()
        apart = chosen[pairs.row] != pairs.col
        row, column, count = chosen[pairs.row[apart]], pairs.col[apart], pairs.data[apart]
        yield row, column, count, discounted_pmi(count, sums[row], sums[column], sums.sum())


def write_pmi(
    path: Path, sentences: sparse.csr_matrix, lemmas: list[str], clues: NDArray[np.bool_]
) -> None:
    """Keep the pairs of `clues` lemmas that are strongest and likeliest to come again."""
    kept = np.empty((4, 0), np.float32)
    for row, column, count, pmi in pmi_blocks(sentences, np.flatnonzero(clues)):
        good = (row < column) & (count > 1) & (pmi > _LEAST_BITS) & clues[column]
        found = [row[good], column[good], pmi[good], pmi[good] * np.sqrt(count[good])]
        kept = np.concatenate([kept, np.array(found, np.float32)], 1)
        if kept.shape[1] > _MOST_PAIRS:
            kept = kept[:, np.argpartition(-kept[3], _MOST_PAIRS)[:_MOST_PAIRS]]
    row, column, pmi, _ = kept[:, np.lexsort((kept[1], kept[0]))]
    np.savez_compressed(
        path,
        lemmas=np.frombuffer("\n".join(lemmas).encode(), np.uint8),
        starts=np.searchsorted(row, np.arange(len(lemmas) + 1)).astype(np.int32),
        columns=column.astype(np.uint16),
        values=np.minimum(np.rint(pmi / STEP), 255).astype(np.uint8),
    )
