"""Where a batch's words come from: notes that are searched for or selected, or a pasted list."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from anki.collection import Collection
from anki.notes import NoteId

from ...language.word_files import typed_list
from ..sources import Columns, Table, find_notes, guess_columns, note_tables, table_of
from .words import Word, words_of

Shape = tuple[str, tuple[str, ...]]
"""A note type's name and fields. A choice of fields holds for as long as neither changes."""

_PASTED = Columns(word=0, meaning=1)


@dataclass(frozen=True)
class Request:
    search: str = ""
    note_ids: Sequence[NoteId] = ()
    pasted: str = ""
    chosen: dict[Shape, Columns] = field(default_factory=dict)
    """The learner's corrections to the guessed fields."""
    picture: bool = True
    audio: bool = True

    def tables(self, col: Collection, common: frozenset[str]) -> list[tuple[Table, Columns]]:
        if self.pasted:
            return [(table_of("", typed_list(self.pasted.splitlines())), _PASTED)]
        found = find_notes(col, self.search) if self.search.strip() else self.note_ids
        return [
            (table, self.chosen.get((table.name, table.columns)) or guess_columns(table, common))
            for table in note_tables(col, found)
        ]

    def words(self, col: Collection, common: frozenset[str], fill: str) -> list[Word]:
        return [
            word
            for table, columns in self.tables(col, common)
            for word in words_of(table, columns, picture=self.picture, audio=self.audio, fill=fill)
        ]
