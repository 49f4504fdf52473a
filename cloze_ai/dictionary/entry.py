"""What every dictionary reader yields. All text is plain, never markup."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Sense:
    definition: str = ""
    """The meaning in the headword's own language."""
    gloss: str = ""
    """Translations, joined by commas."""
    examples: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Entry:
    word: str
    senses: tuple[Sense, ...]
    word_class: str = ""
    """One of the names in `language.tags`, such as "noun"."""
    gender: str = ""
    """Common, neuter, masculine or feminine."""
    inflections: tuple[str, ...] = ()
    pronunciation: str = ""
