"""A network's probabilities over all words, as the exported pack will compute them."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse
from torch import Tensor

from ..language.vocabulary import SPECIAL_WORDS
from .networks import GapNetwork
from .word_parts import WordParts

_STAND_INS = 2048


def word_prior(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each word's share of the text. The network learns only how a context changes it."""
    counts = np.maximum(counts, 0.1)
    counts[: len(SPECIAL_WORDS)] = 1e-9
    prior: NDArray[np.float64] = counts / counts.sum()
    return prior


@dataclass(frozen=True)
class Answers:
    """What a softmax sums over: the vocabulary, then a sample that stands for all rare words."""

    matrix: sparse.csr_matrix
    log_prior: NDArray[np.float32]
    rare_log_prior: float
    """The prior of one word outside the vocabulary."""

    @classmethod
    def of(cls, parts: WordParts, prior: NDArray[np.float64]) -> "Answers":
        rare = prior[parts.size :]
        rows, shares = np.arange(parts.size), prior[: parts.size]
        if len(rare):
            drawn = np.random.default_rng(0).choice(len(rare), _STAND_INS, p=rare / rare.sum())
            drawn, times = np.unique(drawn, return_counts=True)
            rows = np.concatenate([rows, parts.size + drawn])
            shares = np.concatenate([shares, times * rare.sum() / _STAND_INS])
        one_rare = rare.mean() if len(rare) else prior[len(SPECIAL_WORDS) :].min() / 2
        return cls(parts.matrix[rows], np.log(shares).astype(np.float32), float(np.log(one_rare)))


def vectors_of(matrix: sparse.csr_matrix, network: GapNetwork) -> Tensor:
    return torch.from_numpy(matrix @ network.table.weight.detach().cpu().numpy())
