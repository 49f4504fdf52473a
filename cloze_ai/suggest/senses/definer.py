"""Giving gaps their definitions, and the faults that follow from those."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from ...language.lexicon import Paradigm
from ..gap import Gap, GuessedGap
from ..problems import Fault
from ..search import Search
from .bags import Bag, is_in_language
from .chooser import SenseChooser
from .entries import DictionaryEntries, target_entries
from .translations import is_english
from .word_senses import WordSenses


class Definer:
    """Defines the gaps of one search, for which it asks the dictionaries once."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._choosers: dict[tuple[str, ...], SenseChooser] = {}

    @cached_property
    def _listed(self) -> list[DictionaryEntries]:
        return target_entries(self._search)

    @cached_property
    def _english_only(self) -> set[str]:
        """The starter's wordings, if the first dictionary translates into another language."""
        if not self._listed or self._listed[0].is_starter:
            return set()
        glosses = {sense.gloss for entry in self._listed[0].entries for sense in entry.senses}
        if any(not g or is_english(g) or is_in_language(g, self._search.language) for g in glosses):
            return set()
        starter = (entry for one in self._listed if one.is_starter for entry in one.entries)
        return {sense.text for entry in starter for sense in entry.senses} - glosses

    @property
    def is_unlisted(self) -> bool:
        """Whether there are dictionaries, and none of them has the word."""
        if not self._search.resources.dictionaries:
            return False
        return not any(
            self.chooser(reading).word.entries for reading in self._search.target.readings
        )

    def chooser(self, reading: Paradigm | None = None) -> SenseChooser:
        """The chooser among the senses of a reading, by default the target's first."""
        target = self._search.target
        reading = reading or target.readings[0]
        key = reading.key if len(target.slots) == 1 else ()
        if key not in self._choosers:
            self._choosers[key] = SenseChooser(
                WordSenses(self._search, reading, self._listed), self._search
            )
        return self._choosers[key]

    def cues(self) -> Bag:
        """The words that speak for the meaning that was asked for, if any was."""
        return self.chooser().cues() if self._search.meaning else {}

    def is_name(self, gap: Gap) -> bool:
        """Whether a gap holds a name that is spelt like the word, as "Tom" is like "tom"."""
        passage, place = gap.passage, gap.places[0]
        if not (
            passage.tokens[place][0].isupper() and passage.language.is_name(passage.folded[place])
        ):
            return False
        word = self.chooser().word
        return word.is_published and {entry.word.islower() for entry in word.entries} == {True}

    def with_translation_weighed(self, gap: Gap) -> Gap:
        """The gap with a fault, unless its translation shows one of the word's senses."""
        translation = gap.passage.sentence.translation
        count = self.chooser().senses_in(translation)
        faults = {
            Fault.UNTRANSLATED: not translation or (count or 0) > 1,
            Fault.NOT_IN_TRANSLATION: count == 0,
        }
        return gap.with_faults(faults)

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
                is_undefined = not definition.text and bool(self._listed)
                is_english_only = definition.sense and definition.sense.text in self._english_only
                faults = {
                    Fault.OTHER_SENSE: definition.p_other_meaning,
                    Fault.UNSURE_SENSE: definition.p_not_first,
                    Fault.SEVERAL_SENSES: max(0, len(definition.sense_ids) - 1) ** 0.5,
                    Fault.UNSHOWN_SENSE: definition.is_unsure,
                    Fault.UNLISTED_SENSE: definition.p_unlisted,
                    Fault.RARE_SENSE: definition.rarity,
                    Fault.UNDEFINED: is_undefined or bool(is_english_only),
                }
                defined[guessed] = replace(guessed, definition=definition).with_faults(faults)
        return [defined.get(guessed, guessed) for guessed in gaps]
