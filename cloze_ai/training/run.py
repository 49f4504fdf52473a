"""A network with its vocabulary and text, set up from a recipe and ready to be fitted."""

from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from ..language.building.dataset import MAX_TOKENS, Dataset
from ..language.tokens import is_word
from ..language.vocabulary import SPECIAL_WORDS
from .batches import Batcher
from .dev_set import DevSet, IsGap
from .fit import History, Schedule, Trainer
from .hardware import Hardware
from .networks import GapNetwork
from .recipe import Recipe
from .warm_start import load_pack_weights, load_pretrained_vectors, pack_counts, pack_grams
from .word_parts import SoftmaxWords, WordParts, commonest_grams, word_prior

_GRAMS = 20_000
_STEPS_AN_EPOCH = 60
"""A small text gets small batches, so that an epoch has at least this many steps."""
_TUNING_PACE = 0.15
"""The share of the usual rates when a pack is trained further."""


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
        base, config = recipe.base, recipe.config
        if base:
            size, grams = len(base.language.vocabulary.words), pack_grams(base)
        else:
            repeated = len(SPECIAL_WORDS) + int((data.counts > 1).sum())
            size = min(size or min(recipe.vocabulary, repeated), len(data.words))
            spelled = [] if config.window else data.words[len(SPECIAL_WORDS) :]
            grams = commonest_grams(spelled, _GRAMS)
        self.parts = WordParts(data.words, size, grams, listed_forms)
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
        return DevSet(self.network, self.parts, self.answers, cut, is_gap)

    def _schedule(self, seconds: float | None) -> Schedule:
        recipe = self._recipe
        pace = _TUNING_PACE if recipe.base else 1
        # Good first vectors are moved more gently.
        table_rate, table_start = (0.1, 1e-2) if recipe.embeddings_from else (0.2, 3e-3)
        return Schedule(
            recipe.epochs,
            seconds,
            batch_tokens=max(64, min(2048, len(self.data.ids) // _STEPS_AN_EPOCH)),
            seed=recipe.seed,
            rate=2e-3 * pace,
            table_rate=table_rate * pace,
            table_start=table_start,
            stop_early=recipe.stop_early,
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
            load_pretrained_vectors(network, self.parts, model, folder)
        batcher = Batcher(self.data, self.parts, self._prior, self._targets)
        trainer.fit(self.data, batcher, self.dev.loss, report)
        return trainer.history
