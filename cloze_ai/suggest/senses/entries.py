"""The dictionaries' entries for a word, for its last part, or for a phrase."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from ...corpus.sentence import Sentence
from ...dictionary.entry import Entry, Sense
from ...dictionary.glosses import phrase_key
from ...language.language import compounds
from ...language.tokens import fold
from ...starter import Starter
from ..problems import Fault
from ..resources import ByDictionary, entry_fits
from ..rules.form_rules import form_faults
from ..search import Search
from ..sentences.sources import corpus_hits
from ..words.passage import Passage
from .segmented_entries import segmented_entries

_LARGE = 5000
"""A dictionary with more entries is a published one, so what it lacks tells something."""
_SHORTEST_PART = 3
_SAMPLE, _MOSTLY = 60, 0.4
_PHRASE_AND_GLOSS = re.compile(r"(.{3,60}?)(?: [-–—=] |: )(.+)")
_REFLEXIVE = re.compile(r"\((?:[^()]*, )?(?:reflexive|pronominal)\b")
_BARE_REFLEXIVE = re.compile(r"^\((?:reflexive|pronominal)\) ")
_LABEL_AND_GLOSS = re.compile(r"\(([^()]*)\) (.+)")


@dataclass(frozen=True)
class DictionaryEntries:
    """One dictionary's entries for a word."""

    entries: Sequence[Entry]
    is_large: bool = False
    is_starter: bool = False


def _with_dictionaries(every: ByDictionary, search: Search) -> list[DictionaryEntries]:
    return [
        DictionaryEntries(entries, is_starter=True)
        if isinstance(dictionary, Starter)
        else DictionaryEntries(entries, is_large=dictionary.count() > _LARGE)
        for dictionary, entries in zip(search.resources.dictionaries, every, strict=True)
        if entries
    ]


def last_part_entries(search: Search) -> tuple[list[DictionaryEntries], str]:
    """The entries for a compound's last part, and that part. It has the compound's word class."""
    target, language = search.target, search.language
    reading = target.readings[0]
    if reading.word_class == "verb" or len(target.slots) > 1:  # "sjukskriva" is no kind of writing
        return [], ""
    cuts = compounds(target.lemma, language)
    parts = [cut.last for cut in cuts if min(len(cut.first), len(cut.last)) >= _SHORTEST_PART]
    if reading.word_class:
        parts = [p for p in parts if language.vocabulary.usual(p)[1] in (reading.word_class, "")]
    every = search.resources.entries(parts)
    listed = {fold(entry.word) for entry in chain(*every) if entry_fits(entry, reading)}
    part = next((part for part in parts if part in listed), "")
    of_part = [[entry for entry in entries if fold(entry.word) == part] for entries in every]
    return _with_dictionaries(of_part, search), part


def _holds_target(text: str, search: Search) -> bool:
    passage = Passage(Sentence(text), search.language)
    places = search.target.find(passage)
    return bool(places) and Fault.OTHER_PHRASE not in form_faults(passage, places)


def _phrase_senses_in(entry: Entry, key: str, search: Search) -> Iterator[Sense]:
    """The senses in the entry of one of a phrase's words that are really the phrase's."""
    rules, rest = search.language.rules, set(key.split()) - {fold(entry.word)}
    for sense in entry.senses:
        text = sense.gloss or sense.definition
        if label := _LABEL_AND_GLOSS.fullmatch(text):
            named = set(phrase_key(f"~ x {label[1]}", rules).split())
            if "reflexive" in named:
                named.add(min(rules.reflexives, default=""))
            if rest <= named:
                yield replace(sense, gloss=label[2]) if sense.gloss else Sense(label[2])
                continue
        pairs = filter(None, map(_PHRASE_AND_GLOSS.fullmatch, (text, *sense.examples)))
        glossed = [p[2] for p in pairs if phrase_key(p[1].replace("~", entry.word), rules) == key]
        if glossed:
            yield from (Sense(gloss=gloss) for gloss in glossed)
        elif sense.examples and all(_holds_target(example, search) for example in sense.examples):
            yield sense


def _is_mostly_in_phrase(word_count: int, search: Search) -> bool:
    """Whether a phrase's first words mostly stand in the phrase, as "lita" does in "lita på"."""
    shorter = replace(search, target=replace(search.target, slots=search.target.slots[:word_count]))
    hits = islice(corpus_hits(search, shorter.target.slots, _SAMPLE), _SAMPLE)
    texts = [hit.text for hit in hits if _holds_target(hit.text, shorter)]
    return sum(_holds_target(text, search) for text in texts) > max(1, _MOSTLY * len(texts))


def _phrase_entries(search: Search) -> ByDictionary:
    """A phrase's own entries; else what its words' entries say of it; else its verb's entries."""
    resources, language, lemma = search.resources, search.language, search.target.lemma
    rules = language.rules
    key = phrase_key(lemma, rules)
    if not (words := key.split()):
        return resources.entries(())
    longest = max(words, key=lambda word: (word not in rules.reflexives, len(word)))
    pairs = zip(resources.phrases([longest]), resources.entries([lemma]), strict=True)
    near = [dict.fromkeys(phrases + exact) for phrases, exact in pairs]

    def under(wanted: str) -> ByDictionary:
        return [[e for e in entries if phrase_key(e.word, rules) == wanted] for entries in near]

    if any(every := under(key)):
        return every
    every = []
    for hosts in resources.entries(
        {search.target.readings[0].lemma, *words} - rules.function_words
    ):
        senses = tuple(sense for host in hosts for sense in _phrase_senses_in(host, key, search))
        every.append([Entry(lemma, senses)] if senses else [])
    last_class = language.vocabulary.usual(words[-1])[1]
    ends_small = words[-1] in rules.reflexives or last_class in ("preposition", "particle")
    if any(every) or not ends_small or not _is_mostly_in_phrase(len(words) - 1, search):
        return every
    shorter = " ".join(words[:-1])
    every = under(shorter) if " " in shorter else resources.entries([shorter])
    return [[entry for entry in entries if entry.word_class in ("", "verb")] for entries in every]


def _in_voice(entry: Entry, reflexive: bool) -> Entry:
    """The entry with only the senses of "lever", or only those of "se lever", if it has any."""
    senses = [s for s in entry.senses if bool(_REFLEXIVE.match(s.gloss)) == reflexive]
    if reflexive:
        senses = [replace(s, gloss=_BARE_REFLEXIVE.sub("", s.gloss)) for s in senses]
    return replace(entry, senses=tuple(senses) or entry.senses)


def _word_entries(search: Search) -> ByDictionary:
    """A word's entries. A noun or an adjective may be listed under another form, as "sopor" is."""
    target, resources, language = search.target, search.resources, search.language
    every, reading = resources.entries([target.lemma]), target.readings[0]
    if language.rules.reflexive_place and reading.word_class in ("verb", ""):
        if not any(every):
            every = resources.entries([reading.lemma, language.rules.reflexive_name(reading.lemma)])
        every = [[_in_voice(entry, target.is_reflexive) for entry in entries] for entries in every]
    if not any(every) and reading.word_class in ("noun", "adjective"):
        forms = (s for s in target.slots[0] if language.lemma(s) in (target.lemma, s))
        every = resources.entries([form for form in forms if len(language.paradigms(form)) == 1])
    return every


def target_entries(search: Search) -> list[DictionaryEntries]:
    """The entries for the search's word or phrase, from each dictionary that has any."""
    if search.language.is_segmented:
        return _with_dictionaries(segmented_entries(search), search)
    if len(search.target.slots) > 1:
        return _with_dictionaries(_phrase_entries(search), search)
    return _with_dictionaries(_word_entries(search), search)


def phrases_with_target(search: Search) -> list[Entry]:
    """The listed phrases that hold the word."""
    target, words = search.target, search.language.words
    stem = min(target.slots[target.head] | {target.readings[0].lemma}, key=len)
    return [
        entry
        for entry in chain(*search.resources.phrases({stem, target.readings[0].lemma}))
        if all(not slot.isdisjoint(words(entry.word.replace("-", " "))) for slot in target.slots)
    ]
