"""Queries times an LSTM's word vectors, in the bytes that the pack stores them as.

That is several times as quick as in floats. A query goes in as two digits of seven bits: one
would be too coarse, and more bits overflow on processors without VNNI.
"""

import numpy as np
from numpy.typing import NDArray

from ..files.pack_files import Floats
from .onnx_session import open_model
from .onnx_writer import FLOAT32, Graph

_ZERO = 64
_FINER = 2 * (_ZERO - 1)


class WordProducts:
    def __init__(self, words: NDArray[np.int8], scales: Floats) -> None:
        graph = Graph()
        digits = graph.input("digits", np.uint8, "rows", words.shape[1])
        whole = graph("MatMulInteger", digits, words.T, np.array(_ZERO, np.uint8))
        products = graph("Mul", graph("Cast", whole, to=FLOAT32), scales)
        self._session = open_model(graph.model(products, "rows", len(words)))

    def of(self, queries: Floats) -> Floats:
        """Queries by words."""
        steps = np.abs(queries).max(1, keepdims=True, initial=1e-9) / (_ZERO - 1)
        high = np.rint(queries / steps)
        low = np.rint((queries / steps - high) * _FINER)
        digits = (np.concatenate([high, low]) + _ZERO).astype(np.uint8)
        coarse, fine = np.split(self._session.run(None, {"digits": digits})[0], 2)
        fine /= _FINER
        fine += coarse
        fine *= steps
        products: Floats = fine
        return products
