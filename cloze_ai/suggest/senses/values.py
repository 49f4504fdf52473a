"""A sense of the word that is searched for, and the definition that a gap gets."""

from dataclasses import dataclass

from ...dictionary.entry import Entry, Sense


@dataclass(frozen=True)
class WordSense:
    """One sense of a word, with what all the dictionaries say of it."""

    sense: Sense
    rank: int = 0
    """Its position in its dictionary."""
    is_from_list: bool = False
    """Whether it was cut out of a bare list of glosses, whose order says little."""
    in_starter: bool = False
    same_gloss: tuple[str, ...] = ()
    """Other words of its class that have one of its glosses."""
    is_cognate: bool = False
    """Whether one of its glosses sounds like the word."""
    other_definitions: str = ""
    """Those of other dictionaries, which are evidence but are not shown."""
    id: str = ""
    """The same in each search, as long as the dictionaries stay the same."""
    text: str = ""
    """As it stands on the front of a card. Empty if all of it would give the word away."""
    is_weak: bool = False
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
    """The word's other senses, the likeliest first."""
    entry: Entry | None = None
    """The source of the inflections and the pronunciation."""
    is_of_last_part: bool = False
    is_weak: bool = False
    p_wrong: float = 0
    """The chance that the text is not the sentence's sense."""
    p_other_gloss: float = 0
    """The chance that the sense is another of those shown than the first."""
    p_other_meaning: float = 0
    """The chance that the sentence has another meaning than the one asked for."""
    rarity: float = 0
    """From 0 for the word's commonest sense towards 1."""
