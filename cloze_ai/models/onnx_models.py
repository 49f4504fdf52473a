"""Writing, quantising and opening ONNX models.

The `onnx` package is native and too large for the add-on, so graphs are written directly. The
numbers of the fields are those of onnx.proto.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ..files.pack_files import Floats

Attribute = int | float | str | list[int]
Value = str | NDArray[Any]
"""The name of an input or of a node's output, or a constant."""

_IR_VERSION, _OPSETS = 9, {"": 20, "com.microsoft": 1}
_TYPES = {"float32": 1, "uint8": 2, "int8": 3, "int32": 6, "int64": 7}
_ATTRIBUTE_FIELDS_AND_TYPES = {float: (2, 1), int: (3, 2), str: (4, 3), list: (8, 7)}
FLOAT32, INT64 = _TYPES["float32"], _TYPES["int64"]
THREADS = min(4, os.cpu_count() or 1)


def open_model(model: bytes | Path, threads: int = THREADS) -> Any:
    """An onnxruntime session, quiet and with no telemetry.

    A file is passed on as bytes, so that a stranger's model cannot name other files as its weights.
    """
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4  # Anki shows anything on standard error as a crash
    options.enable_mem_pattern = False  # no two batches have the same shape
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    data = model.read_bytes() if isinstance(model, Path) else model
    session = onnxruntime.InferenceSession(data, options, ["CPUExecutionProvider"])
    session._model_bytes = None  # a second copy of the weights, kept only to change providers
    return session


def quantize(rows: Floats, limit: int = 127) -> tuple[NDArray[np.int8], Floats]:
    """The rows as whole numbers within ±`limit`, and a scale for each row."""
    scales = np.abs(rows).max(1) / np.float32(limit) + np.float32(1e-12)
    return np.rint(rows / scales[:, None]).astype(np.int8), scales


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


def _attribute(name: str, value: Attribute) -> bytes:
    field, kind = _ATTRIBUTE_FIELDS_AND_TYPES[type(value)]
    values = _each(field, value) if isinstance(value, list) else _field(field, value)
    return _field(1, name) + values + _field(20, kind)


def _value_info(name: str, dtype: DTypeLike, shape: Sequence[int | str]) -> bytes:
    sizes = _each(1, [_field(1 if isinstance(size, int) else 2, size) for size in shape])
    tensor = _field(1, _TYPES[np.dtype(dtype).name]) + _field(2, sizes)
    return _field(1, name) + _field(2, _field(1, tensor))


class Graph:
    def __init__(self) -> None:
        self._fields = [_field(2, "graph")]

    def input(self, name: str, dtype: DTypeLike, *shape: int | str) -> str:
        self._fields.append(_field(11, _value_info(name, dtype, shape)))
        return name

    def constant(self, value: NDArray[Any], name: str = "") -> str:
        name = name or f"c{len(self._fields)}"
        header = _each(1, value.shape) + _field(2, _TYPES[value.dtype.name]) + _field(8, name)
        self._fields.append(_field(5, header + _field(9, value.tobytes())))
        return name

    def __call__(self, operator: str, *inputs: Value, **attributes: Attribute) -> str:
        """Add a node and return its output: for an LSTM, the last state.

        An operator can have its domain before it, as in "com.microsoft.MatMulIntegerToFloat".
        """
        domain, _, operator = operator.rpartition(".")
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        output = f"n{len(self._fields)}"
        node = _each(1, names) + _field(4, operator) + _field(7, domain)
        node += _each(2, ["", output] if operator == "LSTM" else [output])
        node += _each(5, [_attribute(*pair) for pair in attributes.items()])
        self._fields.append(_field(1, node))
        return output

    def model(self, output: str, *shape: int | str) -> bytes:
        graph = b"".join([*self._fields, _field(12, _value_info(output, np.float32, shape))])
        opsets = [_field(1, domain) + _field(2, version) for domain, version in _OPSETS.items()]
        return _field(1, _IR_VERSION) + _each(8, opsets) + _field(7, graph)
