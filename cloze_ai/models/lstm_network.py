"""A pack's LSTM at work: P(word | the rest of the sentence), for any word."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, count, repeat
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..files.pack_files import Floats, loading, read_arrays
from ..language.tokens import capitals, is_word, model_form
from ..language.vocabulary import Vocabulary
from .int8_table import Int8Rows, scores_of
from .onnx_models import THREADS, open_model

START, END, RARE, CAPITAL = range(4)
"""The rows of a vocabulary's `SPECIAL_WORDS`."""
RELATIVE_WEIGHT = 0.5
_SHORTEST_RELATIVE = 4
_QUICK_WORDS = 6000
"""A quick guess sums over this many words only."""
_BATCH = 8
"""A batch is padded to its longest sides, and a larger one runs no more quickly."""
_SOFTMAXES_AT_A_TIME = 96
_REACH = 60
"""Tokens on each side of the gap: no training sentence was longer."""


@dataclass(frozen=True, slots=True)
class TokenGap:
    tokens: Sequence[str]
    position: int
    hidden: Sequence[int] = ()
    """Other gaps, which the model reads as unknown words."""

    @property
    def answer(self) -> str:
        return model_form(self.tokens[self.position])


@dataclass(frozen=True)
class Softmax:
    cross_entropies: Floats
    """The cross-entropy of each gap's answer, in nats."""
    shares: Floats
    """The probabilities, as an array of gaps by vocabulary words."""


def grams_of(word: str) -> list[str]:
    marked = f"<{word[-40:]}>"
    inner = [marked[i : i + n] for n in (3, 4, 5) for i in range(len(marked) - n + 1)]
    return [marked[-2:], *inner]


def known_grams(word: str, grams: Mapping[str, int]) -> tuple[list[int], float]:
    """The rows of the word's character n-grams, and the weight that each gets."""
    rows = [grams[gram] for gram in grams_of(word) if gram in grams]
    return rows, 1.5 / (len(rows) + 4) ** 0.75


def relative_of(word: str, vocabulary: Mapping[str, int]) -> int | None:
    """The longest known word that this one ends with (a compound's head) or starts with."""
    for size in range(min(len(word) - 1, 30), _SHORTEST_RELATIVE - 1, -1):
        for part in (word[-size:], word[:size]):
            if part in vocabulary:
                return vocabulary[part]
    return None


class LstmNetwork:
    def __init__(self, folder: Path, vocabulary: Vocabulary, window: int) -> None:
        self.words, self._index, self._window = vocabulary.words, vocabulary.index, window
        self.spellings = np.array(self.words, object)
        self.is_plain = np.array(list(map(str.isalpha, self.words)))
        with loading(folder / "model.onnx") as path:
            self._session = open_model(path, threads=1)  # a search's batches are small
            self._inputs = [node.name for node in self._session.get_inputs()]
            self._embedding = self._session.get_inputs()[0].shape[2]
            self._width = self._session.get_outputs()[0].shape[1]
        with loading(folder / "vectors.npz") as path:
            arrays = read_arrays(path)
            # After the vocabulary come sampled rare words, which stand for all the rest.
            self._table, self._scales = arrays["words"], arrays["word_scales"][:, None]
            self.log_prior: Floats = arrays["log_prior"]
            self._rare_log_prior = float(arrays["rare_log_prior"])
            self._grams, self._gram_scales = arrays["grams"], arrays["gram_scales"]
            names = arrays["gram_names"].tobytes().decode().split()
            self.gram_rows = dict(zip(names, range(len(self._grams)), strict=True))
            if not len(self._index) <= len(self._table) == len(self.log_prior):
                raise ValueError("it does not match the vocabulary")
            columns = self._table[:, -self._width :], arrays["word_scales"], self.log_prior
            common = min(_QUICK_WORDS, len(self._index))
            quick, rest = zip(*(np.split(column, [common]) for column in columns), strict=True)
            self._parts = [Int8Rows(*quick)]
            if len(self._table) > common:
                self._parts.append(Int8Rows(*rest, threads=THREADS))
        self._spelled = lru_cache(8192)(self._spell)

    def _rows(self, rows: int | NDArray[np.intp]) -> Floats:
        vectors: Floats = self._table.take(rows, 0) * self._scales.take(rows, 0)
        return vectors

    def _spell(self, word: str) -> Floats:
        vector = self._rows(RARE)
        if self.gram_rows:
            rows, weight = known_grams(word, self.gram_rows)
            vector += weight * (self._gram_scales[rows] @ self._grams[rows])
            if (relative := relative_of(word, self._index)) is not None:
                vector += RELATIVE_WEIGHT * self._rows(relative)
        return vector

    def vectors(self, words: Sequence[str]) -> Floats:
        """The vectors of words, given in their `model_form`."""
        rows = np.array(list(map(self._index.get, words, repeat(RARE))), np.intp)
        vectors = self._rows(rows)
        for place in (rows == RARE).nonzero()[0].tolist():
            vectors[place] = self._spelled(words[place])
        return vectors

    def word_log_prior(self, word: str) -> float:
        row = self._index.get(word)
        return self._rare_log_prior if row is None else float(self.log_prior[row])

    def _sides(self, gap: TokenGap) -> tuple[Floats, Floats]:
        """The vectors from each end of the sentence up to the gap."""
        tokens, at = gap.tokens, gap.position + 1
        words = [self.words[START], *map(model_form, tokens), self.words[END]]
        vectors = self.vectors(words)[:, : self._embedding]
        if self._window:
            kept = np.array([False, *map(is_word, tokens), False])
            left, right = vectors[:at][kept[:at]], vectors[:at:-1][kept[:at:-1]]
            padding = ((self._window, 0), (0, 0))
            return np.pad(left, padding)[-self._window :], np.pad(right, padding)[-self._window :]
        for position in compress(count(1), capitals(list(tokens))):
            vectors[position] += self._rows(CAPITAL)
        for position in gap.hidden:
            vectors[position + 1] = self._rows(RARE)
        return vectors[:at][-_REACH:], vectors[:at:-1][-_REACH:]

    def _padded(self, sides: list[Floats]) -> tuple[Floats, NDArray[np.int32]]:
        lengths = np.array([len(side) for side in sides], np.int32)
        padded = np.zeros((lengths.max(), len(sides), self._embedding), np.float32)
        for column, side in enumerate(sides):
            padded[: len(side), column] = side
        return padded, lengths

    def queries(self, gaps: Sequence[TokenGap]) -> Floats:
        """A query for each gap: the direction of the words that fit it."""
        sides = [self._sides(gap) for gap in gaps]
        # Gaps at like places go together, so that little is padding.
        order = sorted(range(len(sides)), key=lambda i: len(sides[i][0]) - len(sides[i][1]))
        queries = np.empty((len(gaps), self._width), np.float32)
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            left, right = (self._padded([sides[i][side] for i in batch]) for side in (0, 1))
            feed = dict(zip(self._inputs, (*left, *right), strict=True))
            queries[batch] = self._session.run(None, feed)[0]
        return queries

    def lifts(self, queries: Floats, words: Sequence[str]) -> Floats:
        """Queries by words: the log of how much likelier the gap makes each, plus a constant."""
        return queries @ self.vectors(words)[:, -self._width :].T

    def softmax(self, queries: Floats, answers: Sequence[str], *, quick: bool = False) -> Softmax:
        answer_scores = (queries * self.vectors(answers)[:, -self._width :]).sum(1)
        answer_scores += np.array([self.word_log_prior(answer) for answer in answers], np.float32)
        shares = scores_of(queries, self._parts[:1] if quick else self._parts)
        size = shares.shape[1]
        top = np.maximum(shares.max(1), answer_scores)
        shares -= top[:, None]
        np.exp(shares, out=shares)
        outside = np.array([self._index.get(answer, size) >= size for answer in answers], bool)
        total = shares.sum(1) + np.where(outside, np.exp(answer_scores - top), 0)
        shares /= total[:, None]
        losses = np.maximum(np.log(total) + top - answer_scores, 0)
        return Softmax(losses, shares[:, : len(self._index)])

    def softmaxes(self, gaps: Sequence[TokenGap]) -> Iterator[Softmax]:
        """The softmaxes of any number of gaps, a batch at a time."""
        for start in range(0, len(gaps), _SOFTMAXES_AT_A_TIME):
            batch = gaps[start : start + _SOFTMAXES_AT_A_TIME]
            yield self.softmax(self.queries(batch), [gap.answer for gap in batch])

    def cross_entropies(self, gaps: Sequence[TokenGap]) -> Floats:
        losses = [softmax.cross_entropies for softmax in self.softmaxes(gaps)]
        return np.concatenate([np.empty(0, np.float32), *losses])
