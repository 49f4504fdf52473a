"""A pack's weights, read back into a network that can be trained further."""

import numpy as np
import torch
from numpy.typing import NDArray

from ..files.pack_files import read_arrays
from ..language.building.dataset import Dataset
from ..models.pack import Pack
from .networks import GapNetwork
from .onnx_graph import load_onnx_weights
from .word_parts import WordParts


def pack_grams(pack: Pack) -> list[str]:
    return list(read_arrays(pack.folder / "vectors.npz")["gram_names"].tobytes().decode().split())


def pack_counts(pack: Pack, data: Dataset) -> NDArray[np.float64]:
    """The dataset's counts, mixed with the pack's so that a word it lacks is not forgotten."""
    size = len(pack.language.vocabulary.words)
    counts = data.counts.copy()
    tokens = max(counts.sum(), pack.manifest["training"]["text_tokens"])
    counts[:size] += np.exp(pack.network.log_prior[:size]) * tokens
    counts[size:] += np.exp(pack.network.word_log_prior("")) * tokens
    return counts


def load_pack_weights(network: GapNetwork, parts: WordParts, pack: Pack) -> None:
    load_onnx_weights(network, (pack.folder / "model.onnx").read_bytes())
    arrays = read_arrays(pack.folder / "vectors.npz")
    table = np.zeros(network.table.weight.shape, np.float32)
    table[parts.size :][: len(parts.grams)] = arrays["grams"] * arrays["gram_scales"][:, None]
    words = (arrays["words"] * arrays["word_scales"][:, None])[: parts.size]
    # A pack holds each word's sum. Its own row is what its n-grams leave of that.
    table[: parts.size] = words - parts.matrix[: parts.size] @ table
    network.table.weight.data.copy_(torch.from_numpy(table))
