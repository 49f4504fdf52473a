"""A sense of the word that is searched for, and the definition that a gap gets."""

from dataclasses import dataclass

from ...dictionary.entry import Entry, Sense

SURE = 0.95
"""A front shows the fewest senses that together are this likely."""


@dataclass(frozen=True)
class ListedSense:
    """One sense of a word, as finely as its dictionary divides them, with what all others say."""

    sense: Sense
    rank: int = 0
    """Its position in its dictionary."""
    is_from_list: bool = False
    """Whether it was cut out of a bare list of glosses, whose order says little."""
    of_starter: tuple[Sense, ...] = ()
    """The starter's own wording of it, with the sentences that were written for it."""
    same_gloss: tuple[str, ...] = ()
    """Other words of its class that have one of its glosses."""
    other_definitions: str = ""
    """Those of other dictionaries, which are evidence but are not shown."""


@dataclass(frozen=True)
class WordSense:
    """A sense as a learner tells it from the word's others: one or more listed senses."""

    sense: Sense
    """What is true of them all."""
    members: tuple[int, ...]
    """Their positions among the listed senses."""
    id: str
    """The same in each search, as long as the dictionaries stay the same."""
    text: str
    """As it stands on the front of a card."""
    is_weak: bool
    """Whether the text says little."""


@dataclass(frozen=True)
class Definition:
    """What a gap is taken to mean. It is empty where no dictionary has the word."""

    text: str = ""
    sense: Sense | None = None
    """The likeliest sense."""
    sense_ids: frozenset[str] = frozenset()
    """The senses that the text shows."""
    other_texts: tuple[str, ...] = ()
    """Each of the word's senses whose text is not this one, the likeliest first."""
    entry: Entry | None = None
    """The source of the inflections and the pronunciation."""
    is_of_last_part: bool = False
    is_weak: bool = False
    p_wrong: float = 0
    """The chance that the sentence has a sense which the text lacks."""
    p_not_first: float = 0
    """The chance that it has another listed sense than the first that is shown."""
    p_unlisted: float = 0
    """The chance that a translator would take none of the word's glosses here."""
    p_other_meaning: float = 0
    """The chance that the sentence has another meaning than the one asked for."""
    rarity: float = 0
    """From 0 for the word's commonest sense towards 1."""

    @property
    def is_unsure(self) -> bool:
        """Whether the senses that the text shows are not sure enough for a card."""
        return self.p_wrong > 1 - SURE
