"""A converted model's layers at work: from word pieces to their states."""

import json
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from ...files.pack_files import Floats, loading
from ..onnx_session import THREADS, open_model
from .table import Table

_PIECES_A_BATCH = 128
_HIDDEN = -1e4

Asked = tuple[tuple[int, ...], Sequence[int]]
"""A text's pieces, and the places whose states are wanted."""


def opened(path: Path) -> Any:
    with loading(path):
        return open_model(path, threads=1)


class Encoder:
    def __init__(self, folder: Path) -> None:
        with loading(folder / "network.json") as path:
            files = range(json.loads(path.read_bytes())["files"])
        self._layers = [opened(folder / f"layers-{number}.onnx") for number in files]
        self.table = Table(folder)

    def _states(self, batch: Sequence[Asked]) -> Floats:
        lengths = np.array([[len(shown)] for shown, _ in batch])
        real = np.arange(lengths.max()) < lengths
        pieces = np.zeros(real.shape, np.int64)
        pieces[real] = np.concatenate([shown for shown, _ in batch])
        states = self.table.vectors(pieces).reshape(pieces.size, -1)
        hidden = np.where(real, 0, _HIDDEN).astype(np.float32)
        feed: dict[str, Any] = {"hidden": hidden[:, None, None]}
        for layers in self._layers:
            if layers is self._layers[-1]:
                places = [row * real.shape[1] + i for row, own in enumerate(batch) for i in own[1]]
                feed["places"] = np.array(places, np.int64)
            (states,) = layers.run(None, feed | {"states": states})
        return states

    def read(
        self, texts: Iterable[Asked], finish: Callable[[Floats], Floats] = np.asarray
    ) -> dict[Asked, Floats]:
        """Texts of like length go together. A thread for each batch beats a shared one."""
        waiting, batches = sorted(dict.fromkeys(texts), key=lambda asked: -len(asked[0])), []
        while waiting:
            batches.append(waiting[: max(1, _PIECES_A_BATCH // len(waiting[0][0]))])
            del waiting[: len(batches[-1])]
        found: dict[Asked, Floats] = {}
        with ThreadPoolExecutor(THREADS) as pool:
            finished = pool.map(lambda batch: finish(self._states(batch)), batches)
            for batch, states in zip(batches, finished, strict=True):
                ends = np.cumsum([len(places) for _, places in batch])
                found.update(zip(batch, np.split(states, ends[:-1]), strict=True))
        return found
