"""Chinese, cut by jieba, and cut again where its token is several words: 看电视."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, chain, pairwise, product

from jieba3 import jieba3
from jieba3.tok import _load_dictionary
from opencc import OpenCC
from pypinyin import Style, lazy_pinyin

from ..rules import rules_of
from ..tokens import Span, has_han, is_unspaced
from . import SpanTokenizer
from .headwords import Headwords

_UNLISTED, _RARE, _COMMON = -99.0, -14.5, -10.5
"""Logarithms of a token's share of text. Most of the phrases that jieba keeps whole are rare."""
_LONGEST_CUT = 8
_COUNTING = frozenset("这那哪每几一两三四五六七八九十")
_MEASURE_WORDS = frozenset("个本只条张件位辆把杯块支双份封部台首间座棵匹头朵瓶碗篇顿趟颗")
_WITH_MODAL = frozenset(map("".join, product("我你他她", "会要想能")))
"""jieba's list has these from headlines, where 我会 is "our association"."""
_PARTICLES = {"得": "de", "地": "de"}
"""As words of their own. pypinyin gives a lone character the sound that it has in compounds."""


@cache
def _converter(way: str) -> OpenCC:
    return OpenCC(way)


@cache
def _simple(character: str) -> str:
    return str(_converter("t2s").convert(character))


@lru_cache(4096)
def _both_scripts(word: str) -> list[str]:
    taiwan, traditional, simple = (_converter(way).convert(word) for way in ("s2tw", "s2t", "t2s"))
    return list(dict.fromkeys([taiwan, traditional, word, simple]))


def _log_share(word: str) -> float:
    """From jieba's tree, which is keyed by the first character, the second and the rest."""
    share, branch = _load_dictionary("base").prefix_index.get(word[0], (0.0, {}))
    if len(word) > 1:
        share, rests = branch.get(word[1], (0.0, None))
        share = (rests or {}).get(word[2:], 0.0) if len(word) > 2 else share
    return float(share or _UNLISTED)


class Segmenter(SpanTokenizer):
    def __init__(self, headwords: Headwords | None = None) -> None:
        # jieba's guesses at unlisted words join everyday ones too.
        self._cut = jieba3(use_hmm=False).cut_text
        self._headwords = headwords or Headwords()
        self._function_words = rules_of("zh").function_words
        self._parts = lru_cache(1 << 16)(self._split)

    def with_headwords(self, headwords: Headwords) -> "Segmenter":
        return Segmenter(headwords)

    def simplified(self, text: str) -> str:
        return "".join(map(_simple, text))

    def _is_word(self, text: str) -> bool:
        """By the dictionaries; where those are small, also by being common enough for jieba."""
        if text in self._headwords:
            return True
        least = _RARE if len(text) > 2 else _UNLISTED
        return not self._headwords.is_large and _log_share(text) > least

    def _cuts(self, text: str) -> Iterator[tuple[str, ...]]:
        """Each way to make a text of words."""
        if self._is_word(text):
            yield (text,)
        for end in range(1, len(text)):
            if self._is_word(text[:end]):
                yield from ((text[:end], *rest) for rest in self._cuts(text[end:]))

    def _split(self, token: str) -> tuple[str, ...]:
        """The fewest words that make up a token, or else the token."""
        if token in self._headwords or not (1 < len(token) <= _LONGEST_CUT and has_han(token)):
            return (token,)
        # Single characters alone may spell a name, unless one is a function word.
        cuts = (
            cut
            for cut in self._cuts(token)
            if len(cut) < len(token) or not self._function_words.isdisjoint(cut)
        )
        return min(cuts, key=lambda c: (len(c), -sum(map(_log_share, c))), default=(token,))

    def _opens_with_measure(self, word: str) -> bool:
        """Whether a word after 这 or 三 is a measure word and its noun: 本书, but not 本来."""
        if len(word) < 2 or word[0] not in _MEASURE_WORDS or word in self._headwords:
            return False
        return _log_share(word) < _COMMON and self._is_word(word[1:])

    def _lengths(self, text: str) -> Iterator[int]:
        words = chain.from_iterable(map(self._parts, self._cut(self.simplified(text))))
        for before, word in pairwise(chain(" ", words)):
            if word in _WITH_MODAL or (before[-1] in _COUNTING and self._opens_with_measure(word)):
                yield from (1, len(word) - 1)
            else:
                yield len(word)

    def spans(self, text: str) -> list[Span]:
        ends = accumulate(self._lengths(text), initial=0)
        return [(start, end) for start, end in pairwise(ends) if not text[start].isspace()]

    def sound(self, text: str, span: Span | None = None) -> str:
        word = self.simplified(text[slice(*span)] if span else text)
        if span and word in _PARTICLES:
            return _PARTICLES[word]
        return " ".join(lazy_pinyin(word, Style.TONE)) if is_unspaced(word) else ""

    def spellings(self, word: str) -> list[str]:
        """Traditional characters come first: their dictionaries have 后 too, but as the queen."""
        return _both_scripts(word) if is_unspaced(word) else [word]

    def is_vocabulary(self, lemma: str) -> bool:
        return has_han(lemma)
