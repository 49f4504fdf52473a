"""More sentences for cards that exist. Their schedules and all that their fields hold stay."""

from collections.abc import Iterable

from anki.collection import Collection, OpChanges
from anki.notes import NoteId

from ..cards.card import Draft, Word
from ..errors import ClozeError
from ..language.tokens import sentence_key
from ..messages import tr
from .adding import fit_to_note_type, with_rotation
from .existing import StoredCard, our_note, sentence_keys, sentences_of, stored_card
from .fields import language_of
from .media_files import with_media_saved
from .more_sentences import with_sentences
from .sentence_media import media_in, with_media
from .settings import Settings


def stored_word(note_id: NoteId, card: StoredCard) -> Word:
    return Word(card.word, card.definition, card.reading, note_id=note_id, sentences=card.sentences)


def words_to_top_up(
    col: Collection, note_ids: Iterable[NoteId], settings: Settings
) -> dict[str, list[Word]]:
    """The words of the notes that are of our note types, by language. Raises if there are none."""
    words: dict[str, list[Word]] = {}
    has_custom_note_type = False
    for note_id in note_ids:
        try:
            _, mapping = our_note(col, note_id, settings)
        except ClozeError:
            continue
        if language := language_of(mapping.note_type):
            word = stored_word(note_id, stored_card(col, note_id, settings))
            words.setdefault(language, []).append(word)
        else:
            has_custom_note_type = True
    if words:
        return words
    if has_custom_note_type:
        raise ClozeError(
            "{note_type}: sentences rotate only on Cloze AI’s own note type, whose template "
            "chooses them; use Notes → Change Note Type first",
            note_type=settings.note_type,
        )
    raise ClozeError("Select some Cloze AI cards first")


def top_up(
    col: Collection,
    drafts: Iterable[tuple[Word, Draft]],
    settings: Settings,
    *,
    may_edit_template: bool = False,
) -> OpChanges:
    """Add each draft's sentences to its word's note, as one undo step. Raises if that changed."""
    used, changes, note_types = set(sentence_keys(col)), [], {}
    for word, draft in drafts:
        assert word.note_id
        note, mapping = our_note(col, NoteId(word.note_id), settings)
        draft = fit_to_note_type(draft, mapping)
        more = [s for s in draft.sentences if sentence_key(s.sentence) not in used]
        used.update(sentence_key(other.sentence) for other in more)
        if not more:
            continue
        if sentences_of(mapping, note.fields) != word.sentences:
            raise ClozeError("The card for “{word}” has changed; search again", word=word.text)
        added = Draft(more[0], others=tuple(more[1:]), sentence_media=draft.sentence_media)
        changes.append((note, mapping, added))
        note_types[note.mid] = mapping.note_type
    if not changes:
        return OpChanges()
    upgraded = with_rotation(note_types.values(), may_edit_template=may_edit_template)
    for note, mapping, added in changes:
        fields = mapping.read_all(note.fields)
        media = enumerate(with_media_saved(col, added).media_in_order, len(media_in(fields)))
        fields["Extra"] = with_sentences(fields["Extra"], added.sentences)
        mapping.write(note.fields, with_media(fields, dict(media)))
    step = col.add_custom_undo_entry(tr("Add Sentences"))
    for note_type in upgraded:
        col.models.update_dict(note_type)
    col.update_notes([note for note, _, _ in changes])
    return col.merge_undo_entries(step)
