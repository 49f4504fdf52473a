"""The definition on a card, and what it does to the word's rivals."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..dictionary.entry import Entry, Sense
from ..dictionary.tidy import gloss_items
from ..language.lexicon import Paradigm
from ..language.tokens import fold, token_spans
from ..ranking.candidate import Candidate
from ..ranking.target import Target
from ..ranking.weights import SYNONYM_HINT_SHARE
from .senses import SenseChooser, fits, glosses, meaning_overlap
from .stock import Stock

MASK = "~"
_MOST_GLOSSES = 4
_MOST_CHARACTERS = 140
_LEAST_PART = 3
_LEAST_COUNT = 5
_ONLY_THE_WORD = re.compile(r"(?:an? |to )?~\w{0,3}(?: [(\[].*)?")
"""A masked gloss that says nothing, as "initiative" does for "initiativ"."""


@dataclass(frozen=True)
class Meaning:
    senses: tuple[Sense, ...] = ()
    """The one that fits first."""
    entry: Entry | None = None
    part: str = ""
    """The last part of a compound, if the senses are that part's."""
    other_than_meant: bool = False
    """The starter wrote the sentence for another sense than the learner's translation names."""


def masked(text: str, spellings: frozenset[str], lemma: str) -> str:
    """The word in any form, and inside any longer word, becomes a tilde."""
    stems = sorted((s for s in {lemma, *spellings} if len(s) > _LEAST_PART), key=len)
    for start, end in reversed(token_spans(text)):
        word = fold(text[start:end])
        stem = word if word in spellings else next((s for s in stems if s in word), "")
        if stem or (len(lemma) == _LEAST_PART and word.startswith(lemma) and len(word) > 5):
            text = text[:start] + word.replace(stem or lemma, MASK) + text[end:]
    return text


class Definer:
    def __init__(self, stock: Stock, target: Target, meaning: str = "") -> None:
        self._stock, self._target, self._meaning = stock, target, meaning
        self._entries, self._part = stock.entries([target.lemma]), ""
        if not any(self._entries) and len(target.slots) == 1:
            self._use_last_part()
        self._choosers: dict[object, tuple[SenseChooser, list[Entry]]] = {}

    def _use_last_part(self) -> None:
        lemma, knows = self._target.lemma, self._stock.pack.lexicon.knows
        cuts = range(_LEAST_PART, min(len(lemma), 40) - _LEAST_PART + 1)
        parts = [lemma[i:] for i in cuts if knows(lemma[:i]) or knows(lemma[:i].rstrip("s-"))]
        found = self._stock.entries(parts)
        listed = {fold(e.word) for own in found for e in own if fits(e, self._target.readings[0])}
        self._part = next((part for part in parts if part in listed), "")
        self._entries = [[e for e in own if fold(e.word) == self._part] for own in found]

    def _chooser(self, reading: Paradigm) -> tuple[SenseChooser, list[Entry]]:
        """Over the first dictionary that has the reading, and more to say than the word."""
        if reading.key not in self._choosers:
            phrase = len(self._target.slots) > 1
            fitting = ([e for e in own if phrase or fits(e, reading)] for own in self._entries)
            found = [own for own in fitting if own]
            alike = self._stock.pack.lexicon.paradigms(reading.lemma)
            if sum(p.lemma == reading.lemma and p.count > _LEAST_COUNT for p in alike) > 1:
                # A bare word list mixes "en lag" and "ett lag".
                found.sort(key=lambda own: not own[0].word_class)
            found.sort(key=lambda own: not any(self.wording(s) for e in own for s in e.senses))
            entries = sorted(found[0], key=lambda e: not e.word.islower()) if found else []
            senses = list(dict.fromkeys(sense for entry in entries for sense in entry.senses))
            chooser = SenseChooser(self._stock.pack, self._target.lemma, senses, self._meaning)
            self._choosers[reading.key] = chooser, [entry for own in found for entry in own]
        return self._choosers[reading.key]

    def meaning(self, candidate: Candidate) -> Meaning:
        reading = candidate.analysis.paradigm if candidate.analysis else self._target.readings[0]
        chooser, entries = self._chooser(reading)
        others = [sense for entry in entries for sense in entry.senses]
        senses = tuple(
            self._short(sense, others, candidate) for sense in chooser.ordered(candidate)
        )
        richest = max(
            entries, key=lambda e: (bool(e.inflections), bool(e.pronunciation)), default=None
        )
        meant = [sense for sense in others if meaning_overlap(self._meaning, sense)]
        written_for = [sense for sense in others if candidate.passage.text in sense.examples]
        astray = bool(meant and written_for) and written_for[0] not in meant
        return Meaning(senses, richest, self._part, astray)

    def _short(self, sense: Sense, others: Sequence[Sense], candidate: Candidate) -> Sense:
        """Of many glosses, keep those backed by the learner's translation or another dictionary."""
        items = sense.gloss.split(", ")
        if len(items) < 2 or "(" in sense.gloss:
            return sense

        def backing(item: str) -> float:
            meant = meaning_overlap(self._meaning, Sense(gloss=item))
            agreeing = (o for o in others if o is not sense and glosses(item) & glosses(o.gloss))
            return 4 * meant + max(
                (1 + (candidate.passage.text in o.examples) for o in agreeing), default=0
            )

        return replace(
            sense, gloss=", ".join(sorted(items, key=backing, reverse=True)[:_MOST_GLOSSES])
        )

    def wording(self, sense: Sense, part: str = "") -> str:
        """Safe on the front of a card."""
        target = self._target
        spellings = target.slots[target.head] | ({part} if part else set())
        lemma = part or target.readings[0].lemma
        items = (masked(item, spellings, lemma) for item in gloss_items(sense.gloss))
        gloss = ", ".join(item for item in items if not _ONLY_THE_WORD.fullmatch(item))
        definition = masked(sense.definition, spellings, lemma)
        if len(definition) > _MOST_CHARACTERS:
            definition = definition[:_MOST_CHARACTERS].rpartition(" ")[0] + "…"
        text = f"{gloss} – {definition}" if gloss and definition else gloss or definition
        return f"last part: {text}" if part and text else text

    def weigh_rivals(self, meanings: dict[Candidate, Meaning]) -> None:
        """A rival that shares a gloss with the sense is a synonym; other listed ones are out."""
        pack = self._stock.pack
        defined = {c: m.senses[0] for c, m in meanings.items() if m.senses and not m.part}
        if not defined or len(self._target.slots) > 1:
            return
        lemmas = {pack.lemma(rival) for candidate in defined for rival in candidate.rivals}
        said: dict[str, set[str]] = {}
        for entry in (entry for own in self._stock.entries(lemmas) for entry in own):
            for sense in entry.senses[:3]:
                said.setdefault(fold(entry.word), set()).update(
                    glosses(sense.gloss), sense.synonyms
                )
        for candidate, sense in defined.items():
            own = glosses(sense.gloss) | {self._target.lemma}
            for rival, share in candidate.rivals.items():
                lemma = pack.lemma(rival)
                if lemma in sense.synonyms or not own.isdisjoint(said.get(lemma, ())):
                    candidate.synonyms += share
                elif lemma in said:
                    candidate.ruled_out += share


def hint(candidate: Candidate) -> str:
    if candidate.synonyms > max(0.01, SYNONYM_HINT_SHARE * math.exp(-candidate.cross_entropy)):
        answer = candidate.passage.tokens[candidate.gaps[0]]
        return f"{answer[0]}…" if len(answer) > 2 else ""
    return ""
