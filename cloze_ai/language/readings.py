"""The identity of a word, and sets of words. Nothing here needs a lexicon or numpy."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from .tokens import fold, has_han


@dataclass(frozen=True)
class Reading:
    """One of the words that a spelling can stand for."""

    lemma: str
    word_class: str = ""
    gender: str = ""
    label: str = ""
    """Such as "ett får (noun)"."""
    sound: str = ""
    """The Japanese reading in hiragana, where the spelling has several: あく or ひらく for 開く."""
    spellings: tuple[str, ...] = field(default=(), compare=False)
    """The other ways to write this very word: あきらめる for 諦める."""

    def allows(self, word_class: str, gender: str, sound: str = "") -> bool:
        """Whether the reading can have these parts. What is empty matches anything."""
        pairs = (self.word_class, word_class), (self.gender, gender), (self.sound, sound)
        return all(one == other or not one or not other for one, other in pairs)

    @property
    def with_furigana(self) -> str:
        """The lemma with any sound, as Anki writes furigana: "開く[あく]"."""
        return f"{self.lemma}[{self.sound}]" if self.sound else self.lemma

    @classmethod
    def parse(cls, with_furigana: str, word_class: str = "", gender: str = "") -> "Reading":
        if with_furigana.endswith("]") and has_han(with_furigana):
            lemma, _, sound = with_furigana.removesuffix("]").partition("[")
            return cls(lemma, word_class, gender, sound=sound)
        return cls(with_furigana, word_class, gender)


def mark_of(word: Reading | None, marks: Mapping[Reading, str]) -> str | None:
    """A word's mark. One that was given to the spelling with no sound holds for all its sounds."""
    return marks.get(word) or marks.get(replace(word, sound="")) if word else None


Words = frozenset[Reading | str]
"""A bare lemma stands for all its readings."""


class WordSet:
    """Answers whether a reading is among some words: those known, or those with a card."""

    def __init__(self, words: Iterable[Reading | str]) -> None:
        self._whole: set[str] = set()
        self._readings: dict[str, list[Reading]] = defaultdict(list)
        for word in words:
            if isinstance(word, Reading) and (word.word_class or word.sound):
                self._readings[fold(word.lemma)].append(word)
            else:
                self._whole.add(fold(word if isinstance(word, str) else word.lemma))

    def holds(self, lemma: str, word_class: str = "", gender: str = "", sound: str = "") -> bool:
        """Whether the set has a folded lemma in this class, gender and sound."""
        readings = self._readings.get(lemma, ())
        return lemma in self._whole or any(r.allows(word_class, gender, sound) for r in readings)

    def holds_whole(self, *lemmas: str) -> bool:
        """Whether the set has one of the lemmas with no class, and so in all its readings."""
        return not self._whole.isdisjoint(lemmas)

    def __contains__(self, reading: Reading) -> bool:
        in_kana = reading.lemma if reading.spellings and not has_han(reading.lemma) else ""
        parts = reading.word_class, reading.gender, reading.sound or in_kana
        return any(self.holds(fold(lemma), *parts) for lemma in (reading.lemma, *reading.spellings))


@lru_cache(2)
def word_set(words: Words) -> WordSet:
    """A cached set, as a batch asks about the same thousands of words in each search."""
    return WordSet(words)
