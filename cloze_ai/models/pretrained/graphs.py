"""The parts of a RoBERTa as int8 ONNX graphs, which onnxruntime 1.20 can run."""

import numpy as np
from numpy.typing import NDArray

from ...files.pack_files import Floats
from ..onnx_writer import FLOAT32, Graph
from .checkpoint import Checkpoint

MOST_SIGNED = 100
"""Without VNNI, a processor adds up two products in 16 bits. At 127 that often overflows."""
_TURNED = 64


def _sizes(*sizes: int) -> NDArray[np.int64]:
    return np.array(sizes, np.int64)


def _number(value: float) -> Floats:
    return np.array(value, np.float32)


def _hadamard() -> Floats:
    matrix = np.ones((1, 1))
    while len(matrix) < _TURNED:
        matrix = np.block([[matrix, matrix], [matrix, -matrix]]) / np.sqrt(2)
    return matrix.astype(np.float32)


def turned(rows: Floats) -> Floats:
    """A few units are huge in such models, and would leave the others no share of eight bits.

    This spreads each over its neighbours. It keeps products of rows, and is its own inverse.
    """
    return (rows.reshape(-1, _TURNED) @ _hadamard()).reshape(rows.shape)


def quantised(rows: Floats, most: int) -> tuple[NDArray[np.int8], Floats]:
    """Whole numbers up to `most`, and a scale for each row."""
    scales = np.abs(rows).max(1) / np.float32(most) + np.float32(1e-12)
    return np.rint(rows / scales[:, None]).astype(np.int8), scales


class _Part:
    def __init__(self, weights: Checkpoint) -> None:
        self.add, self._weights = Graph(), weights
        self.width: int = weights.config["hidden_size"]
        self.states = self.add.input("states", np.float32, "pieces", self.width)

    def pair(self, name: str) -> tuple[Floats, Floats]:
        return self._weights(f"{name}.weight"), self._weights(f"{name}.bias")

    def norm(self, states: str, name: str) -> str:
        epsilon = float(self._weights.config["layer_norm_eps"])
        return self.add("LayerNormalization", states, *self.pair(name), epsilon=epsilon)

    def linear(self, states: str, *names: str) -> list[str]:
        """Each piece has a scale of its own, so that no sentence changes another's result."""
        add, pairs = self.add, list(map(self.pair, names))
        blocks = add("MatMul", add("Reshape", states, _sizes(-1, _TURNED)), _hadamard())
        rows = add("Reshape", blocks, _sizes(-1, pairs[0][0].shape[1]))
        scale = add("Add", add("ReduceMax", add("Abs", rows), _sizes(1)), _number(1e-9))
        step, middle = _number(1 / 127), np.array(128, np.uint8)
        small = add("QuantizeLinear", add("Div", rows, scale), step, middle)
        outputs = []
        for weight, bias in pairs:
            whole, scales = quantised(turned(weight), MOST_SIGNED)
            product = add(
                "com.microsoft.MatMulIntegerToFloat", small, whole.T, step, scales, middle
            )
            outputs.append(add("Add", add("Mul", product, scale), bias))
        return outputs

    def attention(self, states: str, hidden: str, name: str) -> str:
        add, heads = self.add, self._weights.config["num_attention_heads"]
        size = self.width // heads
        sentences = add("Shape", hidden, end=1)
        shape = add("Concat", sentences, _sizes(-1, heads, size), axis=0)
        names = (f"{name}.{role}" for role in ("query", "key", "value"))
        query, key, value = (add("Reshape", own, shape) for own in self.linear(states, *names))
        query, value = (add("Transpose", own, perm=[0, 2, 1, 3]) for own in (query, value))
        likeness = add("MatMul", query, add("Transpose", key, perm=[0, 2, 3, 1]))
        shares = add("Softmax", add("Add", add("Mul", likeness, _number(size**-0.5)), hidden))
        mixed = add("Transpose", add("MatMul", shares, value), perm=[0, 2, 1, 3])
        return add("Reshape", mixed, _sizes(-1, self.width))


def layers(weights: Checkpoint, numbers: range) -> bytes:
    """From the states of all sentences' pieces to new ones. The last keeps only `places`."""
    part = _Part(weights)
    add, states = part.add, part.states
    hidden = add.input("hidden", np.float32, "sentences", 1, 1, "length")
    if 0 in numbers:
        states = part.norm(states, "embeddings.LayerNorm")
    for number in numbers:
        name = f"encoder.layer.{number}"
        mixed = part.attention(states, hidden, f"{name}.attention.self")
        if number == weights.config["num_hidden_layers"] - 1:
            places = add.input("places", np.int64, "kept")
            states, mixed = add("Gather", states, places), add("Gather", mixed, places)
        (mixed,) = part.linear(mixed, f"{name}.attention.output.dense")
        states = part.norm(add("Add", states, mixed), f"{name}.attention.output.LayerNorm")
        (wide,) = part.linear(states, f"{name}.intermediate.dense")
        (narrow,) = part.linear(add("Gelu", wide), f"{name}.output.dense")
        states = part.norm(add("Add", states, narrow), f"{name}.output.LayerNorm")
    return add.model(states, "rows", part.width)


def head(weights: Checkpoint) -> bytes:
    """From a masked piece's state to the direction of the pieces that fit it."""
    part = _Part(weights)
    dense = part.add("Gemm", part.states, *part.pair("lm_head.dense"), transB=1)
    direction = part.norm(part.add("Gelu", dense), "lm_head.layer_norm")
    return part.add.model(direction, "pieces", part.width)


def choice() -> bytes:
    """From directions to each piece's score. The table is an input, to be held once."""
    add = Graph()
    table = add.input("table", np.uint8, "pieces", "width")
    directions = add.input("directions", np.int8, "width", "gaps")
    whole = add("MatMulInteger", table, directions, np.array(128, np.uint8))
    scores = add("Transpose", add("Cast", whole, to=FLOAT32))
    scores = add("Mul", scores, add.input("lengths", np.float32, "gaps", 1))
    scores = add("Mul", scores, add.input("scales", np.float32, "pieces"))
    scores = add("Add", scores, add.input("bias", np.float32, "pieces"))
    return add.model(scores, "gaps", "pieces")
