"""From a file of words to an .apkg."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from anki.collection import Collection

from ...errors import ClozeError
from ...files.documents import Progress, no_progress
from ...language.tokens import sentence_key
from ...language.word_files import read_word_lists
from ..adding import add_drafts
from ..apkg import export_notes, import_package, scratch_collection
from ..draft import Draft
from ..settings import Settings
from ..sources import COMMON_WORDS, Columns, Table, guess_columns, note_tables
from .preview import Rules, new_batch
from .words import words_of
from .writing import write_batch

if TYPE_CHECKING:
    from ...suggest import Suggester, Suggestion


@dataclass(frozen=True)
class DeckReport:
    cards: int
    skipped: list[tuple[str, str]]
    """Each word with its reason."""
    guesses: list[str]
    """Which columns were read, where there was a choice."""
    doubtful: list[tuple[str, str]]
    """Each word whose card may be wrong, with the reasons."""
    sentences: int


def make_deck(
    source: Path,
    output: Path,
    suggester: Suggester,
    settings: Settings,
    *,
    column: str = "",
    progress: Progress = no_progress,
) -> DeckReport:
    """Writes no file if no word gets a card. `column` is the word's, by name or number."""
    check_output(source, output)
    with scratch_collection(settings) as col:
        common = suggester.commonest(COMMON_WORDS)
        found = _tables(col, source, settings.language)
        tables = [(table, _columns(table, column, common)) for table in found]
        words = [word for table, columns in tables for word in words_of(table, columns)]
        least = settings.batch_guessability / 100
        rules = Rules(
            settings.batch_sentences, least, quick=settings.batch_quick, rotate=settings.rotate
        )
        batch = new_batch(col, words, suggester, settings, rules)
        batch.run(progress)
        doubtful = [(row.word.text, "; ".join(row.warnings)) for row in batch.rows if row.warnings]
        imported = set(col.find_notes(""))
        written = write_batch(col, batch, settings)
        if written.count:
            export_notes(col, sorted(set(col.find_notes("")) - imported), output)
    skipped = [(row.word.text, row.remark) for row in batch.rows if row.skipped]
    guesses = [text for pair in tables if (text := _told(*pair))]
    sentences = sum(1 + len(row.others) for row in batch.rows if not row.skipped)
    return DeckReport(written.count, skipped, guesses, doubtful, sentences)


def write_deck(
    words: Iterable[Sequence[Suggestion]], output: Path, settings: Settings
) -> list[Suggestion]:
    """A card for each word, of its first sentence that no other has taken. Returns those."""
    chosen: dict[str, Suggestion] = {}
    for own in words:
        if free := [found for found in own if sentence_key(found.sentence) not in chosen]:
            chosen[sentence_key(free[0].sentence)] = free[0]
    if chosen:
        with scratch_collection(settings) as col:
            add_drafts(col, list(map(Draft, chosen.values())), settings)
            export_notes(col, sorted(col.find_notes("")), output)
    return list(chosen.values())


def check_output(source: Path, output: Path) -> None:
    if output.suffix.lower() != ".apkg" or output.is_dir():
        raise ClozeError(f"{output}: Anki needs a file whose name ends in .apkg")
    if not output.parent.is_dir():
        raise ClozeError(f"{output}: the folder does not exist")
    if output.exists() and source.exists() and output.samefile(source):
        raise ClozeError(f"{output}: this is the file that the words come from; choose another")


def _tables(col: Collection, source: Path, language: str) -> list[Table]:
    if source.suffix.lower() not in (".apkg", ".colpkg"):
        lists = read_word_lists(source, language)
        return [Table(str(source), found.columns, found.rows) for found in lists]
    import_package(col, source)
    if not col.note_count():
        raise ClozeError(f"{source}: there are no notes in it")
    return note_tables(col, col.find_notes(""))


def _columns(table: Table, column: str, common: frozenset[str]) -> Columns:
    if not column:
        return guess_columns(table, common)
    for position, name in enumerate(table.columns):
        if column.lower() in (name.lower(), str(position + 1)):
            return guess_columns(table, common, word=position)
    choice = ", ".join(_name(table, position) for position in range(len(table.columns)))
    raise ClozeError(f"{table.name}: there is no column “{column}”; it has {choice}")


def _name(table: Table, position: int) -> str:
    return f"{position + 1} ({table.columns[position]})".removesuffix(" ()")


def _told(table: Table, columns: Columns) -> str:
    if not any(any(row[1:]) for row in table.rows):
        return ""
    text = f"Words from column {_name(table, columns.word)}"
    if columns.meaning is not None:
        text += f", translations from column {_name(table, columns.meaning)}"
    return text
