"""The identity of a word, and sets of words. Nothing here needs a lexicon or numpy."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from .tokens import fold


@dataclass(frozen=True)
class Reading:
    """One of the words that a spelling can stand for."""

    lemma: str
    word_class: str = ""
    gender: str = ""
    label: str = ""
    """Such as "ett får (noun)"."""

    def allows(self, word_class: str, gender: str) -> bool:
        """Whether the reading can have this class and gender. What is empty matches anything."""
        pairs = (self.word_class, word_class), (self.gender, gender)
        return all(one == other or not one or not other for one, other in pairs)


Words = frozenset[Reading | str]
"""A bare lemma stands for all its readings."""


class WordSet:
    """Answers whether a reading is among some words: those known, or those with a card."""

    def __init__(self, words: Iterable[Reading | str]) -> None:
        self._whole: set[str] = set()
        self._readings: dict[str, list[Reading]] = defaultdict(list)
        for word in words:
            if isinstance(word, Reading) and word.word_class:
                self._readings[fold(word.lemma)].append(word)
            else:
                self._whole.add(fold(word if isinstance(word, str) else word.lemma))

    def holds(self, lemma: str, word_class: str = "", gender: str = "") -> bool:
        """Whether the set has a folded lemma in this class and gender."""
        readings = self._readings.get(lemma, ())
        return lemma in self._whole or any(r.allows(word_class, gender) for r in readings)

    def holds_whole(self, *lemmas: str) -> bool:
        """Whether the set has one of the lemmas with no class, and so in all its readings."""
        return not self._whole.isdisjoint(lemmas)

    def __contains__(self, reading: Reading) -> bool:
        return self.holds(fold(reading.lemma), reading.word_class, reading.gender)


@lru_cache(2)
def word_set(words: Words) -> WordSet:
    """A cached set, as a batch asks about the same thousands of words in each search."""
    return WordSet(words)
