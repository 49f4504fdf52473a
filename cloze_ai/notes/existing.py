"""Reading the cards, sentences and words that the collection holds already."""

from dataclasses import dataclass

from anki.collection import Collection
from anki.errors import NotFoundError
from anki.models import NotetypeDict
from anki.notes import Note, NoteId

from ..errors import ClozeError
from ..language.fields import cloze_sentence, plain_text, word_of
from ..language.readings import Reading
from ..language.tokens import fold, sentence_key
from .draft import without_form
from .fields import language_of
from .identity import reading_of
from .mapping import FieldMapping, cloze_fields, field_names, mapping_of
from .more_sentences import LIST_CLASS, sentences_in
from .settings import Settings


@dataclass(frozen=True)
class StoredCard:
    """What a search for another sentence needs of a note. `definition` is its `meaning`."""

    word: str
    definition: str
    language: str
    reading: Reading | None = None
    sentences: tuple[str, ...] = ()


def sentence_keys(col: Collection) -> frozenset[str]:
    """The `sentence_key` of every cloze note's sentence, and of the sentences that rotate."""
    assert col.db
    lists = col.db.list("select flds from notes where instr(flds, ?)", LIST_CLASS)
    keys = {sentence_key(text) for fields in lists for text in sentences_in(fields)}
    for note_type in col.models.all():
        for name in set(cloze_fields(note_type)) & set(field_names(note_type)):
            position = field_names(note_type).index(name)
            for fields, _ in notes_of(col, note_type):
                keys.add(sentence_key(cloze_sentence(fields[position])))
    return frozenset(keys)


def words_with_cards(col: Collection, settings: Settings) -> frozenset[Reading]:
    """The words that have a card of ours in the settings' language."""
    words: set[Reading] = set()
    for note_type in col.models.all():
        mapping = mapping_of(note_type, settings)
        if mapping and language_of(note_type) in ("", settings.language):
            for fields, tags in notes_of(col, note_type):
                words.add(_reading(mapping, fields, tags, settings.language))
    return frozenset(word for word in words if word.lemma)


def mapping_if_ours(note: Note, settings: Settings) -> FieldMapping | None:
    mapping = mapping_of(note_type, settings) if (note_type := note.note_type()) else None
    return mapping if mapping and mapping.read(note.fields, "Text") else None


def our_note(col: Collection, note_id: NoteId, settings: Settings) -> tuple[Note, FieldMapping]:
    try:
        note = col.get_note(note_id)
    except NotFoundError as error:
        raise ClozeError("This note has been deleted") from error
    if not (mapping := mapping_if_ours(note, settings)):
        raise ClozeError("This is not a Cloze AI card, so it has no sentence to replace")
    return note, mapping


def stored_card(col: Collection, note_id: NoteId, settings: Settings) -> StoredCard:
    note, mapping = our_note(col, note_id, settings)
    definition = plain_text(without_form(mapping.read(note.fields, "Definition")))
    language = language_of(mapping.note_type) or settings.language
    reading = _reading(mapping, note.fields, note.tags, language)
    sentences = sentences_of(mapping, note.fields)
    return StoredCard(_word(mapping, note.fields), definition, language, reading, sentences)


def sentences_of(mapping: FieldMapping, fields: list[str]) -> tuple[str, ...]:
    """A note's sentences in plain text, in the order in which they rotate."""
    first = cloze_sentence(mapping.read(fields, "Text"))
    return first, *sentences_in(mapping.read(fields, "Extra"))


def _reading(mapping: FieldMapping, fields: list[str], tags: list[str], language: str) -> Reading:
    return reading_of(fold(_word(mapping, fields)), tags, mapping.read(fields, "Grammar"), language)


def _word(mapping: FieldMapping, fields: list[str]) -> str:
    return word_of(mapping.read(fields, "Word") or mapping.read(fields, "Text"))


def notes_of(col: Collection, note_type: NotetypeDict) -> list[tuple[list[str], list[str]]]:
    """The fields and the tags of each note of a note type."""
    assert col.db
    rows = col.db.all("select flds, tags from notes where mid = ?", note_type["id"])
    return [(fields.split("\x1f"), tags.split()) for fields, tags in rows]
