"""A noun's gender by the words before it, which tells "el cura" from "la cura".

A language with a tagged pack needs none of this: its lexicon counts each gender apart.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import islice

from ...corpus.search import CorpusFile
from ...language.inflections.cues import cues_of
from ...language.inflections.tables import inflect
from ...language.language import Language
from ...language.rules import rules_of
from ..resources import Resources
from .look_up import LookedUp
from .target import Target

_SAMPLE = 40
"""Sentences from each corpus."""
_USUAL, _SECOND = 0.85, 0.1
"""The shares of a noun's articles that make a gender its usual one, and one that it has too."""


@cache
def _markers_of(code: str) -> dict[str, str]:
    listed = rules_of(code).gender_markers.items()
    markers = {word: genders for genders, words in listed for word in words.split()}
    return markers | dict(cues_of(code).genders)


def _markers(language: Language) -> dict[str, str]:
    """Each word that shows a gender, with the genders that it allows."""
    return {} if language.is_tagged else _markers_of(language.code)


def _may_be_plural(spelling: str, lemma: str, language: Language) -> bool:
    plurals = (form for form, tags in inflect(lemma, "noun", language.code) if "plural" in tags)
    return spelling != lemma or lemma in plurals


def genders_at(words: Sequence[str], place: int, lemma: str, language: Language) -> list[str]:
    """The genders that the article of the noun at a place allows. None if it does not tell."""
    markers, start = _markers(language), place - 1
    while start > 0 and words[start] not in markers:
        if language.vocabulary.usual(words[start])[1] != "adjective":
            break
        start -= 1
    if start < 0 or not markers or language.rules.stated_gender(lemma):
        return []
    article = words[start]
    is_shared = article in cues_of(language.code).plural_articles
    if is_shared and _may_be_plural(words[place], lemma, language):
        return []
    if not start:
        return (markers.get(article) or language.rules.gender_after(article)).split()
    return markers.get(f"{words[start - 1]}_{article}", markers.get(article, "")).split()


def genders_in_text(lemma: str, resources: Resources) -> Counter[str]:
    """How often a sample of the corpora has the noun after an article of each gender.

    An article that allows two, as "dem" does, counts under "masculine neuter".
    """
    language, counts = resources.language, Counter[str]()
    articles = {word.rpartition("_")[2] for word in _markers(language)}
    for item in resources.corpora if articles else ():
        with closing(CorpusFile(item.path).find([[lemma], sorted(articles)])) as rows:
            for words in (language.words(text) for text, _ in islice(rows, _SAMPLE)):
                places = (i for i, word in enumerate(words) if word == lemma)
                marked = (genders_at(words, place, lemma, language) for place in places)
                counts.update(" ".join(genders) for genders in marked if genders)
    return counts


def _allowing(gender: str, counts: Counter[str]) -> int:
    return sum(count for genders, count in counts.items() if gender in genders.split())


def usual_gender(counts: Counter[str]) -> str:
    """The gender that a noun is taken to have where no article shows it, if there is one."""
    least = _USUAL * (counts.total() + 1)
    return next((gender for gender in counts if _allowing(gender, counts) > least), "")


def with_asked_gender(target: Target, word: str, asked: str, looked_up: LookedUp) -> Target:
    """The target as a noun of the asked gender, where no dictionary says which genders it has."""
    resources, noun = looked_up.resources, target.readings[0]
    language = resources.language
    if not (asked and noun.word_class in ("noun", "") and _markers(language)) or target.gendered:
        return target
    is_stated = any(entry.gender for entry in looked_up.entries_of(noun))
    shared = map(language.rules.gender_after, cues_of(language.code).plural_articles)
    is_plural = (
        asked in shared and asked != noun.gender and _may_be_plural(word, noun.lemma, language)
    )
    if is_stated or is_plural or language.rules.stated_gender(noun.lemma):
        return target
    counts = genders_in_text(noun.lemma, resources)
    if counts.total() - _allowing(asked, counts) <= _SECOND * counts.total():
        return target
    readings = (replace(noun, gender=asked),)
    return replace(target, readings=readings, gendered=True, usual_gender=usual_gender(counts))
