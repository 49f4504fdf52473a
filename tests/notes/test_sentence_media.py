"""Each sentence's sound and frame, as Anki's own media check and player see them."""

import re
from dataclasses import replace

import pytest

from cloze_ai.cards.card import Media, SentenceMedia
from cloze_ai.notes.add_sound import add_sounds, silent_notes
from cloze_ai.notes.adding import add_drafts, replace_sentence
from cloze_ai.notes.existing import stored_card
from cloze_ai.notes.media_files import tidy_media
from cloze_ai.notes.rotation import EditedNoteType
from cloze_ai.notes.sentence_media import media_in
from cloze_ai.notes.settings import Settings
from cloze_ai.notes.top_up import stored_word, top_up

MARKED = {
    "a": "Tjuven hamnade i |fängelse|.",
    "b": "Fångarna rymde från |fängelset|.",
    "c": "Landets |fängelser| är fulla.",
}


def file(name):
    return Media(f"cloze-ai-{name}", name.encode())


@pytest.fixture
def recorded(draft):
    """Makes a draft of the sentences with these letters, each with a sound and a frame."""

    def make(letters):
        sentences = [draft(MARKED[letter], definition="prison").suggestion for letter in letters]
        media = {
            one.sentence: SentenceMedia(file(f"{letter}.mp3"), file(f"{letter}.jpg"))
            for letter, one in zip(letters, sentences, strict=True)
        }
        first = draft(MARKED[letters[0]], definition="prison")
        others = tuple(sentences[1:])
        return replace(first, audio=file("word.mp3"), others=others, sentence_media=media)

    return make


def only_note(col):
    (note_id,) = col.find_notes("")
    return col.get_note(note_id)


def letters_of(col):
    """The letter of each sentence's sound and frame, once Anki has found the media in order."""
    check = col.media.check()
    assert (list(check.missing), list(check.unused)) == ([], [])
    media = media_in(dict(only_note(col).items()))
    return " ".join(one.sound.name[9] + one.frame.name[9] for one in media)


def played(col):
    card = only_note(col).cards()[0]
    assert not card.question_av_tags()
    return [tag.filename.removeprefix("cloze-ai-") for tag in card.answer_av_tags()]


def test_anki_plays_the_word_and_a_single_sentence_on_the_back(col, recorded):
    add_drafts(col, [recorded("a")], Settings())
    assert letters_of(col) == "aa" and played(col) == ["word.mp3", "a.mp3"]


def test_anki_plays_none_of_the_sentences_that_rotate(col, recorded):
    add_drafts(col, [recorded("abc")], Settings())
    assert letters_of(col) == "aa bb cc" and played(col) == ["word.mp3"]
    sentences = stored_card(col, only_note(col).id, Settings()).sentences
    assert sentences == tuple(marked.replace("|", "") for marked in MARKED.values())


def test_added_sentences_bring_their_media_and_silence_the_first(col, recorded):
    add_drafts(col, [recorded("a")], Settings())
    note_id = only_note(col).id
    word = stored_word(note_id, stored_card(col, note_id, Settings()))
    top_up(col, [(word, recorded("bc"))], Settings())
    assert letters_of(col) == "aa bb cc" and played(col) == ["word.mp3"]


@pytest.mark.parametrize("steps", [[], ["undo"], ["undo", "redo"]], ids=str)
@pytest.mark.parametrize(("place", "after"), [(0, "cc bb"), (1, "aa cc")])
def test_media_follow_another_sentence_its_undo_and_its_redo(col, recorded, place, after, steps):
    add_drafts(col, [recorded("ab")], Settings())
    replace_sentence(col, only_note(col).id, recorded("c"), Settings(), place=place)
    for step in steps:  # Check Media ends the undo history, so it comes last
        getattr(col, step)()
        tidy_media(col)
    assert letters_of(col) == ("aa bb" if steps == ["undo"] else after)


def test_a_sentence_with_no_sound_does_not_inherit_one(col, recorded, draft):
    add_drafts(col, [recorded("a")], Settings())
    replace_sentence(col, only_note(col).id, draft(MARKED["b"]), Settings())
    assert played(col) == ["word.mp3"] and only_note(col)["Picture"] == ""


def test_an_undo_leaves_only_the_files_that_other_notes_use(col, recorded):
    add_drafts(col, [recorded("a")], Settings())
    add_drafts(col, [recorded("bc")], Settings())
    col.undo()
    tidy_media(col)
    assert letters_of(col) == "aa"


def test_a_refusal_writes_no_file(col, recorded):
    add_drafts(col, [recorded("a")], Settings())
    note_type = only_note(col).note_type()
    note_type["css"] += ".card { color: red; }"
    col.models.update_dict(note_type)
    with pytest.raises(EditedNoteType):
        add_drafts(col, [recorded("bc")], Settings())
    assert letters_of(col) == "aa"


def test_a_credit_stays_text(col, recorded):
    credited = replace(recorded("a"), audio_credit="<b>Åsa</b> [sound:x.mp3], CC BY 4.0")
    add_drafts(col, [credited], Settings())
    assert "&lt;b&gt;Åsa" in only_note(col)["Audio"] and played(col) == ["word.mp3", "a.mp3"]


def with_new_sounds(notes):
    """As the recorder does: a sound wherever a draft has none."""
    for note in notes:
        pairs = enumerate(zip(note.draft.sentences, note.draft.media_in_order, strict=True))
        media = {
            one.sentence: replace(own, sound=own.sound or file(f"new{place}.mp3"))
            for place, (one, own) in pairs
        }
        audio = note.draft.audio or file("new.mp3")
        yield replace(note, draft=replace(note.draft, audio=audio, sentence_media=media))


@pytest.mark.parametrize(
    ("audio", "sounds"),
    [
        ("", "new new0 new1"),
        ("[sound:mine.mp3]", "new1"),
        ("[sound:cloze-ai-w.mp3]", "w new0 new1"),
    ],
)
def test_adding_sound_fills_only_what_is_empty(col, recorded, audio, sounds):
    add_drafts(col, [replace(recorded("ab"), audio=None, sentence_media={})], Settings())
    note = only_note(col)
    note["Audio"] = audio
    col.update_note(note)
    silent = silent_notes(col, [note.id], Settings())
    assert [one.gaps for one in silent[0].draft.sentences] == [((17, 25),), ((20, 29),)]
    assert add_sounds(col, with_new_sounds(silent), Settings()).count == 1
    after = only_note(col)
    assert re.findall(r"cloze-ai-(\w+)\.mp3", after.joined_fields()) == sounds.split()
    assert after["Audio"].startswith(audio) and not silent_notes(col, [note.id], Settings())
    col.undo()
    assert only_note(col).fields == note.fields


def test_a_note_that_was_edited_while_it_was_recorded_gets_no_sound(col, draft):
    add_drafts(col, [draft()], Settings())
    note = only_note(col)
    silent = list(with_new_sounds(silent_notes(col, [note.id], Settings())))
    note["Text"] = "Han satt i {{c1::fängelse}}."
    col.update_note(note)
    assert add_sounds(col, silent, Settings()).count == 0 and not col.media.check().unused
