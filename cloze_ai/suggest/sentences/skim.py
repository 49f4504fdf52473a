"""A first guess at a sentence's worth from its bare words, so that few need a close reading."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, repeat

from ...corpus.damaged_text import noise_score
from ...language.language import Language
from ...language.readings import WordSet
from ..problems import Fault
from ..scoring.homographs import usual_share
from ..scoring.weights import (
    FAULTS,
    PREFILTER_NOISE,
    PREFILTER_PMI,
    SKIM_ARTICLE,
    SKIM_FORM,
    SKIM_NEIGHBOUR,
    SKIM_UNSURE,
)
from ..words.target import Target
from .level import Level

_NOUN_AND_NEAR = 1.6
"""What a clue weighs on average, once its class and place are known."""
_CLUES, _FORMS, _COMMON_SPELLINGS = 16, 3, 15_000
"""So many clues are searched for, in so many of their forms, of so many spellings."""
_SURE_SPELLING = 0.3
"""The share of a spelling's uses that must be the word's for the spelling to be a sure one."""


@lru_cache(2)
def _names_in(language: Language) -> frozenset[str]:
    """The common spellings that are mostly names. "I'm" is none."""
    rules, names = language.rules, filter(language.is_name, language.vocabulary.words)
    return frozenset(name for name in names if rules.uncontracted(name) not in rules.function_words)


@lru_cache(2)
def _forms_in(language: Language) -> dict[str, list[str]]:
    """The spellings of each common lemma, the commonest first."""
    forms: dict[str, list[str]] = {}
    for word, lemma in islice(language.vocabulary.lemma_of.items(), _COMMON_SPELLINGS):
        forms.setdefault(lemma, []).append(word)
    return forms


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
        self._names = _names_in(language)
        head = target.slots[target.head]
        self.sure = frozenset(s for s in head if usual_share(target, language, s) > _SURE_SPELLING)
        """The spellings that are not mostly another word, as "får" is for the sheep."""
        log_shares = {spelling: language.frequencies.log_share(spelling) for spelling in self.sure}
        commonest = max(log_shares.values(), default=0)
        self._log_shares = {form: log_shares.get(form, commonest) - commonest for form in head}
        self._sure_or_split = self.sure | (target.parts[0] if target.is_separable else frozenset())
        self._lemma = target.readings[0].lemma
        is_rare_reading = self._lemma not in self.sure or language.lemma(self._lemma) != self._lemma
        self.article = language.article(target.readings[0]) if is_rare_reading else ""
        """The sheep is likelier in "ett får" than in any other "får"."""
        self._level = Level(language, target, known)

    def clues(self) -> list[str]:
        """The usual spellings of the easy words that point most at the target."""
        strongest = sorted(self._partners, key=self._partners.__getitem__, reverse=True)
        plain = (
            word for word in strongest if word not in self._ignored and word not in self._names
        )
        easy = (word for word in plain if not self._level.of_spellings([word]))
        forms = _forms_in(self._language)
        return [form for word in islice(easy, _CLUES) for form in forms.get(word, ())[:_FORMS]]

    def _pmis(self, words: Collection[str]) -> Iterator[float]:
        lemmas = map(self._language.vocabulary.lemma_of.get, words, words)
        return map(self._partners.get, lemmas, repeat(0.0))

    def cost(self, text: str, words: Sequence[str]) -> float:
        """The lower, the likelier that the sentence makes a good card."""
        rules, others = self._language.rules, set(words) - self._ignored
        pmi = sum(self._pmis(others))
        cost = PREFILTER_NOISE * noise_score(text) - PREFILTER_PMI * math.sqrt(_NOUN_AND_NEAR * pmi)
        place = next((i for i, word in enumerate(words) if word in self._log_shares), 0)
        beside = others.intersection(words[max(0, place - 2) : place + 3])
        cost -= SKIM_NEIGHBOUR * math.sqrt(max(self._pmis(beside), default=0))
        cost -= SKIM_FORM * self._log_shares.get(words[place], 0)
        cost += FAULTS[Fault.LEANING] * len(others & rules.leaning_words)
        cost += FAULTS[Fault.UNKNOWN_WORD] * self._level.of_spellings(others)
        if not others.isdisjoint(self._names):
            cost += FAULTS[Fault.NAME]
        if words[0] in rules.leaning_openers:
            cost += FAULTS[Fault.OPENER]
        if self.article and f" {self.article} {self._lemma}" in " ".join(["", *words]):
            cost -= SKIM_ARTICLE
        elif self._sure_or_split.isdisjoint(words):
            cost += SKIM_UNSURE
        return cost
