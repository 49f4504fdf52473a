"""The senses of one reading of the word that is searched for, and the choice among them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...dictionary.entry import Entry, Sense
from ...files.pack_files import Floats
from ...language.lexicon import Paradigm
from ...models.interface import Blank, MeaningModel
from ..scoring.gap import Guessed
from ..scoring.weights import SURE_SENSE
from ..search import Search
from .bridge import Bridge
from .chooser import Bag, Candidate, SenseChooser, fits, sense_bag
from .entries import Said, of_last_part
from .inventory import inventory
from .likeness import in_words
from .masking import safe_glosses, worded
from .meant import meant, words_for

_MOST_JOINED, _LEAST_JOINED = 3, 0.15
_AS_ASKED, _AS_GLOSSED = (0.25, 0.55), (0.1, 0.3)
"""By the sentence model: how like a meaning a word is that has it not, and one that has it."""
_REAL_READING = 5
_RARE_DOUBT = 2.0
"""Among many sentences, the best for a rare sense is often a mistake."""
_PLAINLY_ANOTHER = 0.97
"""Short of this, the card has the meaning that was asked for, marked if need be."""


@dataclass(frozen=True)
class Meaning:
    """What a gap is taken to mean."""

    definition: str = ""
    others: tuple[str, ...] = ()
    sense: Sense | None = None
    entry: Entry | None = None
    """That with the most grammar."""
    is_of_part: bool = False
    unsure: float = 0
    """The chance that the definition is not the sentence's."""
    rare: float = 0
    astray: float = 0
    """The chance that the sentence has another meaning than the one asked for."""
    hedged: float = 0
    """The chance that it is another of the glosses shown than the first."""


def _distance(
    found: Guessed, text: Blank, model: MeaningModel, scale: tuple[float, float]
) -> float:
    """From 0 to 1: how far the word in a gap is from what a text means."""
    own, other = model.vectors([found.gap.blank, text])
    return float(np.interp(own[1] @ other[0], scale, (1, 0)))


class Senses:
    def __init__(self, search: Search, reading: Paradigm, listed: Sequence[Said]) -> None:
        self._search, self._part, lemma = search, "", search.target.lemma
        self._reading = reading if len(search.target.slots) == 1 else Paradigm(lemma)
        entries = [e for said in listed for e in said.entries if fits(e, self._reading)]
        self._entries = sorted(entries, key=lambda e: (not e.inflections, not e.pronunciation))
        if not entries:
            listed, self._part = of_last_part(search)
        self.candidates = self._first_useful(listed)
        self.texts = list(map(self._worded, self.candidates))
        self._meant = self._named(search.meaning) if search.meaning and not self._part else []

    @property
    def is_listed(self) -> bool:
        """Whether a dictionary has this very word, and not only a homograph or its last part."""
        return bool(self._entries)

    @cached_property
    def chooser(self) -> SenseChooser:
        resources, lemma = self._search.resources, self._search.target.lemma
        return SenseChooser(
            resources.language,
            resources.quick_model,
            lemma,
            self.candidates,
            Bridge(resources).across,
        )

    @cached_property
    def _is_asked_in_listed_words(self) -> bool:
        return bool(words_for(self._search.meaning, "", self._search.resources))

    def _worded(self, candidate: Candidate) -> str:
        return worded(candidate.sense, self._search.target, self._search.language, self._part)

    def _entry_for(self, sense: Sense) -> Entry | None:
        """行 is xíng in one sense and háng in another."""
        own = (e for e in self._entries if e.pronunciation and sense in e.senses)
        sound = next((entry.pronunciation for entry in own), "")
        return next(
            (replace(e, pronunciation=sound or e.pronunciation) for e in self._entries), None
        )

    def _first_useful(self, listed: Sequence[Said]) -> list[Candidate]:
        """A dictionary that only repeats the word gives way to the next."""
        search, lemma = self._search, self._part or self._search.target.lemma
        alike = search.language.paradigms(lemma)
        if sum(p.lemma == lemma and p.count > _REAL_READING for p in alike) > 1:
            # A small bare word list mixes "en lag" and "ett lag".
            listed = sorted(listed, key=lambda s: not (s.is_large or s.entries[0].word_class))
        first: list[Candidate] = []
        for start in range(len(listed)):
            found = inventory(listed[start:], lemma, self._reading, search.resources)
            if any(map(self._worded, found)):
                return found
            first = first or found
        return first

    def _named(self, meaning: str) -> list[int]:
        if meaning in self.texts:
            return [i for i, text in enumerate(self.texts) if text == meaning]
        return meant(meaning, self.candidates, self._search.target.lemma, self._search.resources)

    def cues(self) -> Bag:
        """The words that speak for the meaning that was asked for, where that can be missed."""
        search, lemma = self._search, self._search.target.lemma
        if not search.meaning or (self._meant and len(self._meant) == len(self.candidates)):
            return {}
        kin = tuple(words_for(search.meaning, lemma, search.resources))
        own = [self.candidates[i] for i in self._meant] or [Candidate(Sense(), kin=kin)]
        return {w: n for c in own for w, n in sense_bag(c, search.language, lemma).items()}

    def _unlisted(self, found: Guessed, model: MeaningModel | None) -> float:
        """How far a gap is from a meaning that no dictionary has for the word."""
        search = self._search
        if model:
            far = _distance(found, Blank(search.meaning, ()), model, _AS_ASKED)
            return 0.5 + far / 2 if self.candidates and not self._part else far
        if len(search.target.slots) > 1 or len(self.candidates) > 1:
            return 1
        # A meaning in a language that the dictionaries do not speak contradicts nothing.
        is_listed = self.candidates and not self._part
        return float(bool(is_listed and self._is_asked_in_listed_words))

    def _joined(self, order: list[int], shares: Floats) -> list[int]:
        """Bare glosses are short, so a doubt between them is settled by showing both."""
        shown = order[:1]
        for i in order[1:_MOST_JOINED]:
            are_bare = all(self.candidates[n].loose for n in (i, order[0]))
            is_needed = shares[shown].sum() < SURE_SENSE and shares[i] > _LEAST_JOINED
            if are_bare and is_needed and self.texts[i]:
                shown.append(i)
        return shown

    def _meaning(
        self, found: Guessed, shares: Floats, prior: Floats, model: MeaningModel | None
    ) -> Meaning:
        astray = self._unlisted(found, model) if self._search.meaning and not self._meant else 0
        if not self.candidates:
            return Meaning(astray=astray)
        order = sorted(range(len(shares)), key=lambda i: -shares[i])
        if self._meant:
            astray = 1 - float(shares[self._meant].sum())
            order.sort(key=lambda i: not (i in self._meant and astray < _PLAINLY_ANOTHER))
        shown = order[:1] if order[0] in self._meant else self._joined(order, shares)
        text = self.texts[order[0]]
        if len(shown) > 1:
            lemma = self._part or self._search.target.readings[0].lemma
            safe = (
                safe_glosses(self.candidates[i].sense.gloss, lemma, self._search.language)
                for i in shown
            )
            each = "; ".join(", ".join(own[: 1 + (not i)]) for i, own in enumerate(safe) if own)
            text = f"last part: {each}" if self._part and each else each
        rest = dict.fromkeys(self.texts[i] for i in order if self.texts[i] not in ("", text))
        sense, unsure = self.candidates[order[0]].sense, 1 - float(shares[shown].sum())
        if model and sense.gloss and not found.gap.written_for:  # the right sense may be unlisted
            unsure = max(unsure, _distance(found, in_words(sense), model, _AS_GLOSSED))
        is_free, rare = not self._meant, 1 - float(prior[order[0]] / prior.max())
        # A sense that is only the word again cannot be shown beside the others, and is often right.
        hidden = sum(float(shares[i]) for i in order[1:] if not self.texts[i])
        unsure = min(1, (unsure + 2 * hidden) * (1 + _RARE_DOUBT * rare))
        return Meaning(
            text,
            tuple(rest),
            sense,
            self._entry_for(sense),
            bool(self._part),
            unsure * is_free,
            rare * is_free,
            astray,
            float(shares[shown[1:]].sum()),
        )

    def of(self, gaps: Sequence[Guessed], model: MeaningModel | None) -> list[Meaning]:
        if model and gaps and (self.candidates or self._search.meaning):
            model.vectors([found.gap.blank for found in gaps])  # in one go
        if len(self.candidates) < 2:
            whole = np.ones(len(self.candidates), np.float32)
            return [self._meaning(found, whole, whole, model) for found in gaps]
        return [
            self._meaning(found, *shares, model)
            for found, shares in zip(gaps, self.chooser.shares(gaps, model), strict=True)
        ]
