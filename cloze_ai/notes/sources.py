"""The notes that words are taken from, and which of their fields holds what."""

import html
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from anki.collection import Collection, SearchNode
from anki.errors import SearchError
from anki.models import NotetypeDict, NotetypeId
from anki.notes import NoteId
from anki.utils import ids2str

from ..errors import ClozeError
from ..language.fields import is_markup, plain_text, word_of
from ..language.readings import Reading
from ..language.rules import headings, rules_of
from ..language.tokens import fold
from ..language.word_files import WordList
from .fields import present_names
from .identity import Marks, marks_of
from .mapping import field_names
from .markup import escape
from .note_type import language_of

COMMON_WORDS = 10_000
"""So many of a language's commonest words tell its field from the translation's."""

_SAMPLE = 60
_USUAL_TRANSLATION = "en"


def _any_of(*names: str) -> re.Pattern[str]:
    return re.compile("|".join(names), re.IGNORECASE)


_WORDS = "|".join([r"word|term|vocab\w*|expression|lemma|target|front", *headings("word")])
_WORD_NAME = _any_of(rf"\b(?:{_WORDS})\b")
_MEANING_NAME = _any_of(
    "meaning|translat|defini|gloss|back",
    *headings("translation"),
    *rules_of(_USUAL_TRANSLATION).names,
)
_OTHER_NAME = _any_of(
    "sentence|example|class|gender|grammar|ipa|tags", *headings("example"), *headings("sentence")
)


@dataclass(frozen=True)
class Table:
    """The notes of one type, or the rows of a file."""

    name: str
    columns: tuple[str, ...]
    rows: Sequence[Sequence[str]]
    note_ids: Sequence[NoteId] = ()
    marks: Sequence[Marks] = ()

    def reading(self, row: int, word: str) -> Reading:
        """With its class and gender, where the row is a card of ours."""
        return Reading(word, *(self.marks[row] if self.marks else ()))


@dataclass(frozen=True)
class Columns:
    word: int
    meaning: int | None = None


def table_of(name: str, words: WordList) -> Table:
    """A list's text stays text. Only Anki's own export holds sounds and gaps, as fields do."""
    if words.is_export:
        return Table(name, words.columns, words.rows)
    texts = (
        [plain_text(cell) if is_markup(cell) else html.unescape(cell) for cell in row]
        for row in words.rows
    )
    return Table(name, words.columns, [list(map(escape, row)) for row in texts])


def deck_search(col: Collection, name: str) -> str:
    return col.build_search_string(SearchNode(deck=name))


def find_notes(col: Collection, search: str) -> Sequence[NoteId]:
    try:
        return col.find_notes(search)
    except SearchError as error:
        raise ClozeError(plain_text(html.unescape(str(error)))) from error


def _table(note_type: NotetypeDict, notes: dict[NoteId, tuple[list[str], str]]) -> Table:
    names, language = field_names(note_type), language_of(note_type)
    grammar_name = present_names(note_type).get("Grammar") if language else None
    grammar = names.index(grammar_name) if grammar_name else None
    marks = [
        marks_of(tags.split(), "" if grammar is None else fields[grammar], language)
        for fields, tags in notes.values()
    ]
    rows = [fields for fields, _ in notes.values()]
    return Table(note_type["name"], tuple(names), rows, list(notes), marks)


def note_tables(col: Collection, note_ids: Iterable[NoteId]) -> list[Table]:
    """One for each note type, the largest first; notes are in the order they were made."""
    assert col.db
    groups: dict[NotetypeId, dict[NoteId, tuple[list[str], str]]] = {}
    query = f"select id, mid, flds, tags from notes where id in {ids2str(note_ids)} order by id"
    for note_id, type_id, fields, tags in col.db.all(query):
        groups.setdefault(type_id, {})[note_id] = fields.split("\x1f"), tags
    tables = [
        _table(note_type, notes)
        for type_id, notes in groups.items()
        if (note_type := col.models.get(type_id))
    ]
    return sorted(tables, key=lambda table: -len(table.rows))


def guess_columns(table: Table, common: frozenset[str], *, word: int | None = None) -> Columns:
    """`common` holds frequent words of the language, which outweigh any field's name."""
    sample = table.rows[:: max(1, len(table.rows) // _SAMPLE)]
    cells = [[row[position] for row in sample] for position in range(len(table.columns))]
    as_word = [_word_score(*column, common) for column in zip(table.columns, cells, strict=True)]
    word = as_word.index(max(as_word)) if word is None else word
    as_meaning = [_meaning_score(*column) for column in zip(table.columns, cells, strict=True)]
    as_meaning[word] = 0
    best = max(as_meaning)
    return Columns(word, as_meaning.index(best) if best > 0 else None)


def _word_score(name: str, cells: list[str], common: frozenset[str]) -> float:
    """Distinct words count, so that a column of genders or word classes does not win."""
    phrases = (fold(word_of(cell)).split() for cell in cells)
    words = {phrase[-1] for phrase in phrases if 0 < len(phrase) <= 3 and phrase[-1][0].isalpha()}
    share = (len(words) + 2 * len(words & common)) / max(1, len(cells))
    return share * (1.3 if _WORD_NAME.search(name) else 1)


def _meaning_score(name: str, cells: list[str]) -> float:
    texts = {text for text in map(plain_text, cells) if any(map(str.isalpha, text))}
    share = len(texts) / max(1, len(cells))
    if _OTHER_NAME.search(name) or not texts:
        return 0
    return share + 1 if _MEANING_NAME.search(name) else share * (share > 0.5)
