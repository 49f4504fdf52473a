"""From the learner's lists and fields to the words that they stand for."""

from collections.abc import Iterable, Iterator
from itertools import islice

from ...language.language import Language
from ...language.readings import Reading, Words
from .look_up import is_dictionary_form
from .query import Query


def _lemmas_of(word: str, asked: Reading, language: Language) -> list[Reading | str]:
    """The words that a spelling makes known. A dictionary form is its own: "får" is not "få"."""
    lemma, word_class = language.vocabulary.usual(word)
    marks = asked.word_class, asked.gender
    if lemma == word and word in language.vocabulary.index:
        return [Reading(word, *marks) if asked.word_class else word]
    words = [p for p in language.paradigms(word) if asked.allows(p.word_class, p.gender)]
    lemmas = [paradigm for paradigm in words if is_dictionary_form(word, paradigm, words)]
    if asked.word_class:
        return [Reading((lemmas or words)[0].lemma if words else word, *marks)]
    if lemmas and word_class:
        return [Reading(word, paradigm.word_class) for paradigm in lemmas]
    return [word, *(paradigm.lemma for paradigm in (lemmas or words)[:1])]


def _words_in(field: str | Reading, language: Language) -> Iterator[Reading | str]:
    if isinstance(field, str):
        query = Query.parse(field, language)
    else:
        query = Query.parse(field.lemma, language, "", field)
    if len(query.words) == 1:
        yield from _lemmas_of(query.words[0], query.asked, language)
    elif query.words:
        yield query.text


def words_in_fields(fields: Iterable[str | Reading], language: Language) -> Words:
    """The words in some fields. A phrase is a word of its own, and makes no part of it known."""
    return frozenset(word for field in set(fields) for word in _words_in(field, language))


def lemmas_in_fields(fields: Iterable[str], language: Language) -> frozenset[str]:
    """Each word of each field, as it is spelt and as a lemma."""
    queries = [Query.parse(field, language) for field in set(fields)]
    pairs = {(word, query.asked) for query in queries for word in query.words}
    words = (lemma for word, asked in pairs for lemma in (word, *_lemmas_of(word, asked, language)))
    return frozenset(word if isinstance(word, str) else word.lemma for word in words)


def commonest(count: int, language: Language) -> list[str]:
    vocabulary = language.vocabulary
    words = dict.fromkeys(
        lemma
        for word, lemma in zip(vocabulary.words, vocabulary.lemmas, strict=True)
        if count and word.isalpha() and not language.is_name(word)
    )
    return list(islice(words, count))
