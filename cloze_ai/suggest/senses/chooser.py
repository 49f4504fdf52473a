"""The senses of one reading of a word, and the definition that each of its gaps gets."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...dictionary.entry import Entry, Sense
from ...files.pack_files import Floats
from ...language.lexicon import Paradigm
from ...models.interface import Blank, MeaningModel
from ..gap import GuessedGap
from ..resources import entry_fits
from ..scoring.weights import SURE_SENSE
from ..search import Search
from .asked_meaning import match_meaning, words_for
from .bags import Bag, sense_bag
from .entries import DictionaryEntries, last_part_entries
from .evidence import SenseWeigher, sense_text
from .inventory import inventory
from .masking import front_text, joined_glosses
from .values import Definition, WordSense

_MOST_JOINED, _LEAST_JOINED = 3, 0.15
_LIKE_ASKED, _LIKE_GLOSS = (0.25, 0.55), (0.1, 0.3)
"""By the sentence model: how like a text a word is that lacks its meaning, and one that has it."""
_RARE_DOUBT = 2.0
"""Among many sentences, the best for a rare sense is often a mistake."""
_PLAINLY_ANOTHER = 0.97
"""Where another meaning is less likely than this, the card has the one that was asked for."""


def _distance(
    guessed: GuessedGap, text: Blank, model: MeaningModel, scale: tuple[float, float]
) -> float:
    """From 0 to 1: how far the word in a gap is from what a text means."""
    gap_vectors, text_vectors = model.vectors([guessed.gap.blank, text])
    return float(np.interp(gap_vectors[1] @ text_vectors[0], scale, (1, 0)))


class SenseChooser:
    """Lists a reading's senses from its entries, or else from those of its last part."""

    def __init__(
        self, search: Search, reading: Paradigm, listed: Sequence[DictionaryEntries]
    ) -> None:
        self._search, self._last_part, lemma = search, "", search.target.lemma
        self._reading = reading if len(search.target.slots) == 1 else Paradigm(lemma)
        entries = [e for one in listed for e in one.entries if entry_fits(e, self._reading)]
        self._entries = sorted(entries, key=lambda e: (not e.inflections, not e.pronunciation))
        if not entries:
            listed, self._last_part = last_part_entries(search)
        self.senses = self._list_senses(listed)
        self._asked = self._asked_senses() if search.meaning and not self._last_part else []

    @property
    def is_listed(self) -> bool:
        """Whether a dictionary has this very word, and not only a homograph or its last part."""
        return bool(self._entries)

    @property
    def texts(self) -> tuple[str, ...]:
        """The senses as a card shows them."""
        return tuple(dict.fromkeys(sense.text for sense in self.senses if sense.text))

    @cached_property
    def weigher(self) -> SenseWeigher:
        return SenseWeigher(self._search.target.lemma, self.senses, self._search.resources)

    def _with_id_and_text(self, word_sense: WordSense) -> WordSense:
        sense, search = word_sense.sense, self._search
        identity = "|".join((*self._reading.key, sense.gloss, sense.definition))
        text, is_weak = front_text(sense, search.target, search.language, self._last_part)
        sense_id = f"{zlib.crc32(identity.encode()):08x}"
        return replace(word_sense, id=sense_id, text=text, is_weak=is_weak)

    def _list_senses(self, listed: Sequence[DictionaryEntries]) -> list[WordSense]:
        """The senses by the first dictionary that does more than repeat the word."""
        search, lemma = self._search, self._last_part or self._search.target.lemma
        if sum(p.lemma == lemma and p.is_no_slip for p in search.language.paradigms(lemma)) > 1:
            # A small bare word list mixes "en lag" and "ett lag".
            listed = sorted(listed, key=lambda one: not (one.is_large or one.entries[0].word_class))
        first: list[WordSense] = []
        for start in range(len(listed)):
            merged = inventory(listed[start:], lemma, self._reading, search.resources)
            senses = list(map(self._with_id_and_text, merged))
            if any(sense.text for sense in senses):
                return senses
            first = first or senses
        return first

    def _asked_senses(self) -> list[int]:
        """The positions of the senses that the search's meaning names."""
        search = self._search
        named = [
            i
            for i, sense in enumerate(self.senses)
            if sense.id in search.sense_ids or sense.text == search.meaning
        ]
        return named or match_meaning(
            search.meaning, self.senses, search.target.lemma, search.resources
        )

    def cues(self) -> Bag:
        """The words that speak for the meaning that was asked for, where that can be missed."""
        search, lemma = self._search, self._search.target.lemma
        if not search.meaning or (self._asked and len(self._asked) == len(self.senses)):
            return {}
        senses = [self.senses[i] for i in self._asked]
        if not senses:
            words = words_for(search.meaning, lemma, search.resources)
            senses = [WordSense(Sense(), same_gloss=tuple(words))]
        return {
            w: n for sense in senses for w, n in sense_bag(sense, search.language, lemma).items()
        }

    @cached_property
    def _is_asked_in_listed_words(self) -> bool:
        return bool(words_for(self._search.meaning, "", self._search.resources))

    def _p_lacks_unlisted_meaning(self, guessed: GuessedGap) -> float:
        """The chance that a gap lacks an asked meaning which no dictionary has for the word."""
        search, has_senses = self._search, bool(self.senses) and not self._last_part
        if model := search.resources.meanings:
            distance = _distance(guessed, Blank(search.meaning, ()), model, _LIKE_ASKED)
            return 0.5 + distance / 2 if has_senses else distance
        if len(search.target.slots) > 1 or len(self.senses) > 1:
            return 1
        # A meaning in a language that the dictionaries do not speak contradicts nothing.
        return float(has_senses and self._is_asked_in_listed_words)

    def _senses_to_show(self, order: list[int], shares: Floats) -> list[int]:
        """The likeliest sense, and others that it may be if all are bare glosses, being short."""
        shown = order[:1]
        if order[0] not in self._asked and self.senses[order[0]].is_from_list:
            for i in order[1:_MOST_JOINED]:
                is_needed = shares[shown].sum() < SURE_SENSE and shares[i] > _LEAST_JOINED
                if is_needed and self.senses[i].is_from_list and self.senses[i].text:
                    shown.append(i)
        return shown

    def _entry_for(self, sense: Sense) -> Entry | None:
        """The entry with the most grammar, with the sense's own sound: 行 is xíng or háng."""
        if not self._entries:
            return None
        sounds = (e.pronunciation for e in self._entries if e.pronunciation and sense in e.senses)
        return replace(self._entries[0], pronunciation=next(sounds, self._entries[0].pronunciation))

    def _definition(self, guessed: GuessedGap, shares: Floats, prior: Floats) -> Definition:
        search, senses, p_other_meaning = self._search, self.senses, 0.0
        if self._asked:
            p_other_meaning = 1 - float(shares[self._asked].sum())
        elif search.meaning:
            p_other_meaning = self._p_lacks_unlisted_meaning(guessed)
        if not senses:
            return Definition(p_other_meaning=p_other_meaning)
        order = sorted(range(len(shares)), key=lambda i: -shares[i])
        if p_other_meaning < _PLAINLY_ANOTHER:
            order.sort(key=lambda i: i not in self._asked)
        best, shown = senses[order[0]], self._senses_to_show(order, shares)
        text = best.text
        if len(shown) > 1:
            several = [senses[i].sense for i in shown]
            text = joined_glosses(several, search.target, search.language, self._last_part)
        p_wrong = rarity = 0.0
        if not self._asked:
            p_wrong, model = 1 - float(shares[shown].sum()), search.resources.meanings
            if model and best.sense.gloss and not guessed.gap.written_for:  # it may be unlisted
                distance = _distance(guessed, sense_text(best.sense), model, _LIKE_GLOSS)
                p_wrong = max(p_wrong, distance)
            # A sense that is only the word again cannot be shown, and is often the right one.
            p_unshowable = sum(float(shares[i]) for i in order[1:] if not senses[i].text)
            rarity = 1 - float(prior[order[0]] / prior.max())
            p_wrong = min(1, (p_wrong + 2 * p_unshowable) * (1 + _RARE_DOUBT * rarity))
        others = (senses[i].text for i in order if senses[i].text not in ("", text))
        return Definition(
            text=text,
            sense=best.sense,
            sense_ids=frozenset(senses[i].id for i in shown),
            other_texts=tuple(dict.fromkeys(others)),
            entry=self._entry_for(best.sense),
            is_of_last_part=bool(self._last_part and text),
            is_weak=best.is_weak and len(shown) == 1,
            p_wrong=p_wrong,
            p_other_gloss=float(shares[shown[1:]].sum()),
            p_other_meaning=p_other_meaning,
            rarity=rarity,
        )

    def choose(self, gaps: Sequence[GuessedGap]) -> list[Definition]:
        """A definition for each gap."""
        model = self._search.resources.meanings
        if model and (self.senses or self._search.meaning):
            model.vectors([guessed.gap.blank for guessed in gaps])  # reads and keeps them in one go
        if len(self.senses) < 2:
            certain = np.ones(len(self.senses), np.float32)
            return [self._definition(guessed, certain, certain) for guessed in gaps]
        pairs = zip(gaps, self.weigher.probabilities(gaps), strict=True)
        return [self._definition(guessed, shares, prior) for guessed, (shares, prior) in pairs]
