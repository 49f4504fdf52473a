"""Batches for the sampled softmax. Sentences of one length go together, so nothing is padded."""

from collections.abc import Iterator
from itertools import count, islice

import numpy as np
import torch
from numpy.typing import NDArray
from torch.utils.data import IterableDataset, get_worker_info

from ..language.building.dataset import Dataset
from ..models.lstm_network import CAPITAL, END, START
from .networks import TrainingBatch
from .run import TrainingRun

_STEPS_AN_EPOCH = 60
"""A small text gets small batches, so that an epoch has at least this many steps."""
# Words commoner than this share of the text are asked for less often: nobody makes cards of them.
_COMMON = 4e-4
_NEGATIVES_PER_TOKEN = 0.35
# PyTorch compiles and keeps a bfloat16 kernel for each shape it meets, so sizes are made round.
_ROUND = 64


def plan_epoch(data: Dataset, epoch: int, batch_tokens: int, seed: int) -> list[NDArray[np.int64]]:
    """The sentences of each batch. A sentence of weight 0.5 comes in every second epoch."""
    phase = np.random.default_rng(seed).random(len(data))
    repeats = np.floor(phase + data.weights * (epoch + 1)) - np.floor(phase + data.weights * epoch)
    random = np.random.default_rng([seed, epoch])
    chosen = random.permutation(np.repeat(np.arange(len(data)), repeats.astype(int)))
    lengths = data.lengths[chosen]
    batches = []
    for length in np.unique(lengths):
        same_length = chosen[lengths == length]
        needed = -(-len(same_length) * length // batch_tokens)
        batches += np.array_split(same_length, min(len(same_length), needed))
    return [batches[i] for i in random.permutation(len(batches))]


class Batches(IterableDataset[TrainingBatch]):
    """Every `stride`th batch from `first` on. Each depends on the seed and its number alone."""

    def __init__(self, run: TrainingRun, first: int, stride: int) -> None:
        self._data, self._matrix, self._seed = run.data, run.parts.matrix, run.recipe.seed
        self._first, self._stride = first, stride
        self.tokens_each = max(64, min(2048, len(run.data.ids) // _STEPS_AN_EPOCH))
        self._asked = np.minimum(1, np.sqrt(_COMMON / run.priors.shares))
        self._expected = run.priors.shares * self._asked
        if run.targets is not None:
            self._asked[~run.targets] = 0
        self._as_answer = self._expected / self._expected.sum()
        noise = self._as_answer**0.75
        self._as_noise = noise / noise.sum()
        self._noise_edges = np.cumsum(self._as_noise)[:-1]

    def __iter__(self) -> Iterator[TrainingBatch]:
        first, stride = self._first, self._stride
        if worker := get_worker_info():
            first, stride = first + worker.id * stride, stride * worker.num_workers
        plan = (b for i in count() for b in plan_epoch(self._data, i, self.tokens_each, self._seed))
        for number, sentences in islice(enumerate(plan), first, None, stride):
            yield self._batch(sentences, np.random.default_rng([self._seed, 0, number]))

    def _batch(self, sentences: NDArray[np.int64], random: np.random.Generator) -> TrainingBatch:
        """Pick the gaps of some sentences, and the words that each answer must beat."""
        starts = self._data.starts
        places = np.arange(starts[sentences[0] + 1] - starts[sentences[0]])[:, None]
        ids = self._data.ids[places + starts[sentences]]
        capital = np.pad(self._data.capital[places + starts[sentences]], ((1, 1), (0, 0)))
        tokens = np.pad(ids, ((1, 1), (0, 0)), constant_values=((START, END), (0, 0)))

        asked = random.random(ids.size) < self._asked[ids.ravel()]
        if not asked.any():
            asked[0] = True
        gaps = np.flatnonzero(asked)
        if len(gaps) > 4 * _ROUND:
            gaps = np.delete(gaps, random.permutation(len(gaps))[: len(gaps) % _ROUND])
        answers = ids.ravel()[gaps]
        draws = max(256, int(ids.size * _NEGATIVES_PER_TOKEN))
        noise = np.searchsorted(self._noise_edges, random.random(draws))
        choices = np.unique(np.concatenate([answers, noise]))
        # Dividing by the chance of being among the choices makes this estimate the full softmax.
        missed = len(gaps) * np.log1p(-self._as_answer[choices])
        missed += draws * np.log1p(-self._as_noise[choices])
        bias = np.log(self._expected[choices]) - np.log(-np.expm1(missed))
        places, spare = np.searchsorted(choices, answers), (0, -len(choices) % (2 * _ROUND))
        choices, bias = np.pad(choices, spare), np.pad(bias, spare, constant_values=-1e4)

        words = np.unique(np.concatenate([tokens.ravel(), choices, [CAPITAL]]))
        bags = self._matrix[words]
        rows, members = np.unique(bags.indices, return_inverse=True)
        indices = (array.astype(np.int64) for array in (rows, members, bags.indptr[:-1]))
        text = words.searchsorted(tokens), capital, words.searchsorted([CAPITAL])
        questions = gaps, words.searchsorted(choices), bias.astype(np.float32), places
        return TrainingBatch._make(map(torch.from_numpy, (*indices, bags.data, *text, *questions)))
