"""From a file of words to an .apkg."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from anki.collection import Collection
from anki.notes import NoteId

from ...errors import ClozeError
from ...files.documents import Progress, no_progress
from ...language.readings import Reading
from ...language.tokens import fold, sentence_key
from ...language.word_files import read_word_lists
from ..adding import add_drafts
from ..apkg import export_notes, import_package, scratch_collection
from ..draft import Draft
from ..settings import Settings
from ..sources import COMMON_WORDS, Columns, Table, guess_columns, note_tables, table_of
from ..written_decks import OF_LOOK_UPS, CardIdentity, check_keeps_cards, check_output, guids_for
from .preview import Rules, new_batch
from .rows import Row, spread
from .words import Word, words_of

if TYPE_CHECKING:
    from ...suggest import Result, Suggester, Suggestion
    from ...suggest.mining.new_words import NewWord


@dataclass(frozen=True)
class DeckReport:
    cards: int
    skipped: list[tuple[str, str]]
    """Each word with its reason."""
    guesses: list[str]
    """Which columns were read, where there was a choice."""
    warned: list[tuple[str, str]]
    """Each word whose card was added with warnings, and those."""
    held_back: int
    """How many of the skipped words have only a doubtful card."""
    sentences: int


def make_deck(
    source: Path,
    output: Path,
    suggester: Suggester,
    settings: Settings,
    *,
    column: str = "",
    doubtful: bool = False,
    force: bool = False,
    progress: Progress = no_progress,
) -> DeckReport:
    """Writes no file if no word gets a card. `column` is the word's, by name or number."""
    check_output(source, output, force=force)
    with scratch_collection(settings) as col:
        common = suggester.commonest(COMMON_WORDS)
        found = _tables(col, source, settings.language)
        tables = [(table, _columns(table, column, common)) for table in found]
        words = [word for table, columns in tables for word in words_of(table, columns)]
        least = settings.batch_guessability / 100
        rules = Rules(
            settings.batch_sentences,
            least,
            quick=settings.batch_quick,
            rotate=settings.rotate,
            doubtful=doubtful,
        )
        batch = new_batch(col, words, suggester, settings, rules)
        batch.run(progress)
        if rows := spread([row for row in batch.rows if row.ticked]):
            names = _names(words)
            cards = [(row.draft(), _identity(row, names[row.word])) for row in rows]
            _export(col, cards, output, settings, force=force)
    left = [row for row in batch.rows if not row.ticked]
    return DeckReport(
        cards=len(rows),
        skipped=[(row.word.text, row.remark or "; ".join(row.warnings)) for row in left],
        guesses=[text for pair in tables if (text := _told(*pair))],
        warned=[
            (r.word.text, "; ".join(r.warnings)) for r in batch.rows if r.ticked and r.warnings
        ],
        held_back=sum(row.is_held_back for row in left),
        sentences=sum(1 + len(row.others) for row in rows),
    )


def _names(words: Sequence[Word]) -> dict[Word, str]:
    """Each word as it is listed. A spelling that is listed for several words has their number."""
    names, seen = {}, Counter[str]()
    for word in dict.fromkeys(words):
        text = fold(word.text)
        seen[text] += 1
        names[word] = text if seen[text] == 1 else f"{text} ({seen[text]})"
    return names


def _identity(row: Row, name: str) -> CardIdentity:
    assert row.suggestion
    lemma = fold(row.suggestion.word)
    is_any_reading = name == lemma and not row.word.meaning
    word = row.suggestion.key
    return CardIdentity(name, Reading(lemma) if is_any_reading else replace(word, lemma=lemma))


def _export(
    col: Collection,
    cards: Sequence[tuple[Draft, CardIdentity]],
    output: Path,
    settings: Settings,
    *,
    force: bool,
    of_look_ups: bool = False,
) -> None:
    guids = guids_for([identity for _, identity in cards], settings.language, output)
    if not force:
        check_keeps_cards(output, guids, of_look_ups=of_look_ups)
    before = set(col.find_notes(""))
    add_drafts(col, [draft for draft, _ in cards], settings)
    added: list[NoteId] = sorted(set(col.find_notes("")) - before)
    comment = OF_LOOK_UPS if of_look_ups else b""
    export_notes(col, dict(zip(added, guids, strict=True)), output, comment)


class MinedDeck:
    """A card for each of a text's words, with no sentence twice."""

    def __init__(self, *, doubtful: bool) -> None:
        self.words: list[NewWord] = []
        """Those that have got a card."""
        self.skipped: list[tuple[str, str]] = []
        """Each of the others, with its reason."""
        self.held_back = 0
        self._doubtful = doubtful
        self._chosen: dict[str, Suggestion] = {}

    def offer(self, word: NewWord, result: Result) -> None:
        """Take the word's first sentence that is free, unless that is doubtful."""
        free = (one for one in result.suggestions if sentence_key(one.sentence) not in self._chosen)
        if not (found := next(free, None)):
            self.skipped.append((word.word, result.advice or "Other words use its sentences"))
        elif found.is_doubtful and not self._doubtful:
            self.skipped.append((word.word, "; ".join(found.warnings)))
            self.held_back += 1
        else:
            self.words.append(word)
            self._chosen[sentence_key(found.sentence)] = found

    def write(self, output: Path, settings: Settings, *, force: bool, of_look_ups: bool) -> None:
        cards = []
        for word, found in zip(self.words, self._chosen.values(), strict=True):
            reading = replace(word.reading, lemma=fold(word.word))
            name = " ".join(filter(None, (reading.lemma, reading.word_class, reading.gender)))
            cards.append((Draft(found), CardIdentity(name, reading)))
        with scratch_collection(settings) as col:
            _export(col, cards, output, settings, force=force, of_look_ups=of_look_ups)


def _tables(col: Collection, source: Path, language: str) -> list[Table]:
    if source.suffix.lower() not in (".apkg", ".colpkg"):
        lists = read_word_lists(source, language)
        return [table_of(str(source), found) for found in lists]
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
