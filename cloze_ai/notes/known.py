"""The words that the learner knows, and the options of a search that follow from the settings."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from anki.collection import Collection
from anki.notes import NoteId

from ..language.readings import Reading, Words
from ..language.word_files import read_words
from .existing import sentence_keys, words_with_cards
from .marks import marked_words
from .settings import Settings
from .sources import COMMON_WORDS, deck_search, find_notes, note_tables

if TYPE_CHECKING:
    from ..suggest import Options, Suggester

_ENOUGH_MARKS = 200


def search_options(col: Collection, settings: Settings, suggester: Suggester) -> Options:
    """The options that the settings and the collection give. Reads many notes: keep the result."""
    from ..suggest import Options  # brings numpy, which Anki has only once a suggester exists

    return Options(
        corpus=settings.corpus if suggester.has_corpus(settings.corpus) else None,
        known=known_words(col, settings, suggester),
        min_words=settings.min_words,
        max_words=settings.max_words,
        blocked=suggester.known_lemmas(settings.blocked),
        used=sentence_keys(col),
    )


def handled_words(col: Collection, settings: Settings, *, with_cards: bool = True) -> Words:
    """The words that are not to be offered as new: the marked ones, and those that have a card."""
    carded = words_with_cards(col, settings) if with_cards else frozenset()
    return carded.union(marked_words(col, settings.language))


def known_words(col: Collection, settings: Settings, suggester: Suggester) -> Words | None:
    """The marked words, and those from every source in the settings.

    None if the settings name no source: a few marks do not mean that all other words are new.
    """
    marked = frozenset(marked_words(col, settings.language))
    has_source = settings.known_decks or settings.known_list or settings.known_commonest
    if not has_source and len(marked) < _ENOUGH_MARKS:
        return None
    fields: list[str | Reading] = []
    if settings.known_list:
        fields += read_words(Path(settings.known_list), settings.language)
    if settings.known_decks:
        common = suggester.commonest(COMMON_WORDS)
        for table in note_tables(col, _learnt_notes(col, settings)):
            fields += table.words(settings.language, common)
    return suggester.known_words(fields) | suggester.commonest(settings.known_commonest) | marked


def _learnt_notes(col: Collection, settings: Settings) -> set[NoteId]:
    decks = " OR ".join(deck_search(col, name) for name in settings.known_decks)

    def having(terms: str) -> set[NoteId]:
        return set(find_notes(col, f"({decks}) is:review -is:suspended {terms}"))

    mature = having(f"prop:ivl>={settings.known_interval}")
    if not (settings.known_retrievability and col.get_config("fsrs", False)):
        return mature
    # Until FSRS has seen a card its interval has to do, and "-prop:s>0" does not find such cards.
    return having(f"prop:r>={settings.known_retrievability / 100}") | (mature - having("prop:s>0"))
