"""Two computers with the add-on, a phone without it, and Anki's own sync server."""

import time
from dataclasses import replace
from pathlib import Path

import pytest
from anki.collection import Collection
from anki.lang import set_lang

from cloze_ai.language.readings import Reading
from cloze_ai.notes import marks
from cloze_ai.notes.adding import add_drafts
from cloze_ai.notes.fields import language_of
from cloze_ai.notes.note_type import apply_card_options
from cloze_ai.notes.settings import Settings, in_language, load_settings, save_settings
from cloze_ai.notes.upkeep import keep_up
from tests.sync_server import PASSWORD, USER, full_sync, normal_sync, sync_server

OURS = Settings()
SHEEP, DOG = Reading("får"), Reading("hund")


@pytest.fixture
def devices(tmp_path):
    """Three collections that have synced once, and a function that syncs some in turn."""
    set_lang("en")
    cols = []
    with sync_server(tmp_path / "server") as address:
        for name in ("a", "b", "phone"):
            (tmp_path / name).mkdir()
            cols.append(col := Collection(str(tmp_path / name / "collection.anki2")))
            auth = col.sync_login(USER, PASSWORD, address)
            full_sync(col, auth, upload=name == "a")

        def sync(*order):
            for col in order:
                normal_sync(col, auth)
                if col is not cols[2]:
                    keep_up(col)
            time.sleep(1.1)  # notes and note types are dated in whole seconds

        yield *cols, sync
        for col in cols:
            col.close()


@pytest.fixture
def rotating(draft):
    others = {"others": (draft("En |hund| skäller.", "hund").suggestion,)}
    return draft("Vi såg en |hund|.", "hund", others)


def review(col):
    card = col.get_card(col.find_cards("")[0])
    card.start_timer()
    col.sched.answerCard(card, 3)


def front(col):
    (note_type,) = filter(language_of, col.models.all())
    return note_type["tmpls"][0]["qfmt"]


def edit_front(col, change):
    (note_type,) = filter(language_of, col.models.all())
    note_type["tmpls"][0]["qfmt"] = change(note_type["tmpls"][0]["qfmt"])
    col.models.update_dict(note_type)


def test_settings_outlive_reviews_on_a_phone(devices, draft):
    a, b, phone, sync = devices
    add_drafts(a, [draft()], OURS)
    sync(a, b, phone)
    chosen = Settings(own_language="de", deck="Mine", blocked=("öl",), rotate=3)
    save_settings(a, chosen)
    sync(a)
    review(phone)
    sync(phone, a)
    assert load_settings(a) == chosen
    sync(a, b, phone)
    assert load_settings(b) == load_settings(phone) == chosen
    save_settings(b, replace(chosen, blocked=()))
    sync(b, a)
    review(phone)
    sync(phone, a)
    assert load_settings(a).blocked == ()


def test_changes_on_two_computers_are_both_kept(devices):
    a, b, _, sync = devices
    save_settings(a, Settings(min_words=6, deck="Svenska"))
    save_settings(b, replace(in_language(OURS, "es"), max_words=20, known_commonest=500))
    sync(a, b, b, a)
    both = load_settings(a)
    assert both == load_settings(b)
    assert (both.language, both.min_words, both.max_words) == ("es", 6, 20)
    swedish = in_language(both, "sv")
    assert (both.known_commonest, swedish.known_commonest, swedish.deck) == (500, 0, "Svenska")


def test_first_cards_on_both_make_one_note_type_and_one_deck(devices, draft, rotating):
    a, b, _, sync = devices
    for col, card, word in ((a, rotating, SHEEP), (b, draft(), DOG)):
        add_drafts(col, [card], Settings(deck="Svenska::Ord"))
        marks.mark_words(col, "sv", [word], marks.KNOWN)
    sync(a, b, a)
    for col in (a, b):
        decks = [deck.name for deck in col.decks.all_names_and_ids(skip_empty_default=True)]
        assert decks == [marks.NAME, "Svenska", "Svenska::Ord"]
        assert sum("Cloze AI" in own.name for own in col.models.all_names_and_ids()) == 2
        assert 'id="rotation"' in front(col) and len(col.find_cards("deck:Svenska::Ord")) == 2
        assert set(marks.marked_words(col, "sv")) == {SHEEP, DOG}


def test_a_first_card_elsewhere_leaves_an_edited_template_and_one_undo_takes_it(devices, draft):
    a, b, _, sync = devices
    add_drafts(a, [draft()], OURS)
    edit_front(a, lambda text: text + "my line")
    sync(a)
    add_drafts(b, [draft("En |hund| skäller.", "hund")], OURS)
    b.undo()
    assert not b.note_count()
    sync(b, a)
    assert front(a).endswith("my line") and front(b) == front(a)


def test_a_deleted_or_renamed_deck_is_made_again(devices, draft):
    a, b, _, sync = devices
    add_drafts(a, [draft()], OURS)
    sync(a, b)
    a.decks.rename(a.decks.id_for_name("Cloze AI"), "Old")
    for _ in range(2):
        add_drafts(a, [draft("En |hund| skäller.", "hund")], OURS)
        sync(a, b)
        assert [len(b.find_cards(f'"deck:{name}"')) for name in ("Old", "Cloze AI")] == [1, 1]
        a.decks.remove([a.decks.id_for_name("Cloze AI")])


def test_rotation_and_typing_from_two_computers_are_both_kept(devices, draft, rotating):
    a, b, _, sync = devices
    add_drafts(a, [draft()], OURS)
    sync(a, b)
    add_drafts(a, [rotating], OURS)
    sync(a)
    save_settings(b, Settings(type_answer=True))
    apply_card_options(b, Settings(type_answer=True))
    sync(b, a)
    sync(b, a, b)
    assert 'id="rotation"' in front(a) and "{{type:" in front(a) and front(a) == front(b)
    edit_front(a, lambda _: "{{cloze:Text}}")
    sync(a, b)
    assert front(a) == front(b) == "{{cloze:Text}}", "the learner may take the script out"


def test_marks_outlive_their_deck_being_deleted_on_the_phone(devices):
    a, b, phone, sync = devices
    marks.mark_words(a, "sv", [SHEEP], marks.KNOWN)
    sync(a, b, phone)
    phone.decks.remove([phone.decks.id_for_name(marks.NAME)])
    sync(phone, a, b)
    assert not a.note_count()
    assert marks.marked_words(a, "sv") == marks.marked_words(b, "sv") == {SHEEP: marks.KNOWN}


def test_computers_of_one_name_and_path_keep_their_marks_apart(devices):
    a, b, _, sync = devices
    local = Path(a.path).with_suffix(".cloze-ai-marks.json")
    marks.mark_words(a, "sv", [SHEEP], marks.KNOWN)
    local.unlink(missing_ok=True)  # the same name and path, on another disk
    marks.mark_words(a, "sv", [DOG], marks.KNOWN)
    sync(a, b)
    assert b.note_count() == 2
