"""The longest dictionary entry that covers a gap owns it: "on board" is no use of "board"."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from ...dictionary.entry import Entry
from ...language.lexicon import Paradigm
from ...language.tokens import fold
from ..resources import Resources
from .passage import Passage
from .phrase_building import phrase_of, reflexive_target
from .phrase_index import Listed, PhraseIndex
from .phrase_meaning import (
    is_everyday_preposition,
    is_reflexive,
    keeps_meaning,
    may_be_chance,
)
from .phrase_pattern import Phrase, has_object, is_link, is_verbal
from .target import Placed, Places, Target
from .verb_parts import reflexive_of


class Cover(NamedTuple):
    """A phrase that a sentence has around a gap."""

    phrase: Target
    places: Places
    is_sure: bool
    """False where the words may have met by chance, as "go" and "to" mostly do."""


_Match = tuple[Listed, Target, Places]


def _size(target: Target, places: Places) -> int:
    """The number of words, in which the pronoun of "darse" counts too."""
    has_pronoun = target.is_reflexive or (isinstance(target, Phrase) and target.has_pronoun)
    return max(len(places), len(target.slots) + int(has_pronoun))


def _is_sure(passage: Passage, gap: Places, match: _Match) -> bool:
    listed, phrase, places = match
    if len(places) == 2 and passage.folded[places[0]] in passage.rules.articles:
        return False  # "a lot" may be one lot
    verb = places[phrase.head_among(passage, places)] if is_verbal(phrase) else None
    is_loose = "-" in listed.headword or may_be_chance(passage, gap, places, verb)
    return listed.is_formula or not is_loose


def _rank(cover: Cover, passage: Passage) -> tuple[bool, float, bool]:
    """A last preposition with an object counts against: "la sig i sängen" is "lägga sig"."""
    last, size = cover.places[-1], _size(cover.phrase, cover.places)
    is_formula = cover.phrase.lemma.replace(" ", "_") in passage.rules.formulas
    is_loose = is_link(passage, last) and has_object(passage, last) and not is_formula
    return cover.is_sure, size - 1.5 if is_loose else size, is_formula


class Phrasebook:
    """The phrases of the dictionaries and of the language's data. It remembers its look-ups."""

    def __init__(self, resources: Resources) -> None:
        self._resources, self._language = resources, resources.language
        self.index = PhraseIndex(resources)
        self._entries = cache(self._entries_of)
        self._target = cache(self._target_of)
        self._keeps_meaning = cache(self._is_meaning_kept)

    def _entries_of(self, headword: str) -> list[Entry]:
        return list(chain(*self._resources.entries([headword])))

    def _meanings(self, listed: Listed) -> list[Entry]:
        return self._entries(listed.headword) or self.index.inner.get(listed.headword, [])

    def _is_meaning_kept(self, listed: Listed, target: Target, is_strict: bool) -> bool:
        own = self._entries(target.lemma)
        return keeps_meaning(self._meanings(listed), own, target, is_strict=is_strict)

    def _target_of(self, listed: Listed, word: Paradigm) -> Target | None:
        """The phrase's pattern. `word` is in it, and has forms that the lexicon may lack."""
        entries = self._meanings(listed) or [Entry(listed.name, ())]
        entry = min(entries, key=lambda one: (not one.word.islower(), one.word_class != "verb"))
        usual = [(word, *self._language.vocabulary.usual(word)) for word in listed.name.split()]
        is_inflected = any(
            kind == "verb" and word in listed.needed - {lemma} for word, lemma, kind in usual
        )
        is_sentence = is_inflected and not (entry.word_class or listed.is_formula)  # "me llamo"
        if entry.word_class == "name" or is_sentence:
            return None
        written = entry.word if fold(entry.word) == listed.name else listed.name

        def readings(spelling: str) -> Sequence[Paradigm]:
            known = self._language.paradigms(spelling)
            return [word] if spelling == word.lemma and not known else known

        return phrase_of(written, entry.word_class, self._resources, readings)

    def _matches(self, passage: Passage, head: int, target: Target) -> Iterator[_Match]:
        for listed in self.index.candidates(passage, target):
            if phrase := self._target(listed, target.readings[0]):
                for places in phrase.matches(passage):
                    if head in places:
                        yield listed, phrase, places

    def cover(
        self, passage: Passage, gap: Places, target: Target, *, any_verb: bool = False
    ) -> Cover | None:
        """The longest phrase around a target that means something else. A sure one comes first.

        With `any_verb`, a noun's verb counts though the noun keeps its meaning: "avoir besoin".
        """
        head, covers = gap[target.head_among(passage, gap)], []
        for match in self._matches(passage, head, target):
            listed, phrase, places = match
            if _size(phrase, places) <= _size(target, gap) or phrase.lemma == target.lemma:
                continue
            is_its_head = places[phrase.head_among(passage, places)] == head
            if is_its_head and _is_other_class(phrase, target):
                continue  # "a look at" is no use of "look at"
            is_sure = _is_sure(passage, gap, match)
            if not is_sure and is_everyday_preposition(passage, gap, places):
                continue
            is_strict = is_sure and target.readings[0].word_class == "verb"
            is_wanted = listed.is_formula or (any_verb and is_verbal(phrase) and not is_its_head)
            if is_wanted or not self._keeps_meaning(listed, target, is_strict):
                covers.append(Cover(phrase, places, is_sure))

        return max(covers, key=lambda one: _rank(one, passage), default=None)

    def _has_reflexive(self, verb: str) -> bool:
        """Whether no dictionary speaks against a reflexive verb. "Se vende" is only a passive."""
        entries, name = self._entries(verb), self._language.rules.reflexive_name(verb)
        senses = [sense for entry in entries for sense in entry.senses]
        return not senses or any(map(is_reflexive, senses)) or bool(self._entries(name))

    def phrases_in(self, passage: Passage, words: Collection[Placed]) -> list[Placed]:
        """The phrases and reflexive verbs that some of a sentence's words surely stand in."""
        found: list[Cover] = []
        for target, gap in words:
            verb = target.readings[0]
            is_verb = verb.word_class == "verb" and len(gap) == 1
            if (cover := self.cover(passage, gap, target, any_verb=True)) and cover.is_sure:
                found.append(cover)
            elif is_verb and (pronoun := reflexive_of(passage, gap[0])) is not None:
                places = tuple(sorted({pronoun, *gap}))
                if self._has_reflexive(verb.lemma):
                    found.append(Cover(reflexive_target(verb, self._language), places, True))
        kept: list[Placed] = []
        for phrase, places, _ in sorted(found, key=lambda one: _rank(one, passage), reverse=True):
            if all(set(places).isdisjoint(taken) for _, taken in kept):
                kept.append((phrase, places))
        return kept


def _is_other_class(phrase: Target, target: Target) -> bool:
    """Whether a phrase's head is a verb and the target a noun, or the other way round."""
    classes = phrase.readings[0].word_class, *(word.word_class for word in target.readings)
    return all(classes) and "verb" in classes and classes[0] not in classes[1:]
