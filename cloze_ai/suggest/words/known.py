"""The words that count as vocabulary: those in the learner's lists, and those to learn."""

from collections.abc import Iterable

from ...language.language import Language
from ...language.readings import Reading, Words
from ...language.spellings import spellings_in_text
from ...language.tags import CONTENT_CLASSES
from ...language.tokens import has_han, is_hangul
from .look_up import is_dictionary_form
from .query import Query
from .word_sounds import has_kana_readings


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


def _respelt(word: Reading | str, sound: str, language: Language) -> list[str]:
    """A Japanese word's other spellings: who knows 諦める knows あきらめる."""
    lemma = word if isinstance(word, str) else word.lemma
    if not has_kana_readings(language) or len(tags := language.tokenizer.tags(lemma)) != 1:
        return []
    sound = sound or language.tokenizer.sound(lemma)
    return spellings_in_text(lemma, sound, tags[0].word_class, language)


def words_in_fields(fields: Iterable[str | Reading], language: Language) -> Words:
    """The words in some fields. A phrase is a word of its own, and makes no part of it known."""
    words: set[Reading | str] = set()
    for field in set(fields):
        text, reading = (field, None) if isinstance(field, str) else (field.lemma, field)
        query = Query.parse(text, language, reading=reading)
        if len(query.words) == 1:
            lemmas = _lemmas_of(query.words[0], query.asked, language)
            words.update(lemmas, *(_respelt(word, query.asked.sound, language) for word in lemmas))
        elif query.words:
            words.add(query.text)
    return frozenset(words)


def lemmas_in_fields(fields: Iterable[str], language: Language) -> frozenset[str]:
    """Each word of each field, as it is spelt and as a lemma."""
    queries = [Query.parse(field, language) for field in set(fields)]
    pairs = {(word, query.asked) for query in queries for word in query.words}
    words = (lemma for word, asked in pairs for lemma in (word, *_lemmas_of(word, asked, language)))
    return frozenset(word if isinstance(word, str) else word.lemma for word in words)


def commonest(count: int, language: Language) -> list[str]:
    """The `count` commonest lemmas that are no names."""
    words = (w for w in language.vocabulary.words if w.isalpha() and not language.is_name(w))
    return list(dict.fromkeys(map(language.lemma, words)))[:count] if count else []


def is_worth_a_card(lemma: str, word_class: str, language: Language) -> bool:
    return (
        word_class in (*CONTENT_CLASSES, "adverb", "")
        and (len(lemma) > 1 or has_han(lemma) or is_hangul(lemma))
        and lemma.replace("-", "").isalpha()
        and lemma not in language.rules.function_words
        and language.tokenizer.is_vocabulary(lemma)
    )
