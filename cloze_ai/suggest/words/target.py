"""The word or phrase that is searched for, and where it stands in a sentence."""

from dataclasses import dataclass

from ...language.lexicon import Paradigm
from ...language.readings import Reading
from .passage import Passage
from .two_parts import reflexive_of, separated

_MOST_BETWEEN = 3
_NEVER_BETWEEN = ("verb", "preposition", "particle", "subjunction", "conjunction")


@dataclass(frozen=True)
class Target:
    lemma: str
    slots: tuple[frozenset[str], ...]
    """The folded spellings that each of its words can have."""
    readings: tuple[Paradigm, ...]
    """What its head word may be, the likeliest first."""
    head: int = 0
    """The slot that `readings` describe."""
    splits: bool = False
    """Whether its verb can stand apart from the rest."""
    gendered: bool = False
    """Whether a noun of another gender has the same lemma: "en val" and "ett val"."""

    apart: tuple[frozenset[str], str] | None = None
    """For a separable verb, the forms of the plain verb, and the particle."""
    reflexive: bool = False
    """Whether it is a verb whose pronoun is part of the gap."""

    def head_among(self, passage: Passage, places: tuple[int, ...]) -> int:
        """Which of the places that `find` gave is the head word's."""
        if self.reflexive:
            return int(passage.folded[places[0]] not in self.slots[0])
        return self.head

    def wants(self, paradigm: Paradigm) -> bool:
        """Also the lexicon's entry for a word that goes on its card as it is written."""
        return any(
            own.word_class == paradigm.word_class
            and (own.gender == paradigm.gender or not self.gendered)
            and (own.lemma == paradigm.lemma or own.forms[: len(paradigm.forms)] == paradigm.forms)
            for own in self.readings
        )

    def reading(self, paradigm: Paradigm) -> Reading:
        """The key under which a card of it is known."""
        if len(self.slots) > 1:
            return Reading(self.lemma)
        return Reading(self.lemma, paradigm.word_class, paradigm.gender * self.gendered)

    def _next_part(self, passage: Passage, parts: list[int]) -> int | None:
        slot, last = self.slots[len(parts)], parts[-1]
        reach = _MOST_BETWEEN if self.splits else 0
        for i in range(last + 1, min(last + reach + 2, len(passage.tokens))):
            if passage.folded[i] in slot:
                tags = passage.sentence.tags
                attached = tags[i].head if tags and tags[i].word_class == "particle" else -1
                return i if attached == -1 or attached in parts else None
            if i not in passage.words or passage.classes[i] in _NEVER_BETWEEN:
                break
        return None

    def find(self, passage: Passage) -> tuple[int, ...]:
        """The positions of its words, or nothing."""
        is_word = len(self.slots) == 1 and passage.language.is_counted
        split = separated(passage) if is_word else {}
        for verb, (particle, whole) in split.items():
            if self.apart and whole == self.lemma:
                return verb, particle
        for start in (i for i, word in enumerate(passage.folded) if word in self.slots[0]):
            if self.reflexive:
                if (pronoun := reflexive_of(passage, start)) is not None:
                    return tuple(sorted({pronoun, start}))
                continue
            if start in split:
                continue
            parts = [start]
            while len(parts) < len(self.slots):
                if (part := self._next_part(passage, parts)) is None:
                    break
                parts.append(part)
            else:
                return tuple(parts)
        return ()
