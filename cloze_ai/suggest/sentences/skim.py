"""A first guess at a sentence's worth from its bare words, so that few need a close reading."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import repeat

from ...corpus.roughness import roughness
from ...language.language import Language
from ...language.readings import WordSet
from ..scoring.homographs import usual_share
from ..scoring.weights import FAULTS, PREFILTER_PMI, PREFILTER_ROUGHNESS, SKIM_ARTICLE, SKIM_UNSURE
from ..words.target import Target
from .new_words import looks_new

_NOUN_AND_NEAR = 1.6
"""What a clue weighs on average, once its class and place are known."""
_SURE = 0.3
_KEPT = 30_000


@lru_cache(2)
def _newness(language: Language, known: WordSet) -> Callable[[str], bool]:
    """Kept from search to search."""
    return lru_cache(_KEPT)(lambda word: looks_new(word, language, known))


class Skimmer:
    def __init__(
        self,
        language: Language,
        target: Target,
        partners: Mapping[str, float],
        known: WordSet | None,
    ) -> None:
        self._language, self._partners = language, partners
        self._unheeded = language.rules.function_words.union(*target.slots)
        head = target.slots[target.head]
        self.sure = frozenset(s for s in head if usual_share(target, language, s) > _SURE)
        """The spellings that are not mostly another word, as "får" is for the sheep."""
        self._surely = self.sure | (target.apart[0] if target.apart else frozenset())
        self._lemma = target.readings[0].lemma
        is_rare_reading = self._lemma not in self.sure or language.lemma(self._lemma) != self._lemma
        self.article = language.article(target.readings[0]) if is_rare_reading else ""
        """The sheep is likelier in "ett får" than in any other "får"."""
        self._is_new = None if known is None else _newness(language, known)

    def cost(self, text: str, words: Sequence[str]) -> float:
        """The lower, the likelier that the sentence makes a good card."""
        others = set(words) - self._unheeded
        lemmas = map(self._language.vocabulary.lemma_of.get, others, others)
        pmi = sum(map(self._partners.get, lemmas, repeat(0.0)))
        new = sum(map(self._is_new, others)) if self._is_new else 0
        has_article = self.article and f" {self.article} {self._lemma}" in " ".join(["", *words])
        return (
            FAULTS["unknown word"] * new
            + FAULTS["leaning"] * len(others & self._language.rules.leaning_words)
            + PREFILTER_ROUGHNESS * roughness(text)
            + FAULTS["opener"] * (words[0] in self._language.rules.leaning_openers)
            - PREFILTER_PMI * math.sqrt(_NOUN_AND_NEAR * pmi)
            + (-SKIM_ARTICLE if has_article else SKIM_UNSURE * self._surely.isdisjoint(words))
        )
