"""The words of a list or a package, and a plan's cards as an .apkg file."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from anki.collection import Collection

from ..cards.card import Draft, Word
from ..cards.plan import Plan
from ..errors import ClozeError
from ..language.readings import Reading
from ..language.tokens import fold
from ..language.word_files import read_word_lists
from ..messages import tr
from .adding import add_drafts
from .apkg import export_notes, import_package
from .settings import Settings
from .sources import Columns, WordTable, guess_columns, note_tables, table_of, words_of
from .written_decks import OF_LOOK_UPS, CardIdentity, check_keeps_cards, guids_for


def words_in_file(
    col: Collection, source: Path, language: str, column: str | None, common: frozenset[str]
) -> tuple[list[Word], list[str]]:
    """A file's words, and which columns were read where there was a choice.

    A package is imported into `col`, which brings its pictures and sounds. `column` is the word's,
    by name or number.
    """
    if source.suffix.lower() in (".apkg", ".colpkg"):
        import_package(col, source)
        if not (tables := note_tables(col, col.find_notes(""))):
            raise ClozeError("{path}: there are no notes in it", path=source)
    else:
        tables = [table_of(str(source), words) for words in read_word_lists(source, language)]
    words, choices = [], []
    for table in tables:
        columns = guess_columns(table, common, word=_position(table, column) if column else None)
        words += words_of(table, columns)
        if any(any(row[1:]) for row in table.rows):
            choices.append(_columns_text(table, columns))
    return words, choices


def _position(table: WordTable, column: str) -> int:
    for position, name in enumerate(table.columns):
        if column.lower() in (name.lower(), str(position + 1)):
            return position
    raise ClozeError(
        "{table}: there is no column “{column}”; it has {columns}",
        table=table.name,
        column=column,
        columns=", ".join(_label(table, position) for position in range(len(table.columns))),
    )


def _columns_text(table: WordTable, columns: Columns) -> str:
    word = _label(table, columns.word)
    if columns.meaning is None:
        return tr("Words from column {word}", word=word)
    meaning = _label(table, columns.meaning)
    return tr(
        "Words from column {word}, translations from column {meaning}", word=word, meaning=meaning
    )


def _label(table: WordTable, position: int) -> str:
    return f"{position + 1} ({table.columns[position]})".removesuffix(" ()")


def write_deck(
    col: Collection,
    plan: Plan,
    output: Path,
    settings: Settings,
    *,
    force: bool,
    of_look_ups: bool = False,
) -> list[Draft]:
    """Write a plan's ticked cards to a file by way of a scratch collection, if it has any."""
    drafts, names = plan.drafts(), _listed_names(plan.words)
    if not drafts:
        return []
    identities = [_identity(plan.cards[i].word, draft, names) for i, draft in drafts.items()]
    guids = guids_for(identities, settings.language, output)
    if not force:
        check_keeps_cards(output, guids, of_look_ups=of_look_ups)
    before = set(col.find_notes(""))
    add_drafts(col, list(drafts.values()), settings)
    added = sorted(set(col.find_notes("")) - before)
    comment = OF_LOOK_UPS if of_look_ups else b""
    export_notes(col, dict(zip(added, guids, strict=True)), output, comment)
    return list(drafts.values())


def _listed_names(words: Sequence[Word]) -> dict[Word, str]:
    """Each word as it is listed. A spelling that is listed for several words has their number."""
    names, seen = {}, Counter[str]()
    for word in dict.fromkeys(words):
        text = fold(word.text)
        seen[text] += 1
        names[word] = text if seen[text] == 1 else f"{text} ({seen[text]})"
    return names


def _identity(word: Word, draft: Draft, names: dict[Word, str]) -> CardIdentity:
    if word.in_text:
        reading = replace(word.in_text.reading, lemma=fold(word.text))
        name = " ".join(filter(None, (reading.lemma, reading.word_class, reading.gender)))
        return CardIdentity(name, reading)
    lemma = fold(draft.suggestion.word)
    if names[word] == lemma and not word.meaning:
        return CardIdentity(lemma, Reading(lemma))
    return CardIdentity(names[word], replace(draft.suggestion.key, lemma=lemma))
