"""The evidence for each of a word's senses in a sentence, and the probabilities that it gives."""

import json
import math
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from ...dictionary.entry import Sense
from ...dictionary.glosses import glosses, unusual_labels
from ...files.manifest import BUNDLED
from ...files.pack_files import Floats
from ...language.tokens import fold, folded_words
from ...language.vocabulary import Vocabulary
from ...models.interface import Blank, MeaningModel
from ..gap import Gap, GuessedGap
from ..resources import Resources
from .bags import GlossTranslator, bag_of, is_in_language, relatedness, sense_bag
from .values import WordSense

TABLES = Path(__file__).with_suffix(".json")
"""The weight of each kind of evidence, written by `python -m benchmarks.senses --fit`."""
WITH_MODEL = " with a sentence model"
_FITTED_LANGUAGES = "en", "sv"
_PRIOR = "rank", "in_starter", "glosses", "wordy", "cognate", "usual"
"""The evidence that does not depend on the sentence."""
_IS_EXAMPLE, _UNUSUAL = 20.0, -5.0
"""Not fitted: what a sense gains by having the sentence as its example, and by an unusual label."""
_TRANSLATED, _LISTED_FIRST = 4.0, 1.0
"""Not fitted: what a sense gains by standing in the sentence's translation, and what its rank
weighs more in other languages, whose dictionaries mostly list the usual sense first."""
_STEM = 5
_MOST_EXAMPLES, _MOST_SYNONYMS, _MOST_RIVALS = 3, 4, 5

Evidence = dict[str, Floats]
"""For each kind of evidence, a value for each sense."""


@cache
def tables() -> dict[str, dict[str, float]]:
    return dict(json.loads(TABLES.read_bytes()))


def sense_text(sense: Sense) -> Blank:
    """A sense as the sentence model reads it."""
    parts = sense.gloss, ", ".join(sense.synonyms[:_MOST_SYNONYMS]), sense.definition
    return Blank(": ".join(filter(None, parts)), ())


@cache
def _english() -> Vocabulary:
    return Vocabulary(BUNDLED / "en" / "vocabulary.tsv")


def _in_translation(senses: Sequence[WordSense], translation: str) -> Floats:
    """For each sense, from 0 to 1: how far one of its glosses stands in a translation.

    Most glosses are English. For the others, a word's beginning must do.
    """
    words = folded_words(translation)
    stems = {word[:_STEM] for word in (*words, *(_english().usual(word)[0] for word in words))}

    def share(gloss: str) -> float:
        is_there = [word[:_STEM] in stems for word in gloss.split()]
        if not is_there[0]:
            return 0
        return 1 if all(is_there) else 0.8

    shares = (max(map(share, glosses(s.sense.gloss)), default=0) if stems else 0 for s in senses)
    return np.fromiter(shares, np.float32)


def _nearest(vector: Floats, examples: list[Floats]) -> Floats:
    """For each sense, the likeness of its nearest example. One that has none gets the mean."""
    best = [float((vectors @ vector).max()) if len(vectors) else None for vectors in examples]
    mean = np.mean([value for value in best if value is not None] or [0])
    return np.array([mean if value is None else value for value in best], np.float32)


def _softmax(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max())
    odds /= odds.sum()
    return odds


class SenseWeigher:
    """Weighs the senses of one word against each other, in any number of sentences."""

    def __init__(self, lemma: str, senses: Sequence[WordSense], resources: Resources) -> None:
        self._lemma, self._senses, self._resources = lemma, senses, resources
        self._language = language = resources.language
        self._translator = GlossTranslator(resources)
        self._bags = [sense_bag(sense, language, lemma) for sense in senses]
        self._synonyms = [
            [fold(word) for word in (*s.sense.synonyms, *s.same_gloss) if word.isalpha()]
            for s in senses
        ]
        self._neighbours = [
            {pair for text in s.sense.examples for pair in self._beside(language.words(text))}
            for s in senses
        ]
        self._foreign_glosses = [
            "" if is_in_language(s.sense.gloss, language) else s.sense.gloss for s in senses
        ]

    def _beside(self, words: Sequence[str]) -> set[tuple[int, str]]:
        """The lemmas next to the word, each with its side: -1 or 1."""
        lemmas = list(map(self._language.lemma, words))
        places = (i for i, word in enumerate(words) if self._lemma in (word, lemmas[i]))
        return {(s, lemmas[i + s]) for i in places for s in (-1, 1) if 0 <= i + s < len(words)}

    @cached_property
    def _by_dictionary(self) -> dict[str, list[float]]:
        pairs = [(s, s.sense.gloss.split(", ")) for s in self._senses]
        return {
            "rank": [0 if s.is_from_list else -math.log(s.rank + 1) for s in self._senses],
            "in_starter": [s.in_starter for s in self._senses],
            "cognate": [s.is_cognate for s in self._senses],
            "glosses": [math.log(len(items)) for _, items in pairs],
            "wordy": [s.is_from_list and " " in items[0] for s, items in pairs],
        }

    def _by_gap_model(self, gap: Gap) -> dict[str, list[float]]:
        """How well each sense's words, and its synonyms, would stand where the word does."""
        words = sorted({self._lemma}.union(*self._bags, *self._synonyms))
        log_share = self._language.frequencies.log_share
        fits = self._resources.quick_model.fits(gap.blank, words)
        lifts = {word: fit - log_share(word) for word, fit in zip(words, fits, strict=True)}
        means = [
            sum(bag[w] * lifts[w] for w in bag) / (sum(bag.values()) or 1) for bag in self._bags
        ]
        middle = sum(means) / max(1, sum(map(bool, self._bags)))
        leads = [[lifts[word] - lifts[self._lemma] for word in group] for group in self._synonyms]
        return {
            "fit": [m - middle if bag else 0 for m, bag in zip(means, self._bags, strict=True)],
            "synonyms": [min(2, max(-6, sum(lead) / len(lead))) if lead else -2 for lead in leads],
        }

    def _by_words(self, guessed: GuessedGap) -> Mapping[str, Sequence[float]]:
        gap, language = guessed.gap, self._language
        words = (word for i, word in enumerate(gap.passage.folded) if i not in gap.places)
        context = bag_of(words, language, self._lemma)
        beside = self._beside([gap.passage.folded[i] for i in gap.passage.words])
        beside = {pair for pair in beside if pair[1] not in language.rules.function_words}
        rivals = [(language.lemma(word), share) for word, share in guessed.guess.rivals[0].items()]
        return {
            **self._by_dictionary,
            **self._by_gap_model(gap),
            "topic": [relatedness(context, bag, language.pmi) for bag in self._bags],
            "shared": [sum(context[w] for w in context if w in bag) for bag in self._bags],
            "beside": [len(beside & neighbours) for neighbours in self._neighbours],
            "rivals": [sum(p for w, p in rivals if w in group) ** 0.25 for group in self._synonyms],
            "gloss_pmi": self._translator.relatedness(context, self._foreign_glosses),
        }

    def _example(self, text: str) -> Blank:
        """A dictionary's example, with the spans of the word in it."""
        language, parts = self._language, set(self._lemma.split())
        words = ((span, fold(text[slice(*span)])) for span in language.spans(text))
        return Blank(text, tuple(span for span, w in words if {w, language.lemma(w)} & parts))

    def _by_sentence_model(self, gaps: Sequence[GuessedGap], model: MeaningModel) -> list[Evidence]:
        """How near each sense and its examples are to a sentence, its word and its rivals."""
        senses = [sense_text(s.sense) for s in self._senses]
        examples = [
            list(map(self._example, s.sense.examples[:_MOST_EXAMPLES])) for s in self._senses
        ]
        rivals = [Blank(", ".join(list(g.guess.rivals[0])[:_MOST_RIVALS]), ()) for g in gaps]
        sentences, word = [guessed.gap.blank for guessed in gaps], Blank(self._lemma, ())
        texts = [
            word,
            *senses,
            *sentences,
            *rivals,
            *(text for group in examples for text in group),
        ]
        vectors = model.vectors(texts)
        of_text, of_span = (dict(zip(texts, vectors[:, i], strict=True)) for i in (0, 1))
        sense_vectors = np.array([of_text[sense] for sense in senses])
        example_vectors = [np.array([of_text[text] for text in group]) for group in examples]
        word_vectors = [np.array([of_span[text] for text in group]) for group in examples]
        nothing = np.zeros(len(senses), np.float32)
        return [
            {
                "usual": sense_vectors @ of_text[word],
                "sentence": sense_vectors @ of_text[sentence],
                "word": sense_vectors @ of_span[sentence],
                "like_rivals": sense_vectors @ of_text[rival] if rival.text else nothing,
                "example": _nearest(of_text[sentence], example_vectors),
                "word_in_example": _nearest(of_span[sentence], word_vectors),
            }
            for sentence, rival in zip(sentences, rivals, strict=True)
        ]

    def evidence(self, gaps: Sequence[GuessedGap]) -> list[Evidence]:
        """The evidence whose weights are fitted, for each gap."""
        every = [
            {name: np.array(values, np.float32) for name, values in self._by_words(guessed).items()}
            for guessed in gaps
        ]
        if model := self._resources.meanings:
            for evidence, more in zip(every, self._by_sentence_model(gaps, model), strict=True):
                evidence.update(more)
        return every

    @cached_property
    def _weights(self) -> Mapping[str, float]:
        has_glosses = 2 * sum(map(bool, self._foreign_glosses)) > len(self._senses)
        table = "glosses" if has_glosses else "definitions"
        weights = tables()[table + WITH_MODEL if self._resources.meanings else table]
        # The senses of a single Chinese character often stand in the order of their age.
        code = self._language.code
        if code in _FITTED_LANGUAGES or (code == "zh" and len(self._lemma) == 1):
            return weights
        return weights | {"rank": weights["rank"] + _LISTED_FIRST}

    def probabilities(self, gaps: Sequence[GuessedGap]) -> list[tuple[Floats, Floats]]:
        """For each gap, the senses' probabilities there, and in any sentence."""
        texts = (f"{s.sense.gloss} {s.sense.definition}" for s in self._senses)
        is_usual = [unusual_labels().isdisjoint(self._language.words(text)[:3]) for text in texts]
        by_label = np.where(is_usual, 0, _UNUSUAL).astype(np.float32)
        pairs = []
        for guessed, evidence in zip(gaps, self.evidence(gaps), strict=True):
            sentence = guessed.gap.passage.sentence
            terms = {name: weight * evidence[name] for name, weight in self._weights.items()}
            prior = sum((terms[name] for name in _PRIOR if name in terms), by_label)
            is_example = [sentence.text in s.sense.examples for s in self._senses]
            unfitted = by_label + np.where(is_example, _IS_EXAMPLE, 0)
            unfitted += _TRANSLATED * _in_translation(self._senses, sentence.translation)
            pairs.append((_softmax(sum(terms.values(), unfitted)), _softmax(prior)))
        return pairs
