"""Which words a text has, and which of them are new to the learner."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from ...corpus.faults import MAX_CHARACTERS
from ...corpus.sentence import Sentence
from ...language.language import Language
from ...language.lexicon import LEAST_ATTESTED, Form, Paradigm
from ...language.readings import Reading, WordSet
from ..resources import Resources
from ..words.look_up import look_up
from ..words.multiword import is_worth_a_card, phrase_at, separable_verbs
from ..words.passage import Passage
from ..words.resolving import word_target
from ..words.target import Target

_MOST_PLACES = 12
_ALONE, _SURE = 0.97, 0.8
"""A word with this share of its spelling needs no reading in context; nor, then, a second one."""
_RARE = 30

Place = tuple[Sentence, tuple[int, ...]]


@dataclass(eq=False)
class Met:
    """A word of the text."""

    reading: Reading
    own: Paradigm | Target
    count: int = 0
    places: list[Place] = field(default_factory=list)
    """The first few."""
    spellings: set[str] = field(default_factory=set)

    def target(self, resources: Resources) -> Target:
        """With the forms that the text has and the lexicon lacks."""
        if isinstance(self.own, Target):
            return self.own
        found = (look_up(spelling, resources).paradigms for spelling in sorted(self.spellings))
        forms = (f for own in found for p in own if p.key[:2] == self.own.key[:2] for f in p.forms)
        return word_target([self.own.with_forms(forms)], resources)


class Census:
    """Give it each sentence, and then ask for `words`. No gap model is run."""

    def __init__(self, resources: Resources) -> None:
        self._resources, self._language = resources, resources.language
        self._met: dict[Reading, Met] = {}
        self._unsure: dict[tuple[Reading, ...], Met] = {}
        """Under the words that they may be, the likeliest first."""
        self._openers: dict[str, Met] = {}
        """Those that have a capital, and may be names."""
        self._names: set[str] = set()
        self._small: set[str] = set()
        self._choices = cache(self._words_of)
        self._readings: dict[tuple[str, str, str], Reading] = {}
        self.little_words = 0
        """Articles, pronouns and the like, which get no card."""

    def _words_of(self, spelling: str) -> tuple[list[Paradigm], bool]:
        """The likeliest first, and whether it is nearly always that one."""
        language = self._language
        if spelling in language.vocabulary.index and not language.rules.doubt_lemmas:
            found = [p for p in language.paradigms(spelling) if p.count]
        else:
            found = []
        found = found or look_up(spelling, self._resources).attested
        real = {p.key[:2] for p in found if p.is_attested}
        found = [p for p in found if p.is_attested or p.key[:2] not in real]
        is_guess = not any(
            p.lemma == spelling or p.times(spelling) >= LEAST_ATTESTED for p in found
        )
        if is_guess and found[0].count < _RARE and any(self._resources.entries([spelling])):
            found = [Paradigm(spelling, forms=(Form(spelling),))]  # "mos" is no genitive of "mo"
        found.sort(key=lambda paradigm: -paradigm.weight(spelling))
        weights = [paradigm.weight(spelling) for paradigm in found]
        is_usual = weights[0] > _ALONE * sum(weights) and not language.is_segmented
        return found, is_usual or len(found) == 1

    def _reading(self, own: Paradigm) -> Reading:
        """As a suggestion has it: with a gender only where that tells two words apart."""
        if own.key not in self._readings:
            twins = (p for p in self._language.paradigms(own.lemma) if p.key[:2] == own.key[:2])
            genders = {twin.gender for twin in twins if twin.is_attested} - {""}
            self._readings[own.key] = Reading(*own.key[:2], own.gender * (len(genders) > 1))
        return self._readings[own.key]

    def met(self, own: Paradigm | Target) -> Met:
        return Met(
            own.reading(own.readings[0]) if isinstance(own, Target) else self._reading(own), own
        )

    def read(self, passage: Passage, place: int) -> tuple[list[Paradigm], bool]:
        """What a token may be, the likeliest first, and whether that is sure."""
        choices, is_usual = self._choices(passage.folded[place])
        marks = self._language.rules.articles.get(passage.folded[place - 1])
        is_usual = is_usual and all(other.key[1:] != marks for other in choices[1:])  # "ett får"
        if is_usual or not (read := passage.analyses(place, choices, {})):
            return choices, True
        share = sum(one.share for one in read if one.paradigm is read[0].paradigm)
        return list(dict.fromkeys(one.paradigm for one in read)), share > _SURE

    def _note(self, met: Met, passage: Passage, places: tuple[int, ...]) -> None:
        met.count += 1
        met.spellings.add(passage.folded[places[0]])
        if len(met.places) < _MOST_PLACES and len(passage.text) <= MAX_CHARACTERS:
            met.places.append((passage.sentence, places))

    def _note_phrase(self, target: Target, passage: Passage, places: tuple[int, ...]) -> None:
        met = self.met(target)
        self._note(self._met.setdefault(met.reading, met), passage, places)

    def _is_word(self, passage: Passage, place: int) -> bool:
        """No name and no number."""
        word = passage.folded[place]
        if place in passage.names:
            self._names.add(word)
            return False
        return passage.classes[place] != "number" and not any(map(str.isdigit, word))

    def add(self, sentence: Sentence) -> None:
        passage, language = Passage(sentence, self._language), self._language
        taken: set[int] = set()
        for target, places in separable_verbs(passage, self._resources):
            self._note_phrase(target, passage, places)
            taken.update(places)
        for i in passage.words:
            if i in taken or not self._is_word(passage, i):
                continue
            word = passage.folded[i]
            if language.rules.uncontracted(word) in language.rules.function_words:
                self.little_words += 1
                continue
            (first, *others), is_sure = self.read(passage, i)
            if first.word_class == "verb" and (
                phrase := phrase_at(passage, i, first, self._resources)
            ):
                self._note_phrase(phrase[0], passage, phrase[1])
                taken.update(phrase[1])
                continue
            if not passage.tokens[i][0].isupper():
                self._small.add(word)
            met = self.met(first)
            if i == passage.first and word not in self._small and passage.tokens[i][0].isupper():
                met = self._openers.setdefault(word, met)
            elif is_sure:
                met = self._met.setdefault(met.reading, met)
            else:
                met = self._unsure.setdefault(tuple(map(self._reading, (first, *others))), met)
            self._note(met, passage, (i,))

    def _put_off(self) -> Iterator[tuple[Reading, Met]]:
        """A doubtful token is the word that the text has elsewhere."""
        counts = Counter({key: met.count for key, met in self._met.items()})
        for keys, met in self._unsure.items():
            yield max(keys, key=counts.__getitem__), met
        for word, met in self._openers.items():
            assert isinstance(met.own, Paradigm)
            is_listed = met.own.word_class or len(met.own.forms) > 1 or word != met.own.lemma
            if word in self._small or (word not in self._names and is_listed):
                yield met.reading, met

    def words(self) -> list[Met]:
        """Call it once."""
        for key, late in list(self._put_off()):
            met = self._met.setdefault(key, Met(key, late.own))
            met.count += late.count
            met.places = (met.places + late.places)[:_MOST_PLACES]
            met.spellings |= late.spellings
        found = []
        for met in self._met.values():
            if isinstance(met.own, Target) or is_worth_a_card(*met.own.key[:2], self._language):
                found.append(met)
            elif met.reading.word_class not in ("name", "number"):
                self.little_words += met.count
        return found


def is_known(met: Met, known: WordSet, language: Language) -> bool:
    """Who knows "stark" and "leda" knows "starkt" and "ledande"."""
    is_derived = met.reading.word_class in ("adjective", "adverb")
    usual = map(language.lemma, met.spellings) if is_derived else ()
    is_phrase = isinstance(met.own, Target) and " " in met.own.lemma
    return met.reading in known or (not is_phrase and known.holds_whole(*met.spellings, *usual))


def usefulness(met: Met, total: int, resources: Resources) -> float:
    """Its share of this text, and of the language."""
    spellings = {met.reading.lemma, *met.spellings}
    if isinstance(met.own, Target) and not met.own.is_separable:
        spellings = {met.own.lemma}
    return met.count / total + math.exp(
        max(map(resources.language.frequencies.log_share, spellings))
    )
