"""The entries for a word of a language without spaces, which has several ways to write it."""

from collections import Counter
from dataclasses import replace
from itertools import chain

from ...dictionary.entry import Entry
from ...language.furigana import is_kana
from ...language.spellings import homophones
from ...language.tokens import as_hiragana, has_han
from ..resources import ByDictionary, entry_fits
from ..search import Search
from ..words.word_sounds import SoundBook

_NOMINAL = "noun", "adjective", "adverb"
"""A segmenter and a dictionary often disagree about which of these a word is: たくさん, 絶対."""


def _as_nominal(entry: Entry) -> Entry:
    return replace(entry, word_class="") if entry.word_class in _NOMINAL else entry


def _read_so(entries: list[Entry], sound: str) -> list[Entry]:
    """The entries but those of another reading."""
    return [
        e for e in entries if not is_kana(e.pronunciation) or as_hiragana(e.pronunciation) == sound
    ]


def _under_another_spelling(search: Search) -> ByDictionary:
    """From each dictionary, the entries of the first other spelling that it has."""
    target, order = search.target, search.target.spellings
    every = []
    for entries in search.resources.entries(order):
        entries = _read_so(entries, target.sound)
        first = min((e.word for e in entries if e.word in order), key=order.index, default="")
        every.append([replace(e, word=target.lemma) for e in entries if e.word == first])
    return every


def _of_homophones(search: Search) -> ByDictionary:
    """The entries of all words that some kana can be. The basic word has most senses: 掛ける."""
    target, resources = search.target, search.resources
    words = homophones(target.sound, target.readings[0].word_class, search.language)
    every = []
    for entries in resources.entries(words):
        entries, senses = _read_so(entries, target.sound), Counter[str]()
        senses.update(entry.word for entry in entries for _ in entry.senses)
        entries.sort(key=lambda entry: -senses[entry.word])
        every.append([replace(entry, word=target.lemma) for entry in entries])
    return every


def segmented_entries(search: Search) -> ByDictionary:
    """The entries in a segmented language, where the dictionary may name other word classes."""
    target, resources, language = search.target, search.resources, search.language
    every, reading = resources.entries([target.lemma]), target.readings[0]
    if target.sound and has_han(target.lemma):
        book, sound = SoundBook(resources), target.sound
        every = [book.entries_of(_read_so(own, sound), target.lemma, sound) for own in every]
    if len(target.slots) > 1 and reading.lemma in language.rules.light_verbs and not any(every):
        every = resources.entries([target.lemma.removesuffix(reading.lemma)])  # 勉強 for 勉強する
        every = [[e for e in entries if e.word_class == "verb"] or entries for entries in every]
    if target.spellings and not any(every):
        every = _under_another_spelling(search)
    if target.sound and not (any(every) or has_han(target.lemma)):
        every = _of_homophones(search)
    if reading.word_class in _NOMINAL:
        every = [[_as_nominal(entry) for entry in entries] for entries in every]
    if any(entry_fits(entry, reading) for entry in chain(*every)):
        return every
    return [[replace(e, word_class="") for e in group if e.word_class != "name"] for group in every]
