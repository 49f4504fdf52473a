"""How far the learner's own translation repeats a sense."""

from functools import cache

from ...dictionary.entry import Sense
from ...dictionary.glosses import glosses
from ...language.rules import all_rules


@cache
def _small_words() -> frozenset[str]:
    every = (r.function_words | r.particles | r.placeholders for r in all_rules())
    return frozenset().union(*every)


def content_words(items: set[str]) -> set[str]:
    words = {word for item in items for word in item.split() if word.isalpha()}
    return {word for word in words - _small_words() if len(word) > 2}


def meaning_overlap(meaning: str, sense: Sense) -> float:
    """From 0 to 1: how much of the learner's own translation the sense repeats."""
    if not meaning:
        return 0
    asked = glosses(meaning.replace(" – ", ","))
    listed = glosses(f"{sense.gloss}, {sense.definition}, {', '.join(sense.synonyms)}")
    words = content_words(asked)
    shared = len(words & content_words(listed)) / max(1, len(words))
    return shared / 2 if listed.isdisjoint(asked) else (1 + shared) / 2
