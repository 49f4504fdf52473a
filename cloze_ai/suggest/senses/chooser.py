"""How likely each of a word's senses is to be the one that a sentence uses."""

import json
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from ...dictionary.entry import Entry, Sense
from ...dictionary.glosses import glosses, unusual_labels
from ...files.manifest import BUNDLED
from ...files.pack_files import Floats
from ...language.language import Language
from ...language.lexicon import Paradigm
from ...language.pmi import PmiTable
from ...language.readings import Reading
from ...language.tokens import fold, folded_words
from ...language.vocabulary import Vocabulary
from ...models.interface import GapModel, MeaningModel
from ..scoring.gap import Gap, Guessed
from .likeness import likeness

TABLES = Path(__file__).with_suffix(".json")
"""Written by `python -m benchmarks.senses --fit`."""
PRIOR = "rank", "everyday", "glosses", "wordy", "cognate", "usual"
"""The evidence that does not depend on the sentence."""
WITH_MODEL = " with a sentence model"
_WRITTEN_FOR, _UNUSUAL = 20.0, -5.0
"""Not fitted: what a sense gains by having the sentence as its example, and by such a label."""
_TRANSLATED, _LISTED_FIRST = 4.0, 1.0
"""Not fitted: what a sense gains by standing in the sentence's translation, and what its rank
weighs more in a language with no pack, whose dictionary mostly lists the usual sense first."""
_STEM = 5

Bag = dict[str, float]
"""Lemmas, each weighing more the rarer it is."""
Evidence = dict[str, Floats]
"""Each has a value for each sense."""


@dataclass(frozen=True)
class Candidate:
    """A sense, with what all the dictionaries say of it."""

    sense: Sense
    rank: int = 0
    loose: bool = False
    """It was cut out of a bare list of glosses, whose order says little."""
    everyday: bool = False
    """The starter has it."""
    kin: tuple[str, ...] = ()
    """Other words of its class that have one of its glosses."""
    cognate: bool = False
    unshown: str = ""
    """Another dictionary's definition."""


def fits(entry: Entry, paradigm: Paradigm) -> bool:
    return Reading(*paradigm.key).allows(entry.word_class, entry.gender)


def is_in_language(text: str, language: Language) -> bool:
    """As the meanings of a plain word list can be. Few words do not tell."""
    words, longest = language.words(text), max(len(item.split()) for item in text.split(","))
    return longest > 2 and sum(w in language.vocabulary.index for w in words) > 0.8 * len(words)


def bag_of(words: Iterable[str], language: Language, left_out: str = "") -> Bag:
    lemmas = (language.lemma(word) for word in words if word.isalpha())
    rarity = {w: -language.frequencies.log_share(w) for w in lemmas if w not in left_out.split()}
    return {lemma: min(1, (nats - 5) / 4) for lemma, nats in rarity.items() if nats > 5}


def sense_bag(candidate: Candidate, language: Language, lemma: str) -> Bag:
    sense = candidate.sense
    texts = [sense.definition, candidate.unshown, *sense.examples, *sense.synonyms, *candidate.kin]
    texts += [sense.gloss] * is_in_language(sense.gloss, language)
    return bag_of(language.words(" ".join(texts)), language, lemma)


def topic(one: Bag, other: Bag, pmi: PmiTable) -> float:
    """How strongly the words of the one point at those of the other."""
    own, theirs = (np.array(list(bag.values())) for bag in (one, other))
    found = own @ pmi.between(list(one), list(other)) @ theirs
    return float(found / (np.linalg.norm(own) * np.linalg.norm(theirs) + 1e-6))


@cache
def _english() -> Vocabulary:
    return Vocabulary(BUNDLED / "en" / "vocabulary.tsv")


def _stems(text: str) -> set[str]:
    """Most glosses are English. For the others, a word's beginning must do."""
    words = folded_words(text)
    return {word[:_STEM] for word in (*words, *(_english().usual(word)[0] for word in words))}


def in_translation(senses: Sequence[Sense], translation: str) -> Floats:
    """For each, from 0 to 1: how far a gloss stands there. Its first word counts most."""
    held = _stems(translation)

    def share(item: str) -> float:
        found = [word[:_STEM] in held for word in item.split()]
        return found[0] * (0.8 + 0.2 * all(found))

    own = (max(map(share, glosses(sense.gloss)), default=0) if held else 0 for sense in senses)
    return np.fromiter(own, np.float32)


@cache
def tables() -> dict[str, dict[str, float]]:
    return dict(json.loads(TABLES.read_bytes()))


def _softmax(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max())
    odds /= odds.sum()
    return odds


class SenseChooser:
    """`across` compares a sentence's lemmas with each gloss, in the glosses' language."""

    def __init__(
        self,
        language: Language,
        model: GapModel,
        lemma: str,
        candidates: Sequence[Candidate],
        across: Callable[[Bag, Sequence[str]], Sequence[float]],
    ) -> None:
        self._language, self._model, self._lemma = language, model, lemma
        self._candidates, self._across = candidates, across
        self._bags = [sense_bag(candidate, language, lemma) for candidate in candidates]
        self._synonyms = [
            [fold(word) for word in (*c.sense.synonyms, *c.kin) if word.isalpha()]
            for c in candidates
        ]
        self._pairs = [
            {pair for text in c.sense.examples for pair in self._beside(language.words(text))}
            for c in candidates
        ]
        self._glosses = [
            "" if is_in_language(c.sense.gloss, language) else c.sense.gloss for c in candidates
        ]

    def _beside(self, words: Sequence[str]) -> set[tuple[int, str]]:
        lemmas = list(map(self._language.lemma, words))
        places = (i for i, word in enumerate(words) if self._lemma in (word, lemmas[i]))
        return {(s, lemmas[i + s]) for i in places for s in (-1, 1) if 0 <= i + s < len(words)}

    @cached_property
    def _prior(self) -> dict[str, list[float]]:
        every = self._candidates
        items = [c.sense.gloss.split(", ") for c in every]
        return {
            "rank": [-math.log(c.rank + 1) * (not c.loose) for c in every],
            "everyday": [c.everyday for c in every],
            "cognate": [c.cognate for c in every],
            "glosses": [math.log(len(own)) for own in items],
            "wordy": [c.loose and " " in own[0] for c, own in zip(every, items, strict=True)],
        }

    def _in_the_gap(self, gap: Gap) -> dict[str, list[float]]:
        """How well each sense's words, and its synonyms, stand where the word does."""
        words = sorted({self._lemma}.union(*self._bags, *self._synonyms))
        log_share, found = self._language.frequencies.log_share, self._model.fits(gap.blank, words)
        lifts = {word: fit - log_share(word) for word, fit in zip(words, found, strict=True)}
        means = [
            sum(bag[w] * lifts[w] for w in bag) / (sum(bag.values()) or 1) for bag in self._bags
        ]
        middle = sum(means) / max(1, sum(map(bool, self._bags)))
        beside = [[lifts[word] - lifts[self._lemma] for word in own] for own in self._synonyms]
        return {
            "fit": [(m - middle) * bool(bag) for m, bag in zip(means, self._bags, strict=True)],
            "synonyms": [min(2, max(-6, sum(own) / len(own))) if own else -2 for own in beside],
        }

    def _by_words(self, found: Guessed) -> Mapping[str, Sequence[float]]:
        gap, language = found.gap, self._language
        words = (word for i, word in enumerate(gap.passage.folded) if i not in gap.places)
        bag = bag_of(words, language, self._lemma)
        beside = self._beside([gap.passage.folded[i] for i in gap.passage.words])
        small = language.rules.function_words
        rivals = [(language.lemma(word), share) for word, share in found.guess.rivals[0].items()]
        return {
            **self._prior,
            **self._in_the_gap(gap),
            "topic": [topic(bag, own, language.pmi) for own in self._bags],
            "shared": [sum(bag[lemma] for lemma in bag if lemma in own) for own in self._bags],
            "beside": [sum(word not in small for _, word in beside & own) for own in self._pairs],
            "rivals": [sum(s for w, s in rivals if w in own) ** 0.25 for own in self._synonyms],
            "across": self._across(bag, self._glosses),
        }

    def evidence(self, gaps: Sequence[Guessed], meanings: MeaningModel | None) -> list[Evidence]:
        alike = likeness(gaps, [c.sense for c in self._candidates], self._lemma, meanings)
        return [
            {name: np.array(values, np.float32) for name, values in self._by_words(found).items()}
            | own
            for found, own in zip(gaps, alike, strict=True)
        ]

    def table(self, meanings: MeaningModel | None) -> str:
        kind = (
            "glosses" if 2 * sum(map(bool, self._glosses)) > len(self._glosses) else "definitions"
        )
        return kind + WITH_MODEL * bool(meanings)

    def shares(
        self, gaps: Sequence[Guessed], meanings: MeaningModel | None
    ) -> list[tuple[Floats, Floats]]:
        """For each gap, the senses' probabilities there, and in any sentence."""
        weights, labels = tables()[self.table(meanings)], unusual_labels()
        said = (
            self._language.words(f"{c.sense.gloss} {c.sense.definition}") for c in self._candidates
        )
        unusual = np.array(
            [_UNUSUAL * (not labels.isdisjoint(own[:3])) for own in said], np.float32
        )
        # The senses of a single Chinese character often stand in the order of their age.
        if self._language.is_counted and (len(self._lemma) > 1 or self._language.code != "zh"):
            weights = weights | {"rank": weights["rank"] + _LISTED_FIRST}
        pairs, senses = [], [c.sense for c in self._candidates]
        for found, evidence in zip(gaps, self.evidence(gaps, meanings), strict=True):
            parts = {name: weight * evidence[name] for name, weight in weights.items()}
            own = np.array([found.gap.passage.text in c.sense.examples for c in self._candidates])
            prior = sum((parts[name] for name in PRIOR if name in parts), unusual)
            shown = in_translation(senses, found.gap.passage.sentence.translation)
            given = own * _WRITTEN_FOR + shown * _TRANSLATED + unusual
            pairs.append((_softmax(sum(parts.values(), given)), _softmax(prior)))
        return pairs
