"""Queries times a table of int8 vectors, which is several times as quick as in floats."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from ..files.pack_files import Floats
from .onnx_models import Graph, open_model

_DIGIT_LIMIT, _ZERO = 63, 64


class Int8Rows:
    """Some rows of a table. They are weights of a graph, so that the runtime lays them out once."""

    def __init__(
        self, rows: NDArray[np.int8], scales: Floats, bias: Floats, *, threads: int = 1
    ) -> None:
        add, one, zero = Graph(), np.array(1, np.float32), np.array(_ZERO, np.uint8)
        digits = add.input("digits", np.uint8, "digits", rows.shape[1])
        by_digit = add("com.microsoft.MatMulIntegerToFloat", digits, rows.T, one, scales, zero)
        products = add("Gemm", add.input("units", np.float32, "queries", "digits"), by_digit, bias)
        self.session = open_model(add.model(products, "queries", len(rows)), threads)


def scores_of(queries: Floats, table: Sequence[Int8Rows], threads: int = 1) -> Floats:
    """An array of queries by rows: their product, plus the row's bias.

    A query goes in as two digits of seven bits: one would be too coarse, and more bits overflow on
    processors without VNNI. The `threads` take a part of the table each.
    """
    steps = np.abs(queries).max(1, initial=1e-9) / _DIGIT_LIMIT
    scaled = queries / steps[:, None]
    high = np.rint(scaled)
    digits = np.concatenate([high, np.rint((scaled - high) * 2 * _DIGIT_LIMIT)]) + _ZERO
    units = np.diag(steps)
    feed = {
        "digits": digits.astype(np.uint8),
        "units": np.concatenate([units, units / (2 * _DIGIT_LIMIT)], axis=1),
    }
    with ThreadPoolExecutor(threads) as pool:
        each = pool.map if threads > 1 else map
        return np.concatenate(list(each(lambda rows: rows.session.run(None, feed)[0], table)), 1)
