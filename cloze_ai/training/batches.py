"""Batches for the sampled softmax. Sentences of one length go together, so nothing is padded."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse
from torch import Tensor

from ..language.building.dataset import Dataset
from ..models.spelling import CAPITAL, END, START
from .word_parts import WordParts

# Words commoner than this share of the text are asked for less often: nobody makes cards of them.
_COMMON = 4e-4
_NEGATIVES_PER_TOKEN = 0.35
# PyTorch compiles and keeps a bfloat16 kernel for each shape it meets, so sizes are made round.
_ROUND = 64


@dataclass
class RowBags:
    """Words as weighted bags of table rows."""

    rows: Tensor
    members: Tensor
    offsets: Tensor
    weights: Tensor

    @classmethod
    def of(cls, matrix: sparse.csr_matrix) -> "RowBags":
        rows, members = np.unique(matrix.indices, return_inverse=True)
        indices = (torch.from_numpy(a).long() for a in (rows, members, matrix.indptr[:-1]))
        return cls(*indices, torch.from_numpy(matrix.data))  # type: ignore[call-arg]

    def to(self, device: torch.device) -> "RowBags":
        return RowBags(*(tensor.to(device, non_blocking=True) for tensor in vars(self).values()))


@dataclass
class TrainingBatch:
    """One step's input. `tokens`, `capital_word` and `choices` index the words of `bags`."""

    bags: RowBags
    tokens: Tensor
    """An array of positions by sentences, between a start and an end mark."""
    capital: Tensor
    capital_word: Tensor
    gaps: Tensor
    """Indices into the flattened positions, the marks left out."""
    choices: Tensor
    choice_bias: Tensor
    answers: Tensor

    def to(self, device: torch.device) -> "TrainingBatch":
        bags, *tensors = vars(self).values()
        return TrainingBatch(bags.to(device), *(t.to(device, non_blocking=True) for t in tensors))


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


class Batcher:
    """Picks the gaps of some sentences, and the words that each answer must beat."""

    def __init__(
        self,
        data: Dataset,
        parts: WordParts,
        prior: NDArray[np.float64],
        targets: NDArray[np.bool_] | None = None,
    ) -> None:
        self._data, self._matrix = data, parts.matrix
        self._asked = np.minimum(1, np.sqrt(_COMMON / prior))
        self._expected = prior * self._asked
        if targets is not None:
            self._asked[~targets] = 0
        self._as_answer = self._expected / self._expected.sum()
        noise = self._as_answer**0.75
        self._as_noise = noise / noise.sum()
        self._noise_edges = np.cumsum(self._as_noise)[:-1]

    def batch(self, sentences: NDArray[np.int64], random: np.random.Generator) -> TrainingBatch:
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
        return TrainingBatch(
            RowBags.of(self._matrix[words]),
            torch.from_numpy(np.searchsorted(words, tokens)),
            torch.from_numpy(capital),
            torch.from_numpy(np.searchsorted(words, [CAPITAL])),
            torch.from_numpy(gaps),
            torch.from_numpy(np.searchsorted(words, choices)),
            torch.from_numpy(bias.astype(np.float32)),
            torch.from_numpy(places),
        )
