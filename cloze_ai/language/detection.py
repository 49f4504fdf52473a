"""Whether a text or a dictionary is in another language than the user said. It needs no numpy.

The function words of the languages that have a file settle most cases at once. The rest go to
simplemma's lists of forms, which take a second to open.
"""

import re
from collections.abc import Collection, Sequence
from functools import cache

from .building.lemmas import share_listed
from .codes import language_name
from .rules import described_languages, rules_of
from .tokens import HAN, UNSPACED, tokenize

_UNSPACED, _HAN, _LETTER = (
    re.compile(f"[{UNSPACED}]"),
    re.compile(f"[{HAN}]"),
    re.compile(r"[^\W\d_]"),
)
_UNKNOWN = "?"
_MOST_WORDS = 150
_FEWEST_WORDS, _ENOUGH_WORDS = 6, 20
_PLAINLY_OWN, _MAYBE_OTHER = 0.33, 0.15
"""Shares of function words in running text."""
_OWN_TEXT, _LEAD, _LEAST_OF_MANY, _LEAST_OF_FEW = 0.85, 0.15, 0.65, 0.3
"""Shares of running text that simplemma lists: 0.94 or more in the right language, and up to 0.7
in a close relative."""
_MANY_HEADWORDS = 50


@cache
def _function_words() -> dict[str, frozenset[str]]:
    spaced = (code for code in described_languages() if not rules_of(code).segmenter)
    return {code: rules_of(code).function_words for code in spaced}


@cache
def all_function_words() -> frozenset[str]:
    return frozenset().union(*_function_words().values())


def _spread(items: Sequence[str]) -> Sequence[str]:
    return items[:: max(1, len(items) // _MOST_WORDS)][:_MOST_WORDS]


def _complaint(found: str, language: str, looks: str, does_not_look: str) -> str:
    if found == _UNKNOWN:
        return f"{does_not_look} like {language_name(language)}"
    if found == language:
        return ""
    return f"{looks} like {language_name(found)}, not {language_name(language)}"


def _is_mostly_unspaced(text: str) -> bool:
    """Whether it is mostly Chinese or Japanese. One such letter says what three others do."""
    return 4 * len(_UNSPACED.findall(text)) > len(_LETTER.findall(text))


def _by_script(texts: Sequence[str], language: str, fewest_without_kana: int) -> str:
    """Chinese or Japanese, if most of the texts are; else nothing."""
    if 2 * sum(map(_is_mostly_unspaced, texts)) <= len(texts):
        return ""
    text = "".join(texts)
    unspaced, han = len(_UNSPACED.findall(text)), len(_HAN.findall(text))
    if 10 * (unspaced - han) > unspaced:
        return "ja"
    return language if rules_of(language).segmenter and han < fewest_without_kana else "zh"


def _language_of_text(texts: Sequence[str], language: str, only_plain: bool) -> str:
    if found := _by_script(texts, language, _ENOUGH_WORDS):
        return found
    # A word with a capital may be a name, which belongs to no language.
    words = [t for text in texts for t in tokenize(text) if t.isalpha() and not t[0].isupper()]
    if len(words) < _FEWEST_WORDS:
        return language
    shares = {
        code: sum(word in little for word in words) / len(words)
        for code, little in _function_words().items()
    }
    likeliest = max(shares, key=lambda code: (shares[code], code == language))
    is_other = likeliest != language and shares[likeliest] >= _MAYBE_OTHER
    if not is_other and (only_plain or shares.get(language, 0) >= _PLAINLY_OWN):
        return language
    sample = _spread(words)
    own = share_listed(sample, language) or 0
    if own >= _OWN_TEXT:
        return language
    if shares[likeliest] and (share_listed(sample, likeliest) or 0) >= max(_OWN_TEXT, own + _LEAD):
        return likeliest
    # simplemma knows too little of some other languages for a low share to tell.
    if only_plain or language not in described_languages():
        return language
    least = _LEAST_OF_MANY if len(set(words)) >= _ENOUGH_WORDS else _LEAST_OF_FEW
    return _UNKNOWN if own < least else language


def wrong_language(texts: Sequence[str], language: str, *, only_plain: bool = False) -> str:
    """What speaks against the language of these sentences, or nothing.

    `only_plain` is quick, and objects only where it can name the other language.
    """
    found = _language_of_text([text[:500] for text in texts], language, only_plain)
    return _complaint(found, language, "the text looks", "the text does not look")


def _language_of_words(words: Sequence[str], little: Collection[str], language: str) -> str:
    if found := _by_script(words, language, 20 * _ENOUGH_WORDS):
        return found
    held = {
        code: len(own.intersection(little)) / len(own) for code, own in _function_words().items()
    }
    if held.get(language, 0) >= max(0.5, *held.values()):
        return language
    sample = _spread([word for word in dict.fromkeys(words) if word.isalpha()])
    if len(sample) < 2 or (own := share_listed(sample, language) or 0) > 0.5:
        return language
    is_described, is_large = language in described_languages(), len(sample) >= _MANY_HEADWORDS
    # simplemma lists 0.3 to 0.95 of the right dictionary's words, and up to 0.33 of a relative's.
    if not is_large:
        least = 0.8
    elif is_described:
        least = own + 0.2
    else:
        least = 0.6
    letters = set("".join(sample))
    same_script = (code for code, own in _function_words().items() if letters & set("".join(own)))
    likeliest = sorted(same_script, key=lambda code: (-held[code], code != "en"))
    for code in likeliest[:2] if max(held.values()) >= 0.5 else likeliest:
        if (share_listed(sample, code) or 0) >= least:
            return code
    return _UNKNOWN if is_described and is_large and own < 0.1 else language


def wrong_headwords(words: Sequence[str], little: Collection[str], language: str) -> str:
    """What speaks against the language of a dictionary, or nothing.

    `words` are a sample of its headwords, and `little` those among `all_function_words`.
    """
    found = _language_of_words(words, little, language)
    return _complaint(found, language, "its words look", "its words do not look")
