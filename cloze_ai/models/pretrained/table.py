"""The pieces' vectors, which serve both to read a sentence and to fill its gap.

Over half of XLM-R's are of other scripts than Latin. Only a sentence that has one needs those.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...files.pack_files import Floats, loading, read_arrays
from ..onnx_session import open_model
from . import graphs

_GAPS_A_BATCH = 24
_LATIN, _OTHERS = "latin.npy", "others.npy"


class Table:
    def __init__(self, folder: Path) -> None:
        self._folder, self._choice = folder, open_model(graphs.choice())
        with loading(folder / "table.npz") as path:
            arrays = read_arrays(path)
            self._scales, self._bias = arrays["scales"], arrays["bias"]
            self._places = arrays["places"]
        self._files: dict[str, tuple[int, int]] = {}
        """Where the rows of each start, and how many it has."""
        for name in (_LATIN, _OTHERS):
            with loading(folder / name) as path:
                mapped = np.load(path, "r", allow_pickle=False)
                self._files[name] = path.stat().st_size - mapped.size, len(mapped)

    def _read(self, name: str) -> NDArray[np.uint8]:
        with loading(self._folder / name) as path:
            rows: NDArray[np.uint8] = np.load(path, allow_pickle=False)
        return rows

    def _some(self, name: str, numbers: NDArray[np.int64]) -> NDArray[np.uint8]:
        """From the disk, so that a model which fills no gaps keeps no table in memory."""
        start, width, rows = self._files[name][0], self._places.shape[1], bytearray()
        with loading(self._folder / name) as path, path.open("rb", 0) as file:
            for number in numbers.tolist():
                file.seek(start + number * width)
                rows += file.read(width)
            return np.frombuffer(rows, np.uint8).reshape(len(numbers), width)

    @cached_property
    def _latin(self) -> NDArray[np.uint8]:
        return self._read(_LATIN)

    @cached_property
    def _others(self) -> NDArray[np.uint8]:
        return self._read(_OTHERS)

    def vectors(self, pieces: NDArray[np.int64]) -> Floats:
        """Of sentences by pieces, each with that of its place added."""
        (numbers, places), latin = np.unique(pieces, return_inverse=True), self._files[_LATIN][1]
        parts = (_LATIN, numbers[numbers < latin]), (_OTHERS, numbers[numbers >= latin] - latin)
        rows = np.concatenate([self._some(*part) for part in parts])[places.reshape(pieces.shape)]
        vectors = graphs.turned((rows - np.float32(128)) * self._scales[pieces][..., None])
        vectors += self._places[: pieces.shape[1]]
        return vectors

    def _scores(self, directions: Floats, table: NDArray[np.uint8], first: int) -> Floats:
        whole, lengths = graphs.quantised(graphs.turned(directions), graphs.MOST_SIGNED)
        rows = slice(first, first + len(table))
        feed = {"table": table, "scales": self._scales[rows], "bias": self._bias[rows]}
        feed |= {"directions": np.ascontiguousarray(whole.T), "lengths": lengths[:, None]}
        scores: Floats = self._choice.run(None, feed)[0]
        return scores

    def choices(self, directions: Sequence[Floats], latest: Sequence[int]) -> Iterator[Floats]:
        """For each direction, the pieces' log-probabilities. `latest` is the last that it needs."""
        for start in range(0, len(directions), _GAPS_A_BATCH):
            some = np.array(directions[start : start + _GAPS_A_BATCH])
            is_wide = np.array(latest[start : start + _GAPS_A_BATCH]) >= len(self._latin)
            wide = some[is_wide]
            others = iter(self._scores(wide, self._others, len(self._latin)) if len(wide) else ())
            for row, needs_all in zip(self._scores(some, self._latin, 0), is_wide, strict=True):
                scores = np.concatenate([row, next(others)]) if needs_all else row
                scores -= scores.max()
                yield scores - np.log(np.exp(scores).sum())
