"""A first guess at a sentence's worth from its bare words, so that few need a close reading."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import repeat

from ...corpus.damaged_text import noise_score
from ...language.language import Language
from ...language.readings import WordSet
from ..problems import Fault
from ..scoring.homographs import usual_share
from ..scoring.weights import FAULTS, PREFILTER_NOISE, PREFILTER_PMI, SKIM_ARTICLE, SKIM_UNSURE
from ..words.target import Target

_NOUN_AND_NEAR = 1.6
"""What a clue weighs on average, once its class and place are known."""
_SURE_SPELLING = 0.3
"""The share of a spelling's uses that must be the word's for the spelling to be a sure one."""
_CACHED_WORDS = 30_000


def _looks_unknown(spelling: str, language: Language, known: WordSet) -> bool:
    """Whether a spelling's usual word is unknown. Names, numbers and function words never are."""
    lemma, word_class = language.vocabulary.usual(spelling)
    return not (
        known.holds(lemma, word_class)
        or known.holds(spelling, word_class)
        or spelling in language.rules.function_words
        or spelling[0].isdigit()
        or word_class == "number"
        or language.is_name(spelling)
    )


@lru_cache(2)
def _cached_looks_unknown(language: Language, known: WordSet) -> Callable[[str], bool]:
    return lru_cache(_CACHED_WORDS)(lambda word: _looks_unknown(word, language, known))


class Skimmer:
    def __init__(
        self,
        language: Language,
        target: Target,
        partners: Mapping[str, float],
        known: WordSet | None,
    ) -> None:
        self._language, self._partners = language, partners
        self._ignored = language.rules.function_words.union(*target.slots)
        head = target.slots[target.head]
        self.sure = frozenset(s for s in head if usual_share(target, language, s) > _SURE_SPELLING)
        """The spellings that are not mostly another word, as "får" is for the sheep."""
        self._sure_or_split = self.sure | (target.parts[0] if target.is_separable else frozenset())
        self._lemma = target.readings[0].lemma
        is_rare_reading = self._lemma not in self.sure or language.lemma(self._lemma) != self._lemma
        self.article = language.article(target.readings[0]) if is_rare_reading else ""
        """The sheep is likelier in "ett får" than in any other "får"."""
        self._is_unknown = None if known is None else _cached_looks_unknown(language, known)

    def cost(self, text: str, words: Sequence[str]) -> float:
        """The lower, the likelier that the sentence makes a good card."""
        rules, others = self._language.rules, set(words) - self._ignored
        lemmas = map(self._language.vocabulary.lemma_of.get, others, others)
        pmi = sum(map(self._partners.get, lemmas, repeat(0.0)))
        cost = PREFILTER_NOISE * noise_score(text) - PREFILTER_PMI * math.sqrt(_NOUN_AND_NEAR * pmi)
        cost += FAULTS[Fault.LEANING] * len(others & rules.leaning_words)
        if self._is_unknown:
            cost += FAULTS[Fault.UNKNOWN_WORD] * sum(map(self._is_unknown, others))
        if words[0] in rules.leaning_openers:
            cost += FAULTS[Fault.OPENER]
        if self.article and f" {self.article} {self._lemma}" in " ".join(["", *words]):
            cost -= SKIM_ARTICLE
        elif self._sure_or_split.isdisjoint(words):
            cost += SKIM_UNSURE
        return cost
