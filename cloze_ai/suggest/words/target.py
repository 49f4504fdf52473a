"""The word or phrase that is searched for."""

from dataclasses import dataclass

from ...language.lexicon import Paradigm
from ...language.readings import Reading
from .passage import Passage
from .patterns import Pattern, Placement, Places, Slots


@dataclass(frozen=True)
class Target:
    lemma: str
    slots: Slots
    readings: tuple[Paradigm, ...]
    """What the head word may be, the likeliest first."""
    head: int = 0
    """The slot that `readings` describe."""
    placement: Placement = Placement.ADJACENT
    parts: Slots = ()
    """For a verb of one slot that can stand in two parts: the verb, and its particle or pronoun."""
    gendered: bool = False
    """Whether a noun of another gender has the same lemma: "en val" and "ett val"."""

    @property
    def is_separable(self) -> bool:
        return self.placement is Placement.CLAUSE_END

    @property
    def is_reflexive(self) -> bool:
        return self.placement is Placement.REFLEXIVE

    def find(self, passage: Passage) -> Places:
        """The positions of the target's words in a sentence, or none."""
        places = Pattern(self.parts or self.slots, self.placement).find(passage)
        return Pattern(self.slots).find(passage) if self.is_separable and not places else places

    def head_among(self, passage: Passage, places: Places) -> int:
        """Which of the places that `find` gave is the head word's."""
        if self.is_reflexive:
            return 0 if passage.folded[places[0]] in self.slots[0] else 1
        return self.head

    def wants(self, paradigm: Paradigm) -> bool:
        """Whether a word of the lexicon is the target, which may have been given another lemma."""
        return any(
            word.word_class == paradigm.word_class
            and (word.gender == paradigm.gender or not self.gendered)
            and (
                word.lemma == paradigm.lemma or word.forms[: len(paradigm.forms)] == paradigm.forms
            )
            for word in self.readings
        )

    def reading(self, paradigm: Paradigm) -> Reading:
        """The key under which a card of one of the target's readings is known."""
        if len(self.slots) > 1:
            return Reading(self.lemma)
        return Reading(self.lemma, paradigm.word_class, paradigm.gender if self.gendered else "")
