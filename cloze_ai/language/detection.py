"""The one language detector, for texts, dictionaries, tables and subtitles. It needs no numpy.

The function words of the languages that have a file settle most cases at once. The rest go to
simplemma's lists of forms, which take a second to open.
"""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from math import sqrt

from ..messages import tr
from .building.lemmas import share_listed
from .codes import language_name
from .rules import all_rules, described_languages, rules_of
from .tokens import HAN, UNSPACED, folded_words, rough_length, tokenize

_UNSPACED = re.compile(f"[{UNSPACED}]")
_HAN = re.compile(f"[{HAN}]")
_LETTER = re.compile(r"[^\W\d_]")
_LATIN = re.compile("[A-Za-z\u00c0-\u02af\u1e00-\u1eff]")
_NOT_LATIN = frozenset(
    """am ar as ba be bg bn cv dv el fa gu he hi hy ja ka kn ko ky mk ml mn mr ne or os pa ps ru sa
    sd si ta te tg ti tt ug uk ur yi zh""".split()  # noqa: SIM905
)
_LATIN_OR_NOT = frozenset(("az", "bs", "kk", "ku", "sr", "uz"))
_UNKNOWN = "?"
_MOST_WORDS, _MOST_TEXTS, _MOST_CHARACTERS = 150, 200, 500
_FEWEST_WORDS, _ENOUGH_WORDS = 6, 20
_PLAINLY_EXPECTED, _MAYBE_OTHER = 0.33, 0.15
"""Shares of function words in running text."""
_RIGHT_LANGUAGE, _LEAD, _LEAST_OF_MANY, _LEAST_OF_FEW = 0.85, 0.15, 0.65, 0.3
"""Shares of running text that simplemma lists: 0.94 or more in the right language, and up to 0.7
in a close relative."""
_MANY_HEADWORDS = 50


@cache
def _function_words() -> dict[str, frozenset[str]]:
    spaced = (code for code in described_languages() if not rules_of(code).segmenter)
    return {code: rules_of(code).function_words for code in spaced}


def _is_well_listed(code: str) -> bool:
    """Whether a low share of words that simplemma lists speaks against the language."""
    return code in described_languages() and share_listed((), code) is not None


def all_function_words() -> frozenset[str]:
    return frozenset().union(*_function_words().values())


def _spread(words: Sequence[str]) -> Sequence[str]:
    return words[:: max(1, len(words) // _MOST_WORDS)][:_MOST_WORDS]


def _plain_words(texts: Iterable[str]) -> list[str]:
    """The words without a capital. The others may be names, which belong to no language."""
    tokens = (token for text in texts for token in tokenize(text[:_MOST_CHARACTERS]))
    return [token for token in tokens if token.isalpha() and not token[0].isupper()]


def _by_script(texts: Sequence[str], expected: str, fewest_without_kana: int) -> str:
    """The code of Chinese or Japanese if most of the texts are in its script, else nothing."""
    # A letter of theirs counts as three others.
    in_script = sum(4 * len(_UNSPACED.findall(t)) > len(_LETTER.findall(t)) for t in texts)
    if 2 * in_script <= len(texts):
        return ""
    text = "".join(texts)
    unspaced, han = len(_UNSPACED.findall(text)), len(_HAN.findall(text))
    if 10 * (unspaced - han) > unspaced:
        return "ja"
    return expected if rules_of(expected).is_unspaced and han < fewest_without_kana else "zh"


def _language_of_text(
    texts: Sequence[str], expected: str, only_plain: bool, is_known: Callable[[str], bool] | None
) -> str:
    if code := _by_script([text[:_MOST_CHARACTERS] for text in texts], expected, _ENOUGH_WORDS):
        return code
    words = _plain_words(texts)
    if len(words) < _FEWEST_WORDS:
        return expected
    lists = _function_words()
    shares = {code: sum(word in lists[code] for word in words) / len(words) for code in lists}
    likeliest = max(shares, key=lambda code: (shares[code], code == expected))
    is_other = likeliest != expected and shares[likeliest] >= _MAYBE_OTHER
    if not is_other and (only_plain or shares.get(expected, 0) >= _PLAINLY_EXPECTED):
        return expected
    sample = _spread(words)
    known = sum(map(is_known, sample)) if is_known and likeliest == expected else 0
    if known >= _RIGHT_LANGUAGE * len(sample):
        return expected
    listed = share_listed(sample, expected) or 0
    if listed >= _RIGHT_LANGUAGE:
        return expected
    needed = max(_RIGHT_LANGUAGE, listed + _LEAD)
    if shares[likeliest] and (share_listed(sample, likeliest) or 0) >= needed:
        return likeliest
    # simplemma knows too little of some other languages for a low share to tell.
    if only_plain or not _is_well_listed(expected):
        return expected
    least = _LEAST_OF_MANY if len(set(words)) >= _ENOUGH_WORDS else _LEAST_OF_FEW
    return _UNKNOWN if listed < least else expected


def wrong_language(
    texts: Sequence[str],
    language: str,
    *,
    only_plain: bool = False,
    is_known: Callable[[str], bool] | None = None,
) -> str:
    """A message if the sentences are not in the language, else nothing.

    `only_plain` is quick, and objects only where the other language can be named. `is_known`
    tells the words of a text in the language, which may spare the opening of simplemma's list.
    """
    detected = _language_of_text(texts, language, only_plain, is_known)
    if detected == language:
        return ""
    name = language_name(language)
    if detected == _UNKNOWN:
        return tr("the text does not look like {language}; choose its language", language=name)
    return tr(
        "the text looks like {other}, not {language}; choose its language",
        other=language_name(detected),
        language=name,
    )


def _language_of_headwords(
    words: Sequence[str], function_words: Collection[str], expected: str
) -> str:
    if code := _by_script(words, expected, 20 * _ENOUGH_WORDS):
        return code
    lists = _function_words()
    coverage = {code: len(lists[code] & set(function_words)) / len(lists[code]) for code in lists}
    if coverage.get(expected, 0) >= max(0.5, *coverage.values()):
        return expected
    sample = _spread([word for word in dict.fromkeys(words) if word.isalpha()])
    if len(sample) < 2 or (listed := share_listed(sample, expected) or 0) > 0.5:
        return expected
    is_described, is_large = _is_well_listed(expected), len(sample) >= _MANY_HEADWORDS
    # simplemma lists 0.3 to 0.95 of the right dictionary's words, and up to 0.33 of a relative's.
    least = 0.8
    if is_large:
        least = listed + 0.2 if is_described else 0.6
    letters = set("".join(sample))
    same_script = (code for code in lists if letters & set("".join(lists[code])))
    likeliest = sorted(same_script, key=lambda code: (-coverage[code], code != "en"))
    for code in likeliest[:2] if max(coverage.values()) >= 0.5 else likeliest:
        if (share_listed(sample, code) or 0) >= least:
            return code
    return _UNKNOWN if is_described and is_large and listed < 0.1 else expected


def wrong_headwords(sample: Sequence[str], function_words: Collection[str], language: str) -> str:
    """A message if a dictionary's headwords are not in the language, else nothing.

    `function_words` are all its headwords that are among `all_function_words`.
    """
    detected = _language_of_headwords(sample, function_words, language)
    if detected == language:
        return ""
    if detected == _UNKNOWN:
        return tr(
            "its words do not look like {language}; "
            "check the language and the order of its columns",
            language=language_name(language),
        )
    return tr(
        "its words look like {other}, not {language}; "
        "check the language and the order of its columns",
        other=language_name(detected),
        language=language_name(language),
    )


@cache
def _foreign_words(language: str) -> frozenset[str]:
    rules = rules_of(language)
    lists = (r.function_words | r.gloss_fillers for r in all_rules() if r is not rules)
    return frozenset().union(*lists) - rules.function_words - rules.particles


def language_fit(texts: Sequence[str], language: str) -> float:
    """How much some texts look like a language, to compare with others. 0 with no language.

    Text in a language that simplemma lacks fits the better, the less it looks like English.
    """
    texts, rules = texts[:_MOST_TEXTS], rules_of(language)
    words = folded_words(" ".join(text[:_MOST_CHARACTERS] for text in texts))
    if not (language and words):
        return 0
    if rules.is_unspaced:
        return float(_by_script(texts, language, _ENOUGH_WORDS) == language)
    sample = _spread(_plain_words(texts) or words)
    listed = share_listed(sample, language)
    if listed is None:
        listed = -(share_listed(sample, "en") or 0)
    # simplemma's lists hold many English words, so they alone tell too little.
    foreign = _foreign_words(language)
    votes = sum(w in rules.function_words for w in words) - sum(w in foreign for w in words)
    return listed + votes / len(words)


def is_latin(text: str) -> bool:
    """Whether most letters of a text are Latin ones."""
    return 2 * len(_LATIN.findall(text)) >= len(_LETTER.findall(text))


def script_fit(texts: Sequence[str], language: str) -> float:
    """The share of the texts whose script can be the language's."""
    if not language or language in _LATIN_OR_NOT or not texts:
        return 1
    if rules_of(language).is_unspaced:
        return sum(bool(_UNSPACED.search(text)) for text in texts) / len(texts)
    return sum(is_latin(text) != (language in _NOT_LATIN) for text in texts) / len(texts)


def word_fit(words: Sequence[str], language: str, common: Collection[str] = ()) -> float:
    """From 0 to 1, how much some words or short phrases look like a language's.

    `common` are words that the learner's library has for it.
    """
    script, rules = script_fit(words, language), rules_of(language)
    if not words or script < 0.5 or language in _NOT_LATIN:
        return script * language_fit(words, language) if rules.is_unspaced else script
    lasts = [word.rpartition(" ")[2] for word in words]
    lasts = lasts if rules.capital_nouns else [word.lower() for word in lasts]
    others = [word for word in lasts if word.lower() not in common]
    listed = share_listed(others, language) if others and language else None
    fit = 1 - len(others) / len(words) * (1 - (0.5 if listed is None else listed))
    if language != "en" and others:  # simplemma's lists hold many English words
        fit -= 0.5 * len(others) / len(words) * (share_listed(others, "en") or 0)
    firsts = [word.partition(" ")[0].lower() for word in words if " " in word]
    foreign = sum(word in _foreign_words(language) for word in firsts) if language else 0
    return max(0, fit - 0.5 * foreign / len(words))


def in_language(samples: Sequence[Sequence[str]], language: str) -> list[bool]:
    """For each sample of texts, False if it is plainly less like the language than the best."""
    fits = [language_fit(texts, language) for texts in samples]
    fewest_words = min(sum(map(rough_length, texts)) for texts in samples)
    margin = 0.2 + 1.5 / sqrt(max(1, fewest_words))  # a few words differ much by chance
    return [fit > max(fits) - margin for fit in fits]
