from dataclasses import replace

import pytest

from cloze_ai.cards.card import Media
from cloze_ai.errors import ClozeError
from cloze_ai.language.fields import plain_text
from cloze_ai.language.readings import Reading
from cloze_ai.notes.adding import add_drafts, replace_sentence
from cloze_ai.notes.existing import StoredCard, sentence_keys, stored_card, words_with_cards
from cloze_ai.notes.mapping import cloze_note_types
from cloze_ai.notes.note_type import apply_card_options
from cloze_ai.notes.settings import Settings, load_settings, save_settings
from cloze_ai.suggest.values import Credit

OURS, STOCK = Settings(), Settings(note_type="Cloze")


def state(col):
    names = [
        item.name for item in [*col.models.all_names_and_ids(), *col.decks.all_names_and_ids()]
    ]
    return col.note_count(), names, col.db.scalar("select scm from col")


def only_note(col):
    (note_id,) = col.find_notes("")
    return col.get_note(note_id)


def test_one_undo_takes_back_notes_deck_and_note_type(col, draft):
    before = state(col)
    add_drafts(col, [draft()] * 40, OURS)
    save_settings(col, Settings(deck="Svenska"))
    assert len(col.find_cards('"deck:Cloze AI"')) == 40
    assert state(col)[2] == before[2], "no full sync"
    col.undo()
    assert state(col) == before
    assert load_settings(col).deck == "Svenska"


def test_the_note_type_has_the_promised_fields_and_is_found_after_a_rename(col, draft):
    add_drafts(col, [draft()], OURS)
    note = only_note(col)
    promised = "Text Word Definition Grammar Translation Picture Audio Personal Source Extra"
    assert " ".join(note.keys()) == promised
    col.models.update_dict(note.note_type() | {"name": "Mine"})
    add_drafts(col, [draft()], OURS)
    assert len(col.find_notes("note:Mine")) == 2


def test_a_picture_is_saved_under_the_name_that_anki_gives_it(col, draft):
    col.media.write_data("cell.png", b"another picture")
    add_drafts(col, [draft(extras={"picture": Media("cell.png", b"mine")})], OURS)
    note = only_note(col)
    (name,) = col.media.files_in_str(note.mid, note["Picture"])
    assert name != "cell.png"
    assert col.media.have(name)


@pytest.mark.parametrize("settings", [OURS, STOCK])
def test_sentences_and_words_in_the_collection_are_known(col, draft, settings):
    add_drafts(col, [draft("Två |fängelser|: A & B.", definition="prison", hint="f…")], settings)
    assert sentence_keys(col) == {"tvåfängelserab"}
    assert words_with_cards(col, settings) == {Reading("fängelse")}
    assert words_with_cards(col, Settings(language="en")) == set()


@pytest.mark.parametrize("settings", [OURS, STOCK])
def test_another_sentence_keeps_the_schedule_and_the_learners_fields(col, draft, settings):
    first = draft(definition="mine", form="singular", source="Old", extras={"personal": "Kumla"})
    add_drafts(col, [first], settings)
    note = only_note(col)
    col.sched.set_due_date(note.card_ids(), "30!")
    schedule = col.db.all("select * from cards")
    card = StoredCard(
        "fängelse", "mine", "sv", Reading("fängelse"), ("Tjuven hamnade i fängelse.",)
    )
    assert stored_card(col, note.id, settings) == card

    second = draft("Två |fängelser| stängs.", definition="theirs", form="plural", source="New")
    replace_sentence(col, note.id, second, settings, credits=[Credit(source="Old")])
    lines = plain_text("<br>".join(only_note(col).fields)).split("\n")
    assert set(lines) == {"Två fängelser stängs.", "fängelse", "mine", "plural", "Kumla", "New"}
    assert col.db.all("select * from cards") == schedule
    col.undo()
    assert only_note(col).fields == note.fields


def test_the_learners_own_note_type_takes_the_mapped_fields(col, draft):
    assert [note_type["name"] for note_type in cloze_note_types(col)] == ["Cloze"]
    settings = replace(STOCK, field_map={"Text": "Text", "Definition": "Back Extra"})
    add_drafts(col, [draft(definition="prison", source="8 Sidor")], settings)
    assert only_note(col).fields == ["Tjuven hamnade i {{c1::fängelse}}.", "prison"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (Settings(note_type="Gone"), "Gone: there is no such cloze"),
        (Settings(note_type="Basic"), "Basic: there is no such cloze"),
        (replace(STOCK, field_map={"Text": "Back Extra"}), "gaps work only in “Text”"),
        (replace(STOCK, field_map={"Text": "Text", "Word": "Ord"}), "no field “Ord”"),
        (Settings(deck="Cram"), "Cram: a filtered deck"),
        (Settings(deck="Cram::Child"), "Cram: a filtered deck"),
        (Settings(deck=" "), "no name"),
    ],
)
def test_a_target_that_cannot_take_cards_changes_nothing(col, draft, settings, message):
    col.decks.new_filtered("Cram")
    before = state(col), col.undo_status()
    with pytest.raises(ClozeError, match=message):
        add_drafts(col, [draft()], settings)
    assert (state(col), col.undo_status()) == before


def test_typing_and_speech_switch_without_a_full_sync_or_losing_template_edits(col, draft):
    add_drafts(col, [draft()], OURS)
    note_type = only_note(col).note_type()
    note_type["tmpls"][0]["afmt"] += "my line"
    col.models.update_dict(note_type)
    before, plain = state(col), only_note(col).cards()[0].answer()

    apply_card_options(col, Settings(type_answer=True, speak=True))
    card = only_note(col).cards()[0]
    assert "[[type:cloze:Text]]" in card.question()
    assert "[[type:cloze:Text]]" in card.answer()
    assert card.question_av_tags() == []
    (speech,) = card.answer_av_tags()
    assert (speech.lang, speech.field_text) == ("sv_SE", "Tjuven hamnade i fängelse.")

    apply_card_options(col, OURS)
    assert (state(col), only_note(col).cards()[0].answer()) == (before, plain)


@pytest.mark.parametrize(
    ("language", "voices", "voice"),
    [
        ("en", (), "en_US"),
        ("en", ("pt_BR", "en_GB"), "en_GB"),
        ("en", ("en_GB}}<b>",), "en_US"),
        ("no", (), "nb_NO"),
        ("no", ("no_NO",), "no_NO"),
        ("ar", (), "ar_SA"),
        ("kk", (), "kk_KZ"),
    ],
)
def test_speech_asks_for_a_region_that_has_voices(col, draft, language, voices, voice):
    add_drafts(col, [draft()], Settings(language=language, speak=True, voices=voices))
    assert [tag.lang for tag in only_note(col).cards()[0].answer_av_tags()] == [voice]


def test_the_region_of_existing_cards_changes_and_stays(col, draft):
    def voices_after(**options):
        apply_card_options(col, Settings(language="pt", **options))
        return [tag.lang for tag in only_note(col).cards()[0].answer_av_tags()]

    add_drafts(col, [draft()], Settings(language="pt", speak=True))
    assert voices_after(speak=True, voices=("pt_BR",)) == ["pt_BR"]
    assert voices_after(speak=True, type_answer=True) == ["pt_BR"]
    assert voices_after() == []


def test_a_template_may_have_spaces_inside_its_braces(col, draft):
    note_type = col.models.by_name("Cloze")
    note_type["tmpls"][0]["qfmt"] = "{{ cloze:Text }}"
    col.models.update_dict(note_type)
    assert [found["name"] for found in cloze_note_types(col)] == ["Cloze"]
    add_drafts(col, [draft()], STOCK)
    assert sentence_keys(col) == {"tjuvenhamnadeifängelse"}


def test_settings_survive_unknown_keys_and_wrong_types(col):
    col.set_config("clozeAI", {"future": 1, "min_words": "many", "blocked": ["krig"]})
    assert load_settings(col) == Settings(blocked=("krig",))
    chosen = Settings(known_decks=("A", "B"), field_map={"Text": "Text"}, speak=True)
    save_settings(col, chosen)
    assert load_settings(col) == chosen
    assert col.get_config("clozeAI")["future"] == 1
