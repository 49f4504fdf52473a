"""Bags of lemmas, by which sentences and senses are compared without a sentence model."""

from collections.abc import Iterable, Sequence

import numpy as np

from ...dictionary.glosses import glosses
from ...language.language import Language
from ...language.pmi import PmiTable
from ...language.tokens import fold
from ..resources import Resources
from .translations import english
from .values import ListedSense

Bag = dict[str, float]
"""Lemmas, each weighing more the rarer it is."""


def is_in_language(gloss: str, language: Language) -> bool:
    """Whether a gloss is really a definition in the word's language. A short one never is."""
    words, longest = language.words(gloss), max(len(item.split()) for item in gloss.split(","))
    return longest > 2 and sum(w in language.vocabulary.index for w in words) > 0.8 * len(words)


def bag_of(words: Iterable[str], language: Language, left_out: str) -> Bag:
    """The lemmas of the words, but for the commonest and the words of `left_out`."""
    lemmas = (language.lemma(word) for word in words if word.isalpha())
    rarity = {w: -language.frequencies.log_share(w) for w in lemmas if w not in left_out.split()}
    return {lemma: min(1, (nats - 5) / 4) for lemma, nats in rarity.items() if nats > 5}


def sense_bag(listed_sense: ListedSense, language: Language, lemma: str) -> Bag:
    """All that the dictionaries say of a sense in the word's own language."""
    sense = listed_sense.sense
    texts = [sense.definition, listed_sense.other_definitions, *sense.examples, *sense.synonyms]
    texts += listed_sense.same_gloss
    if is_in_language(sense.gloss, language):
        texts.append(sense.gloss)
    return bag_of(language.words(" ".join(texts)), language, lemma)


def overlap(one: Bag, other: Bag) -> float:
    """The weight, in the first bag, of the words that both have."""
    return sum(one[word] for word in one if word in other)


def relatedness(one: Bag, other: Bag, pmi: PmiTable) -> float:
    """How strongly the words of two bags point at each other."""
    rows, columns = (np.array(list(bag.values())) for bag in (one, other))
    total = rows @ pmi.between(list(one), list(other)) @ columns
    return float(total / (np.linalg.norm(rows) * np.linalg.norm(columns) + 1e-6))


def _gloss_bag(gloss: str) -> Bag:
    return dict.fromkeys(sorted(word for item in glosses(gloss) for word in item.split()), 1.0)


def gloss_relatedness(one: str, other: str) -> float:
    """How strongly two English glosses point at each other."""
    return relatedness(_gloss_bag(one), _gloss_bag(other), english().pmi)


class GlossTranslator:
    """Puts sentences into English word by word, through the dictionaries.

    Most glosses are English, and the English pack's PMI is at hand to compare with them.
    """

    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self._translations: dict[str, set[str]] = {}

    def _translate(self, bag: Bag) -> Bag:
        new = [lemma for lemma in bag if lemma not in self._translations]
        self._translations |= {lemma: set() for lemma in new}
        for entry in (entry for entries in self._resources.entries(new) for entry in entries):
            items = (item for sense in entry.senses[:3] for item in glosses(sense.gloss))
            words = (item for item in items if " " not in item)
            self._translations.setdefault(fold(entry.word), set()).update(words)
        pairs = ((lemma, sorted(self._translations[lemma])) for lemma in bag)
        return {word: bag[lemma] / len(words) ** 0.5 for lemma, words in pairs for word in words}

    def relatedness(self, sentence: Bag, texts: Sequence[str]) -> list[float]:
        """How strongly a sentence points at each of some glosses."""
        if not (any(texts) and (translated := self._translate(sentence))):
            return [0] * len(texts)
        return [relatedness(translated, _gloss_bag(text), english().pmi) for text in texts]
