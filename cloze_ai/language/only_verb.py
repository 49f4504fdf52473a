"""A sentence needs a finite verb, so a word that alone can be one is: "Mi hermana vino a vernos".

It helps most in a small library, whose counts cannot tell a spelling's words apart.
"""

from collections.abc import Sequence
from functools import lru_cache

from .inflections.features import NON_FINITE
from .inflections.tables import inflect
from .language import Language
from .lexicon import Choice

_ONLY_VERB, _FEWEST_WORDS = 100.0, 6
"""How much likelier that makes the verb. A shorter sentence may be a fragment: "¡Buen vino!"."""


@lru_cache(4096)
def _finite_forms(lemma: str, code: str) -> frozenset[str]:
    forms = inflect(lemma, "verb", code)
    return frozenset(form.partition(" ")[0] for form, tags in forms if not tags & NON_FINITE)


def _may_be_finite(spelling: str, language: Language) -> bool:
    """A word that the library lacks may be anything."""
    words = language.paradigms(spelling)
    if spelling in language.rules.function_words:
        return spelling in language.rules.auxiliaries
    verbs = (word for word in words if word.word_class in ("verb", ""))
    return not words or any(spelling in _finite_forms(v.lemma, language.code) for v in verbs)


def only_verb_odds(
    language: Language, words: Sequence[str], place: int, choices: Sequence[Choice]
) -> list[float]:
    """For each choice, how much likelier it is because no other token can be the finite verb."""
    is_finite = [
        word.word_class in ("verb", "") and words[place] in _finite_forms(word.lemma, language.code)
        for word, _ in choices
    ]
    others = [word for i, word in enumerate(words) if i != place and word.isalpha()]
    is_open = any(is_finite) and not all(is_finite) and len(others) + 1 >= _FEWEST_WORDS
    if not is_open or any(_may_be_finite(word, language) for word in others):
        return [1.0] * len(choices)
    return [_ONLY_VERB if finite else 1.0 for finite in is_finite]
