"""Reading the words of notes and lists, and guessing which field holds what."""

import html
import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from anki.collection import Collection, SearchNode
from anki.errors import SearchError
from anki.models import NotetypeDict, NotetypeId
from anki.notes import NoteId
from anki.utils import ids2str

from ..cards.card import ANY_READING, Media, Skip, SkipKind, Word
from ..errors import ClozeError
from ..language.fields import is_markup, plain_text, sound_of, word_of
from ..language.readings import Reading
from ..language.rules import headings, rules_of
from ..language.tokens import fold, has_han
from ..language.word_files import WordList, typed_list
from .back_parts import without_parts
from .fields import language_of, present_names
from .identity import reading_of
from .mapping import field_names
from .markup import escape
from .more_sentences import without_sentences

COMMON_WORDS = 10_000
"""So many of a language's commonest words tell its field from the translation's."""

_SAMPLE = 60
_USUAL_TRANSLATION = "en"
_MEANING_LENGTH = 200
_PICTURE = re.compile(r"""<img\b[^>]*?\ssrc=(?:"([^"]+)"|'([^']+)'|([^\s>"']+))""", re.IGNORECASE)
_AUDIO = re.compile(r"\[sound:([^\]]+)\]")
_BLANK = re.compile(r"(?:\s|&nbsp;|</?(?:br|div|p|span)\b[^<>]*>)*", re.IGNORECASE)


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
class WordTable:
    """The notes of one type, or the rows of a file."""

    name: str
    columns: tuple[str, ...]
    rows: Sequence[Sequence[str]]
    note_ids: Sequence[NoteId] = ()
    readings: Sequence[Reading] = ()
    """The word class, gender and sound of each note, where it is a card of ours."""

    def reading(self, row: int, word: str = "") -> Reading:
        reading = self.readings[row] if self.readings else ANY_READING
        return replace(reading, lemma=word)

    @property
    def sample(self) -> Sequence[Sequence[str]]:
        return self.rows[:: max(1, len(self.rows) // _SAMPLE)]

    def sound_columns(self, word: int) -> list[int]:
        """The other columns that mostly hold the reading of the Japanese word in column `word`."""
        rows = [(row, text) for row in self.sample if has_han(text := word_of(row[word]))]
        return [
            position
            for position in range(len(self.columns))
            if position != word
            and 2 * sum(bool(sound_of(row[position], text)) for row, text in rows) > len(rows)
        ]


@dataclass(frozen=True)
class Columns:
    word: int
    meaning: int | None = None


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

    def tables(self, col: Collection, common: frozenset[str]) -> list[tuple[WordTable, Columns]]:
        if self.pasted:
            return [(table_of("", typed_list(self.pasted.splitlines())), Columns(0, meaning=1))]
        note_ids = find_notes(col, self.search) if self.search.strip() else self.note_ids
        return [
            (table, self.chosen.get((table.name, table.columns)) or guess_columns(table, common))
            for table in note_tables(col, note_ids)
        ]

    def words(self, col: Collection, common: frozenset[str], fill: str) -> list[Word]:
        return [
            word
            for table, columns in self.tables(col, common)
            for word in words_of(table, columns, picture=self.picture, audio=self.audio, fill=fill)
        ]


def table_of(name: str, words: WordList) -> WordTable:
    """A word list as a table of field HTML. Only Anki's own export holds sounds and gaps."""
    if words.is_export:
        return WordTable(name, words.columns, words.rows)
    texts = (
        [plain_text(cell) if is_markup(cell) else html.unescape(cell) for cell in row]
        for row in words.rows
    )
    return WordTable(name, words.columns, [list(map(escape, row)) for row in texts])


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


def note_tables(col: Collection, note_ids: Iterable[NoteId]) -> list[WordTable]:
    """A table for each note type, the largest first, with the notes in the order of making."""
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


def guess_columns(table: WordTable, common: frozenset[str], *, word: int | None = None) -> Columns:
    """The word's and the translation's column. The language's `common` words outweigh a name."""
    sample = table.sample
    cells = [[row[position] for row in sample] for position in range(len(table.columns))]
    as_word = [_word_score(*column, common) for column in zip(table.columns, cells, strict=True)]
    word = as_word.index(max(as_word)) if word is None else word
    as_meaning = [_meaning_score(*column) for column in zip(table.columns, cells, strict=True)]
    for position in (word, *table.sound_columns(word)):
        as_meaning[position] = 0
    best = max(as_meaning)
    return Columns(word, as_meaning.index(best) if best > 0 else None)


def _word_score(name: str, cells: list[str], common: frozenset[str]) -> float:
    """How like a column of words this is. Only distinct ones count, or the genders would win."""
    phrases = (fold(word_of(cell)).split() for cell in cells)
    words = {phrase[-1] for phrase in phrases if 0 < len(phrase) <= 3 and phrase[-1][0].isalpha()}
    share = (len(words) + 2 * len(words & common)) / max(1, len(cells))
    return share * (1.3 if _WORD_NAME.search(name) else 1)


def _meaning_score(name: str, cells: list[str]) -> float:
    texts = {text for text in map(plain_text, cells) if any(map(str.isalpha, text))}
    share = len(texts) / max(1, len(cells))
    if _OTHER_NAME.search(name) or not texts:
        return 0
    if _MEANING_NAME.search(name):
        return share + 1
    return share if share > 0.5 else 0


def words_of(
    table: WordTable, columns: Columns, *, picture: bool = True, audio: bool = True, fill: str = ""
) -> list[Word]:
    """A word for each row. `fill` names the field that takes the sentences, if one does."""
    words, with_sound = [], [columns.word, *table.sound_columns(columns.word)]
    for position, row in enumerate(table.rows):
        text = word_of(row[columns.word])
        fields = [row[columns.word], *row]  # the word's own recording before an example's
        reading, sounds = table.reading(position), (sound_of(row[i], text) for i in with_sound)
        word = Word(
            text or textwrap.shorten(plain_text(" ".join(row)), 30, placeholder="…"),
            "" if columns.meaning is None else _meaning(row[columns.meaning]),
            replace(reading, sound=next(filter(None, sounds), reading.sound)),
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


def _meaning(field_html: str) -> str:
    text = plain_text(without_parts(without_sentences(field_html))).replace("\n", "; ")
    return textwrap.shorten(text, _MEANING_LENGTH, placeholder="…")


def _first_media(pattern: re.Pattern[str], fields: list[str]) -> Media | None:
    match = pattern.search("\n".join(fields))
    return Media(html.unescape("".join(match.groups("")))) if match else None
