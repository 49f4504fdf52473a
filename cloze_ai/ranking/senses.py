"""Choosing the dictionary sense that a sentence uses."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from ..dictionary.entry import Entry, Sense
from ..language.language import Language
from ..language.lexicon import Paradigm
from ..language.readings import Reading
from ..language.rules import all_rules
from ..language.tokens import fold, tokenize
from ..models.interface import GapModel
from .gap import Gap
from .weights import MEANT, SENSES

_MOST_SENSES = 16
_ASIDE = re.compile(r"\[[^\]]*\]|\([^()]*\)")

Bag = dict[str, float]
"""Lemmas, each weighing more the rarer it is."""


def fits(entry: Entry, paradigm: Paradigm) -> bool:
    return Reading(*paradigm.key).allows(entry.word_class, entry.gender)


@cache
def gloss_fillers() -> frozenset[str]:
    """A gloss can be in any language."""
    return frozenset().union(*(rules.gloss_fillers for rules in all_rules()))


def glosses(text: str) -> set[str]:
    """The separate translations in "to walk, go (on foot)"."""
    items = (tokenize(fold(item or " ")) for item in re.split("[,;/]", _ASIDE.sub("", text)))
    return {" ".join(word for word in item if word not in gloss_fillers()) for item in items} - {""}


def meaning_overlap(meaning: str, sense: Sense) -> float:
    """From 0 to 1: how much of the learner's own translation the sense repeats."""
    if not meaning:
        return 0
    meant = {word for item in glosses(meaning) for word in item.split() if word.isalpha()}
    listed = glosses(f"{sense.gloss}, {sense.definition}, {', '.join(sense.synonyms)}")
    said = {word for item in listed for word in item.split()}
    whole = not listed.isdisjoint(glosses(meaning))
    return (len(meant & said) / max(1, len(meant)) + whole) / 2


class SenseChooser:
    """Compares a sentence with each sense's definition, examples and synonyms."""

    def __init__(
        self,
        language: Language,
        model: GapModel,
        lemma: str,
        senses: Sequence[Sense],
        meaning: str = "",
    ) -> None:
        self._language, self._model, self._lemma = language, model, lemma
        self._senses = senses[:_MOST_SENSES]
        self._meant = [meaning_overlap(meaning, sense) for sense in self._senses]
        self._bags = [self._bag(self._words(s)) for s in self._senses] if len(senses) > 1 else []
        self._synonyms = [[fold(w) for w in s.synonyms if w.isalpha()] for s in self._senses]

    def _words(self, sense: Sense) -> list[str]:
        """A gloss counts where it is in the language itself, as in a plain word list."""
        words, index = self._language.words, self._language.vocabulary.index
        gloss = words(sense.gloss)
        own = len(gloss) > 2 and sum(word in index for word in gloss) > 0.8 * len(gloss)
        return words(" ".join([sense.definition, *sense.examples, *sense.synonyms])) + gloss * own

    def _bag(self, words: Iterable[str]) -> Bag:
        log_share = self._language.frequencies.log_share
        lemmas = (self._language.lemma(word) for word in words if word.isalpha())
        rarity = {lemma: -log_share(lemma) for lemma in lemmas if lemma != self._lemma}
        return {lemma: min(1, (nats - 5) / 4) for lemma, nats in rarity.items() if nats > 5}

    def _lifts(self, gap: Gap) -> dict[str, float]:
        """How much likelier than usual the gap makes each word of the senses, plus a constant."""
        words = sorted({self._lemma}.union(*self._bags, *self._synonyms))
        log_share, found = self._language.frequencies.log_share, self._model.fits(gap.blank, words)
        return {word: fit - log_share(word) for word, fit in zip(words, found, strict=True)}

    def _topic(self, sentence: Bag, sense: Bag) -> float:
        """How strongly the words of the one point at those of the other."""
        own, other = (np.array(list(bag.values())) for bag in (sentence, sense))
        pmi = self._language.pmi.between(list(sentence), list(sense))
        return float(own @ pmi @ other / (np.linalg.norm(own) * np.linalg.norm(other) + 1e-6))

    def evidence(self, gap: Gap) -> list[dict[str, float]]:
        bag = self._bag(w for i, w in enumerate(gap.passage.folded) if i not in gap.places)
        lifts = self._lifts(gap) if any(self._bags) else {}
        means = {
            rank: sum(weight * lifts[lemma] for lemma, weight in own.items()) / sum(own.values())
            for rank, own in enumerate(self._bags)
            if own
        }
        middle = sum(means.values()) / max(1, len(means))

        def as_synonyms(words: list[str]) -> float:
            """How much better or worse than the word itself they fit the gap."""
            if not (words and lifts):
                return -2
            return min(2, max(-6, sum(lifts[w] for w in words) / len(words) - lifts[self._lemma]))

        return [
            {
                "rank": -math.log(rank + 1),
                "topic": self._topic(bag, own),
                "shared": sum(weight for lemma, weight in bag.items() if lemma in own),
                "fit": means.get(rank, middle) - middle,
                "synonyms": as_synonyms(self._synonyms[rank]),
            }
            for rank, own in enumerate(self._bags)
        ]

    def ordered(self, gap: Gap) -> list[Sense]:
        """The sense that fits best first."""
        if len(self._senses) < 2:
            return list(self._senses)
        written_for = [gap.passage.text in sense.examples for sense in self._senses]
        scores = [MEANT * (m + 2 * own) for m, own in zip(self._meant, written_for, strict=True)]
        for i, found in enumerate([] if any(written_for) else self.evidence(gap)):
            scores[i] += sum(SENSES[name] * value for name, value in found.items())
        return [self._senses[i] for i in sorted(range(len(scores)), key=lambda i: -scores[i])]
