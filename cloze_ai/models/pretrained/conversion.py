"""From a publisher's files to a model's folder, in little memory."""

import json
from pathlib import Path

import numpy as np

from ...files.documents import Progress, part_of
from . import graphs
from .checkpoint import Checkpoint
from .pieces import write_pieces

_ROWS_AT_A_TIME = 8192
_LAYERS_A_FILE = 3
"""Loading a small file takes little memory and holds up no window."""
_TABLE = "embeddings.word_embeddings.weight"


def _write_tables(weights: Checkpoint, folder: Path, progress: Progress) -> None:
    count, width = weights.config["vocab_size"], weights.config["hidden_size"]
    order, latin = write_pieces(weights.tokenizer, folder, count)
    blocks = [slice(at, at + _ROWS_AT_A_TIME) for at in range(0, count, _ROWS_AT_A_TIME)]
    # What all vectors share makes no piece likelier than another, so it need take no bits.
    centre = np.sum([weights(_TABLE, rows).sum(0) for rows in blocks], 0) / np.float32(count)
    table, scales = np.empty((count, width), np.uint8), np.empty(count, np.float32)
    for done, rows in enumerate(blocks):
        progress(done / len(blocks))
        whole, scales[rows] = graphs.quantised(graphs.turned(weights(_TABLE, rows) - centre), 127)
        table[rows] = whole.astype(np.int16) + 128
    places = weights("embeddings.position_embeddings.weight")[weights.first_place :]
    places += weights("embeddings.token_type_embeddings.weight")[0] + centre
    bias = weights("lm_head.bias")[order] if weights.fills_gaps else np.zeros(0)
    np.savez(folder / "table.npz", scales=scales[order], bias=bias, places=places)
    np.save(folder / "latin.npy", table[order[:latin]])
    np.save(folder / "others.npy", table[order[latin:]])


def convert(source: Path, folder: Path, progress: Progress) -> int:
    """Returns the number of word pieces."""
    weights = Checkpoint(source)
    layers = weights.config["num_hidden_layers"]
    _write_tables(weights, folder, part_of(progress, 0, 0.5))
    starts = range(0, layers, _LAYERS_A_FILE)
    for number, start in enumerate(starts):
        progress(0.5 + 0.5 * start / layers)
        some = graphs.layers(weights, range(layers)[start : start + _LAYERS_A_FILE])
        (folder / f"layers-{number}.onnx").write_bytes(some)
    if weights.fills_gaps:
        (folder / "head.onnx").write_bytes(graphs.head(weights))
    (folder / "network.json").write_text(json.dumps({"files": len(starts)}), "utf-8")
    return int(weights.config["vocab_size"])
