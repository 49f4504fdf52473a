"""The dictionaries' entries for a word, for its last part, or for a phrase."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from ...corpus.sentence import Sentence
from ...dictionary.entry import Entry, Sense
from ...dictionary.glosses import phrase_key
from ...dictionary.store import DictionaryFile
from ...language.tokens import fold, folded_words
from ...starter import Starter
from ..resources import ByDictionary
from ..search import Search
from ..words.passage import Passage
from ..words.phrase_meaning import inner_phrases, is_reflexive, own_senses
from ..words.phrase_pattern import Phrase
from ..words.target import Target
from .last_part import last_part
from .segmented_entries import segmented_entries

_LARGE = 5000
"""A dictionary with more entries is a published one, so what it lacks tells something."""
_FEW_SENSES = 3
"""A verb with more lends none to its phrase, which has only one of them: "come up with"."""
_MOSTLY = 0.4
"""A verb that stands in a phrase this often is defined as the phrase, as "lita" is."""
_BARE_REFLEXIVE = re.compile(r"^\((?:reflexive|pronominal|takes a reflexive pronoun)\) ")
_LABEL_AND_GLOSS = re.compile(r"\(((?:[^()]|\([^()]*\))*)\) (.+)")
_GOVERNED = re.compile(r"\[\+[^\]]*\]|\(\+[^()]*\)")


@dataclass(frozen=True)
class DictionaryEntries:
    """One dictionary's entries for a word."""

    entries: Sequence[Entry]
    is_large: bool = False
    is_starter: bool = False


def is_published(dictionary: DictionaryFile | Starter) -> bool:
    return isinstance(dictionary, DictionaryFile) and dictionary.count() > _LARGE


def _with_dictionaries(every: ByDictionary, search: Search) -> list[DictionaryEntries]:
    return [
        DictionaryEntries(entries, is_starter=True)
        if isinstance(dictionary, Starter)
        else DictionaryEntries(entries, is_large=is_published(dictionary))
        for dictionary, entries in zip(search.resources.dictionaries, every, strict=True)
        if entries
    ]


def last_part_entries(search: Search) -> tuple[list[DictionaryEntries], str]:
    """The entries for a compound's last part, and that part. Empty without good evidence."""
    target = search.target
    if len(target.slots) > 1 or not (part := last_part(target.readings[0], search.resources)):
        return [], ""
    return _with_dictionaries(search.resources.entries([part]), search), part


def _holds(target: Target, text: str, search: Search) -> bool:
    return bool(target.find(Passage(Sentence(text), search.language)))


def _by_usage_note(sense: Sense, words: set[str], search: Search) -> Sense | None:
    """The sense, if its label names a phrase's other words: "(reflexive)", "[+ auf]"."""
    text, reflexives = sense.text, search.language.rules.reflexives
    label = _LABEL_AND_GLOSS.fullmatch(text)
    named = set(folded_words(" ".join([label[1] if label else "", *_GOVERNED.findall(text)])))
    is_reflexive = not (named.isdisjoint(reflexives) and "reflexive" not in named)
    has_pronoun = isinstance(search.target, Phrase) and search.target.has_pronoun
    if is_reflexive != (has_pronoun or not words.isdisjoint(reflexives)):
        return None
    if not (named and words - reflexives <= named):
        return None
    text = _GOVERNED.sub("", label[2] if label else text).strip()
    return replace(sense, gloss=text) if sense.gloss else Sense(text)


def _phrase_senses_in(entry: Entry, key: str, search: Search) -> Iterator[Sense]:
    """The senses in the entry of a part of a phrase that are really the phrase's."""
    rules, host = search.language.rules, fold(entry.word)
    others = set(key.split()) - {*host.split(), rules.reflexive_name(host)}
    for sense in entry.senses:
        inner = inner_phrases(replace(entry, senses=(sense,)))
        if glossed := [one for one in inner if phrase_key(one.word, rules) == key]:
            yield from (one.senses[0] for one in glossed)
        elif noted := _by_usage_note(sense, others, search):
            yield noted
        elif sense.definition.startswith(f"{key} ") and sense.synonyms:  # "put up with something"
            yield replace(sense, definition=", ".join(sense.synonyms))
        elif sense.examples and all(_holds(search.target, one, search) for one in sense.examples):
            yield sense


def _phrase_entries(search: Search) -> ByDictionary:
    """A phrase's own entries; else what its parts' entries say of it; else its verb's entries."""
    resources, language, target = search.resources, search.language, search.target
    rules = language.rules
    key = phrase_key(target.lemma, rules)
    if not (words := key.split()):
        return resources.entries(())
    longest = max(words, key=lambda word: (word not in rules.reflexives, len(word)))
    near = [target.lemma, *(n for n in resources.phrase_names([longest]) if words[0] in n)]

    def under(wanted: str) -> ByDictionary:
        return resources.entries([name for name in near if phrase_key(name, rules) == wanted])

    if any(every := under(key)):
        return every
    is_object_last = target.is_unmistakable and language.vocabulary.usual(words[-1])[1] == "noun"
    governing = (name for name in near if name.rpartition(" ")[0] == target.lemma)
    with_preposition = [name for name in governing if name.split()[-1] in rules.function_words]
    if is_object_last and len(with_preposition) == 1:  # "avoir besoin de"
        return resources.entries(with_preposition)
    shorter, every = " ".join(words[:-1]), []
    for hosts in resources.entries(
        {target.readings[0].lemma, shorter, *words} - rules.function_words
    ):
        senses = tuple(sense for host in hosts for sense in _phrase_senses_in(host, key, search))
        every.append([Entry(target.lemma, senses)] if senses else [])
    last_class = language.vocabulary.usual(words[-1])[1]
    ends_small = words[-1] in rules.reflexives or last_class in ("preposition", "particle")
    if any(every) or not ends_small or target.head == len(target.slots) - 1:
        return every
    listed = under(shorter) if " " in shorter else resources.entries([shorter])
    verbs = [[entry for entry in entries if entry.word_class in ("", "verb")] for entries in listed]
    is_plain = all(len(entry.senses) <= _FEW_SENSES for entry in chain(*verbs))
    return verbs if is_plain and search.longer.share(target.slots[:-1]) > _MOSTLY else every


def _in_voice(entry: Entry, reflexive: bool) -> Entry:
    """The entry with only the senses of "lever", or only those of "se lever", if it has any."""
    senses = [s for s in entry.senses if is_reflexive(s) == reflexive]
    if reflexive:
        senses = [replace(s, gloss=_BARE_REFLEXIVE.sub("", s.gloss)) for s in senses]
    return replace(entry, senses=tuple(senses) or entry.senses)


def _word_entries(search: Search) -> ByDictionary:
    """A word's entries. A noun or an adjective may be listed under another form, as "sopor" is."""
    target, resources, language = search.target, search.resources, search.language
    every, reading = resources.entries([target.lemma]), target.readings[0]
    every = [[replace(e, senses=own_senses(e) or e.senses) for e in entries] for entries in every]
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
