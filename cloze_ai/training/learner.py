"""A network with its vocabulary and text, set up from a recipe and ready to be fitted."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from ..language.building.dataset import Dataset
from ..language.building.lemmas import lemmas_of
from ..language.vocabulary import SPECIAL_WORDS
from ..models.pack import Pack
from .answers import Answers, word_prior
from .batches import Batcher
from .dev_set import DevSet, IsGap
from .fit import History, Schedule, Trainer
from .hardware import Hardware
from .networks import ARCHITECTURES, Architecture, GapNetwork
from .recipe import Recipe
from .warm_start import borrowed_vectors, load_pack_weights, pack_counts, pack_grams
from .word_parts import commonest_grams, word_parts

_GRAMS = 20_000
_STEPS_AN_EPOCH = 60
"""A small text gets small batches, so that it has at least this many."""
_TUNING_PACE = 0.15
"""Of the usual rates, when a pack is trained further."""


def architecture_of(recipe: Recipe, base: Pack | None) -> Architecture:
    shape = Architecture(**base.manifest["network"]) if base else ARCHITECTURES[recipe.architecture]
    return shape if recipe.dropout is None else replace(shape, dropout=recipe.dropout)


class Learner:
    def __init__(
        self,
        recipe: Recipe,
        data: Dataset,
        dev_texts: list[str],
        listed_forms: Mapping[str, str],
        base: Pack | None = None,
        *,
        size: int | None = None,
        targets: NDArray[np.bool_] | None = None,
    ) -> None:
        """`size` fixes the vocabulary. With `targets`, no other word of `data` is ever a gap."""
        self._recipe, self._data, self._base, self._targets = recipe, data, base, targets
        shape = architecture_of(recipe, base)
        if base:
            self.vocabulary, grams = base.language.vocabulary.words, pack_grams(base)
        else:
            repeated = len(SPECIAL_WORDS) + int((data.counts > 1).sum())
            self.vocabulary = data.words[: size or min(recipe.vocabulary, repeated)]
            spelled = [] if shape.window else data.words[len(SPECIAL_WORDS) :]
            grams = commonest_grams(spelled, _GRAMS)
        self._lemmas = lemmas_of(self.vocabulary, listed_forms)
        self.parts = word_parts(data.words, len(self.vocabulary), grams, self._lemmas)
        counts = pack_counts(base, data) if base else data.counts
        self._prior = word_prior(counts if targets is None else counts * targets)
        self.answers = Answers.of(self.parts, self._prior)
        torch.manual_seed(recipe.seed)
        self.network = GapNetwork(shape, self.parts.matrix.shape[1], sparse=True)
        self.dev = self.dev_set(dev_texts)

    def dev_set(self, texts: list[str], is_gap: IsGap | None = None) -> DevSet:
        spelling = self.vocabulary, self.parts.grams, self._lemmas
        punctuation = not self.network.shape.window
        return DevSet(texts, *spelling, self.answers, punctuation=punctuation, is_gap=is_gap)

    def _schedule(self, seconds: float | None) -> Schedule:
        recipe = self._recipe
        usual = Schedule(recipe.epochs, seconds, seed=recipe.seed, stop_early=recipe.stop_early)
        if recipe.embeddings_from:  # good first vectors are moved more gently
            usual = replace(usual, table_rate=0.1, table_start=1e-2)
        pace = _TUNING_PACE if self._base else 1
        return replace(
            usual,
            batch_tokens=max(64, min(usual.batch_tokens, len(self._data.ids) // _STEPS_AN_EPOCH)),
            rate=usual.rate * pace,
            table_rate=usual.table_rate * pace,
        )

    def fit(
        self, on: Hardware, folder: Path, seconds: float | None, report: Callable[[History], None]
    ) -> History:
        """Go on from the checkpoint in `folder`, if there is one."""
        network = self.network
        # DistributedDataParallel would send sparse gradients whole and uncoalesced.
        network.table.sparse = on.processes == 1
        trainer = Trainer(network, self._schedule(seconds), on, folder)
        if not trainer.history.step and self._base:
            load_pack_weights(network, self.parts, self._base)
        elif not trainer.history.step and (model := self._recipe.embeddings_from):
            first = borrowed_vectors(model, self.vocabulary, network.table.embedding_dim, folder)
            network.table.weight.data[: len(first)] = torch.from_numpy(first)
        batcher = Batcher(self._data, self.parts, self._prior, self._targets)
        trainer.fit(self._data, batcher, self.dev.loss, report)
        return trainer.history
