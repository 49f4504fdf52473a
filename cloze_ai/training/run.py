"""A network with its vocabulary and text, set up from a recipe and ready to be fitted."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from ..language.building.dataset import MAX_TOKENS, Dataset
from ..language.building.lemmas import lemmas_of
from ..language.tokens import is_word
from ..language.vocabulary import SPECIAL_WORDS
from .batches import Batcher
from .dev_set import DevSet, IsGap
from .fit import History, Schedule, Trainer
from .hardware import Hardware
from .networks import ARCHITECTURES, Architecture, GapNetwork
from .recipe import Recipe
from .warm_start import borrowed_vectors, load_pack_weights, pack_counts, pack_grams
from .word_parts import SoftmaxWords, commonest_grams, word_parts, word_prior

_GRAMS = 20_000
_STEPS_AN_EPOCH = 60
"""A small text gets small batches, so that an epoch has at least this many steps."""
_TUNING_PACE = 0.15
"""The share of the usual rates when a pack is trained further."""


def architecture_of(recipe: Recipe) -> Architecture:
    base = recipe.base
    usual = Architecture(**base.manifest["network"]) if base else ARCHITECTURES[recipe.architecture]
    return usual if recipe.dropout is None else replace(usual, dropout=recipe.dropout)


class TrainingRun:
    def __init__(
        self,
        recipe: Recipe,
        data: Dataset,
        dev_texts: list[str],
        listed_forms: Mapping[str, str],
        *,
        size: int | None = None,
        targets: NDArray[np.bool_] | None = None,
    ) -> None:
        """`size` fixes the vocabulary. With `targets`, no other word of `data` is ever a gap."""
        self._recipe, self.data, self._targets = recipe, data, targets
        self.listed_forms = listed_forms
        base, config = recipe.base, architecture_of(recipe)
        if base:
            self.vocabulary, grams = base.language.vocabulary.words, pack_grams(base)
        else:
            repeated = len(SPECIAL_WORDS) + int((data.counts > 1).sum())
            self.vocabulary = data.words[: size or min(recipe.vocabulary, repeated)]
            spelled = [] if config.window else data.words[len(SPECIAL_WORDS) :]
            grams = commonest_grams(spelled, _GRAMS)
        self._lemmas = lemmas_of(self.vocabulary, listed_forms)
        self.parts = word_parts(data.words, len(self.vocabulary), grams, self._lemmas)
        counts = pack_counts(base, data) if base else data.counts
        self._prior = word_prior(counts if targets is None else np.where(targets, counts, 0))
        self.answers = SoftmaxWords.of(self.parts, self._prior)
        torch.manual_seed(recipe.seed)
        self.network = GapNetwork(config, self.parts.matrix.shape[1], sparse=True)
        self.dev = self.dev_set(dev_texts)

    def dev_set(self, texts: list[str], is_gap: IsGap | None = None) -> DevSet:
        sentences = list(map(self._recipe.tokenizer.tokens, texts))
        if self.network.config.window:
            sentences = [list(filter(is_word, tokens)) for tokens in sentences]
        cut = (tokens[:MAX_TOKENS] for tokens in sentences)
        return DevSet(cut, self.vocabulary, self.parts.grams, self._lemmas, self.answers, is_gap)

    def _schedule(self, seconds: float | None) -> Schedule:
        recipe = self._recipe
        usual = Schedule(recipe.epochs, seconds, seed=recipe.seed, stop_early=recipe.stop_early)
        if recipe.embeddings_from:  # good first vectors are moved more gently
            usual = replace(usual, table_rate=0.1, table_start=1e-2)
        pace = _TUNING_PACE if recipe.base else 1
        return replace(
            usual,
            batch_tokens=max(64, min(usual.batch_tokens, len(self.data.ids) // _STEPS_AN_EPOCH)),
            rate=usual.rate * pace,
            table_rate=usual.table_rate * pace,
        )

    def fit(
        self,
        hardware: Hardware,
        folder: Path,
        seconds: float | None,
        report: Callable[[History], None],
    ) -> History:
        """Train the network, going on from the checkpoint in `folder` if there is one."""
        network, base = self.network, self._recipe.base
        # DistributedDataParallel would send sparse gradients whole and uncoalesced.
        network.table.sparse = hardware.processes == 1
        trainer = Trainer(network, self._schedule(seconds), hardware, folder)
        if not trainer.history.step and base:
            load_pack_weights(network, self.parts, base)
        elif not trainer.history.step and (model := self._recipe.embeddings_from):
            first = borrowed_vectors(model, self.vocabulary, network.table.embedding_dim, folder)
            network.table.weight.data[: len(first), : first.shape[1]] = torch.from_numpy(first)
        batcher = Batcher(self.data, self.parts, self._prior, self._targets)
        trainer.fit(self.data, batcher, self.dev.loss, report)
        return trainer.history
