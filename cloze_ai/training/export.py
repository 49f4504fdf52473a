"""A trained network's files in a pack, and the check that they score as it does.

Only the weights are quantised. Quantising activations as well would make a sentence's score
depend on the other sentences in its batch.
"""

from pathlib import Path
from typing import Any, cast

import numpy as np
from torch import nn

from ..errors import ClozeError
from ..language.building.word_tables import WordFacts
from ..models.lstm_network import TokenGap
from ..models.onnx_models import FLOAT32, INT64, Graph, quantize
from ..models.pack import Pack
from .dev_set import DevSet
from .networks import GapNetwork, TwoTower, WindowLstm
from .run import SCALES, TrainingRun

_AXIS_0, _AXIS_1 = np.array([0], np.int64), np.array([1], np.int64)
_MOST_DRIFT = 0.05
_PARITY_GAPS = 3000


class _NamedGraph(Graph):
    """A graph whose constants carry their parameters' names, so that a pack can be read back."""

    def __init__(self, context: nn.Module) -> None:
        super().__init__()
        self._names = {parameter: name for name, parameter in context.named_parameters()}

    def parameter(self, parameter: Any) -> str:
        """Add a parameter. The runtime turns an int8 matrix into floats once, as it loads."""
        name, values = self._names[parameter], parameter.detach().cpu().numpy()
        if values.ndim == 1:
            return self.constant(values, name)
        values, scales = quantize(values)
        floats = self("Cast", self.constant(values, name), to=FLOAT32)
        return self("Mul", floats, self.constant(scales[:, None], name + SCALES))

    def linear(self, layer: nn.Linear, vectors: str) -> str:
        return self("Gemm", vectors, *map(self.parameter, layer.parameters()), transB=1)

    def last_state(self, lstm: nn.Module, steps: str, lengths: str, way: str = "forward") -> str:
        size = cast(int, lstm.hidden_size)
        # PyTorch orders the gates input, forget, cell, output; ONNX input, output, forget, cell.
        order = self.constant(np.arange(4 * size).reshape(4, size)[[0, 3, 1, 2]].reshape(1, -1))
        inputs, recurrent, *biases = (
            self("Gather", self.parameter(parameter), order) for parameter in lstm.parameters()
        )
        arguments = steps, inputs, recurrent, self("Concat", *biases, axis=1), lengths
        return self("Squeeze", self("LSTM", *arguments, hidden_size=size, direction=way), _AXIS_0)


def _two_tower(add: _NamedGraph, tower: TwoTower) -> str:
    words = add("Concat", "left", "right", axis=0)
    gate = add("MatMul", words, add("Transpose", add.parameter(tower.gate.weight)))
    gate = add("Sigmoid", add("Add", gate, add.parameter(tower.gate.bias)))
    topic = add("ReduceSum", add("Mul", words, gate), _AXIS_0, keepdims=0)
    count = add("Cast", add("Add", "left_lengths", "right_lengths"), to=FLOAT32)
    topic = add("Div", topic, add("Unsqueeze", add("Sqrt", count), _AXIS_1))
    left = add.last_state(tower.left, "left", "left_lengths")
    right = add.last_state(tower.right, "right", "right_lengths")
    joined = add("Concat", left, right, topic, axis=1)
    mixed = add.linear(tower.out, add("Relu", add.linear(tower.mix, joined)))
    return add("Add", mixed, add.linear(tower.skip, joined))


def _window(add: _NamedGraph, window: WindowLstm) -> str:
    right = add("ReverseSequence", "right", add("Cast", "right_lengths", to=INT64))
    steps = add("Concat", "left", right, axis=0)
    lengths = add("Add", "left_lengths", "right_lengths")
    directions = zip(window.cells, ("forward", "reverse"), strict=False)
    return add("Concat", *(add.last_state(c, steps, lengths, d) for c, d in directions), axis=1)


def _onnx_model(network: GapNetwork) -> bytes:
    """The graph. It takes each side as steps by gaps, from the sentence's end towards the gap."""
    add, context = _NamedGraph(network.context), network.context
    for side in ("left", "right"):
        add.input(side, np.float32, f"{side}_steps", "gaps", network.config.embedding)
        add.input(f"{side}_lengths", np.int32, "gaps")
    query = _two_tower(add, context) if isinstance(context, TwoTower) else _window(add, context)
    return add.model(query, "gaps", context.width)


def export_model(folder: Path, run: TrainingRun, facts: WordFacts) -> None:
    network, parts, priors = run.network, run.parts, run.priors
    (folder / "model.onnx").write_bytes(_onnx_model(network))
    words, word_scales = quantize(network.vectors(parts.matrix[priors.softmax_words]).numpy())
    table = network.table.weight.detach().cpu().numpy()
    grams, gram_scales = quantize(table[parts.size : parts.size + len(parts.grams)])
    np.savez_compressed(
        folder / "vectors.npz",
        words=words,
        word_scales=word_scales,
        log_prior=priors.log_of_softmax_words,
        rare_log_prior=priors.log_of_rare_word,
        grams=grams,
        gram_scales=gram_scales,
        gram_names=np.frombuffer("\n".join(parts.grams).encode(), np.uint8),
        **facts.tag_arrays(parts.size),
    )


def check_parity(pack: Pack, dev: DevSet) -> dict[str, float]:
    """Score held-out gaps both ways. Raises if the pack strays from the PyTorch network."""
    gaps = [TokenGap(tokens, at) for tokens, positions in dev.sentences for at in positions]
    del gaps[_PARITY_GAPS:]
    exported = pack.network.cross_entropies(gaps)
    trained = dev.cross_entropies().numpy()[: len(gaps)]
    drift = float(np.abs(exported - trained).mean())
    if not drift < _MOST_DRIFT:
        raise ClozeError("The exported model strays {nats:.3f} nats from PyTorch.", nats=drift)
    return {
        "gaps": len(gaps),
        "cross_entropy": round(float(exported.mean()), 3),
        "int8_cost": round(float((exported - trained).mean()), 4),
        "mean_difference_from_pytorch": round(drift, 4),
    }
