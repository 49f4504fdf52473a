"""From a publisher's files to a folder of int8 ONNX graphs and tables, in little memory.

The graphs use only what onnxruntime 1.20 can run.
"""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...errors import ClozeError
from ...files.pack_files import Floats
from ...files.progress import Progress, part_of
from ..onnx_models import Graph, quantize
from ..transformer import MOST_PIECES
from .checkpoint import WORD_TABLE, Checkpoint
from .networks import ATTENTION_MASK
from .table import LATIN, OTHERS, hadamard, hadamard_matrix
from .tokenizer import write_tokenizer

WEIGHT_LIMIT = 100
"""Without VNNI, a processor adds up two products in 16 bits. At 127 that often overflows."""
_ROWS_AT_A_TIME = 8192
_LAYERS_A_FILE = 3
"""Loading a small file takes little memory and holds up no window."""


def _sizes(*sizes: int) -> NDArray[np.int64]:
    return np.array(sizes, np.int64)


def _number(value: float) -> Floats:
    return np.array(value, np.float32)


class _Builder:
    """One graph, whose input is the states of the word pieces of all sentences in a row."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self.add, self._checkpoint = Graph(), checkpoint
        self.states = self.add.input("states", np.float32, "pieces", checkpoint.width)

    def weight_and_bias(self, name: str) -> tuple[Floats, Floats]:
        return self._checkpoint.read(f"{name}.weight"), self._checkpoint.read(f"{name}.bias")

    def norm(self, states: str, name: str) -> str:
        epsilon = float(self._checkpoint.config["layer_norm_eps"])
        return self.add("LayerNormalization", states, *self.weight_and_bias(name), epsilon=epsilon)

    def linear(self, states: str, *names: str) -> list[str]:
        """The outputs of int8 layers that share an input.

        Each word piece has a scale of its own, so that no sentence changes another's result.
        """
        add, layers = self.add, list(map(self.weight_and_bias, names))
        width = layers[0][0].shape[1]
        matrix = hadamard_matrix(width)
        blocks = add("MatMul", add("Reshape", states, _sizes(-1, len(matrix))), matrix)
        rows = add("Reshape", blocks, _sizes(-1, width))
        scale = add("Add", add("ReduceMax", add("Abs", rows), _sizes(1)), _number(1e-9))
        step, zero = _number(1 / 127), np.array(128, np.uint8)
        inputs = add("QuantizeLinear", add("Div", rows, scale), step, zero)
        outputs = []
        for weight, bias in layers:
            int8, scales = quantize(hadamard(weight), WEIGHT_LIMIT)
            product = add("com.microsoft.MatMulIntegerToFloat", inputs, int8.T, step, scales, zero)
            outputs.append(add("Add", add("Mul", product, scale), bias))
        return outputs

    def attention(self, states: str, mask: str, name: str) -> str:
        add, heads = self.add, self._checkpoint.config["num_attention_heads"]
        size = self._checkpoint.width // heads
        shape = add("Concat", add("Shape", mask, end=1), _sizes(-1, heads, size), axis=0)
        names = (f"{name}.{role}" for role in ("query", "key", "value"))
        query, key, value = (add("Reshape", flat, shape) for flat in self.linear(states, *names))
        query, value = (add("Transpose", tensor, perm=[0, 2, 1, 3]) for tensor in (query, value))
        scores = add("MatMul", query, add("Transpose", key, perm=[0, 2, 3, 1]))
        shares = add("Softmax", add("Add", add("Mul", scores, _number(size**-0.5)), mask))
        mixed = add("Transpose", add("MatMul", shares, value), perm=[0, 2, 1, 3])
        return add("Reshape", mixed, _sizes(-1, self._checkpoint.width))


def _layers_graph(checkpoint: Checkpoint, numbers: range) -> bytes:
    """Some layers of the encoder. The model's last layer computes only the states at `places`."""
    build = _Builder(checkpoint)
    add, states = build.add, build.states
    mask = add.input(ATTENTION_MASK, np.float32, "sentences", 1, 1, "length")
    if 0 in numbers:
        states = build.norm(states, "embeddings.LayerNorm")
    for number in numbers:
        name = f"encoder.layer.{number}"
        mixed = build.attention(states, mask, f"{name}.attention.self")
        if number == checkpoint.config["num_hidden_layers"] - 1:
            places = add.input("places", np.int64, "kept")
            states, mixed = add("Gather", states, places), add("Gather", mixed, places)
        (mixed,) = build.linear(mixed, f"{name}.attention.output.dense")
        states = build.norm(add("Add", states, mixed), f"{name}.attention.output.LayerNorm")
        (wide,) = build.linear(states, f"{name}.intermediate.dense")
        (narrow,) = build.linear(add("Gelu", wide), f"{name}.output.dense")
        states = build.norm(add("Add", states, narrow), f"{name}.output.LayerNorm")
    return add.model(states, "rows", checkpoint.width)


def _head_graph(checkpoint: Checkpoint) -> bytes:
    """From a masked piece's state to the direction of the pieces that fit it."""
    path = checkpoint.folder
    if "lm_head.bias" not in checkpoint.tensors:
        raise ClozeError("{path}: it fills no gaps; choose a masked language model", path=path)
    if len(checkpoint.position_vectors()) < MOST_PIECES:
        raise ClozeError("{path}: it takes too few word pieces; choose another", path=path)
    build = _Builder(checkpoint)
    dense = build.add("Gemm", build.states, *build.weight_and_bias("lm_head.dense"), transB=1)
    direction = build.norm(build.add("Gelu", dense), "lm_head.layer_norm")
    return build.add.model(direction, "pieces", checkpoint.width)


def _write_table(
    checkpoint: Checkpoint, folder: Path, progress: Progress, fills_gaps: bool
) -> None:
    count = checkpoint.piece_count
    order, latin_count = write_tokenizer(checkpoint.folder, folder, count)
    blocks = [slice(at, at + _ROWS_AT_A_TIME) for at in range(0, count, _ROWS_AT_A_TIME)]
    # What all vectors share makes no piece likelier than another, so it need take no bits.
    sums = [checkpoint.read(WORD_TABLE, rows).sum(0) for rows in blocks]
    centre = np.sum(sums, 0) / np.float32(count)
    table, scales = np.empty((count, checkpoint.width), np.uint8), np.empty(count, np.float32)
    for done, rows in enumerate(blocks):
        progress(done / len(blocks))
        int8, scales[rows] = quantize(hadamard(checkpoint.read(WORD_TABLE, rows) - centre))
        table[rows] = int8.astype(np.int16) + 128
    token_types = "embeddings.token_type_embeddings.weight"  # DistilBERT has none
    first_type = checkpoint.read(token_types)[0] if token_types in checkpoint.tensors else 0
    places = checkpoint.position_vectors() + (first_type + centre)
    bias = checkpoint.read("lm_head.bias")[order] if fills_gaps else np.zeros(0)
    np.savez(folder / "table.npz", scales=scales[order], bias=bias, places=places)
    np.save(folder / LATIN, table[order[:latin_count]])
    np.save(folder / OTHERS, table[order[latin_count:]])


def _write_layers(checkpoint: Checkpoint, folder: Path, progress: Progress) -> None:
    layers = range(checkpoint.config["num_hidden_layers"])
    starts = layers[::_LAYERS_A_FILE]
    for number, start in enumerate(starts):
        progress(start / len(layers))
        graph = _layers_graph(checkpoint, layers[start : start + _LAYERS_A_FILE])
        (folder / f"layers-{number}.onnx").write_bytes(graph)
    (folder / "network.json").write_text(json.dumps({"files": len(starts)}), "utf-8")


def convert(source: Path, folder: Path, progress: Progress, *, fills_gaps: bool = True) -> int:
    """Return the number of word pieces of the converted model. A sentence model fills no gaps."""
    folder.mkdir(exist_ok=True)
    try:
        checkpoint = Checkpoint(source)
        if fills_gaps:
            (folder / "head.onnx").write_bytes(_head_graph(checkpoint))
        _write_table(checkpoint, folder, part_of(progress, 0, 0.5), fills_gaps)
        _write_layers(checkpoint, folder, part_of(progress, 0.5, 1))
    except (ValueError, LookupError, TypeError) as error:
        raise ClozeError("{path}: cannot be converted ({why})", path=source, why=error) from error
    return checkpoint.piece_count
