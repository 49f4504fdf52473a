"""What grammar says of a word's class, in a language with no tagged text.

It helps most in a small library, whose counts cannot tell a spelling's words apart.
"""

from collections.abc import Sequence
from functools import lru_cache

from .inflections.cues import cues_of
from .inflections.features import NON_FINITE
from .inflections.tables import inflect
from .language import Language
from .lexicon import Choice, Paradigm

_ONLY_VERB, _AFTER_HAVE, _LONE_AFTER_ARTICLE = 100.0, 300.0, 10.0
"""How much likelier each rule makes its word: `python -m benchmarks.word_classes es --dev`."""
_FEWEST_WORDS = 6
"""A shorter sentence may lack a verb: "¡Buen vino!"."""
_IN_NOUN_PHRASE = "noun", "adjective", "name", "number"
_PARTICIPLE = frozenset(("past", "participle"))


@lru_cache(4096)
def _finite_forms(lemma: str, code: str) -> frozenset[str]:
    forms = inflect(lemma, "verb", code)
    return frozenset(form.partition(" ")[0] for form, tags in forms if not tags & NON_FINITE)


def _is_finite(spelling: str, word: Paradigm, code: str) -> bool:
    return word.word_class in ("verb", "") and spelling in _finite_forms(word.lemma, code)


def _may_be_finite(spelling: str, language: Language) -> bool:
    """A word that the library lacks may be anything."""
    if spelling in language.rules.function_words:
        return spelling in language.rules.auxiliaries
    words = language.paradigms(spelling)
    return not words or any(_is_finite(spelling, word, language.code) for word in words)


@lru_cache(4096)
def _non_finite_forms(lemma: str, code: str) -> frozenset[str]:
    return frozenset(form for form, _ in inflect(lemma, "verb", code)) - _finite_forms(lemma, code)


def _was_seen_finite(spelling: str, language: Language) -> bool:
    """Whether the library may have a spelling as a finite verb, or lacks it."""
    seen = [word for word in language.paradigms(spelling) if word.times(spelling)]
    if spelling in language.rules.function_words:
        return any(_is_finite(spelling, word, language.code) for word in seen)
    verbs = (word.lemma for word in seen if word.word_class in ("verb", ""))
    return not seen or any(spelling not in _non_finite_forms(v, language.code) for v in verbs)


def lacks_finite_verb(language: Language, words: Sequence[str]) -> bool:
    """Whether the tables show each verb to be a participle, a gerund or an infinitive."""
    if not cues_of(language.code).before_participle:  # it has no table
        return False
    for spelling in words:  # most sentences end here, with no look-up in the lexicon
        lemma, word_class = language.vocabulary.usual(spelling)
        if word_class == "verb" and spelling in _finite_forms(lemma, language.code):
            return False
    return not any(_was_seen_finite(spelling, language) for spelling in words)


def _only_verb(
    language: Language, words: Sequence[str], place: int, choices: Sequence[Choice]
) -> list[bool]:
    """The finite verbs, if no other token can be one: "Mi hermana vino a vernos"."""
    is_finite = [_is_finite(words[place], word, language.code) for word, _ in choices]
    others = [word for i, word in enumerate(words) if i != place and word.isalpha()]
    is_open = any(is_finite) and not all(is_finite) and len(others) + 1 >= _FEWEST_WORDS
    if not is_open or any(_may_be_finite(word, language) for word in others):
        return [False] * len(choices)
    return is_finite


def _follows_have(language: Language, words: Sequence[str], place: int) -> bool:
    """Whether the auxiliary of the perfect stands before a place, or before its adverbs."""
    before = (w for w in reversed(words[:place]) if language.vocabulary.usual(w)[1] != "adverb")
    return next(before, "") in cues_of(language.code).perfect


def _is_lone_after_article(language: Language, words: Sequence[str], place: int) -> bool:
    """Whether a word has an article, and nothing after it that could be that article's noun."""
    if not place or words[place - 1] not in language.rules.articles:
        return False
    after = "".join(words[place + 1 : place + 2])
    is_small = not after.isalnum() or after in language.rules.function_words
    return is_small or language.vocabulary.usual(after)[1] not in (*_IN_NOUN_PHRASE, "")


def word_order_odds(
    language: Language, words: Sequence[str], place: int, choices: Sequence[Choice]
) -> list[float]:
    """For each choice, how many times likelier the sentence's grammar makes it."""
    if _follows_have(language, words, place):  # "já tinha partido"
        forms = (inflect(word.lemma, word.word_class, language.code) for word, _ in choices)
        return [_AFTER_HAVE if (words[place], _PARTICIPLE) in own else 1.0 for own in forms]
    of_noun = _LONE_AFTER_ARTICLE if _is_lone_after_article(language, words, place) else 1.0
    odds = [of_noun if word.word_class == "noun" else 1.0 for word, _ in choices]
    is_only = _only_verb(language, words, place, choices)
    return [_ONLY_VERB if only else odd for odd, only in zip(odds, is_only, strict=True)]
