"""The word pieces' int8 vectors, which serve both to read a sentence and to fill its gap.

Over half of XLM-R's are of other scripts than Latin. Only a sentence that has one needs those.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from ...files.pack_files import Floats, loading, read_arrays
from ..int8_table import Int8Rows, scores_of
from ..onnx_models import THREADS

LATIN, OTHERS = "latin.npy", "others.npy"
_HADAMARD_SIZE = 64
_GAPS_A_BATCH = 24
_ROWS_A_PART = 8192
"""Loading a small part takes little memory and holds up no window."""


@cache
def hadamard_matrix(width: int) -> Floats:
    """The largest Hadamard matrix, up to 64 rows, whose size divides the width."""
    matrix = np.ones((1, 1))
    while len(matrix) < math.gcd(width, _HADAMARD_SIZE):
        matrix = np.block([[matrix, matrix], [matrix, -matrix]]) / np.sqrt(2)
    return matrix.astype(np.float32)


def hadamard(rows: Floats) -> Floats:
    """Spread each unit over its neighbours, as a few huge ones would take all eight bits.

    The transform keeps the products of rows, and is its own inverse.
    """
    matrix = hadamard_matrix(rows.shape[-1])
    return (rows.reshape(-1, len(matrix)) @ matrix).reshape(rows.shape)


class EmbeddingTable:
    def __init__(self, folder: Path) -> None:
        self._folder, self._loading = folder, Lock()
        with loading(folder / "table.npz") as path:
            arrays = read_arrays(path)
            self._scales, self._bias = arrays["scales"], arrays["bias"]
            self._positions = arrays["places"]
        self._in_memory: dict[str, list[Int8Rows]] = {}
        self._header_sizes, self._row_counts = {}, {}
        for name in (LATIN, OTHERS):
            with loading(folder / name) as path:
                mapped = np.load(path, "r", allow_pickle=False)
                self._header_sizes[name] = path.stat().st_size - mapped.size
                self._row_counts[name] = len(mapped)

    def _read_rows(self, name: str, numbers: NDArray[np.int64]) -> NDArray[np.uint8]:
        """Rows straight from the disk, so that a sentence model keeps no table in memory."""
        width, rows = self._positions.shape[1], bytearray()
        with loading(self._folder / name) as path, path.open("rb", 0) as file:
            for number in numbers.tolist():
                file.seek(self._header_sizes[name] + number * width)
                rows += file.read(width)
            return np.frombuffer(rows, np.uint8).reshape(len(numbers), width)

    def vectors(self, pieces: NDArray[np.int64]) -> Floats:
        """The input vectors for an array of sentences by pieces, with their positions added."""
        (numbers, places), latin = np.unique(pieces, return_inverse=True), self._row_counts[LATIN]
        parts = (LATIN, numbers[numbers < latin]), (OTHERS, numbers[numbers >= latin] - latin)
        distinct = np.concatenate([self._read_rows(*part) for part in parts])
        rows = distinct[places.reshape(pieces.shape)]
        vectors = hadamard((rows - np.float32(128)) * self._scales[pieces][..., None])
        vectors += self._positions[: pieces.shape[1]]
        return vectors

    def _parts(self, name: str, first: int) -> Iterator[Int8Rows]:
        for start in range(0, self._row_counts[name], _ROWS_A_PART):
            with loading(self._folder / name) as path:
                stored = np.load(path, "r", allow_pickle=False)[start : start + _ROWS_A_PART]
                rows = (stored ^ np.uint8(128)).view(np.int8)
                pieces = slice(first + start, first + start + len(rows))
                yield Int8Rows(rows, self._scales[pieces], self._bias[pieces])

    def _scores(self, directions: Floats, name: str, first: int) -> Floats:
        with self._loading:
            if name not in self._in_memory:
                self._in_memory[name] = list(self._parts(name, first))
        return scores_of(hadamard(directions), self._in_memory[name], THREADS)

    def log_softmax(self, directions: Sequence[Floats], highest: Sequence[int]) -> Iterator[Floats]:
        """The pieces' log-probabilities for each direction, up to at least its `highest` piece."""
        latin = self._row_counts[LATIN]
        for start in range(0, len(directions), _GAPS_A_BATCH):
            batch = np.array(directions[start : start + _GAPS_A_BATCH])
            is_wide = np.array(highest[start : start + _GAPS_A_BATCH]) >= latin
            others = iter(self._scores(batch[is_wide], OTHERS, latin) if is_wide.any() else ())
            for row, needs_all in zip(self._scores(batch, LATIN, 0), is_wide, strict=True):
                scores = np.concatenate([row, next(others)]) if needs_all else row
                scores -= scores.max()
                yield scores - np.log(np.exp(scores).sum())
