"""Which word class stands between two tokens, as counted from text with no tags."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..files.pack_files import Floats, read_arrays
from .vocabulary import Vocabulary

CLASSES = ("", "noun", "verb", "adjective", "adverb", "name", "small")
EDGE = "<s>"


def class_number(word_class: str) -> int:
    return CLASSES.index(word_class if word_class in CLASSES else "small")


def write_neighbours(path: Path, words: Sequence[str], before: Floats, after: Floats) -> None:
    """Each table is classes by tokens: the commonest `words`, and then one for each class."""
    names = np.frombuffer("\n".join(words).encode(), np.uint8)
    np.savez_compressed(path, words=names, before=before, after=after)


class Neighbours:
    def __init__(self, path: Path, vocabulary: Vocabulary) -> None:
        arrays = read_arrays(path)
        words = arrays["words"].tobytes().decode().split("\n")
        self._columns = dict(zip(words, range(len(words)), strict=True))
        self._before, self._after, self._vocabulary = arrays["before"], arrays["after"], vocabulary

    def _column(self, words: Sequence[str], place: int) -> int:
        word = words[place] if 0 <= place < len(words) else EDGE
        if (own := self._columns.get(word)) is not None:
            return own
        return len(self._columns) + class_number(self._vocabulary.usual(word)[1])

    def odds(self, words: Sequence[str], place: int, classes: Sequence[str]) -> list[float]:
        """For each class, how likely the folded tokens beside a place are."""
        both = self._before[:, self._column(words, place - 1)]
        both = both * self._after[:, self._column(words, place + 1)]
        return [float(both[class_number(word_class)]) for word_class in classes]
