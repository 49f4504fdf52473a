"""Which of a word's senses the learner's own translation names."""

from collections.abc import Sequence
from functools import cache

from ...dictionary.entry import Sense
from ...dictionary.glosses import glosses
from ...language.rules import all_rules
from ...models.interface import Blank
from ..resources import Resources
from .bags import bag_of, gloss_relatedness, sense_bag
from .evidence import sense_text
from .values import WordSense

_LEAST_OVERLAP, _AS_GOOD = 0.25, 0.75
_LEAST_LIKENESS, _LEAST_RELATEDNESS = 0.45, 0.6
_BITS_A_WORD = 5
"""So much PMI between two glosses counts as one word in common."""


@cache
def _small_words() -> frozenset[str]:
    every = (r.function_words | r.particles | r.placeholders for r in all_rules())
    return frozenset().union(*every)


def _content_words(items: set[str]) -> set[str]:
    words = {word for item in items for word in item.split() if word.isalpha()}
    return {word for word in words - _small_words() if len(word) > 2}


def meaning_overlap(meaning: str, sense: Sense) -> float:
    """From 0 to 1: how much of the learner's own translation the sense repeats."""
    if not meaning:
        return 0
    asked = glosses(meaning.replace(" – ", ","))
    listed = glosses(f"{sense.gloss}, {sense.definition}, {', '.join(sense.synonyms)}")
    words = _content_words(asked)
    shared = len(words & _content_words(listed)) / max(1, len(words))
    return shared / 2 if listed.isdisjoint(asked) else (1 + shared) / 2


def words_for(meaning: str, lemma: str, resources: Resources) -> list[str]:
    """The words but `lemma` that the dictionaries gloss with the meaning, or with a word of it."""
    by_gloss = resources.words_by_gloss(glosses(meaning) | _content_words(glosses(meaning)), lemma)
    return [word for words in by_gloss.values() for word in words]


def _likeness_in_other_words(
    meaning: str, senses: Sequence[WordSense], lemma: str, resources: Resources
) -> list[float]:
    """For each sense, a number that is positive if it is near enough to the meaning."""
    if resources.meanings:
        texts = [t for s in senses for t in (sense_text(s.sense), Blank(s.sense.gloss, ()))]
        asked, *vectors = resources.meanings.vectors([Blank(meaning, ()), *texts])[:, 0]
        near = [float(asked @ v) if t.text else 0 for v, t in zip(vectors, texts, strict=True)]
        return [max(pair) - _LEAST_LIKENESS for pair in zip(near[::2], near[1::2], strict=True)]
    language = resources.language
    bag = bag_of([*words_for(meaning, lemma, resources), *language.words(meaning)], language, lemma)
    return [
        sum(bag.get(word, 0) for word in sense_bag(s, language, lemma))
        + gloss_relatedness(meaning, s.sense.gloss or s.sense.definition) / _BITS_A_WORD
        - _LEAST_RELATEDNESS
        for s in senses
    ]


def match_meaning(
    meaning: str, senses: Sequence[WordSense], lemma: str, resources: Resources
) -> list[int]:
    """The positions of the senses that best match a meaning in the learner's own words."""
    scores = [meaning_overlap(meaning, word_sense.sense) for word_sense in senses]
    if senses and max(scores) <= _LEAST_OVERLAP:
        scores = _likeness_in_other_words(meaning, senses, lemma, resources)
    return [i for i, score in enumerate(scores) if 0 < score >= _AS_GOOD * max(scores)]
