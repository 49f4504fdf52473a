"""Text as arrays of word ids: five bytes a token, whatever the corpus's format."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...files.atomic_write import written_aside
from ..tokens import capitals, is_word, model_form, tokenize
from ..vocabulary import SPECIAL_WORDS

MIN_TOKENS, MAX_TOKENS = 3, 60


def packed(words: Iterable[str]) -> NDArray[np.uint8]:
    """Words as an array that loads without pickle."""
    return np.frombuffer("\n".join(words).encode(), np.uint8)


@dataclass(frozen=True)
class Dataset:
    words: list[str]
    """Every distinct word: the special ones, then the rest by falling weighted count."""
    counts: NDArray[np.float64]
    ids: NDArray[np.int32]
    capital: NDArray[np.bool_]
    starts: NDArray[np.int64]
    """Where each sentence starts in `ids`, and last where the final one ends."""
    weights: NDArray[np.float32]
    """How many times an epoch each sentence is seen."""

    def __len__(self) -> int:
        return len(self.weights)

    @property
    def lengths(self) -> NDArray[np.int64]:
        return np.diff(self.starts)

    def sentences(self) -> Iterator[list[str]]:
        for start, end in zip(self.starts[:-1], self.starts[1:], strict=True):
            yield [self.words[i] for i in self.ids[start:end].tolist()]

    def save(self, path: Path) -> None:
        with written_aside(path) as partial, partial.open("wb") as file:
            np.savez(file, **{**vars(self), "words": packed(self.words)})

    @classmethod
    def load(cls, path: Path) -> "Dataset":
        with np.load(path) as arrays:
            return cls(**{**arrays, "words": arrays["words"].tobytes().decode().split("\n")})


def build_dataset(
    sources: Iterable[tuple[Iterable[str], float]],
    *,
    first_words: Sequence[str] = SPECIAL_WORDS,
    punctuation: bool = True,
    shortest: int = MIN_TOKENS,
    longest: int = MAX_TOKENS,
    tokenize: Callable[[str], list[str]] = tokenize,
) -> Dataset:
    """Tokenise (sentences, weight) pairs, without repeats. `first_words` keep their places."""
    index = {word: i for i, word in enumerate(first_words)}
    id_of_token: dict[str, int] = {}
    ids, capital, starts, weights = array("i"), array("b"), array("q", [0]), array("f")
    seen: set[int] = set()
    for texts, weight in sources:
        for text in texts:
            tokens = [t for t in tokenize(text) if punctuation or is_word(t)]
            if not shortest <= len(tokens) <= longest or hash(text) in seen:
                continue
            seen.add(hash(text))
            for token in tokens:
                if token not in id_of_token:
                    id_of_token[token] = index.setdefault(model_form(token), len(index))
                ids.append(id_of_token[token])
            capital.extend(capitals(tokens))
            starts.append(len(ids))
            weights.append(weight)

    counts = np.bincount(np.asarray(ids), np.repeat(weights, np.diff(starts)), len(index))
    fixed = len(first_words)
    order = np.concatenate([np.arange(fixed), fixed + np.argsort(-counts[fixed:], kind="stable")])
    words = list(index)
    return Dataset(
        [words[i] for i in order],
        counts[order].astype(np.float64),
        np.argsort(order).astype(np.int32)[np.asarray(ids, np.int64)],
        np.asarray(capital, np.bool_),
        np.asarray(starts),
        np.asarray(weights),
    )
