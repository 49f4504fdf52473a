"""The evidence for each of a word's senses in a sentence. `network.py` weighs it."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ...dictionary.entry import Sense
from ...dictionary.glosses import glosses
from ...dictionary.tidy import gloss_items
from ...language.tokens import fold
from ...models.interface import Blank, MeaningModel
from ..gap import Gap, GuessedGap
from ..search import Search
from .bags import GlossTranslator, bag_of, is_in_language, overlap, relatedness, sense_bag
from .inventory import is_unusual
from .network import Evidence
from .translations import english
from .usage import Usage, context_of
from .values import ListedSense

_MOST_SYNONYMS, _MOST_RIVALS = 4, 5


def sense_text(sense: Sense) -> Blank:
    """A sense as the sentence model reads it."""
    parts = sense.gloss, ", ".join(sense.synonyms[:_MOST_SYNONYMS]), sense.definition
    return Blank(": ".join(filter(None, parts)), ())


def _first_gloss(gloss: str) -> list[str]:
    """The words of a sense's first translation."""
    return next((min(item).split() for item in map(glosses, gloss_items(gloss)) if item), [])


def _commonness_of_gloss(gloss: str) -> float:
    """How common a sense's first gloss is in English, from about -1 to 2. 0 if it has none."""
    log_shares = map(english().frequencies.log_share, _first_gloss(gloss))
    return (min(log_shares, default=-10) + 10) / 3


class SenseEvidence:
    """Gathers the evidence for the senses of one word, in any number of sentences."""

    def __init__(self, listed: Sequence[ListedSense], search: Search) -> None:
        self._listed, self._search = listed, search
        self._senses = [one.sense for one in listed]
        self._lemma, self._language = search.target.lemma, search.language
        self.usage = Usage([sense.gloss for sense in self._senses], search)
        self._translator = GlossTranslator(search.resources)
        self._bags = [sense_bag(one, self._language, self._lemma) for one in listed]
        self._synonyms = [
            [fold(word) for word in (*one.sense.synonyms, *one.same_gloss) if word.isalpha()]
            for one in listed
        ]
        self._foreign_glosses = [
            "" if is_in_language(s.gloss, self._language) else s.gloss for s in self._senses
        ]

    @cached_property
    def of_word(self) -> Evidence:
        """The evidence that holds in any sentence."""
        senses, counts = self._senses, self.usage.counts
        return {
            "rank": [0 if one.is_from_list else -math.log(one.rank + 1) for one in self._listed],
            "from_list": [one.is_from_list for one in self._listed],
            "has_gloss": list(map(bool, self._foreign_glosses)),
            "labelled": [sense.text.startswith("(") for sense in senses],
            "unusual": list(map(is_unusual, senses)),
            "common": [_commonness_of_gloss(sense.gloss) for sense in senses],
            "wordy": [math.log(max(1, len(_first_gloss(sense.gloss)))) for sense in senses],
            "is_noun": [self._search.target.readings[0].word_class == "noun"] * len(senses),
            "share_of_uses": np.log(self.usage.shares * len(counts)),
            "uses": [math.log1p(counts.sum())] * len(senses),
        }

    def _by_gap_model(self, gap: Gap) -> Evidence:
        """How well each sense's words, and its synonyms, would stand where the word does."""
        words = sorted({self._lemma}.union(*self._bags, *self._synonyms))
        log_share = self._language.frequencies.log_share
        fits = self._search.resources.quick_model.fits(gap.blank, words)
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

    def _by_words(self, gap: Gap) -> Evidence:
        """What the sentence's other words say, by the dictionaries, PMI and translated corpora."""
        passage, language = gap.passage, self._language
        others = (word for i, word in enumerate(passage.folded) if i not in gap.places)
        context = bag_of(others, language, self._lemma)
        head = gap.places[self._search.target.head_among(passage, gap.places)]
        words = [passage.folded[i] for i in passage.words]
        beside, further = context_of(words, sum(i < head for i in passage.words), language)
        return {
            "used_beside": self.usage.lifts(beside),
            "used_with": self.usage.lifts(further),
            "topic": [relatedness(context, bag, language.pmi) for bag in self._bags],
            "shared": [overlap(context, bag) for bag in self._bags],
            "gloss_pmi": self._translator.relatedness(context, self._foreign_glosses),
        }

    def _by_sentence_model(self, gaps: Sequence[GuessedGap], model: MeaningModel) -> list[Evidence]:
        """How near each sense is to a gap's word, and to its rivals."""
        senses = list(map(sense_text, self._senses))
        rivals = [Blank(", ".join(list(g.guess.rivals[0])[:_MOST_RIVALS]), ()) for g in gaps]
        sentences = [guessed.gap.blank for guessed in gaps]
        texts = [*senses, *sentences, *rivals]
        vectors = model.vectors(texts)
        of_text, of_word = (dict(zip(texts, vectors[:, i], strict=True)) for i in (0, 1))
        sense_vectors = np.array([of_text[sense] for sense in senses])
        return [
            {
                "has_model": [1] * len(senses),
                "word": sense_vectors @ of_word[sentence],
                "like_rivals": sense_vectors @ of_text[rival] if rival.text else [0] * len(senses),
            }
            for sentence, rival in zip(sentences, rivals, strict=True)
        ]

    def of_gaps(self, gaps: Sequence[GuessedGap]) -> list[Evidence]:
        model = self._search.resources.meanings
        by_model = self._by_sentence_model(gaps, model) if model else [{}] * len(gaps)
        return [
            {**self.of_word, **self._by_gap_model(one.gap), **self._by_words(one.gap), **more}
            for one, more in zip(gaps, by_model, strict=True)
        ]
