"""How near another word comes to what a card's word means, by the dictionaries."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from ...dictionary.entry import Entry, Sense
from ...dictionary.glosses import glosses
from ...language.tokens import fold, folded_words
from ..hard_words import brief_gloss
from ..search import Search
from ..senses.entries import target_entries
from ..senses.gloss_overlap import content_words, meaning_overlap
from ..senses.wording import cut

# Set on `python -m benchmarks.typed --dev`.
SYNONYM = 0.29
"""The least `Meaning.nearness` of a synonym."""
_OTHER_SENSE, _LATER_SENSE = 0.25, 0.85
"""What a sense counts that the card does not show, and each step down a word's list of senses."""
_OPENING, _SAME_STEM, _BRIDGE = 0.6, 0.5, 0.3
"""What the weaker links count, where a shared gloss or a listed synonym counts 1."""
_SHOWN = 0.35
"""The `meaning_overlap` at which a part of a card's definition is taken to show a sense."""
_MOST_SENSES, _MOST_BRIDGES = 8, 2
_BRIEF_SENSES, _BRIEF_LETTERS = 2, 60
_PARTS = re.compile("; | – ")
_NARROWED = re.compile(r"([^,;()]+)\(([^()]+)\)")
_OBJECT = re.compile(" some(?:thing|one|body)$")
_ENDING = re.compile(r"(?<=\w{3})(?:ly|ment|ing|ed|al|s)$")


@dataclass(frozen=True)
class _Names:
    """The words that stand for one sense of a word."""

    word: str
    glosses: set[str]
    stems: set[str]
    synonyms: set[str]
    openings: set[str]
    """The first word of each part of its definition: "shield" of "shield from danger"."""

    @classmethod
    def of(cls, word: str, sense: Sense) -> "_Names":
        own = {_OBJECT.sub("", gloss) for gloss in glosses(sense.gloss)}
        stems = {_ENDING.sub("", gloss) for gloss in own}
        openings = {part.partition(" ")[0] for part in glosses(sense.definition)}
        return cls(fold(word), own, stems, set(map(fold, sense.synonyms)), openings)

    def link_to(self, other: "_Names") -> float:
        if (
            self.glosses & other.glosses
            or other.word in self.synonyms
            or self.word in other.synonyms
        ):
            return 1
        if other.word in self.openings or self.word in other.openings:
            return _OPENING
        return _SAME_STEM if self.stems & other.stems else 0


def _narrowed(sense: Sense) -> dict[str, set[str]]:
    """The glosses that brackets narrow, each with their words: "to play (an instrument)"."""
    return {
        gloss: content_words(set(folded_words(aside)))
        for text, aside in _NARROWED.findall(sense.gloss)
        for gloss in glosses(text)
    }


def _shown_by(parts: Sequence[str], senses: Sequence[Sense]) -> Iterator[Sense]:
    """The senses that each part of a definition is most like."""
    for part in parts:
        overlaps = {sense: meaning_overlap(part, sense) for sense in senses}
        yield from (
            sense for sense in overlaps if overlaps[sense] >= max(_SHOWN, *overlaps.values())
        )


class Meaning:
    """The senses of a search's word in one word class, weighed by a card's definition."""

    def __init__(self, search: Search, word_class: str, definition: str) -> None:
        self._word_class, lemma = word_class, search.target.lemma
        entries = self._of_class([entry for one in target_entries(search) for entry in one.entries])
        ranks = {sense: rank for entry in entries for rank, sense in enumerate(entry.senses)}
        parts = _PARTS.split(definition)
        shown = set(_shown_by(parts, list(ranks)))
        unshown = _OTHER_SENSE if shown else 1
        self._senses = [(1.0, _Names.of(lemma, Sense(gloss=", ".join(parts))))] + [
            (1 if sense in shown else unshown * _LATER_SENSE**rank, _Names.of(lemma, sense))
            for sense, rank in ranks.items()
            if sense in shown or rank < _MOST_SENSES
        ]
        self._narrowed = [_narrowed(sense) for sense in shown]
        sure = [names for weight, names in self._senses if weight == 1]
        self._wanted = {gloss for names in sure for gloss in names.glosses}
        self.listed = {word for names in sure for word in names.synonyms} - {lemma}
        """The folded words that the dictionaries give as synonyms of the card's sense."""
        self.glossed_alike = search.resources.glossed(self._wanted)
        """The entries that have one of its glosses."""

    @cached_property
    def _bridges(self) -> dict[str, set[str]]:
        """For a gloss, the words that have it and one of the card's in the same sense."""
        bridges = defaultdict(set)
        for entry in self.glossed_alike:
            for own in (glosses(sense.gloss) for sense in entry.senses[:_MOST_SENSES]):
                for gloss in own if own & self._wanted else ():
                    bridges[gloss].add(entry.word)
        return bridges

    def _of_class(self, entries: Sequence[Entry]) -> Sequence[Entry]:
        """The entries that can stand where the word does, or else all."""
        return [entry for entry in entries if entry.word_class in ("", self._word_class)] or entries

    def told_apart(self, entries: Sequence[Entry]) -> Sense | None:
        """Another word's first sense with a gloss of ours, if the dictionary marks it as unlike.

        That is "to know (a person)" beside "to know (a fact)", or "to drink; to eat (soup)".
        """
        senses = (sense for entry in self._of_class(entries) for sense in entry.senses)
        if not (sense := next((one for one in senses if glosses(one.gloss) & self._wanted), None)):
            return None
        narrowed, leading = _narrowed(sense), glosses(sense.gloss.partition(";")[0])

        def is_unlike(gloss: str) -> bool:
            if not narrowed.get(gloss):
                return False
            if ours := [one[gloss] for one in self._narrowed if one.get(gloss)]:
                return narrowed[gloss].isdisjoint(chain(*ours))
            return gloss not in leading

        return sense if all(map(is_unlike, glosses(sense.gloss) & self._wanted)) else None

    def _links(self, entries: Sequence[Entry]) -> Iterator[float]:
        """How well each sense of another word is tied to ours, by the cheaper evidence first."""
        if self.told_apart(entries):
            return
        others = []
        for entry in self._of_class(entries):
            for rank, sense in enumerate(entry.senses[:_MOST_SENSES]):
                other, decay = _Names.of(entry.word, sense), _LATER_SENSE**rank
                others.append((other, decay))
                yield decay * max(weight * own.link_to(other) for weight, own in self._senses)
        for other, decay in others:
            bridges = {word for gloss in other.glosses for word in self._bridges.get(gloss, ())}
            yield decay * _BRIDGE * min(len(bridges), _MOST_BRIDGES)

    def nearness(self, entries: Sequence[Entry]) -> float:
        """From 0 to 1, for the word that has these entries."""
        return max(self._links(entries), default=0)

    def is_shared_by(self, entries: Sequence[Entry]) -> bool:
        """Whether the word that has these entries is near enough for a synonym."""
        return any(link >= SYNONYM for link in self._links(entries))

    def in_brief(self, entries: Sequence[Entry]) -> str:
        """What the word that has these entries would mean in our word's place."""
        if sense := self.told_apart(entries):
            return cut(sense.text, _BRIEF_LETTERS)
        own = [replace(e, senses=e.senses[:_BRIEF_SENSES]) for e in self._of_class(entries)]
        briefs = filter(None, (brief_gloss([entry]) for entry in own))
        firsts = (cut(sense.text, _BRIEF_LETTERS) for entry in own for sense in entry.senses)
        return next(briefs, "") or next(firsts, "")
