"""The longest dictionary entry that covers a gap owns it: "on board" is no use of "board"."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from ...dictionary.entry import Entry
from ...language.fields import word_of
from ...language.language import Language
from ...language.lexicon import Paradigm
from ...language.rules import Rules
from ...language.tokens import fold
from ..resources import Resources
from .passage import Passage
from .phrase_building import agreeing_forms, phrase_of, reflexive_target
from .phrase_meaning import (
    inner_phrases,
    is_everyday_preposition,
    is_reflexive,
    keeps_meaning,
    may_be_chance,
)
from .phrase_pattern import Phrase, has_object, is_link, is_verbal
from .target import Placed, Places, Target, spellings
from .verb_parts import reflexive_of, separated_verbs


class Cover(NamedTuple):
    """A phrase that a sentence has around a gap."""

    phrase: Target
    places: Places
    is_sure: bool
    """False where the words may have met by chance, as "go" and "to" mostly do."""


class _Listed(NamedTuple):
    """A phrase by its words alone, which is enough to tell that a sentence lacks it."""

    name: str
    headword: str
    needed: frozenset[str]
    is_formula: bool


_Match = tuple[_Listed, Target, Places]


@lru_cache(20_000)
def _listed(headword: str, language: Language) -> _Listed | None:
    rules, name = language.rules, headword
    if "," in name:  # a proverb, or a list of words
        return None
    if not name.replace(" ", "").isalpha():
        name = fold(word_of(name)).replace("-", " ")
    marker, _, rest = name.partition(" ")
    if rules.articles.get(marker) == ("verb", "") and " " in rest:
        name = rest
    words = language.words(name)
    while len(words) > 2 and words[-1].rstrip(".") in rules.placeholders:
        name, words = name.rpartition(" ")[0], words[:-1]
    free = rules.reflexives | rules.placeholders | rules.phrase_variants.keys()
    needed = (next(iter(rules.plain_verbs(w)[-1:]), w) for w in words if w.rstrip(".") not in free)
    is_formula = "_".join(words) in rules.formulas
    return _Listed(name, headword, frozenset(needed), is_formula) if len(words) > 1 else None


@lru_cache(4)
def _formulas(rules: Rules) -> dict[str, list[str]]:
    """The language's own set phrases, under each of their words."""
    index = defaultdict(list)
    for formula in sorted(rules.formulas):
        for word in formula.split("_"):
            index[word].append(formula.replace("'_", "'").replace("_", " "))
    return dict(index)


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
        self._entries = cache(self._entries_of)
        self._holding = cache(self._phrases_holding)
        self._target = cache(self._target_of)
        self._forms = cache(self._forms_of)
        self._inner: dict[str, list[Entry]] = {}

    def _entries_of(self, headword: str) -> list[Entry]:
        return list(chain(*self._resources.entries([headword])))

    def _forms_of(self, word: str) -> frozenset[str]:
        is_verb = self._language.vocabulary.usual(word) in ((word, "verb"), (word, ""))
        verbs = self._language.paradigms(word)[:1] if is_verb else ()
        return spellings(verbs).union(agreeing_forms(word, self._language.rules))

    def _phrases_holding(self, lemma: str, forms: frozenset[str]) -> list[_Listed]:
        """The phrases with a word, also those that only the word's own entry gives."""
        rules = self._language.rules
        words = forms | {lemma, rules.reflexive_name(lemma)}
        for entry in chain(*map(inner_phrases, self._entries(lemma))):
            self._inner.setdefault(fold(entry.word), []).append(entry)
        formulas = (name for word in sorted(words) for name in _formulas(rules).get(word, ()))
        inner = (name for name in self._inner if not words.isdisjoint(name.split()))
        elided = {f"{elision}'{word}" for elision in rules.elisions for word in forms}  # "l'air"
        names = self._resources.phrase_names(words | elided)
        headwords = dict.fromkeys(chain(names, inner, formulas))
        return [listed for one in headwords if (listed := _listed(one, self._language))]

    def _meanings(self, listed: _Listed) -> list[Entry]:
        return self._entries(listed.headword) or self._inner.get(listed.headword, [])

    def _target_of(self, listed: _Listed, word: Paradigm) -> Target | None:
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
        lemma, forms = target.readings[0].lemma, target.slots[target.head]
        if self._language.is_segmented or not (holding := self._holding(lemma, forms)):
            return
        wholes = (whole for _, whole in separated_verbs(passage).values())
        present = {lemma, *passage.folded, *passage.lemmas, *wholes}
        for listed in holding:
            missing = listed.needed - present
            if len(missing) == 1:  # a form may usually be another word, as "getroffen" is
                missing -= {word for word in missing if not present.isdisjoint(self._forms(word))}
            if not missing and (phrase := self._target(listed, target.readings[0])):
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
            own, meanings = self._entries(target.lemma), self._meanings(listed)
            is_strict = is_sure and target.readings[0].word_class == "verb"
            is_wanted = listed.is_formula or (any_verb and is_verbal(phrase) and not is_its_head)
            if is_wanted or not keeps_meaning(meanings, own, target, is_strict=is_strict):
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
