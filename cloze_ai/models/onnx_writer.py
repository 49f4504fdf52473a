"""Writes an ONNX graph. The `onnx` package is native and too large for the add-on.

The numbers of the fields are those of onnx.proto.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Value = str | NDArray[Any]
"""The name of an input or of a node's output, or a constant."""

_IR_VERSION, _OPSETS = 9, {"": 20, "com.microsoft": 1}
_TYPES = {"float32": 1, "uint8": 2, "int8": 3, "int32": 6, "int64": 7}
_FLOAT, _INT, _INTS = 1, 2, 7
FLOAT32 = _TYPES["float32"]


def _varint(number: int) -> bytes:
    rest, low = divmod(number % 2**64, 128)
    return bytes([low | 128]) + _varint(rest) if rest else bytes([low])


def _field(number: int, value: int | float | str | bytes) -> bytes:
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    if isinstance(value, float):
        return _varint(number << 3 | 5) + np.array(value, "<f4").tobytes()
    data = value.encode() if isinstance(value, str) else value
    return _varint(number << 3 | 2) + _varint(len(data)) + data


def _each(number: int, values: Sequence[int | str | bytes]) -> bytes:
    return b"".join(_field(number, value) for value in values)


def _attribute(name: str, value: int | float | list[int]) -> bytes:
    if isinstance(value, list):
        return _field(1, name) + _each(8, value) + _field(20, _INTS)
    place, kind = (3, _INT) if isinstance(value, int) else (2, _FLOAT)
    return _field(1, name) + _field(place, value) + _field(20, kind)


def _described(name: str, dtype: DTypeLike, shape: Sequence[int | str]) -> bytes:
    sizes = _each(1, [_field(1 if isinstance(size, int) else 2, size) for size in shape])
    tensor = _field(1, _TYPES[np.dtype(dtype).name]) + _field(2, sizes)
    return _field(1, name) + _field(2, _field(1, tensor))


class Graph:
    def __init__(self) -> None:
        self._fields = [_field(2, "graph")]

    def input(self, name: str, dtype: DTypeLike, *shape: int | str) -> str:
        self._fields.append(_field(11, _described(name, dtype, shape)))
        return name

    def _named(self, value: Value) -> str:
        if isinstance(value, str):
            return value
        name = f"c{len(self._fields)}"
        about = _each(1, value.shape) + _field(2, _TYPES[value.dtype.name]) + _field(8, name)
        self._fields.append(_field(5, about + _field(9, value.tobytes())))
        return name

    def __call__(self, operator: str, *inputs: Value, **attributes: int | float | list[int]) -> str:
        """Adds a node, and returns its output. An operator can have its domain before it."""
        domain, _, operator = operator.rpartition(".")
        node = _each(1, list(map(self._named, inputs))) + _field(4, operator) + _field(7, domain)
        output = f"n{len(self._fields)}"
        settings = _each(5, [_attribute(*pair) for pair in attributes.items()])
        self._fields.append(_field(1, node + _field(2, output) + settings))
        return output

    def model(self, output: str, *shape: int | str) -> bytes:
        graph = b"".join([*self._fields, _field(12, _described(output, np.float32, shape))])
        opsets = [_field(1, domain) + _field(2, version) for domain, version in _OPSETS.items()]
        return _field(1, _IR_VERSION) + _each(8, opsets) + _field(7, graph)
