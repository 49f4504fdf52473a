"""The words of a list or a package, and a plan's cards as an .apkg file."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from anki.collection import Collection

from ..cards.card import Draft, Word
from ..cards.plan import Plan
from ..errors import ClozeError
from ..language.readings import Reading
from ..language.tables.columns import column_label
from ..language.tokens import fold
from .adding import add_drafts
from .apkg import export_notes, import_package
from .settings import Settings
from .sources import WordTable, file_tables, note_tables, what_was_taken, words_of
from .written_decks import OF_LOOK_UPS, CardIdentity, check_keeps_cards, guids_for


def words_in_file(
    col: Collection,
    source: Path,
    language: str,
    column: str | None,
    common: frozenset[str],
    own_language: str = "",
) -> tuple[list[Word], list[str]]:
    """A file's words, and which columns were read where there was a choice.

    A package is imported into `col`, which brings its pictures and sounds. `column` is the word's,
    by name or number.
    """
    if source.suffix.lower() in (".apkg", ".colpkg"):
        import_package(col, source)
        if not (notes := note_tables(col, col.find_notes(""), own_language)):
            raise ClozeError("{path}: there are no notes in it", path=source)
        tables = [(table, table.guess(language, common)) for table in notes]
    else:
        tables = file_tables(source, language, common, own_language)
    words, choices = [], []
    for table, columns in tables:
        if column and table.rows:
            columns = table.guess(language, common, _position(table, column))
        words += words_of(table, columns, language)
        if taken := what_was_taken(table, columns):
            choices.append(f"{table.name}: {taken}" if len(tables) > 1 else taken)
    return words, choices


def _position(table: WordTable, column: str) -> int:
    for position, name in enumerate(table.columns):
        if column.lower() in (name.lower(), str(position + 1)):
            return position
    raise ClozeError(
        "{table}: there is no column “{column}”; it has {columns}",
        table=table.name,
        column=column,
        columns=", ".join(column_label(table.columns, i) for i in range(len(table.columns))),
    )


def write_deck(
    col: Collection,
    plan: Plan,
    output: Path,
    settings: Settings,
    *,
    force: bool,
    of_look_ups: bool = False,
    record: Callable[[list[Draft]], list[Draft]] = list,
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
    add_drafts(col, record(list(drafts.values())), settings)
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
