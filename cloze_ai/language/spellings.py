"""The other ways in which the library's texts write a Japanese word. No dictionary is needed."""

import math
from collections import defaultdict
from functools import lru_cache

from .furigana import differ_only_in_kana
from .language import Language
from .tokens import has_han

_MAIN_WORD = 0.85
"""The share that one word must have among those that sound alike, to be taken for the kana."""
_SHORTEST_KANA = 3

_Shares = dict[tuple[str, str], dict[str, float]]


@lru_cache(2)
def _tables(language: Language) -> tuple[_Shares, _Shares]:
    """The shares of the lemmas with kanji: by sound and class, and by last letters and class."""
    vocabulary, shares = language.vocabulary, defaultdict[tuple[str, str], float](float)
    for word, *key in zip(vocabulary.words, vocabulary.lemmas, vocabulary.classes, strict=True):
        shares[key[0], key[1]] += math.exp(language.frequencies.log_share(word))
    by_sound: _Shares = defaultdict(dict)
    by_ending: _Shares = defaultdict(dict)
    for (lemma, word_class), share in shares.items():
        if has_han(lemma) and word_class != "name":
            by_sound[language.tokenizer.sound(lemma), word_class][lemma] = share
            by_ending[lemma[-2:], word_class][lemma] = share
    return dict(by_sound), dict(by_ending)


def homophones(sound: str, word_class: str, language: Language) -> dict[str, float]:
    """The words that are read so, also in a second reading, as 止める is やめる."""
    by_sound, by_ending = _tables(language)
    words = dict(by_sound.get((sound, word_class), {}))
    for lemma, share in by_ending.get((sound[-2:], word_class), {}).items():
        if any(parse.lemma_sound == sound for parse in language.tokenizer.parses(lemma)):
            words[lemma] = share
    return words


def kanji_spellings(sound: str, word_class: str, language: Language) -> list[str]:
    """The spellings of the word that kana nearly always stand for, if there is such a word."""
    alike = homophones(sound, word_class, language) if len(sound) >= _SHORTEST_KANA else {}
    main = max(alike, key=alike.__getitem__, default="")
    own = [word for word in alike if differ_only_in_kana(word, main)]
    return own if sum(alike[word] for word in own) > _MAIN_WORD * sum(alike.values()) else []


def spellings_in_text(lemma: str, sound: str, word_class: str, language: Language) -> list[str]:
    """A word's other spellings, with its kana unless those may be another word's."""
    of_kana = kanji_spellings(sound, word_class, language)
    if not has_han(lemma):
        return of_kana
    alike = homophones(sound, word_class, language)
    variants = [word for word in alike if word != lemma and differ_only_in_kana(word, lemma)]
    is_main = any(differ_only_in_kana(word, lemma) for word in of_kana)
    owns_kana = is_main or (not alike and len(sound) >= _SHORTEST_KANA)
    return [*variants, sound] if owns_kana else variants
