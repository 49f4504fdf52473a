"""A network's first weights: those of a pack, or a pretrained model's word vectors."""

from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ..errors import ClozeError
from ..files.atomic_write import scratch_folder
from ..files.pack_files import read_arrays
from ..language.building.dataset import Dataset
from ..library.disk import shown_as
from ..library.hub import published_file
from ..models.pack import Pack
from ..models.pretrained.checkpoint import TOKENIZER, WEIGHTS, Weights
from .networks import GapNetwork
from .word_parts import WordParts

SCALES = ".scales"
"""The ending of the name under which a pack's graph holds a matrix's scales."""
_BORROWED_SPREAD = 0.3


def pack_grams(pack: Pack) -> list[str]:
    return list(read_arrays(pack.folder / "vectors.npz")["gram_names"].tobytes().decode().split())


def pack_counts(pack: Pack, data: Dataset) -> NDArray[np.float64]:
    """The dataset's counts, mixed with the pack's so that a word of the pack is not forgotten."""
    size = len(pack.language.vocabulary.words)
    counts = data.counts.copy()
    tokens = max(counts.sum(), pack.manifest["training"]["text_tokens"])
    counts[:size] += np.exp(pack.network.log_prior[:size]) * tokens
    counts[size:] += np.exp(pack.network.word_log_prior("")) * tokens
    return counts


def load_pack_weights(network: GapNetwork, parts: WordParts, pack: Pack) -> None:
    constants = onnx.load_from_string((pack.folder / "model.onnx").read_bytes()).graph.initializer
    weights = {constant.name: onnx.numpy_helper.to_array(constant) for constant in constants}
    for name, parameter in network.context.named_parameters():
        parameter.data.copy_(torch.from_numpy(weights[name] * weights.get(name + SCALES, 1)))
    arrays = read_arrays(pack.folder / "vectors.npz")
    table = np.zeros(network.table.weight.shape, np.float32)
    table[parts.size :][: len(parts.grams)] = arrays["grams"] * arrays["gram_scales"][:, None]
    words = (arrays["words"] * arrays["word_scales"][:, None])[: parts.size]
    # A pack holds each word's sum. Its own row is what its n-grams leave of that.
    table[: parts.size] = words - parts.matrix[: parts.size] @ table
    network.table.weight.data.copy_(torch.from_numpy(table))


def load_pretrained_vectors(network: GapNetwork, parts: WordParts, model: str, work: Path) -> None:
    """Start each word at the principal components of the mean of its pieces' vectors."""
    with scratch_folder(work, "fetched-") as scratch, shown_as(scratch, model):
        tokenizer = Tokenizer.from_file(str(published_file(model, TOKENIZER, scratch)))
        weights = Weights(published_file(model, WEIGHTS, scratch))
        name = next((name for name in weights.tensors if "word_embeddings" in name), None)
        if not name:
            raise ClozeError("{model}: it has no word_embeddings; choose a BERT", model=model)
        table = weights.read(name)
    words, width = [f" {word}" for word in parts.vocabulary], network.table.embedding_dim
    pieces = tokenizer.encode_batch(words, add_special_tokens=False)
    vectors = np.stack([table[piece.ids or [0]].mean(0) for piece in pieces])
    vectors -= vectors.mean(0)
    vectors = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -width:]
    vectors *= _BORROWED_SPREAD / vectors.std()
    network.table.weight.data[: parts.size, : vectors.shape[1]] = torch.from_numpy(vectors)
