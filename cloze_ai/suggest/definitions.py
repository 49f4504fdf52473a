"""The senses for each gap, and what they do to the word's rivals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from ..dictionary.entry import Entry, Sense
from ..language.compounds import compounds
from ..language.lexicon import Paradigm
from ..language.tokens import fold
from ..ranking.gap import Gap, Guessed
from ..ranking.senses import SenseChooser, fits, glosses, meaning_overlap
from ..ranking.target import Target
from .masking import worded
from .search import Search

_MOST_GLOSSES = 4
_LEAST_PART = 3
_LEAST_COUNT = 5
_WEIGHED_RIVALS = 12


@dataclass(frozen=True)
class Meaning:
    senses: tuple[Sense, ...] = ()
    """The one that fits first."""
    entry: Entry | None = None
    part: str = ""
    """The last part of a compound, if the senses are that part's."""
    other_than_meant: bool = False
    """The starter wrote the sentence for another sense than the learner's translation names."""


def paradigm_of(found: Guessed, target: Target) -> Paradigm:
    return found.analysis.paradigm if found.analysis else target.readings[0]


def rivals_of(found: Guessed, target: Target) -> dict[str, float]:
    """For the first gap. Another form of the word is no rival."""
    likeliest = islice(found.guess.rivals[0].items(), _WEIGHED_RIVALS)
    return {word: share for word, share in likeliest if word not in target.slots[0]}


def _listed(search: Search) -> tuple[list[list[Entry]], str]:
    """Each dictionary's entries for the word, or else for its last part, and that part."""
    target, stock = search.target, search.stock
    entries = stock.entries([target.lemma])
    if any(entries) or len(target.slots) > 1:
        return entries, ""
    cuts = compounds(target.lemma, stock.language)
    parts = [cut.last for cut in cuts if min(len(cut.first), len(cut.last)) >= _LEAST_PART]
    found = stock.entries(parts)
    listed = {fold(e.word) for own in found for e in own if fits(e, target.readings[0])}
    part = next((part for part in parts if part in listed), "")
    return [[e for e in own if fold(e.word) == part] for own in found], part


def _by_use(listed: list[list[Entry]], reading: Paradigm, search: Search) -> list[list[Entry]]:
    """The dictionaries that have the reading. First is one with more to say than the word."""
    target = search.target
    fitting = ([e for e in own if len(target.slots) > 1 or fits(e, reading)] for own in listed)
    found = [own for own in fitting if own]
    alike = search.language.paradigms(reading.lemma)
    if sum(p.lemma == reading.lemma and p.count > _LEAST_COUNT for p in alike) > 1:
        # A bare word list mixes "en lag" and "ett lag".
        found.sort(key=lambda own: not own[0].word_class)
    return sorted(found, key=lambda own: not any(worded(s, target) for e in own for s in e.senses))


def _short(sense: Sense, others: Sequence[Sense], gap: Gap, meaning: str) -> Sense:
    """Of many glosses, keep those backed by the learner's translation or another dictionary."""
    items = sense.gloss.split(", ")
    if len(items) < 2 or "(" in sense.gloss:
        return sense

    def backing(item: str) -> float:
        agreeing = (o for o in others if o is not sense and glosses(item) & glosses(o.gloss))
        by_others = max((1 + (gap.passage.text in o.examples) for o in agreeing), default=0)
        return 4 * meaning_overlap(meaning, Sense(gloss=item)) + by_others

    return replace(sense, gloss=", ".join(sorted(items, key=backing, reverse=True)[:_MOST_GLOSSES]))


def _meanings(
    gaps: Sequence[Gap], dictionaries: list[list[Entry]], part: str, search: Search
) -> list[Meaning]:
    """For gaps of one reading. The first dictionary gives the senses."""
    first = sorted(dictionaries[0], key=lambda e: not e.word.islower()) if dictionaries else []
    senses = list(dict.fromkeys(sense for entry in first for sense in entry.senses))
    model, meaning = search.stock.quick_model, search.meaning
    chooser = SenseChooser(search.language, model, search.target.lemma, senses, meaning)
    entries = [entry for own in dictionaries for entry in own]
    others = [sense for entry in entries for sense in entry.senses]
    richest = max(entries, key=lambda e: (bool(e.inflections), bool(e.pronunciation)), default=None)
    meant = [sense for sense in others if meaning_overlap(meaning, sense)]

    def meaning_of(gap: Gap) -> Meaning:
        ordered = tuple(_short(sense, others, gap, meaning) for sense in chooser.ordered(gap))
        written_for = [sense for sense in others if gap.passage.text in sense.examples]
        astray = bool(meant and written_for) and written_for[0] not in meant
        return Meaning(ordered, richest, part, astray)

    return list(map(meaning_of, gaps))


def _said_of_rivals(finalists: Sequence[Guessed], search: Search) -> dict[str, set[str]]:
    """The glosses and synonyms of each rival's lemma that a dictionary has."""
    rivals = {rival for found in finalists for rival in rivals_of(found, search.target)}
    said: dict[str, set[str]] = {}
    for own in search.stock.entries(set(map(search.language.lemma, rivals))):
        for entry in own:
            for sense in entry.senses[:3]:
                said.setdefault(fold(entry.word), set()).update(
                    glosses(sense.gloss), sense.synonyms
                )
    return said


def _weighed(found: Guessed, sense: Sense, said: Mapping[str, set[str]], search: Search) -> Guessed:
    """A rival that shares a gloss with the sense is a synonym; other listed ones are out."""
    own, synonyms, ruled_out = glosses(sense.gloss) | {search.target.lemma}, 0.0, 0.0
    for rival, share in rivals_of(found, search.target).items():
        lemma = search.language.lemma(rival)
        if lemma in sense.synonyms or not own.isdisjoint(said.get(lemma, ())):
            synonyms += share
        elif lemma in said:
            ruled_out += share
    return replace(found, synonyms=synonyms, ruled_out=ruled_out)


def defined(finalists: Sequence[Guessed], search: Search) -> dict[Guessed, Meaning]:
    """Each as its definition leaves it, with its senses."""
    target = search.target
    listed, part = _listed(search) if finalists else ([], "")
    has_rivals = any(listed) and not part and len(target.slots) == 1
    said = _said_of_rivals(finalists, search) if has_rivals else {}
    meanings = {}
    for reading in dict.fromkeys(paradigm_of(found, target) for found in finalists):
        own = [found for found in finalists if paradigm_of(found, target) == reading]
        dictionaries = _by_use(listed, reading, search)
        senses = _meanings([found.gap for found in own], dictionaries, part, search)
        for found, meaning in zip(own, senses, strict=True):
            if has_rivals and meaning.senses:
                found = _weighed(found, meaning.senses[0], said, search)
            meanings[found.with_faults({"other sense": meaning.other_than_meant})] = meaning
    return meanings
