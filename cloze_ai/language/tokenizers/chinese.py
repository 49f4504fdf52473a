"""Chinese, cut by jieba."""

from collections.abc import Iterator, Mapping
from copy import copy
from functools import cache, lru_cache
from itertools import accumulate, pairwise

from jieba3 import jieba3
from opencc import OpenCC
from pypinyin import Style, lazy_pinyin

from ..tokens import Span, is_unspaced
from . import SpanTokenizer


class Segmenter(SpanTokenizer):
    def __init__(self) -> None:
        # jieba's guesses at unlisted words join everyday ones too.
        self._cut = jieba3(use_hmm=False).cut_text
        self._converters = [OpenCC(way).convert for way in ("s2tw", "s2t", "t2s")]
        self._parts: Mapping[str, int] = {}
        self._simple = cache(self._converters[-1])
        self._spellings = lru_cache(4096)(self._both_scripts)

    def simplified(self, text: str) -> str:
        return "".join(map(self._simple, text))

    def with_splits(self, parts: Mapping[str, int]) -> "Segmenter":
        other = copy(self)
        other._parts = parts
        return other

    def _lengths(self, text: str) -> Iterator[int]:
        for token in self._cut(self.simplified(text)):
            first = self._parts.get(token)
            yield from (first, len(token) - first) if first else (len(token),)

    def spans(self, text: str) -> list[Span]:
        ends = accumulate(self._lengths(text), initial=0)
        return [(start, end) for start, end in pairwise(ends) if not text[start].isspace()]

    def sound(self, text: str, span: Span | None = None) -> str:
        word = self.simplified(text[slice(*span)] if span else text)
        return " ".join(lazy_pinyin(word, Style.TONE)) if is_unspaced(word) else ""

    def _both_scripts(self, word: str) -> list[str]:
        taiwan, traditional, simple = (convert(word) for convert in self._converters)
        return list(dict.fromkeys([taiwan, traditional, word, simple]))

    def spellings(self, word: str) -> list[str]:
        """Traditional characters come first: their dictionaries have 后 too, but as the queen."""
        return self._spellings(word) if is_unspaced(word) else [word]
