"""Which of a word's senses the learner's own translation names."""

from collections.abc import Sequence
from functools import cache

from ...dictionary.entry import Sense
from ...dictionary.glosses import glosses
from ...language.rules import all_rules
from ...models.interface import Blank
from ..resources import Resources
from .bridge import related
from .chooser import Candidate, bag_of, sense_bag
from .inventory import kin_of
from .likeness import in_words

_LEAST_OVERLAP, _AS_GOOD = 0.25, 0.75
_LEAST_LIKENESS, _LEAST_RELATION = 0.45, 0.6
_BITS_A_WORD = 5
"""So much PMI between two glosses counts as one word in common."""


@cache
def _small_words() -> frozenset[str]:
    every = (r.function_words | r.particles | r.placeholders for r in all_rules())
    return frozenset().union(*every)


def _telling(items: set[str]) -> set[str]:
    words = {word for item in items for word in item.split() if word.isalpha()}
    return {word for word in words - _small_words() if len(word) > 2}


def meaning_overlap(meaning: str, sense: Sense) -> float:
    """From 0 to 1: how much of the learner's own translation the sense repeats."""
    if not meaning:
        return 0
    meant = glosses(meaning.replace(" – ", ","))
    listed = glosses(f"{sense.gloss}, {sense.definition}, {', '.join(sense.synonyms)}")
    shared = len(_telling(meant) & _telling(listed)) / max(1, len(_telling(meant)))
    return (shared + (not listed.isdisjoint(meant))) / 2


def words_for(meaning: str, lemma: str, resources: Resources) -> list[str]:
    """The language's words that the dictionaries give for the meaning, or for its words."""
    parts = sorted(glosses(meaning) | _telling(glosses(meaning)))
    return [word for own in kin_of(parts, lemma, resources).values() for word in own]


def _in_other_words(
    meaning: str, candidates: Sequence[Candidate], lemma: str, resources: Resources
) -> list[float]:
    """Above nought for a sense that is near enough."""
    if resources.meanings:
        texts = [t for c in candidates for t in (in_words(c.sense), Blank(c.sense.gloss, ()))]
        own, *others = resources.meanings.vectors([Blank(meaning, ()), *texts])[:, 0]
        near = [float(own @ v) * bool(t.text) for v, t in zip(others, texts, strict=True)]
        return [max(pair) - _LEAST_LIKENESS for pair in zip(near[::2], near[1::2], strict=True)]
    language = resources.language
    bag = bag_of([*words_for(meaning, lemma, resources), *language.words(meaning)], language, lemma)
    return [
        sum(bag.get(word, 0) for word in sense_bag(c, language, lemma))
        + related(meaning, c.sense.gloss or c.sense.definition) / _BITS_A_WORD
        - _LEAST_RELATION
        for c in candidates
    ]


def meant(
    meaning: str, candidates: Sequence[Candidate], lemma: str, resources: Resources
) -> list[int]:
    """Their positions."""
    scores = [meaning_overlap(meaning, candidate.sense) for candidate in candidates]
    if candidates and max(scores) <= _LEAST_OVERLAP:
        scores = _in_other_words(meaning, candidates, lemma, resources)
    return [i for i, score in enumerate(scores) if 0 < score >= _AS_GOOD * max(scores)]
