"""Which rows of the embedding table add up to each word's vector, and each word's prior."""

from array import array
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..language.building.lemmas import lemmas_of
from ..language.vocabulary import SPECIAL_WORDS
from ..models.lstm_network import RARE, RELATIVE_WEIGHT, grams_of, known_grams, relative_of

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


class WordPriors:
    """Each word's share of the text. The network learns only how a context changes that."""

    def __init__(self, counts: NDArray[np.float64], size: int) -> None:
        counts = np.maximum(counts, 0.1)
        counts[: len(SPECIAL_WORDS)] = 1e-9
        self.shares = counts / counts.sum()
        shares, rare = self.shares[:size], self.shares[size:]
        self.softmax_words: NDArray[np.int64] = np.arange(size)
        """What a softmax sums over: the vocabulary, then a sample in place of all rare words."""
        if len(rare):
            drawn = np.random.default_rng(0).choice(len(rare), _STAND_INS, p=rare / rare.sum())
            drawn, times = np.unique(drawn, return_counts=True)
            self.softmax_words = np.concatenate([self.softmax_words, size + drawn])
            shares = np.concatenate([shares, times * rare.sum() / _STAND_INS])
        one_rare = rare.mean() if len(rare) else shares[len(SPECIAL_WORDS) :].min() / 2
        self.log_of_softmax_words = np.log(shares).astype(np.float32)
        self.log_of_rare_word = float(np.log(one_rare))
