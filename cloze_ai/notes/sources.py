"""Reading the words of notes and lists."""

import html
import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from anki.collection import Collection, SearchNode
from anki.errors import SearchError
from anki.models import NotetypeDict, NotetypeId
from anki.notes import NoteId
from anki.utils import ids2str

from ..cards.card import ANY_READING, Media, Skip, SkipKind, Word
from ..errors import ClozeError
from ..files.documents import Document, documents, pasted_document
from ..files.drop_reasons import DropCounts, list_reasons
from ..files.read_errors import reading
from ..language.fields import cell_text, plain_text
from ..language.readings import Reading
from ..language.rules import rules_of
from ..language.tables import Columns, Role, guess_columns, read_table
from ..language.tables.columns import column_label
from ..language.tables.entries import listed_word
from ..language.tokens import rough_length
from ..messages import tr
from .back_parts import without_parts
from .fields import language_of, present_names
from .identity import reading_of
from .mapping import field_names
from .markup import escape
from .more_sentences import without_sentences

COMMON_WORDS = 10_000
"""So many of a language's commonest words tell its field from the translation's."""

_MEANING_LENGTH, _COVER_ROWS = 200, 20
_PICTURE = re.compile(r"""<img\b[^>]*?\ssrc=(?:"([^"]+)"|'([^']+)'|([^\s>"']+))""", re.IGNORECASE)
_AUDIO = re.compile(r"\[sound:([^\]]+)\]")
_BLANK = re.compile(r"(?:\s|&nbsp;|</?(?:br|div|p|span)\b[^<>]*>)*", re.IGNORECASE)


@dataclass(frozen=True)
class WordTable:
    """The notes of one type, or the rows of a file."""

    name: str
    columns: tuple[str, ...]
    rows: Sequence[Sequence[str]]
    note_ids: Sequence[NoteId] = ()
    readings: Sequence[Reading] = ()
    """The word class, gender and sound of each note, where it is a card of ours."""
    remarks: str = ""
    """What was left out of a file, for people to read."""
    own_language: str = ""
    """The learner's, which chooses among columns of meanings."""

    def reading(self, row: int, listed: Reading) -> Reading:
        """A row's word, as its fields list it and as the tags of a card of ours tell it."""
        own = self.readings[row] if self.readings else ANY_READING
        marked = own if own.word_class else listed
        return replace(marked, lemma=listed.lemma, sound=listed.sound or own.sound)

    def guess(self, language: str, common: frozenset[str], word: int | None = None) -> Columns:
        """What each column holds. `common` are words of the language; `word` is a chosen column."""
        return guess_columns(
            self.columns,
            self.rows,
            language,
            common=common,
            own_language=self.own_language,
            word=word,
        )

    def words(self, language: str, common: frozenset[str]) -> list[Reading]:
        """The word of each row, quickly."""
        columns, rules = self.guess(language, common), rules_of(language)
        columns = replace(columns, meaning=None, definition=None)
        listed = (listed_word(row, columns, rules)[0] for row in self.rows)
        return [self.reading(position, word) for position, word in enumerate(listed)]

    def label(self, position: int) -> str:
        """A field's name, or a column's number and heading."""
        return self.columns[position] if self.note_ids else column_label(self.columns, position)


@dataclass(frozen=True)
class WordSource:
    """Where a batch's words come from: notes that are searched for or selected, or a list."""

    search: str = ""
    note_ids: Sequence[NoteId] = ()
    pasted: str = ""
    chosen: dict[tuple[str, tuple[str, ...]], Columns] = field(default_factory=dict)
    """The learner's corrections to the guessed fields, by a note type's name and fields."""
    picture: bool = True
    audio: bool = True
    path: str = ""
    language: str = ""
    own_language: str = ""

    def _read(self, col: Collection, common: frozenset[str]) -> list[tuple[WordTable, Columns]]:
        if self.path:
            return file_tables(Path(self.path), self.language, common, self.own_language)
        if self.pasted.strip():
            return [
                table_of(pasted_document("", self.pasted), self.language, common, self.own_language)
            ]
        note_ids = find_notes(col, self.search) if self.search.strip() else self.note_ids
        tables = note_tables(col, note_ids, self.own_language)
        return [(table, table.guess(self.language, common)) for table in tables]

    def tables(self, col: Collection, common: frozenset[str]) -> list[tuple[WordTable, Columns]]:
        tables = []
        for table, columns in self._read(col, common):
            if own := self.chosen.get((table.name, table.columns)):
                guessed = table.guess(self.language, common, own.word)
                columns = replace(guessed, meaning=own.meaning, definition=None)
            tables.append((table, columns))
        return tables

    def words(self, col: Collection, common: frozenset[str], fill: str) -> list[Word]:
        return [
            word
            for table, columns in self.tables(col, common)
            for word in words_of(
                table, columns, self.language, picture=self.picture, audio=self.audio, fill=fill
            )
        ]


def table_of(
    document: Document, language: str, common: frozenset[str], own_language: str = ""
) -> tuple[WordTable, Columns]:
    """A word list as a table of field HTML. Only Anki's own export holds sounds and gaps."""
    dropped: DropCounts = Counter()
    with reading(document.name or tr("The pasted text")):
        table = read_table(
            document, language, dropped=dropped, common=common, own_language=own_language
        )
        rows = [
            row if table.is_export else [escape(cell_text(c)) for c in row] for row in table.rows
        ]
    remarks = [table.remark] if table.remark else []
    if dropped:
        remarks.append(tr("Dropped: {reasons}.", reasons=list_reasons(dropped)))
    words = WordTable(document.name, table.headings, rows, (), (), " ".join(remarks), own_language)
    return words, table.columns


def _is_cover(table: WordTable, columns: Columns) -> bool:
    """Whether a sheet is a title and some lines about the others."""
    if columns.meaning is not None or any(table.columns) or len(table.rows) > _COVER_ROWS:
        return False
    return 2 * sum(rough_length(" ".join(row).strip()) > 2 for row in table.rows) > len(table.rows)


def file_tables(
    path: Path, language: str, common: frozenset[str], own_language: str = ""
) -> list[tuple[WordTable, Columns]]:
    """The list in a file, or in each of its sheets, or in each file of a zip."""
    tables = [table_of(document, language, common, own_language) for document in documents(path)]
    if any(table.rows for table, _ in tables[1:]) and _is_cover(*tables[0]):
        remark = tr("Left out, as it is no list of words.")
        tables[0] = replace(tables[0][0], rows=(), remarks=remark), tables[0][1]
    if any(table.rows for table, _ in tables):
        return [(table, columns) for table, columns in tables if table.rows or table.remarks]
    remarks = " ".join(table.remarks for table, _ in tables)
    cause = tr("there are no words in it; write one on each line")
    raise ClozeError("{name}: {cause}", name=path, cause=f"{cause}. {remarks}".strip(". "))


def what_was_taken(table: WordTable, columns: Columns) -> str:
    """Which columns give the cards their parts, and what was left out. Nothing for a plain list."""
    if not any(any(row[1:]) for row in table.rows):
        return table.remarks
    roles = Role.WORD, Role.READING, Role.DEFINITION if columns.meaning is None else Role.MEANING
    parts = [columns.describe(table.columns, *roles), table.remarks]
    is_bare = (columns.meaning, columns.definition, columns.reading) == (None, None, None)
    if is_bare and len(table.columns) == 2 and not any(table.columns) and columns.word == 0:
        parts.append(
            tr(
                "Column 2 looks like numbers, labels or examples; "
                "if it has meanings, head the columns “word” and “meaning”."
            )
        )
    return " ".join(filter(None, parts))


def deck_search(col: Collection, name: str) -> str:
    return col.build_search_string(SearchNode(deck=name))


def find_notes(col: Collection, search: str) -> Sequence[NoteId]:
    try:
        return col.find_notes(search)
    except SearchError as error:
        raise ClozeError(plain_text(html.unescape(str(error)))) from error


def _table(note_type: NotetypeDict, notes: dict[NoteId, tuple[list[str], str]]) -> WordTable:
    names, language = field_names(note_type), language_of(note_type)
    grammar_name = present_names(note_type).get("Grammar") if language else None
    grammar = names.index(grammar_name) if grammar_name else None
    readings = [
        reading_of("", tags.split(), "" if grammar is None else fields[grammar], language)
        for fields, tags in notes.values()
    ]
    rows = [fields for fields, _ in notes.values()]
    return WordTable(note_type["name"], tuple(names), rows, list(notes), readings)


def note_tables(
    col: Collection, note_ids: Iterable[NoteId], own_language: str = ""
) -> list[WordTable]:
    """A table for each note type, the largest first, with the notes in the order of making."""
    assert col.db
    groups: dict[NotetypeId, dict[NoteId, tuple[list[str], str]]] = {}
    query = f"select id, mid, flds, tags from notes where id in {ids2str(note_ids)} order by id"
    for note_id, type_id, fields, tags in col.db.all(query):
        groups.setdefault(type_id, {})[note_id] = fields.split("\x1f"), tags
    tables = [
        replace(_table(note_type, notes), own_language=own_language)
        for type_id, notes in groups.items()
        if (note_type := col.models.get(type_id))
    ]
    return sorted(tables, key=lambda table: -len(table.rows))


def words_of(
    table: WordTable,
    columns: Columns,
    language: str = "",
    *,
    picture: bool = True,
    audio: bool = True,
    fill: str = "",
) -> list[Word]:
    """A word for each row. `fill` names the field that takes the sentences, if one does."""
    words, rules = [], rules_of(language)
    for position, row in enumerate(table.rows):
        own = [without_parts(without_sentences(f)) if "class=" in f else f for f in row]
        listed, meaning = listed_word(own, columns, rules)
        text, meaning = listed.lemma, meaning.replace("\n", "; ")
        fields = [columns.cell(row, Role.WORD), *row]  # the word's recording before an example's
        word = Word(
            text or textwrap.shorten(plain_text(" ".join(row)), 30, placeholder="…"),
            _shortened(meaning),
            replace(table.reading(position, listed), lemma=""),
            _first_media(_PICTURE, fields) if picture else None,
            _first_media(_AUDIO, fields) if audio else None,
            note_id=table.note_ids[position] if table.note_ids else None,
            skip=_why_not_fill(table, row, fill) if text else Skip(SkipKind.NO_WORD),
        )
        words.append(word)
    return words


def is_empty(field_html: str) -> bool:
    """Whether a field has only the line breaks that the editor leaves. A picture is content."""
    return bool(_BLANK.fullmatch(field_html))


def _why_not_fill(table: WordTable, row: Sequence[str], fill: str) -> Skip | None:
    if not fill:
        return None
    if not table.note_ids or fill not in table.columns:
        return Skip(SkipKind.NO_FIELD, fill)
    return None if is_empty(row[table.columns.index(fill)]) else Skip(SkipKind.FIELD_FILLED, fill)


def _shortened(meaning: str) -> str:
    is_long = len(meaning) > _MEANING_LENGTH
    return textwrap.shorten(meaning, _MEANING_LENGTH, placeholder="…") if is_long else meaning


def _first_media(pattern: re.Pattern[str], fields: list[str]) -> Media | None:
    match = pattern.search("\n".join(fields))
    return Media(html.unescape("".join(match.groups("")))) if match else None
