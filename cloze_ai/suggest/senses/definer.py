"""Giving gaps their definitions, and the faults that follow from those."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from ...dictionary.entry import Sense
from ...dictionary.glosses import glosses, phrase_key
from ...language.lexicon import Paradigm
from ..gap import Gap, GuessedGap
from ..problems import Fault
from ..search import Search
from ..words.phrases import fixed_slots
from ..words.target import Target, spellings
from .bags import Bag
from .chooser import SenseChooser
from .entries import DictionaryEntries, phrases_with_target, target_entries
from .values import Definition


def _gloss_words(senses: Iterable[Sense]) -> set[str]:
    """The words of the senses' glosses and synonyms."""
    text = ", ".join(item for sense in senses for item in (sense.gloss, *sense.synonyms))
    return {word for gloss in glosses(text) for word in gloss.split()}


class Definer:
    """Defines the gaps of one search, for which it asks the dictionaries once."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._choosers: dict[tuple[str, ...], SenseChooser] = {}

    @cached_property
    def _listed(self) -> list[DictionaryEntries]:
        return target_entries(self._search)

    @property
    def is_unlisted(self) -> bool:
        """Whether there are dictionaries, and none of them has the word."""
        if not self._search.resources.dictionaries:
            return False
        return not any(self.chooser(reading).is_listed for reading in self._search.target.readings)

    def chooser(self, reading: Paradigm | None = None) -> SenseChooser:
        """The chooser among the senses of a reading, by default the target's first."""
        target = self._search.target
        reading = reading or target.readings[0]
        key = reading.key if len(target.slots) == 1 else ()
        if key not in self._choosers:
            self._choosers[key] = SenseChooser(self._search, reading, self._listed)
        return self._choosers[key]

    def cues(self) -> Bag:
        """The words that speak for the meaning that was asked for, if any was."""
        return self.chooser().cues() if self._search.meaning else {}

    @cached_property
    def _longer_phrases(self) -> list[tuple[Target, set[str]]]:
        """The listed phrases that the target is part of, each with the words of its glosses."""
        target, language = self._search.target, self._search.language
        phrases = []
        for entry in phrases_with_target(self._search):
            words = phrase_key(entry.word.replace("-", " "), language.rules).split()
            if len(words) > len(target.slots):
                slots = fixed_slots(words, language)
                verbs = [p for p in language.paradigms(words[0]) if p.key[:2] == (words[0], "verb")]
                slots[0] |= spellings(verbs)
                phrase = Target(entry.word, tuple(slots), target.readings)
                phrases.append((phrase, _gloss_words(entry.senses)))
        return phrases

    def _is_in_idiom(self, gap: Gap, definition: Definition) -> bool:
        """Whether the gap stands in a listed phrase whose meaning is not the card's."""
        card_words = _gloss_words([definition.sense] if definition.sense else [])
        return not gap.written_for and any(
            card_words.isdisjoint(phrase_words) and set(phrase.find(gap.passage)) > {*gap.places}
            for phrase, phrase_words in self._longer_phrases
        )

    def define(self, gaps: Sequence[GuessedGap]) -> list[GuessedGap]:
        """The gaps in their order, each with a definition. One that has a definition keeps it."""
        undefined: dict[SenseChooser, list[GuessedGap]] = defaultdict(list)
        for guessed in gaps:
            if not guessed.definition:
                reading = guessed.analysis.paradigm if guessed.analysis else None
                undefined[self.chooser(reading)].append(guessed)
        defined = {}
        for chooser, group in undefined.items():
            for guessed, definition in zip(group, chooser.choose(group), strict=True):
                faults = {
                    Fault.OTHER_SENSE: definition.p_other_meaning,
                    Fault.UNSURE_SENSE: definition.p_wrong + definition.p_other_gloss / 2,
                    Fault.RARE_SENSE: definition.rarity,
                    Fault.UNDEFINED: not definition.text and bool(self._listed),
                    Fault.IDIOM: self._is_in_idiom(guessed.gap, definition),
                }
                defined[guessed] = replace(guessed, definition=definition).with_faults(faults)
        return [defined.get(guessed, guessed) for guessed in gaps]
