"""The entries for a word of a language without spaces, which has several ways to write it."""

import math
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from itertools import chain

from ...language.language import Language
from ...language.tokens import has_han
from ..resources import ByDictionary, entry_fits
from ..search import Search

_MAIN_SPELLING = 0.85
"""The share that one word must have among those that sound alike, to be taken for the kana."""


@lru_cache(1)
def _lemmas_by_sound(language: Language) -> dict[tuple[str, str], list[str]]:
    """The lemmas with Han characters, by their sound and word class."""
    lemmas = defaultdict(list)
    words = zip(language.vocabulary.lemmas, language.vocabulary.classes, strict=True)
    for lemma, word_class in dict.fromkeys(words):
        if has_han(lemma):
            lemmas[language.tokenizer.sound(lemma), word_class].append(lemma)
    return dict(lemmas)


def _other_spellings(sound: str, search: Search) -> list[str]:
    """分かる for わかる, and the other way round, unless other words sound the same."""
    lemma, word_class = search.target.lemma, search.target.readings[0].word_class
    alike = _lemmas_by_sound(search.language).get((sound, word_class), [])
    if has_han(lemma):
        return [sound] if len(sound) > 2 and alike in ([], [lemma]) else []
    shares = {word: math.exp(search.language.frequencies.log_share(word)) for word in alike}
    return [word for word in alike if shares[word] > _MAIN_SPELLING * sum(shares.values())]


def segmented_entries(search: Search) -> ByDictionary:
    """The entries in a segmented language, where the dictionary may name other word classes."""
    target, resources, language = search.target, search.resources, search.language
    every, reading = resources.entries([target.lemma]), target.readings[0]
    if len(target.slots) > 1 and reading.lemma in language.rules.light_verbs and not any(every):
        every = resources.entries([target.lemma.removesuffix(reading.lemma)])  # 勉強 for 勉強する
        every = [[e for e in entries if e.word_class == "verb"] or entries for entries in every]
    if language.tokenizer.tags(target.lemma):
        sound = language.tokenizer.sound(target.lemma)
        every = every if any(every) else resources.entries(_other_spellings(sound, search))
        every = [[e for e in group if e.pronunciation in (sound, "")] or group for group in every]
    if any(entry_fits(entry, reading) for entry in chain(*every)):
        return every
    return [[replace(e, word_class="") for e in group if e.word_class != "name"] for group in every]
