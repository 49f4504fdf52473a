"""Refusing an import that is not in the language that the user chose."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from ..corpus.sentence import Sentence
from ..dictionary.entry import Entry
from ..errors import Refused
from ..language.detection import all_function_words, wrong_headwords, wrong_language

T = TypeVar("T")

_SAMPLE = 400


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
    name: str,
    sentences: Iterable[Sentence],
    language: str,
    *,
    only_plain: bool = False,
    is_known: Callable[[str], bool] | None = None,
) -> Iterator[Sentence]:
    """Pass the sentences on, and raise after the last if they are in another language."""
    sample: list[str] = []
    yield from _sampled(sentences, lambda sentence: sentence.text, sample)
    if complaint := wrong_language(sample, language, only_plain=only_plain, is_known=is_known):
        raise Refused("{name}: {reason}", name=name, reason=complaint)


def checked_entries(name: str, entries: Iterable[Entry], language: str) -> Iterator[Entry]:
    """Pass the entries on, and raise after the last if their words are of another language."""
    sample: list[str] = []
    function_words, any_language = set(), all_function_words()
    for entry in _sampled(entries, lambda entry: entry.word, sample):
        if entry.word in any_language:
            function_words.add(entry.word)
        yield entry
    if complaint := wrong_headwords(sample, function_words, language):
        raise Refused("{name}: {reason}", name=name, reason=complaint)
