"""Which rows of the embedding table add up to each word's vector, and each word's prior."""

from array import array
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..language.building.lemmas import lemmas_of
from ..language.vocabulary import SPECIAL_WORDS
from ..models.spelling import RARE, RELATIVE_WEIGHT, grams_of, known_grams, relative_of

_LEMMA_WEIGHT = 0.7
_GRAM_SAMPLE = 200_000
_STAND_INS = 2048


class WordParts:
    """The layout of the table: a row per vocabulary word, then per n-gram, then per lemma.

    Without `grams`, all words outside the vocabulary are one and the same.
    """

    def __init__(self, words: list[str], size: int, grams: list[str], forms: Mapping[str, str]):
        self.vocabulary, self.size, self.grams = words[:size], size, grams
        self._lemmas = lemmas_of(self.vocabulary, forms)
        self.matrix = self.matrix_of(words)

    def matrix_of(self, words: Sequence[str]) -> sparse.csr_matrix:
        """Words by rows: the weight of each row in each word. The vocabulary must come first."""
        size, grams = self.size, self.grams
        vocabulary = {word: i for i, word in enumerate(self.vocabulary)}
        gram_rows = {gram: size + i for i, gram in enumerate(grams)}
        lemma_rows: dict[str, int] = {}
        columns, weights, starts = array("i"), array("f"), array("i", [0])
        for i, word in enumerate(words):
            columns.append(i if i < size else RARE)
            weights.append(1)
            if grams and i >= len(SPECIAL_WORDS):
                rows, weight = known_grams(word, gram_rows)
                columns.extend(rows)
                weights.extend([weight] * len(rows))
                if i < size:
                    lemma = lemma_rows.setdefault(self._lemmas.get(word, word), len(lemma_rows))
                    columns.append(size + len(grams) + lemma)
                    weights.append(_LEMMA_WEIGHT)
                elif (relative := relative_of(word, vocabulary)) is not None:
                    start, end = starts[relative], starts[relative + 1]
                    columns.extend(columns[start:end])
                    weights.extend([RELATIVE_WEIGHT * w for w in weights[start:end]])
            starts.append(len(columns))
        matrix = sparse.csr_matrix(
            (np.asarray(weights), np.asarray(columns), np.asarray(starts)),
            shape=(len(words), size + len(grams) + len(lemma_rows)),
        )
        matrix.sum_duplicates()
        return matrix


def commonest_grams(words: Sequence[str], limit: int) -> list[str]:
    counts = Counter(gram for word in words[:_GRAM_SAMPLE] for gram in grams_of(word))
    return [gram for gram, count in counts.most_common(limit) if count > 2]


def word_prior(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each word's share of the text. The network learns only how a context changes that."""
    counts = np.maximum(counts, 0.1)
    counts[: len(SPECIAL_WORDS)] = 1e-9
    prior: NDArray[np.float64] = counts / counts.sum()
    return prior


@dataclass(frozen=True)
class SoftmaxWords:
    """What a softmax sums over: the vocabulary, then a sample that stands for all rare words."""

    matrix: sparse.csr_matrix
    log_prior: NDArray[np.float32]
    rare_log_prior: float
    """The prior of one word outside the vocabulary."""

    @classmethod
    def of(cls, parts: WordParts, prior: NDArray[np.float64]) -> "SoftmaxWords":
        rare = prior[parts.size :]
        rows, shares = np.arange(parts.size), prior[: parts.size]
        if len(rare):
            drawn = np.random.default_rng(0).choice(len(rare), _STAND_INS, p=rare / rare.sum())
            drawn, times = np.unique(drawn, return_counts=True)
            rows = np.concatenate([rows, parts.size + drawn])
            shares = np.concatenate([shares, times * rare.sum() / _STAND_INS])
        one_rare = rare.mean() if len(rare) else prior[len(SPECIAL_WORDS) :].min() / 2
        return cls(parts.matrix[rows], np.log(shares).astype(np.float32), float(np.log(one_rare)))
