"""What the learner's dictionaries say of a word's sound, and of its homographs'."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ..dictionary.entry import Entry
from ..dictionary.store import DictionaryFile
from ..language.readings import Reading
from ..library import Library
from ..media.heteronyms import is_heteronym

if TYPE_CHECKING:
    from ..suggest import Suggestion


@dataclass(frozen=True)
class CardWord:
    """What tells which of a spelling's sounds a card means."""

    text: str
    reading: Reading | None = None
    grammar: str = ""
    """The back's grammar line. Of the dictionary's pronunciations, it shows that of the sense."""

    @classmethod
    def of(cls, suggestion: Suggestion) -> CardWord:
        is_sense_sure = len(suggestion.sense_ids) == 1 and not suggestion.is_doubtful
        return cls(suggestion.word, suggestion.reading, suggestion.grammar if is_sense_sure else "")

    @property
    def word_class(self) -> str:
        return self.reading.word_class if self.reading else ""

    def shows(self, entry: Entry) -> bool:
        return bool(entry.pronunciation) and entry.pronunciation in self.grammar.split(" · ")


class ListedSounds:
    def __init__(self, library: Library, language: str) -> None:
        self._library, self._language = library, language

    @cached_property
    def _files(self) -> list[DictionaryFile]:
        items = self._library.items("dictionary", self._language)
        return [DictionaryFile(item.path) for item in items if item.usable]

    def pronunciations(self, word: CardWord) -> tuple[list[str], list[str]]:
        """The word's own pronunciations, and its homographs'."""
        own, others = self._entries(
            word, lambda file: [e for e in file.entries([word.text]) if e.pronunciation]
        )
        # A list of sounds alone does not say which homograph it means.
        if not (own or self._has_homograph(word)):
            own = next(filter(None, (file.sounds([word.text]) for file in self._files)), [])
        return [e.pronunciation for e in own], [e.pronunciation for e in others]

    def recording(self, word: CardWord) -> str:
        """The address of a person's recording, if that is surely of this word."""
        own, others = self._entries(word, lambda file: file.recorded(word.text))
        if len({entry.pronunciation for entry in own}) != 1:
            return ""
        first = own[0]
        is_told = word.shows(first) or not is_heteronym(word.text, word.word_class, self._language)
        rivals = {e.recording for e in others if e.pronunciation != first.pronunciation}
        return first.recording if is_told and first.recording not in rivals else ""

    def _has_homograph(self, word: CardWord) -> bool:
        is_listed_twice = any(len(file.entries([word.text])) > 1 for file in self._files)
        return is_listed_twice or is_heteronym(word.text, "", self._language)

    def _entries(
        self, word: CardWord, look_up: Callable[[DictionaryFile], list[Entry]]
    ) -> tuple[list[Entry], list[Entry]]:
        """The word's own entries and its homographs', from the first dictionary that has any."""
        reading = word.reading or Reading(word.text)
        for file in self._files:
            entries = [entry for entry in look_up(file) if entry.word == word.text]
            if fitting := [e for e in entries if reading.allows(e.word_class, e.gender)]:
                own = list(filter(word.shows, fitting)) or fitting
                return own, [entry for entry in entries if entry not in own]
        return [], []
