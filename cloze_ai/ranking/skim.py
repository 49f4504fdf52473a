"""A first guess at a sentence's worth from its bare words, so that few need a close reading."""

import math
import re
from collections.abc import Mapping
from functools import cache

from ..corpus.roughness import roughness
from ..models.pack import Pack
from .target import Target
from .weights import FAULTS, PREFILTER_PMI, PREFILTER_ROUGHNESS

_WORD = re.compile(r"\w+")
_NOUN_AND_NEAR = 1.6
"""What a clue weighs on average, once its class and place are known."""
_ARTICLE = 1.0


class Skimmer:
    def __init__(
        self,
        pack: Pack,
        target: Target,
        partners: Mapping[str, float],
        known: frozenset[str] | None,
    ) -> None:
        self._pack, self._partners, self._known = pack, partners, known
        self._own = frozenset().union(*target.slots)
        reading = target.readings[0]
        article = pack.lists.article_for(reading.word_class, reading.gender)
        is_rare_reading = pack.lemma(reading.lemma) != reading.lemma
        self._cue = f"{article} {reading.lemma}" if article and is_rare_reading else ""
        """The sheep is likelier in "ett får" than in any other "får"."""
        self._worth = cache(self._word_worth)
        self.cost = cache(self._cost)
        """The lower, the likelier that the sentence makes a good card."""

    def _word_worth(self, word: str) -> tuple[float, float]:
        """Its PMI, and what it costs to have it on the card."""
        vocabulary, lists = self._pack.vocabulary, self._pack.lists
        if word in self._own or word in lists.function_words:
            return 0, 0
        row = vocabulary.index.get(word)
        lemma = word if row is None else vocabulary.lemmas[row]
        new = self._known is not None and word.isalpha() and self._known.isdisjoint((word, lemma))
        return self._partners.get(lemma, 0), (
            FAULTS["unknown word"] * (new and word not in vocabulary.usually_capital)
            + FAULTS["leaning"] * (word in lists.leaning_words)
        )

    def _cost(self, text: str) -> float:
        lower = text.lower()
        words = _WORD.findall(lower) or [""]
        pmi, faults = map(sum, zip(*map(self._worth, set(words)), strict=True))
        return float(
            faults
            + PREFILTER_ROUGHNESS * roughness(text)
            + FAULTS["opener"] * (words[0] in self._pack.lists.leaning_openers)
            - PREFILTER_PMI * math.sqrt(_NOUN_AND_NEAR * pmi)
            - _ARTICLE * bool(self._cue and self._cue in lower)
        )
