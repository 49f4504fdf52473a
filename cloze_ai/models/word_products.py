"""Queries times an LSTM's word vectors, in the bytes that the pack stores them as.

That is several times as quick as in floats. A query goes in as two digits of seven bits: one
would be too coarse, and more bits overflow on processors without VNNI.
"""

import numpy as np
from numpy.typing import NDArray

from ..files.pack_files import Floats
from .onnx_session import open_model
from .onnx_writer import FLOAT32, Graph

_MOST, _ZERO = 63, np.uint8(128)


class WordProducts:
    def __init__(self, words: NDArray[np.int8], scales: Floats) -> None:
        self._words, self._scales = words.view(np.uint8) ^ _ZERO, scales
        add = Graph()
        table = add.input("words", np.uint8, "words", "width")
        digits = add.input("digits", np.int8, "width", "digits")
        whole = add("Cast", add("MatMulInteger", table, digits, np.array(_ZERO)), to=FLOAT32)
        worths = add.input("worths", np.float32, "queries", "digits")
        self._session = open_model(
            add.model(add("Gemm", worths, whole, transB=1), "queries", "words")
        )

    def of(self, queries: Floats, count: int) -> Floats:
        """Queries by the first so many words."""
        steps = np.abs(queries).max(1, initial=1e-9) / _MOST
        scaled = queries.T / steps
        high = np.rint(scaled)
        digits = np.hstack([high, np.rint((scaled - high) * 2 * _MOST)]).astype(np.int8, "C")
        worths = np.hstack([np.diag(steps), np.diag(steps / (2 * _MOST))])
        feed = {"words": self._words[:count], "digits": digits, "worths": worths}
        products: Floats = self._session.run(None, feed)[0]
        products *= self._scales[:count]
        return products
