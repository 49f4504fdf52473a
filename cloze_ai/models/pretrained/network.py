"""A converted model at work."""

import json
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from ...files.pack_files import Floats, loading
from ..filler import Question
from ..onnx_session import THREADS, open_model
from .pieces import Pieces
from .table import Table

_PIECES_A_BATCH = 128
_HIDDEN = -1e4


def _opened(path: Path) -> Any:
    with loading(path):
        return open_model(path, threads=1)


class Network:
    def __init__(self, folder: Path) -> None:
        with loading(folder / "network.json") as path:
            files = range(json.loads(path.read_bytes())["files"])
        self._layers = [_opened(folder / f"layers-{number}.onnx") for number in files]
        self._head, self._table = _opened(folder / "head.onnx"), Table(folder)
        pieces = Pieces(folder)
        self.mask, self.cut, self.spelling = pieces.mask, pieces.cut, pieces.spelling

    def _directions(self, questions: Sequence[Question]) -> Floats:
        """For each, that of the pieces which fit its place."""
        lengths = np.array([[len(asked.shown)] for asked in questions])
        real = np.arange(lengths.max()) < lengths
        pieces = np.zeros(real.shape, np.int64)
        pieces[real] = np.concatenate([asked.shown for asked in questions])
        states = self._table.vectors(pieces).reshape(pieces.size, -1)
        hidden = np.where(real, 0, _HIDDEN).astype(np.float32)
        feed: dict[str, Any] = {"hidden": hidden[:, None, None]}
        for layers in self._layers:
            if layers is self._layers[-1]:
                places = [row * real.shape[1] + asked.place for row, asked in enumerate(questions)]
                feed["places"] = np.array(places, np.int64)
            (states,) = layers.run(None, feed | {"states": states})
        directions: Floats = self._head.run(None, {"states": states})[0]
        return directions

    def fill(self, questions: Sequence[Question]) -> Iterator[Floats]:
        """Sentences of like length go together. A thread for each batch beats a shared one."""
        waiting, batches = sorted(set(questions), key=lambda asked: -len(asked.shown)), []
        while waiting:
            batches.append(waiting[: max(1, _PIECES_A_BATCH // len(waiting[0].shown))])
            del waiting[: len(batches[-1])]
        directions: dict[Question, Floats] = {}
        with ThreadPoolExecutor(THREADS) as pool:
            for batch, found in zip(batches, pool.map(self._directions, batches), strict=True):
                directions.update(zip(batch, found, strict=True))
        latest = [max(*asked.shown, asked.answer or 0) for asked in questions]
        return self._table.choices([directions[asked] for asked in questions], latest)
