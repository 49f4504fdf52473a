"""A converted model at work."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ...files.pack_files import Floats, loading, read_arrays
from ..onnx_session import open_model
from . import graphs
from .pieces import Pieces

_PIECES_A_BATCH = 256
_GAPS_A_BATCH = 24
_HIDDEN = -1e4


def _opened(path: Path) -> Any:
    with loading(path):
        return open_model(path)


class Network:
    def __init__(self, folder: Path) -> None:
        with loading(folder / "network.json") as path:
            files = range(json.loads(path.read_bytes())["files"])
        self._layers = [_opened(folder / f"layers-{number}.onnx") for number in files]
        self._head, self._choice = _opened(folder / "head.onnx"), open_model(graphs.choice())
        with loading(folder / "table.npz") as path:
            arrays = read_arrays(path)
            self._table, self._scales = arrays["table"], arrays["scales"]
            self._bias, self._places = arrays["bias"], arrays["places"]
        pieces = Pieces(folder)
        self.mask, self.cut, self.spelling = pieces.mask, pieces.cut, pieces.spelling

    def _read(self, sentences: Sequence[list[int]], places: Sequence[int]) -> Floats:
        """The last layer's state at each sentence's place."""
        length = max(map(len, sentences))
        real = np.arange(length) < np.array([[len(sentence)] for sentence in sentences])
        pieces = np.zeros(real.shape, np.int64)
        pieces[real] = np.concatenate(sentences)
        vectors = (self._table[pieces] - np.float32(128)) * self._scales[pieces][..., None]
        states: Floats = (graphs.turned(vectors) + self._places[:length]).reshape(pieces.size, -1)
        hidden = np.where(real, 0, _HIDDEN).astype(np.float32)
        feed: dict[str, Any] = {"hidden": hidden[:, None, None]}
        for layer in self._layers:
            if layer is self._layers[-1]:
                feed["places"] = np.arange(len(places), dtype=np.int64) * length + places
            (states,) = layer.run(None, feed | {"states": states})
        return states

    def _states(self, sentences: Sequence[list[int]], places: Sequence[int]) -> Floats:
        """Sentences of like length go together, so that little is padding."""
        waiting = sorted(range(len(sentences)), key=lambda i: -len(sentences[i]))
        states = np.empty((len(sentences), self._table.shape[1]), np.float32)
        while waiting:
            batch = waiting[: max(1, _PIECES_A_BATCH // len(sentences[waiting[0]]))]
            del waiting[: len(batch)]
            states[batch] = self._read([sentences[i] for i in batch], [places[i] for i in batch])
        return states

    def fill(self, sentences: Sequence[list[int]], places: Sequence[int]) -> Iterator[Floats]:
        states = self._states(sentences, places)
        table = {"table": self._table, "scales": self._scales, "bias": self._bias}
        for start in range(0, len(states), _GAPS_A_BATCH):
            (directions,) = self._head.run(None, {"states": states[start : start + _GAPS_A_BATCH]})
            whole, lengths = graphs.quantised(graphs.turned(directions), graphs.MOST_SIGNED)
            feed = {"directions": np.ascontiguousarray(whole.T), "lengths": lengths[:, None]}
            yield from self._choice.run(None, table | feed)[0]
