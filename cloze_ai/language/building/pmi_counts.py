"""Woods's discounted PMI, counted a block of rows at a time so that memory stays flat."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..pmi import STEP
from .dataset import packed

MOST_LEMMAS = 60_000
_MOST_PAIRS = 1_200_000
_BLOCK_PAIRS = 4_000_000
_LEAST_BITS = 0.5

Integers = NDArray[np.integer]
Reals = NDArray[np.floating]


@dataclass(frozen=True)
class Bags:
    """The distinct units of each sentence, one sentence after another."""

    units: NDArray[np.int32]
    starts: NDArray[np.int64]
    size: int


def sentence_bags(units: NDArray[np.int32], starts: NDArray[np.int64], size: int) -> Bags:
    """The bags of some sentences. A negative unit is left out."""
    firsts = np.arange(len(starts), dtype=np.int64) * size
    keys = (np.repeat(firsts[:-1], np.diff(starts)) + units)[units >= 0]
    keys.sort()
    keys = keys[np.diff(keys, prepend=-1) > 0]
    return Bags((keys % max(1, size)).astype(np.int32), keys.searchsorted(firsts), size)


def discounted_pmi(meetings: Reals, row_sums: Reals, column_sums: Reals, total: float) -> Reals:
    """The discounted PMI in bits, for pairs that met at least once."""
    pmi = np.maximum(0, np.log2(meetings * total / (row_sums * column_sums)))
    least = np.minimum(row_sums, column_sums)
    discounted: Reals = pmi * meetings / (meetings + 1) * least / (least + 1)
    return discounted


def _ranges(starts: NDArray[np.int64], lengths: NDArray[np.int64]) -> NDArray[np.int64]:
    """All the numbers of several ranges, in a row."""
    return np.repeat(starts - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum())


def pmi_blocks(bags: Bags, rows: Integers) -> Iterator[tuple[Integers, Integers, Reals, Reals]]:
    """Row, column, count and discounted PMI of every pair that has one of these rows."""
    lengths = np.diff(bags.starts)
    holders = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    sums = np.bincount(bags.units, lengths[holders] - 1, bags.size).astype(np.float64)
    holders = holders[np.argsort(bags.units, kind="stable")]
    held = np.bincount(bags.units, minlength=bags.size)
    firsts = np.cumsum(held) - held
    blocks = np.cumsum(sums[rows]) // _BLOCK_PAIRS
    for chosen in np.split(rows, np.flatnonzero(np.diff(blocks)) + 1):
        sentences = holders[_ranges(firsts[chosen], held[chosen])]
        left = np.repeat(np.repeat(chosen.astype(np.int64), held[chosen]), lengths[sentences])
        right = bags.units[_ranges(bags.starts[sentences], lengths[sentences])]
        pairs, counts = np.unique((left * bags.size + right)[left != right], return_counts=True)
        row, column = np.divmod(pairs, max(1, bags.size))
        count = counts.astype(np.float32)
        yield row, column, count, discounted_pmi(count, sums[row], sums[column], sums.sum())


def write_pmi(path: Path, bags: Bags, lemmas: list[str], clues: NDArray[np.bool_]) -> None:
    """Keep the pairs of `clues` lemmas that are strongest and likeliest to come again."""
    kept = np.empty((4, 0), np.float32)
    for row, column, count, pmi in pmi_blocks(bags, np.flatnonzero(clues)):
        good = (row < column) & (count > 1) & (pmi > _LEAST_BITS) & clues[column]
        block = [row[good], column[good], pmi[good], pmi[good] * np.sqrt(count[good])]
        kept = np.concatenate([kept, np.array(block, np.float32)], 1)
        if kept.shape[1] > _MOST_PAIRS:
            kept = kept[:, np.argpartition(-kept[3], _MOST_PAIRS)[:_MOST_PAIRS]]
    row, column, pmi, _ = kept[:, np.lexsort((kept[1], kept[0]))]
    np.savez_compressed(
        path,
        lemmas=packed(lemmas),
        starts=np.searchsorted(row, np.arange(len(lemmas) + 1)).astype(np.int32),
        columns=column.astype(np.uint16),
        values=np.minimum(np.rint(pmi / STEP), 255).astype(np.uint8),
    )
