"""What every dictionary reader yields. All text is plain, never markup."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Sense:
    definition: str = ""
    """The meaning in the headword's own language."""
    gloss: str = ""
    """Translations, joined by commas."""
    examples: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    broader: tuple[str, ...] = ()
    """Words for what a noun is a kind of."""

    @property
    def text(self) -> str:
        """The gloss, or else the definition."""
        return self.gloss or self.definition

    def with_text(self, text: str) -> "Sense":
        return replace(self, gloss=text) if self.gloss else replace(self, definition=text)


@dataclass(frozen=True, slots=True)
class Entry:
    word: str
    senses: tuple[Sense, ...]
    word_class: str = ""
    """One of the names in `language.tags`, such as "noun"."""
    gender: str = ""
    """Common, neuter, masculine or feminine."""
    inflections: tuple[str, ...] = ()
    """All its forms, the principal parts first."""
    pronunciation: str = ""
    """IPA, or the reading in kana or pinyin."""
    principal_parts: tuple[str, ...] = ()
    """The forms that the dictionary prints beside the headword, where it sets them apart."""
    spellings: tuple[str, ...] = ()
    """The other ways to write this very word: 追いかける for 追い掛ける."""
    pitch: tuple[int, ...] = ()
    """For each Japanese accent, the mora after which the pitch falls, or 0 if it does not."""
    labels: tuple[str, ...] = ()
    """For Japanese, any of common, transitive, intransitive, kana (usually so written), affix."""
    form_tags: tuple[tuple[str, str], ...] = ()
    """Inflections, each with tags parted by spaces. Stored apart: see `TaggedForm`."""
    recording: str = ""
    """The address of a person's recording. Stored apart: see `DictionaryFile.recorded`."""


@dataclass(frozen=True, slots=True)
class TaggedForm:
    """One thing that a spelling can be. A spelling that is several forms has one for each."""

    spelling: str
    tags: frozenset[str]
    """Wiktionary's: "third-person", "singular", "preterite"."""
    word_class: str = ""
