"""The word or phrase that is searched for, and the pattern that finds it in a sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from ...language.lexicon import Paradigm
from ...language.readings import Reading
from .passage import Passage
from .verb_parts import reflexive_of, separated_verbs

Slots = tuple[frozenset[str], ...]
"""For each word, the folded spellings that it can have."""
Places = tuple[int, ...]


class Placement(Enum):
    """Where the other part of a verb stands."""

    ADJACENT = auto()
    CLAUSE_END = auto()
    """Where a separable verb has its particle: "ruft ihre Mutter an"."""
    REFLEXIVE = auto()
    """Where the language has a reflexive pronoun that agrees with the subject: "me levanto"."""


@dataclass(frozen=True)
class Target:
    """A word. One of several slots is a `Phrase`."""

    lemma: str
    slots: Slots
    readings: tuple[Paradigm, ...]
    """What the head word may be, the likeliest first."""
    head: int = 0
    """The slot that `readings` describe."""
    placement: Placement = Placement.ADJACENT
    parts: Slots = ()
    """For a verb that can stand in two parts: the verb, and its particle or pronoun."""
    gendered: bool = False
    """Whether a noun of another gender has the same lemma: "en val" and "ett val"."""
    usual_gender: str = ""
    """Of those, the one that is nearly always meant where no article shows the gender, if any."""
    sound: str = ""
    """For Japanese, the lemma's reading in hiragana. `spoken_target.py` sets this and the rest."""
    is_heteronym: bool = False
    """Whether the lemma has another sound too."""
    pitch: tuple[int, ...] = ()
    spellings: tuple[str, ...] = ()
    """The other ways to write the lemma. Their forms are among those of the first reading."""
    written: str = ""
    """A phrase with the capitals that its dictionary gives it."""
    shorter_names: tuple[str, ...] = ()
    """What a phrase is called in some notes: "make up mind", "dar cuenta" for "darse cuenta"."""
    is_unmistakable: bool = False
    """Whether the other words of a phrase show which word its head is, as "over" does not."""

    @property
    def name(self) -> str:
        return self.written or self.lemma

    @property
    def is_separable(self) -> bool:
        return self.placement is Placement.CLAUSE_END

    @property
    def is_reflexive(self) -> bool:
        return self.placement is Placement.REFLEXIVE

    def find(self, passage: Passage) -> Places:
        """The positions of the target's words in a sentence, or none."""
        return next(self.matches(passage), ())

    def matches(self, passage: Passage) -> Iterator[Places]:
        """The positions of the target's words, for each time that a sentence has it."""
        if self.is_separable:
            # By the lemma, as the lexicon may lack the form that a learner's own sentence has.
            wholes = {particle + verb for verb in self.parts[0] for particle in self.parts[1]}
            for place, (end, whole) in separated_verbs(passage).items():
                if whole in wholes:
                    yield place, end
        starts = (i for i, word in enumerate(passage.folded) if word in self.slots[0])
        yield from filter(None, (self._match_at(passage, start) for start in starts))

    def _match_at(self, passage: Passage, start: int) -> Places:
        if self.is_reflexive:
            pronoun = reflexive_of(passage, start)
            return () if pronoun is None else tuple(sorted({pronoun, start}))
        if start in separated_verbs(passage):
            return ()  # the "ruft" of "ruft … an" is no form of "rufen"
        return (start,)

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
                paradigm.lemma in (word.lemma, *self.spellings)
                or word.forms[: len(paradigm.forms)] == paradigm.forms
            )
            for word in self.readings
        )

    def reading(self, paradigm: Paradigm) -> Reading:
        """The key under which a card of one of the target's readings is known."""
        sound = self.sound if self.is_heteronym else ""
        if len(self.slots) > 1:
            return Reading(self.lemma, sound=sound, spellings=self.shorter_names)
        gender = paradigm.gender if self.gendered else ""
        return Reading(self.lemma, paradigm.word_class, gender, "", sound, self.spellings)


def spellings(paradigms: Sequence[Paradigm]) -> frozenset[str]:
    """The words' forms, less the abbreviations in tagged text: "m" is no gap for "meter"."""
    return frozenset(
        form.spelling
        for paradigm in paradigms
        for form in paradigm.forms
        if 2 * len(form.spelling) >= len(paradigm.lemma)
        or (paradigm.word_class == "verb" and not form.name)  # the "a" of "avoir"
        or not (paradigm.word_class == "noun" or paradigm.lemma.startswith(form.spelling))
    )


Placed = tuple[Target, Places]
