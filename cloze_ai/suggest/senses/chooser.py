"""The senses of one reading of a word, and the definition that each of its gaps gets."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...dictionary.entry import Entry, Sense
from ...files.pack_files import Floats
from ...language.lexicon import Paradigm
from ..gap import GuessedGap
from ..resources import entry_fits
from ..search import Search
from .asked_meaning import AskedMeaning
from .bags import Bag, sense_bag
from .entries import DictionaryEntries, last_part_entries
from .evidence import SenseEvidence
from .grouping import common_to, groups_of
from .inventory import inventory
from .masking import MOST_FRONT_CHARACTERS, front_text, joined_front
from .network import sense_network
from .synonyms import with_plain_synonyms
from .values import SURE, Definition, ListedSense, WordSense

_MOST_SHOWN = 6


def _softmax(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max())
    odds /= odds.sum()
    return odds


class SenseChooser:
    """Lists a reading's senses from its entries, or else from those of its last part."""

    def __init__(
        self, search: Search, reading: Paradigm, listed: Sequence[DictionaryEntries]
    ) -> None:
        self._search, self._last_part, lemma = search, "", search.target.lemma
        self._reading = reading if len(search.target.slots) == 1 else Paradigm(lemma)
        entries = [e for one in listed for e in one.entries if entry_fits(e, self._reading)]
        self._entries = sorted(entries, key=lambda e: (not e.inflections, not e.pronunciation))
        if not entries and not search.meaning:
            listed, self._last_part = last_part_entries(search)
        self.listed, self.senses = self._list_senses(listed)
        self._is_published = any(one.is_large or one.is_starter for one in listed[:1])
        self._asked = (
            AskedMeaning.among(self.senses, self.listed, search) if search.meaning else None
        )
        if self._asked and (own := self._asked.unlisted):
            self.senses = [*self.senses, self._word_sense(own.sense, [len(self.listed)])]
            self.listed = [*self.listed, own]

    @property
    def is_listed(self) -> bool:
        """Whether a dictionary has this very word, and not only a homograph or its last part."""
        return bool(self._entries)

    @property
    def is_lower_case(self) -> bool:
        """Whether a published dictionary writes the word small, and never with a capital."""
        return (
            self._is_published and self.is_listed and all(e.word.islower() for e in self._entries)
        )

    @property
    def texts(self) -> tuple[str, ...]:
        """The senses as a card shows them."""
        return tuple(dict.fromkeys(sense.text for sense in self.senses if sense.text))

    @cached_property
    def evidence(self) -> SenseEvidence:
        return SenseEvidence(self.listed, self._search)

    def _word_sense(self, sense: Sense, members: Sequence[int]) -> WordSense:
        search = self._search
        sense = with_plain_synonyms(sense, search.resources)
        identity = "|".join((*self._reading.key, sense.gloss, sense.definition))
        front = front_text(sense, search.target, search.language, self._last_part)
        return WordSense(sense, tuple(members), f"{zlib.crc32(identity.encode()):08x}", *front)

    def _list_senses(
        self, dictionaries: Sequence[DictionaryEntries]
    ) -> tuple[list[ListedSense], list[WordSense]]:
        """The senses by the first dictionary that does more than repeat the word."""
        search, lemma = self._search, self._last_part or self._search.target.lemma
        if sum(p.lemma == lemma and p.is_no_slip for p in search.language.paradigms(lemma)) > 1:
            # A small bare word list mixes "en lag" and "ett lag".
            dictionaries = sorted(
                dictionaries, key=lambda one: not (one.is_large or one.entries[0].word_class)
            )
        tried = []
        for start in range(len(dictionaries)):
            listed = inventory(dictionaries[start:], lemma, self._reading, search.resources)
            senses = [
                self._word_sense(common_to([listed[i].sense for i in group]), group)
                for group in groups_of(listed, lemma, search.resources)
            ]
            if any(sense.text and not sense.is_weak for sense in senses):
                return listed, senses
            tried.append((listed, senses))
        return next((pair for pair in tried if pair[0]), ([], []))

    def cues(self) -> Bag:
        """The words that speak for the meaning that was asked for, where that can be missed."""
        if not self._asked or len(self._asked.positions) in (0, len(self.senses)):
            return {}
        language, lemma = self._search.language, self._search.target.lemma
        members = (i for position in self._asked.positions for i in self.senses[position].members)
        return {
            w: n for i in members for w, n in sense_bag(self.listed[i], language, lemma).items()
        }

    def _shares(self, scores: Floats) -> Floats:
        """The probability of each of `senses`, from the network's scores for the listed ones."""
        of_listed = _softmax(scores[:-1])
        return np.array([of_listed[list(sense.members)].sum() for sense in self.senses])

    @cached_property
    def _usual_shares(self) -> Floats:
        """The senses' probabilities in any sentence."""
        return self._shares(sense_network().scores(self.evidence.of_word))

    @cached_property
    def _is_asked_unfounded(self) -> bool:
        times = float(self.evidence.usage.counts[len(self.listed) - 1])
        return bool(self._asked and self._asked.is_unfounded(times))

    def senses_in(self, translation: str) -> int | None:
        """How many senses have a gloss in a translation. None where that cannot be told."""
        if not (translation and self.senses and self.evidence.usage.is_comparable):
            return None
        shown = self.evidence.usage.matcher.shown(translation)
        return sum(any(shown[i] for i in sense.members) for sense in self.senses)

    def _joined(self, shown: Sequence[int]) -> str:
        search, senses = self._search, [self.senses[i].sense for i in shown]
        return joined_front(senses, search.target, search.language, self._last_part)

    def _fewest_that_are_sure(self, order: list[int], shares: Floats) -> list[int]:
        """The likeliest senses up to `SURE`, or as many as a front has room for."""
        shown = order[:1]
        for position in order[1:_MOST_SHOWN]:
            if shares[shown].sum() >= SURE:
                break
            if len(self._joined([*shown, position])) > MOST_FRONT_CHARACTERS:
                break
            shown.append(position)
        return shown

    def _entry_for(self, sense: WordSense) -> Entry | None:
        """The entry with the most grammar, with the sense's own sound: 行 is xíng or háng."""
        if not self._entries:
            return None
        own = self.listed[sense.members[0]].sense
        sounds = (e.pronunciation for e in self._entries if e.pronunciation and own in e.senses)
        return replace(self._entries[0], pronunciation=next(sounds, self._entries[0].pronunciation))

    def _written_for(self, text: str) -> tuple[int, Sense] | None:
        """The listed sense that has a sentence as its example: its position and its wording."""
        for position, one in enumerate(self.listed):
            for wording in (*one.of_starter, one.sense):
                if text in wording.examples:
                    return position, wording if self._is_published else one.sense
        return None

    def _as_worded_for(self, scores: Floats, example: tuple[int, Sense] | None) -> list[WordSense]:
        """The senses, where one that joins several definitions has that of the likeliest."""
        senses = []
        for sense in self.senses:
            likeliest, wording = max(sense.members, key=scores.__getitem__), sense.sense
            if example and example[0] == likeliest:
                wording = example[1]
            elif not wording.gloss:
                wording = self.listed[likeliest].sense
            is_same = (wording.gloss, wording.definition) == (
                sense.sense.gloss,
                sense.sense.definition,
            )
            own = sense if is_same else self._word_sense(wording, sense.members)
            senses.append(replace(own, id=sense.id))
        return senses

    def _definition(self, guessed: GuessedGap, scores: Floats) -> Definition:
        if example := self._written_for(guessed.gap.passage.text):
            scores = np.where(np.arange(len(scores)) == example[0], 0, -np.inf).astype(np.float32)
        senses, asked = self._as_worded_for(scores, example), self._asked
        shares, p_unlisted = self._shares(scores), float(_softmax(scores)[-1])
        order = sorted(range(len(senses)), key=lambda i: -shares[i])
        shown = self._fewest_that_are_sure(order, shares)
        best, usual = senses[order[0]], self._usual_shares
        definition = Definition(
            text=best.text if len(shown) == 1 else self._joined(shown),
            sense=best.sense,
            sense_ids=frozenset(senses[i].id for i in shown),
            entry=self._entry_for(best),
            is_of_last_part=bool(self._last_part and best.text),
            is_weak=best.is_weak and len(shown) == 1,
            p_wrong=1 - float(shares[shown].sum()),
            p_not_first=1 - float(shares[order[0]]),
            p_unlisted=p_unlisted,
            rarity=1 - float(usual[order[0]] / usual.max()),
        )
        if asked:
            definition = asked.applied_to(definition, senses, shares, usual)
        if self._is_asked_unfounded:
            definition = replace(definition, p_other_meaning=0.5 + definition.p_other_meaning / 2)
        others = (senses[i].text for i in order if senses[i].text not in ("", definition.text))
        return replace(definition, other_texts=tuple(dict.fromkeys(others)))

    def choose(self, gaps: Sequence[GuessedGap]) -> list[Definition]:
        """A definition for each gap."""
        if not self.senses:
            return [Definition()] * len(gaps)
        definitions = []
        for guessed, evidence in zip(gaps, self.evidence.of_gaps(gaps), strict=True):
            scores = sense_network().scores(evidence)
            if translation := guessed.gap.passage.sentence.translation:
                scores[:-1] += self.evidence.usage.matcher.log_odds(translation)
            definitions.append(self._definition(guessed, scores))
        return definitions
