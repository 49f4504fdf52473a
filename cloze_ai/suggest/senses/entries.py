"""The dictionaries' entries for a word, for its last part, or for a phrase."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice

from ...corpus.sentence import Sentence
from ...dictionary.entry import Entry, Sense
from ...dictionary.glosses import phrase_key
from ...language.compounds import compounds
from ...language.language import Language
from ...language.tokens import fold, has_han
from ...starter import Starter
from ..rules.form_rules import form_faults
from ..search import Search
from ..sentences.hits import from_corpora
from ..words.passage import Passage
from .chooser import fits

_LARGE = 5000
"""Entries. A dictionary that has more is a published one, and what it lacks tells something."""
_LEAST_PART = 3
_ALONE = 0.85
_SAMPLE, _MOSTLY = 60, 0.4
_INSIDE = re.compile(r"(.{3,60}?)(?: [-–—=] |: )(.+)")
_REFLEXIVE = re.compile(r"\((?:[^()]*, )?(?:reflexive|pronominal)\b")
_BARE_REFLEXIVE = re.compile(r"^\((?:reflexive|pronominal)\) ")
_LABEL = re.compile(r"\(([^()]*)\) (.+)")


@dataclass(frozen=True)
class Said:
    """By one dictionary."""

    entries: Sequence[Entry]
    is_large: bool = False
    is_starter: bool = False


def _by_dictionary(entries: Sequence[Sequence[Entry]], search: Search) -> list[Said]:
    pairs = zip(search.resources.dictionaries, entries, strict=True)
    return [
        Said(own, False, True) if isinstance(book, Starter) else Said(own, book.count() > _LARGE)
        for book, own in pairs
        if own
    ]


def of_last_part(search: Search) -> tuple[list[Said], str]:
    """And that part. It must be a word of the same class as it stands."""
    target, resources = search.target, search.resources
    if (own := target.readings[0].word_class) == "verb":  # "sjukskriva" is no kind of writing
        return [], ""
    cuts = compounds(target.lemma, resources.language) if len(target.slots) == 1 else ()
    parts = [cut.last for cut in cuts if min(len(cut.first), len(cut.last)) >= _LEAST_PART]
    parts = [
        part
        for part in parts
        if not own or resources.language.vocabulary.usual(part)[1] in (own, "")
    ]
    found = resources.entries(parts)
    listed = {fold(e.word) for some in found for e in some if fits(e, target.readings[0])}
    part = next((part for part in parts if part in listed), "")
    return _by_dictionary(
        [[e for e in some if fold(e.word) == part] for some in found], search
    ), part


def _holds(text: str, search: Search) -> bool:
    passage = Passage(Sentence(text), search.language)
    places = search.target.find(passage)
    return bool(places) and "other phrase" not in form_faults(passage, places)


def _inside(entry: Entry, key: str, search: Search) -> Iterator[Sense]:
    """The senses of one of a phrase's words that are really the phrase's."""
    rules, rest = search.language.rules, set(key.split()) - {fold(entry.word)}
    for sense in entry.senses:
        name = "gloss" if sense.gloss else "definition"
        if label := _LABEL.fullmatch(getattr(sense, name)):
            named = set(phrase_key(f"~ x {label[1]}", rules).split())
            if rest <= named | (
                {min(rules.reflexives, default="")} if "reflexive" in named else set()
            ):
                yield replace(sense, gloss=label[2]) if sense.gloss else Sense(label[2])
                continue
        pairs = filter(None, map(_INSIDE.fullmatch, (getattr(sense, name), *sense.examples)))
        own = [p[2] for p in pairs if phrase_key(p[1].replace("~", entry.word), rules) == key]
        yield from (Sense(gloss=gloss) for gloss in own)
        if sense.examples and not own and all(_holds(text, search) for text in sense.examples):
            yield sense


def _is_mostly_in_phrase(slots: int, search: Search) -> bool:
    """As "lita" is in "lita på"."""
    shorter = replace(search, target=replace(search.target, slots=search.target.slots[:slots]))
    hits = islice(from_corpora(search, shorter.target.slots, _SAMPLE), _SAMPLE)
    texts = [hit.text for hit in hits if _holds(hit.text, shorter)]
    return sum(_holds(text, search) for text in texts) > max(1, _MOSTLY * len(texts))


def _of_phrase(search: Search) -> list[list[Entry]]:
    resources, rules = search.resources, search.language.rules
    key = phrase_key(search.target.lemma, rules)
    if not (words := key.split()):
        return resources.entries(())
    near = resources.phrases([max(words, key=lambda w: (w not in rules.reflexives, len(w)))])
    near = [
        [*own, *same]
        for own, same in zip(near, resources.entries([search.target.lemma]), strict=True)
    ]

    def under(wanted: str) -> list[list[Entry]]:
        return [
            [e for e in dict.fromkeys(own) if phrase_key(e.word, rules) == wanted] for own in near
        ]

    if any(found := under(key)):
        return found
    hosts = resources.entries({search.target.readings[0].lemma, *words} - rules.function_words)
    inside = (tuple(s for entry in own for s in _inside(entry, key, search)) for own in hosts)
    found = [[Entry(search.target.lemma, senses)] * bool(senses) for senses in inside]
    is_small = words[-1] in rules.reflexives or search.language.vocabulary.usual(words[-1])[1] in (
        "preposition",
        "particle",
    )
    if any(found) or not is_small or not _is_mostly_in_phrase(len(words) - 1, search):
        return found
    shorter = " ".join(words[:-1])
    found = under(shorter) if " " in shorter else resources.entries([shorter])
    return [[entry for entry in own if entry.word_class in ("", "verb")] for own in found]


def _by_voice(entry: Entry, reflexive: bool) -> Entry:
    """With only the senses of "lever", or only those of "se lever", if it has any."""
    senses = [s for s in entry.senses if bool(_REFLEXIVE.match(s.gloss)) == reflexive]
    if reflexive:
        senses = [replace(s, gloss=_BARE_REFLEXIVE.sub("", s.gloss)) for s in senses]
    return replace(entry, senses=tuple(senses) or entry.senses)


@lru_cache(1)
def _by_sound(language: Language) -> dict[tuple[str, str], list[str]]:
    found = defaultdict(list)
    words = zip(language.vocabulary.lemmas, language.vocabulary.classes, strict=True)
    for lemma, word_class in dict.fromkeys(words):
        if has_han(lemma):
            found[language.cutter.sound(lemma), word_class].append(lemma)
    return dict(found)


def _spelt_otherwise(sound: str, search: Search) -> list[str]:
    """分かる for わかる, and the other way round, unless other words sound the same."""
    lemma = search.target.lemma
    alike = _by_sound(search.language).get((sound, search.target.readings[0].word_class), [])
    if has_han(lemma):
        return [sound] * (len(sound) > 2 and alike in ([], [lemma]))
    shares = [math.exp(search.language.frequencies.log_share(word)) for word in alike]
    return [word for word, share in zip(alike, shares, strict=True) if share > _ALONE * sum(shares)]


def _of_unspaced(search: Search) -> list[list[Entry]]:
    """Segmenter and dictionary often name other classes, and 勉強する is listed as 勉強."""
    target, resources, language = search.target, search.resources, search.language
    found, reading = resources.entries([target.lemma]), target.readings[0]
    if len(target.slots) > 1 and reading.lemma in language.rules.light_verbs and not any(found):
        found = resources.entries([target.lemma.removesuffix(reading.lemma)])
        found = [[e for e in own if e.word_class == "verb"] or own for own in found]
    if language.cutter.tags(target.lemma):
        sound = language.cutter.sound(target.lemma)
        found = found if any(found) else resources.entries(_spelt_otherwise(sound, search))
        found = [[e for e in own if e.pronunciation in (sound, "")] or own for own in found]
    if any(fits(entry, reading) for own in found for entry in own):
        return found
    return [[replace(e, word_class="") for e in own if e.word_class != "name"] for own in found]


def of_target(search: Search) -> list[Said]:
    """A noun or an adjective may be listed under another form: "sopor"."""
    target, resources = search.target, search.resources
    if resources.language.is_segmented:
        return _by_dictionary(_of_unspaced(search), search)
    if len(target.slots) > 1:
        return _by_dictionary(_of_phrase(search), search)
    found = resources.entries([target.lemma])
    if resources.language.rules.reflexive_place and target.readings[0].word_class in ("verb", ""):
        verb = target.readings[0].lemma
        found = (
            found
            if any(found)
            else resources.entries([verb, resources.language.rules.reflexive_name(verb)])
        )
        found = [[_by_voice(entry, target.reflexive) for entry in own] for own in found]
    if not any(found) and target.readings[0].word_class in ("noun", "adjective"):
        own = (s for s in target.slots[0] if resources.language.lemma(s) in (target.lemma, s))
        found = resources.entries([s for s in own if len(resources.language.paradigms(s)) == 1])
    return _by_dictionary(found, search)


def set_phrases(search: Search) -> list[Entry]:
    """The listed phrases that hold the word."""
    target, words = search.target, search.language.words
    stem = min(target.slots[target.head] | {target.readings[0].lemma}, key=len)
    found = chain.from_iterable(search.resources.phrases({stem, target.readings[0].lemma}))
    return [
        e
        for e in found
        if all(not slot.isdisjoint(words(e.word.replace("-", " "))) for slot in target.slots)
    ]
