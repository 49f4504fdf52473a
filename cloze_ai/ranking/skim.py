"""A first guess at a sentence's worth from its bare words, so that few need a close reading."""

import math
from collections.abc import Mapping, Sequence
from functools import cache

from ..corpus.roughness import roughness
from ..language.language import Language
from ..language.readings import WordSet
from .identity import usual_share
from .new_words import looks_new
from .target import Target
from .weights import FAULTS, PREFILTER_PMI, PREFILTER_ROUGHNESS, SKIM_ARTICLE, SKIM_UNSURE

_NOUN_AND_NEAR = 1.6
"""What a clue weighs on average, once its class and place are known."""
_SURE = 0.3


class Skimmer:
    def __init__(
        self,
        language: Language,
        target: Target,
        partners: Mapping[str, float],
        known: WordSet | None,
    ) -> None:
        self._language, self._partners, self._known = language, partners, known
        self._own, head = frozenset().union(*target.slots), target.slots[target.head]
        self.sure = frozenset(s for s in head if usual_share(target, language, s) > _SURE)
        """The spellings that are not mostly another word, as "får" is for the sheep."""
        self._lemma = target.readings[0].lemma
        is_rare_reading = self._lemma not in self.sure or language.lemma(self._lemma) != self._lemma
        self.article = language.article(target.readings[0]) if is_rare_reading else ""
        """The sheep is likelier in "ett får" than in any other "får"."""
        self._worth = cache(self._word_worth)

    def _word_worth(self, word: str) -> tuple[float, float]:
        """Its PMI, and what it costs to have it on the card."""
        language = self._language
        if word in self._own or word in language.rules.function_words:
            return 0, 0
        new = self._known is not None and looks_new(word, language, self._known)
        return self._partners.get(language.vocabulary.usual(word)[0], 0), (
            FAULTS["unknown word"] * new
            + FAULTS["leaning"] * (word in language.rules.leaning_words)
        )

    def cost(self, text: str, words: Sequence[str]) -> float:
        """The lower, the likelier that the sentence makes a good card."""
        pmi, faults = map(sum, zip(*map(self._worth, dict.fromkeys(words)), strict=True))
        has_article = bool(self.article) and f" {self.article} {self._lemma}" in " ".join(
            ["", *words]
        )
        return float(
            faults
            + PREFILTER_ROUGHNESS * roughness(text)
            + FAULTS["opener"] * (words[0] in self._language.rules.leaning_openers)
            - PREFILTER_PMI * math.sqrt(_NOUN_AND_NEAR * pmi)
            + (-SKIM_ARTICLE if has_article else SKIM_UNSURE * self.sure.isdisjoint(words))
        )
