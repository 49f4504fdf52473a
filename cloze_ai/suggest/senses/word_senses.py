"""The senses of one reading of a word, as cards show them."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

from ...dictionary.entry import Entry, Sense
from ...language.lexicon import Paradigm
from ..resources import entry_fits
from ..search import Search
from .entries import DictionaryEntries, last_part_entries
from .grouping import common_to, groups_of
from .inventory import inventory
from .masking import front_text, joined_front
from .synonyms import with_plain_synonyms
from .translations import is_english
from .values import ListedSense, WordSense


class WordSenses:
    """Lists a reading's senses from its entries, or else from those of its last part."""

    def __init__(
        self, search: Search, reading: Paradigm, dictionaries: Sequence[DictionaryEntries]
    ) -> None:
        self._search, self.last_part = search, ""
        self._reading = reading if len(search.target.slots) == 1 else Paradigm(search.target.lemma)
        if reading.word_class not in ("noun", "verb") and not self._fitting(dictionaries):
            # Taggers and dictionaries disagree about the class of "online", not its meaning.
            classes = (entry.word_class for one in dictionaries for entry in one.entries)
            near = next((name for name in classes if name in ("adjective", "adverb")), None)
            self._reading = replace(self._reading, word_class=near or self._reading.word_class)
        entries = self._fitting(dictionaries)
        self.entries = sorted(entries, key=lambda e: (not e.inflections, not e.pronunciation))
        """Empty where the dictionaries have only a homograph or the last part."""
        of_starter = self._fitting([one for one in dictionaries if one.is_starter])
        self._of_starter = [sense for entry in of_starter for sense in entry.senses]
        if not entries and not search.meaning:
            dictionaries, self.last_part = last_part_entries(search)
        self.is_published = any(one.is_large or one.is_starter for one in dictionaries[:1])
        """False for the learner's own glossary."""
        self.listed, self.senses = self._list(dictionaries)

    def _fitting(self, dictionaries: Sequence[DictionaryEntries]) -> list[Entry]:
        return [e for one in dictionaries for e in one.entries if entry_fits(e, self._reading)]

    def worded(self, sense: Sense, members: Sequence[int] = ()) -> WordSense:
        """A sense with its id and its text for the front."""
        search = self._search
        sense = with_plain_synonyms(sense, search.resources)
        identity = "|".join((*self._reading.key, sense.gloss, sense.definition))
        front = front_text(sense, search.target, search.language, self.last_part)
        return WordSense(sense, tuple(members), f"{zlib.crc32(identity.encode()):08x}", *front)

    def joined(self, senses: Sequence[WordSense]) -> str:
        """The text of a front that shows these senses."""
        search, plain = self._search, [one.sense for one in senses]
        return joined_front(plain, search.target, search.language, self.last_part)

    def _list(
        self, dictionaries: Sequence[DictionaryEntries]
    ) -> tuple[list[ListedSense], list[WordSense]]:
        """The senses by the first dictionary that does more than repeat the word."""
        search, lemma = self._search, self.last_part or self._search.target.lemma
        if sum(p.lemma == lemma and p.is_no_slip for p in search.language.paradigms(lemma)) > 1:
            # A small bare word list mixes "en lag" and "ett lag".
            dictionaries = sorted(
                dictionaries, key=lambda one: not (one.is_large or one.entries[0].word_class)
            )
        tried = []
        for start in range(len(dictionaries)):
            listed = inventory(dictionaries[start:], lemma, self._reading, search.resources)
            senses = [
                self.worded(common_to([listed[i].sense for i in group]), group)
                for group in groups_of(listed, lemma, search.resources)
            ]
            if not all(sense.is_weak for sense in senses):
                return listed, senses
            tried.append((listed, senses))
        return next((pair for pair in tried if pair[0]), ([], []))

    def add(self, unlisted: ListedSense) -> None:
        """Put a meaning that the dictionaries lack after their senses."""
        self.senses.append(self.worded(unlisted.sense, [len(self.listed)]))
        self.listed.append(unlisted)

    def entry_for(self, sense: WordSense) -> Entry | None:
        """The entry with the most grammar, with the sense's own sound: 行 is xíng or háng."""
        if not self.entries:
            return None
        own = [self.listed[position].sense for position in sense.members[:1]]
        having = (e for e in self.entries if e.pronunciation and not set(own).isdisjoint(e.senses))
        return replace(self.entries[0], pronunciation=next(having, self.entries[0]).pronunciation)

    def exemplified_by(self, text: str) -> tuple[int, Sense] | None:
        """The listed sense that has a sentence as its example: its position and its wording."""
        for position, one in enumerate(self.listed):
            for wording in (*one.of_starter, one.sense):
                if text in wording.examples:
                    return position, wording if self.is_published else one.sense
        return None

    def starter_only(self, text: str) -> WordSense | None:
        """The starter's sense of one of its sentences, where the first dictionary lacks that.

        A glossary in another language than English is taken to have the starter's only sense.
        """
        own = next((sense for sense in self._of_starter if text in sense.examples), None)
        if not own or self.exemplified_by(text):
            return None
        is_comparable = is_english(" ".join(one.sense.text for one in self.listed))
        return self.worded(own) if is_comparable or len(self._of_starter) > 1 else None
