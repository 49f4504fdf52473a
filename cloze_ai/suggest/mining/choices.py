"""The words that a text's spellings can be. This is worked out once for each, many at a time."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, fields
from itertools import chain
from typing import NamedTuple

from ...dictionary.entry import Entry
from ...language.language import Language
from ...language.lexicon import MOST_SLIPS, Form, Paradigm
from ...language.readings import Reading, WordSet
from ...language.tokens import fold
from ..resources import ByDictionary, Resources
from ..words.known import is_worth_a_card
from ..words.look_up import look_up
from ..words.phrasebook import Phrasebook
from ..words.target import Target, spellings

_ALONE = 0.97
"""A word that has this share of its spelling's uses is taken without a look at the context."""
_RARE = 30


class Choice(NamedTuple):
    paradigm: Paradigm
    reading: Reading
    target: Target | None
    """None for a word that is worth no card."""


class Spelling(NamedTuple):
    choices: list[Choice]
    """The likeliest first."""
    is_usual: bool
    """Whether it is nearly always the first."""
    may_be_new: bool
    cues: set[str]
    """It is in no phrase unless the sentence has one of these words."""


@dataclass(frozen=True)
class _Prefetched(Resources):
    """Holds the entries of a batch of words, as one query for all costs a fifth of one for each."""

    held: dict[str, list[Entry]] = field(default_factory=dict)

    def prefetch(self, words: Collection[str]) -> None:
        self.held.clear()
        self.held.update((word, []) for word in words)
        for entry in chain(*super().entries(sorted(words))):
            self.held.get(fold(entry.word), []).append(entry)

    def entries(self, words: Collection[str]) -> ByDictionary:
        held = [entry for word in sorted(words) for entry in self.held.get(word, ())]
        others = [word for word in words if word not in self.held]
        return [held, *super().entries(others)] if others else [held]


def _counted_words(spelling: str, language: Language) -> list[Paradigm]:
    """What text has shown a common spelling to be, unless the lemma of one may be made up."""
    is_common = spelling in language.vocabulary.index
    words = [p for p in language.paradigms(spelling) if p.count] if is_common else []
    is_doubted = language.rules.doubt_lemmas and any(p.times(p.lemma) < _RARE for p in words)
    return [] if is_doubted else words


def _words_of(spelling: str, resources: Resources) -> list[Paradigm]:
    """What a spelling can be, the likeliest first."""
    language = resources.language
    # Where lemmas are doubted, the guessed forms also show that "extol" is a verb.
    words = _counted_words(spelling, language) or (
        look_up(spelling, resources, all_forms=language.rules.doubt_lemmas).attested
    )
    if len(words) > 1:
        has_sure_gender = {p.key[:2] for p in words if p.is_no_slip}
        words = [p for p in words if p.is_no_slip or p.key[:2] not in has_sure_gender]
    is_sure = any(p.lemma == spelling or p.times(spelling) > MOST_SLIPS for p in words)
    if not is_sure and words[0].count < _RARE and any(resources.entries([spelling])):
        return [Paradigm(spelling, forms=(Form(spelling),))]  # "mos" is no genitive of "mo"
    return sorted(words, key=lambda p: -p.weight(spelling)) if len(words) > 1 else words


class Spellings(dict[str, Spelling]):
    """The folded spellings that have been added."""

    def __init__(self, resources: Resources, known: WordSet) -> None:
        self._resources = _Prefetched(*(getattr(resources, one.name) for one in fields(resources)))
        self._language, self._known = resources.language, known
        self._choices: dict[Paradigm, Choice] = {}
        self.phrasebook = Phrasebook(self._resources)

    def add(self, folded: Iterable[str]) -> None:
        new = sorted(set(folded).difference(self))
        words = (word for spelling in new for word in self._language.paradigms(spelling))
        lemmas = (word.lemma for word in words if not word.count or word not in self._choices)
        self._resources.prefetch({*new, *lemmas})
        choices = {one: list(map(self.choice, _words_of(one, self._resources))) for one in new}
        self.phrasebook.index.fetch(w.target for w in chain(*choices.values()) if w.target)
        self.update((one, self._spelling(one, words)) for one, words in choices.items())

    def choice(self, word: Paradigm) -> Choice:
        if word not in self._choices:
            is_worth = is_worth_a_card(word.lemma, word.word_class, self._language)
            target = Target(word.lemma, (spellings([word]),), (word,)) if is_worth else None
            self._choices[word] = Choice(word, self._reading(word), target)
        return self._choices[word]

    def _reading(self, word: Paradigm) -> Reading:
        """A word's key, as a suggestion has it: with a gender only if that tells two apart."""
        may_have_twin = word.gender and word.lemma in self._language.vocabulary.index
        twins = self._language.paradigms(word.lemma) if may_have_twin else ()
        genders = {p.gender for p in twins if p.key[:2] == word.key[:2] and p.is_no_slip} - {""}
        return Reading(word.lemma, word.word_class, word.gender if len(genders) > 1 else "")

    def _spelling(self, spelling: str, choices: list[Choice]) -> Spelling:
        targets = (one.target for one in choices if one.target)
        cues = set[str]().union(*(self.phrasebook.index.cues(one, spelling) for one in targets))
        if len(choices) == 1:
            return Spelling(choices, True, True, cues)
        weights = [one.paradigm.weight(spelling) for one in choices]
        is_usual = weights[0] > _ALONE * sum(weights) and not self._language.is_segmented
        may_be_new = any(one.target and not self._is_known(one.reading) for one in choices)
        return Spelling(choices, is_usual, may_be_new, cues)

    def _is_known(self, word: Reading) -> bool:
        """Who knows "stark" knows "starkt"."""
        usual = [self._language.lemma(word.lemma)] if word.word_class == "adverb" else []
        return word in self._known or self._known.holds_whole(*usual)
