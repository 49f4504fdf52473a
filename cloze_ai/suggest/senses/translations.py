"""What a sentence's translation shows of a word's sense: the glosses that stand in it."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

from ...dictionary.glosses import glosses
from ...files.manifest import BUNDLED
from ...language.language import Language
from ...language.tokens import folded_words, is_unspaced

_ROUGH_STEM, _STEM, _ENGLISH_STEM = 4, 5, 6
_TOO_COMMON = -6
"""The log of a share of text: that of a word such as "have"."""
_MOSTLY = 0.7
_TRANSLATED_BY_A_GLOSS, _LEAST_CHANCE = 0.75, 0.002
"""How often a translator takes a gloss of the right sense, and one of another at the least."""


@cache
def english() -> Language:
    """The language of most glosses and translations, from the bundled pack."""
    return Language("en", BUNDLED / "en")


def is_english(text: str) -> bool:
    words = folded_words(text)
    return sum(word in english().vocabulary.index for word in words) > _MOSTLY * len(words)


def _stem(word: str) -> str:
    """The beginning that a word shares with its forms, and in English with its derivatives."""
    is_known = word in english().vocabulary.index
    return word.removesuffix("s")[:_ENGLISH_STEM] if is_known else word[:_STEM]


@lru_cache(8192)
def _stems(word: str) -> frozenset[str]:
    """The stems of a translation's word and of each English word that it may be a form of."""
    word = english().rules.uncontracted(word)
    lemmas = (paradigm.lemma for paradigm in english().lexicon.paradigms(word))
    return frozenset(map(_stem, (word, *lemmas)))


def rough_stems(text: str) -> set[str]:
    """The first letters of a text's telling words, which "explain" and "explanation" share."""
    log_share = english().frequencies.log_share
    words = (word for word in folded_words(text) if log_share(word) < _TOO_COMMON)
    return {stem[:_ROUGH_STEM] for word in words for stem in _stems(word)}


def _telling_words(gloss: str) -> frozenset[str]:
    """The words of a gloss that a translation must have: no "one's" in "lose one's way"."""
    words = frozenset(gloss.split())
    return words - english().rules.function_words - english().rules.placeholders or words


class GlossMatcher:
    """Finds the glosses of a word's senses in translations."""

    def __init__(self, glosses_of_each: Sequence[str]) -> None:
        self._glosses = [set(map(_telling_words, glosses(text))) for text in glosses_of_each]

    def _matches(self, translation: str) -> list[list[frozenset[str]]]:
        """Each sense's glosses that stand in the translation. "give up" takes it from "give"."""
        stems = frozenset().union(*map(_stems, folded_words(translation)))

        def is_there(word: str) -> bool:
            return word in translation if is_unspaced(word) else _stem(word) in stems

        held = [[gloss for gloss in own if all(map(is_there, gloss))] for own in self._glosses]
        every = [gloss for own in held for gloss in own]
        return [[g for g in own if not any(g < other for other in every)] for own in held]

    def shown(self, translation: str) -> list[bool]:
        """For each sense, whether one of its glosses stands in the translation."""
        return list(map(bool, self._matches(translation)))

    def log_odds(self, translation: str) -> list[float]:
        """For each sense, how much likelier the translation makes it. "have" tells little."""
        log_share, length = english().frequencies.log_share, len(translation.split())

        def log_odds_of(gloss: frozenset[str]) -> float:
            by_chance = length * math.exp(min(map(log_share, gloss))) + _LEAST_CHANCE
            odds = _TRANSLATED_BY_A_GLOSS / (1 - _TRANSLATED_BY_A_GLOSS)
            return max(0, math.log(odds / by_chance))

        return [max(map(log_odds_of, own), default=0) for own in self._matches(translation)]
