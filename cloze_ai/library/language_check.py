"""Whether text is in the language that the user chose, as the packs' vocabularies tell."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from ..corpus.sentence import Sentence
from ..language.tokens import tokenize
from ..language.vocabulary import Vocabulary
from .shelves import Shelves

_COMMON = 3000
_OWN_LANGUAGE = 0.5
"""The least share of common words in text of that language."""
_FEWEST_WORDS = 20
_SAMPLE = 1000


@lru_cache(8)
def _common_words(pack: Path) -> frozenset[str]:
    """Not through `Pack`, which needs numpy: an import must work without the runtime."""
    return frozenset(Vocabulary(pack / "vocabulary.tsv").words[:_COMMON])


def _words(texts: Iterable[str]) -> list[str]:
    """A word with a capital may be a name, which belongs to no language."""
    return [t for text in texts for t in tokenize(text[:500]) if t.isalpha() and t.islower()]


class LanguageCheck:
    def __init__(self, library: Shelves, language: str) -> None:
        self._library, self._language = library, language
        self._sample: list[str] = []

    def _share(self, words: list[str], language: str) -> float | None:
        for pack in self._library.items("pack", language):
            with suppress(OSError, ValueError):  # a large pack, or a damaged one
                if words and pack.count >= _COMMON:
                    return sum(map(_common_words(pack.path).__contains__, words)) / len(words)
        return None

    def fit(self, texts: Iterable[str]) -> float:
        """For a language with no pack, text fits the better the less it is like the others."""
        words = _words(texts)
        if (own := self._share(words, self._language)) is not None:
            return own
        return -max(
            (self._share(words, other) or 0 for other in self._library.languages()), default=0
        )

    def sampling(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        """Pass the sentences on, and keep an even sample of them."""
        step = 1
        for number, sentence in enumerate(sentences):
            if not number % step:
                self._sample.append(sentence.text[:500])
                if len(self._sample) == _SAMPLE:
                    self._sample, step = self._sample[::2], step * 2
            yield sentence

    def warning(self) -> str:
        words = _words(self._sample)
        if len(words) < _FEWEST_WORDS:
            return ""
        own = self._share(words, self._language)
        if own is not None and own >= _OWN_LANGUAGE:
            return ""
        for other in self._library.languages():
            if (self._share(words, other) or 0) >= _OWN_LANGUAGE + 0.1:
                return f"Warning: the text looks like the language {other}, not {self._language}."
        if own is None:
            return ""
        return f"Warning: the text does not look like the language {self._language}."
