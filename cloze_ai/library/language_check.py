"""Refusing an import that is not in the language that the user chose."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from ..corpus.sentence import Sentence
from ..dictionary.entry import Entry
from ..errors import Refused
from ..language.detection import all_function_words, wrong_headwords, wrong_language
from ..language.tokens import tokenize
from ..language.vocabulary import Vocabulary
from .shelves import Shelves

T = TypeVar("T")

_COMMON = 3000
_SAMPLE = 400


@lru_cache(8)
def _common_words(pack: Path) -> frozenset[str]:
    """Not through `Pack`, which needs numpy: an import must work without the runtime."""
    return frozenset(Vocabulary(pack / "vocabulary.tsv").words[:_COMMON])


def _words(texts: Iterable[str]) -> list[str]:
    """A word with a capital may be a name, which belongs to no language."""
    return [t for text in texts for t in tokenize(text[:500]) if t.isalpha() and t.islower()]


def _sampled(items: Iterable[T], text_of: Callable[[T], str], sample: list[str]) -> Iterator[T]:
    """Pass the items on, and keep an even sample of their texts."""
    step = 1
    for number, item in enumerate(items):
        if not number % step:
            sample.append(text_of(item)[:500])
            if len(sample) == _SAMPLE:
                sample[:], step = sample[::2], step * 2
        yield item


def checked_text(
    name: str, sentences: Iterable[Sentence], language: str, *, only_plain: bool = False
) -> Iterator[Sentence]:
    """Pass the sentences on, and raise after the last if they are in another language."""
    sample: list[str] = []
    yield from _sampled(sentences, lambda sentence: sentence.text, sample)
    if complaint := wrong_language(sample, language, only_plain=only_plain):
        raise Refused(f"{name}: {complaint}; choose its language")


def checked_entries(name: str, entries: Iterable[Entry], language: str) -> Iterator[Entry]:
    """Pass the entries on, and raise after the last if their words are of another language."""
    sample: list[str] = []
    little, function_words = set(), all_function_words()
    for entry in _sampled(entries, lambda entry: entry.word, sample):
        if entry.word in function_words:
            little.add(entry.word)
        yield entry
    if complaint := wrong_headwords(sample, little, language):
        raise Refused(f"{name}: {complaint}; check the language and the order of its columns")


class LanguageFit:
    """Tells the columns of a table or the lines of subtitles apart, by the packs' vocabularies."""

    def __init__(self, library: Shelves, language: str) -> None:
        self._library, self._language = library, language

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
