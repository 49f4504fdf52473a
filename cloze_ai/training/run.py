"""A network with its text, its vocabulary and its first weights, as a recipe asks for them."""

from collections.abc import Mapping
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
from ..language.vocabulary import SPECIAL_WORDS
from ..library.disk import shown_as
from ..library.hub import published_file
from ..models.pack import Pack
from ..models.pretrained.checkpoint import TOKENIZER, WEIGHTS, Weights
from .networks import GapNetwork
from .recipe import Recipe
from .word_parts import WordParts, WordPriors, commonest_grams

SCALES = ".scales"
"""The ending of the name under which a pack's graph holds a matrix's scales."""
_GRAMS = 20_000
_BORROWED_SPREAD = 0.3


class TrainingRun:
    def __init__(
        self,
        recipe: Recipe,
        data: Dataset,
        listed_forms: Mapping[str, str],
        *,
        size: int | None = None,
        targets: NDArray[np.bool_] | None = None,
    ) -> None:
        """`size` fixes the vocabulary. With `targets`, no other word of `data` is ever a gap."""
        self.recipe, self.data, self.targets = recipe, data, targets
        self.listed_forms, counts = listed_forms, data.counts.copy()
        if base := recipe.base:
            size, grams = len(base.network.words), list(base.network.gram_rows)
            # The pack's counts are mixed in, so that none of its words is forgotten.
            tokens = max(counts.sum(), base.manifest["training"]["text_tokens"])
            counts[:size] += np.exp(base.network.log_prior[:size]) * tokens
            counts[size:] += np.exp(base.network.word_log_prior("")) * tokens
        else:
            repeated = len(SPECIAL_WORDS) + int((counts > 1).sum())
            size = min(size or min(recipe.vocabulary, repeated), len(data.words))
            spelled = [] if recipe.config.window else data.words[len(SPECIAL_WORDS) :]
            grams = commonest_grams(spelled, _GRAMS)
        self.parts = WordParts(data.words, size, grams, listed_forms)
        self.priors = WordPriors(counts if targets is None else np.where(targets, counts, 0), size)
        torch.manual_seed(recipe.seed)
        self.network = GapNetwork(recipe.config, self.parts.matrix.shape[1])

    def warm_start(self, work: Path) -> None:
        """Replace the random weights by a pack's or a pretrained model's, if the recipe has one."""
        if self.recipe.base:
            _load_pack_weights(self.network, self.parts, self.recipe.base)
        elif model := self.recipe.embeddings_from:
            _load_pretrained_vectors(self.network, self.parts, model, work)


def _load_pack_weights(network: GapNetwork, parts: WordParts, pack: Pack) -> None:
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


def _load_pretrained_vectors(network: GapNetwork, parts: WordParts, model: str, work: Path) -> None:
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
