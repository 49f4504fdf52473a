"""Which words of a sentence are hard for the learner.

Where their known words are given, those decide. Otherwise the word that they are learning is the
measure: someone who is learning "noggrann" does not know "lagrådsremiss".
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection
from functools import lru_cache

from ...language.language import Language
from ...language.readings import WordSet
from ...starter import Starter
from ..scoring.weights import (
    EASY_RARITY,
    KNOWN_SHARE,
    LETTER_RARITY,
    MOST_RARITY,
    RARITY_SPAN,
    USUAL_LETTERS,
)
from ..words.passage import Passage
from ..words.target import Places, Target

_CACHED_WORDS = 80_000


class Rarity(dict[str, float]):
    """How rare each folded spelling's word is: -ln of the share of text that all its forms have.

    Counts from news or parliament flatter officialese and slight the words of the home. So a long
    word is taken to be rarer than counted, and a word of the starter to be an easy one.
    """

    def __init__(self, language: Language) -> None:
        self._language, self._shares = language, defaultdict[str, float](float)
        for word, lemma in language.vocabulary.lemma_of.items():
            self._shares[lemma] += math.exp(language.frequencies.log_share(word))
        self._everyday = Starter(language.code)

    def __missing__(self, spelling: str) -> float:
        if len(self) > _CACHED_WORDS:
            self.clear()
        rarity = self[spelling] = self._of(spelling)
        return rarity

    def _of(self, spelling: str) -> float:
        language, word = self._language, self._language.rules.uncontracted(spelling)
        lemma, word_class = language.vocabulary.usual(word)
        if _is_no_vocabulary(word, word_class, language):
            return 0
        share = self._shares.get(lemma)
        counted = -math.log(share) if share else -language.frequencies.log_share(lemma)
        rarity = counted + LETTER_RARITY * max(0, len(lemma) - USUAL_LETTERS)
        if rarity > EASY_RARITY and self._everyday.entries([lemma]):
            return EASY_RARITY
        return rarity


_rarity_in = lru_cache(2)(Rarity)


def _is_no_vocabulary(spelling: str, word_class: str, language: Language) -> bool:
    """Whether a spelling is a name, a number or a function word, which nobody looks up."""
    return (
        spelling in language.rules.function_words
        or spelling[:1].isdigit()
        or word_class == "number"
        or language.is_name(spelling)
    )


@lru_cache(2)
def _looks_unknown(language: Language, known: WordSet) -> Callable[[str], bool]:
    """A cached test of whether a spelling's usual word is unknown."""

    def test(spelling: str) -> bool:
        lemma, word_class = language.vocabulary.usual(spelling)
        is_known = known.holds(lemma, word_class) or known.holds(spelling, word_class)
        return not (is_known or _is_no_vocabulary(spelling, word_class, language))

    return lru_cache(_CACHED_WORDS)(test)


def _is_unknown(passage: Passage, i: int, known: WordSet) -> bool:
    """Whether a token's word is unknown. A homograph is read in its sentence."""
    language, word = passage.language, passage.folded[i]
    if word in language.rules.function_words or word[0].isdigit() or i in passage.names:
        return False
    if passage.classes[i] == "number":
        return False
    bare = language.rules.uncontracted(word)
    if known.holds_whole(word, bare, passage.lemmas[i]):
        return False
    paradigms = language.paradigms(bare)
    if not paradigms:
        return not known.holds(word) and not passage.tokens[i][0].isupper()
    if known.holds_whole(*(paradigm.lemma for paradigm in paradigms)):
        return False
    known_keys = {
        p.key for p in paradigms if known.holds(*p.key) or known.holds(word, p.word_class, p.gender)
    }
    if bare != word or len(known_keys) in (0, len(paradigms)):
        return not known_keys
    analyses = passage.analyses(i, paradigms, {})
    return sum(a.share for a in analyses if a.paradigm.key in known_keys) < KNOWN_SHARE


class Level:
    """A word's hardness goes from 0 to 1. One that is not among the known words has at least ½."""

    def __init__(self, language: Language, target: Target, known: WordSet | None) -> None:
        self._language, self._known, self._rarity = language, known, _rarity_in(language)
        words = target.readings[0].lemma, *target.lemma.split()
        self._limit = min(max(EASY_RARITY, *map(self._rarity.__getitem__, words)), MOST_RARITY)

    def _hardness(self, rarity: float) -> float:
        beyond = min(max(0, rarity - self._limit) / RARITY_SPAN, 1)
        return beyond if self._known is None else (1 + beyond) / 2

    def of_spellings(self, spellings: Collection[str]) -> float:
        """A quick sum of the hardness of bare spellings, each taken for its usual word."""
        if self._known is None:
            rarities = [r for r in map(self._rarity.__getitem__, spellings) if r > self._limit]
        else:
            unknown = filter(_looks_unknown(self._language, self._known), spellings)
            rarities = [self._rarity[spelling] for spelling in unknown]
        return sum(map(self._hardness, rarities))

    def hard_words(self, passage: Passage, gap: Places) -> dict[int, float]:
        """The position and the hardness of each word outside the gap that has any."""
        hard = {}
        for i in passage.words:
            if i in gap or i in passage.names:
                continue
            rarity = self._rarity[passage.folded[i]]
            if rarity > self._limit:  # it may be a rare form of a common word
                rarity = min(rarity, self._rarity[self._language.lemma(passage.lemmas[i])])
            if _is_unknown(passage, i, self._known) if self._known else rarity > self._limit:
                hard[i] = self._hardness(rarity)
        return hard
