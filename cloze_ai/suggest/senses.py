"""Choosing the dictionary sense that a sentence uses."""

import math
import re
from collections.abc import Sequence

import numpy as np

from ..dictionary.entry import Entry, Sense
from ..files.pack_files import Floats
from ..language.lexicon import Paradigm
from ..language.tokens import fold, model_form, tokenize
from ..models.pack import Pack
from ..ranking.candidate import Candidate

# Set on half of WordNet's examples by `python -m benchmarks.senses --dev`.
WEIGHTS = {"rank": 0.19, "topic": 2.84, "shared": 0.67, "synonyms": 0.14}
_MEANT = 10.0
_MOST_SENSES = 16
_ASIDE = re.compile(r"\[[^\]]*\]|\([^()]*\)")
_SMALL_WORDS = frozenset(["a", "an", "the", "to", "of", "or", "and", "be", "in"])
"""Glosses are mostly English, whatever the language."""


def fits(entry: Entry, paradigm: Paradigm) -> bool:
    pairs = (paradigm.word_class, entry.word_class), (paradigm.gender, entry.gender)
    return all(own == listed or not own or not listed for own, listed in pairs)


def glosses(text: str) -> set[str]:
    """The separate translations in "to walk, go (on foot)"."""
    items = (tokenize(fold(item or " ")) for item in re.split("[,;/]", _ASIDE.sub("", text)))
    return {" ".join(word for word in item if word not in _SMALL_WORDS) for item in items} - {""}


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

    def __init__(self, pack: Pack, lemma: str, senses: Sequence[Sense], meaning: str = "") -> None:
        self._pack, self._lemma, self._senses = pack, lemma, senses[:_MOST_SENSES]
        self._meant = [meaning_overlap(meaning, sense) for sense in self._senses]
        self._bags = [self._bag(self._words(s)) for s in self._senses] if len(senses) > 1 else []
        self._topics = [self._topic(bag) for bag in self._bags]

    def _words(self, sense: Sense) -> list[str]:
        """A gloss counts where it is in the pack's language, as in a plain word list."""
        gloss, index = tokenize(sense.gloss), self._pack.vocabulary.index
        own = len(gloss) > 2 and sum(fold(word) in index for word in gloss) > 0.8 * len(gloss)
        return (
            tokenize(" ".join([sense.definition, *sense.examples, *sense.synonyms])) + gloss * own
        )

    def _bag(self, tokens: Sequence[str]) -> dict[str, float]:
        """Lemmas, each weighing more the rarer it is."""
        model, lemmas = self._pack.model, (self._pack.lemma(fold(t)) for t in tokens if t.isalpha())
        rarity = {lemma: -model.word_log_prior(lemma) for lemma in lemmas if lemma != self._lemma}
        return {lemma: min(1, max(0, (nats - 5) / 4)) for lemma, nats in rarity.items()}

    def _topic(self, bag: dict[str, float]) -> Floats:
        model = self._pack.model
        vectors = np.array([model.vector(lemma) for lemma in (self._lemma, *bag)]) - model.centre
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
        topic: Floats = np.array([0, *bag.values()], np.float32) @ vectors
        topic /= np.linalg.norm(topic) + 1e-9
        return topic

    def _synonym_fit(self, query: Floats, sense: Sense) -> float:
        """How much better or worse than the word itself the sense's synonyms fit the gap."""
        words = [model_form(word) for word in sense.synonyms if word.isalpha()]
        if not words:
            return -2
        own, *others = self._pack.model.lifts(query[None], [self._lemma, *words])[0].tolist()
        return float(np.clip(np.mean(others) - own, -6, 2))

    def evidence(self, candidate: Candidate) -> list[dict[str, float]]:
        passage = candidate.passage
        bag = self._bag([t for i, t in enumerate(passage.tokens) if i not in candidate.gaps])
        topic = self._topic(bag)
        query = (
            self._pack.model.read(candidate.blanks[:1])[0]
            if any(s.synonyms for s in self._senses)
            else topic
        )
        return [
            {
                "rank": -math.log(rank + 1),
                "topic": float(topic @ self._topics[rank]),
                "shared": sum(bag[lemma] for lemma in bag.keys() & self._bags[rank].keys()),
                "synonyms": self._synonym_fit(query, sense),
            }
            for rank, sense in enumerate(self._senses)
        ]

    def ordered(self, candidate: Candidate) -> list[Sense]:
        """The sense that fits best first."""
        if len(self._senses) < 2:
            return list(self._senses)
        scores = [
            sum(WEIGHTS[name] * value for name, value in found.items())
            + _MEANT * (meant + 2 * (candidate.passage.text in sense.examples))
            for found, meant, sense in zip(
                self.evidence(candidate), self._meant, self._senses, strict=True
            )
        ]
        return [self._senses[i] for i in sorted(range(len(scores)), key=lambda i: -scores[i])]
