"""The longest dictionary entry that covers a gap owns it: "on board" is no use of "board"."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, starmap
from typing import NamedTuple

from ...dictionary.entry import Entry
from ...dictionary.store import phrase_words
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
_Head = tuple[str, frozenset[str]]


def _head(target: Target) -> _Head:
    return target.readings[0].lemma, target.slots[target.head]


def words_in(passage: Passage) -> set[str]:
    """A sentence's spellings, their usual lemmas, and its verbs that stand in two parts."""
    wholes = (whole for _, whole in separated_verbs(passage).values())
    return {*passage.folded, *passage.lemmas, *wholes}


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
        self._by_cue = cache(self._phrases_by_cue)
        self._target = cache(self._target_of)
        self._forms = cache(self._forms_of)
        self._present = lru_cache(1)(words_in)
        self._fetched: set[_Head] = set()
        self._headwords: dict[str, set[str]] = defaultdict(set)
        """The phrases that have been fetched, under each of their words."""
        self._inner: dict[str, list[Entry]] = defaultdict(list)
        """The phrases that only a word's own entry gives."""

    def _entries_of(self, headword: str) -> list[Entry]:
        return list(chain(*self._resources.entries([headword])))

    def _forms_of(self, word: str) -> frozenset[str]:
        is_verb = self._language.vocabulary.usual(word) in ((word, "verb"), (word, ""))
        verbs = self._language.paradigms(word)[:1] if is_verb else ()
        return spellings(verbs).union(agreeing_forms(word, self._language.rules))

    def _words_of(self, lemma: str, forms: frozenset[str]) -> frozenset[str]:
        """The ways in which a phrase's headword can hold a word."""
        rules = self._language.rules
        elided = (f"{elision}'{word}" for elision in rules.elisions for word in forms)  # "l'air"
        return forms.union((lemma, rules.reflexive_name(lemma)), elided)

    def fetch(self, targets: Iterable[Target]) -> None:
        """Look up the phrases of many words in one go, which is quicker than word by word."""
        if self._language.is_segmented or not (new := set(map(_head, targets)) - self._fetched):
            return
        entries = chain(*self._resources.entries(sorted({lemma for lemma, _ in new})))
        names = self._resources.phrase_names(set().union(*starmap(self._words_of, new)))
        for entry in chain(*map(inner_phrases, entries)):
            self._inner[fold(entry.word)].append(entry)
            names.append(fold(entry.word))
        for name in names:
            for word in phrase_words(name):
                self._headwords[word].add(name)
        self._fetched |= new

    def _phrases_by_cue(self, lemma: str, forms: frozenset[str]) -> dict[str, list[_Listed]]:
        """A word's phrases, each under the spellings of one more word that a sentence must have."""
        if self._language.is_segmented:
            return {}
        words, by_cue = self._words_of(lemma, forms), defaultdict(list)
        indexes = self._headwords, _formulas(self._language.rules)
        for headword in {name for one in indexes for w in one.keys() & words for name in one[w]}:
            if listed := _listed(headword, self._language):
                cue = max(listed.needed - words, key=len, default=lemma)
                for spelling in {cue, *self._forms(cue)}:
                    by_cue[spelling].append(listed)
        return by_cue

    def _candidates(self, passage: Passage, target: Target) -> Iterator[_Listed]:
        """The target's phrases whose words a sentence has, in whatever order."""
        lemma, forms = _head(target)
        if (lemma, forms) not in self._fetched:
            self.fetch([target])
        if not (by_cue := self._by_cue(lemma, forms)):
            return
        present = self._present(passage) | {lemma}
        for listed in sorted({one for cue in by_cue.keys() & present for one in by_cue[cue]}):
            missing = listed.needed - present
            # A form may usually be another word, as "getroffen" is.
            if not missing or (len(missing) == 1 and present & self._forms(*missing)):
                yield listed

    def cues(self, target: Target, spelling: str) -> set[str]:
        """`phrases_in` finds nothing for a word unless `words_in` a sentence has one of these.

        The word stands there in `spelling`, and must have been fetched.
        """
        lemma, forms = _head(target)
        cues = set(self._by_cue(lemma, forms))
        is_verb = target.readings[0].word_class == "verb"
        is_its_own_cue = lemma in cues or (is_verb and self._language.rules.reflexive_place)
        return cues | {spelling} if is_its_own_cue else cues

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
        for listed in self._candidates(passage, target):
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
