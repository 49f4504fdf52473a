"""Furigana, the glossary and the learner's own line, on real notes."""

from dataclasses import replace

import pytest

from cloze_ai.language.fields import plain_text
from cloze_ai.notes.adding import add_drafts, replace_sentence
from cloze_ai.notes.card import preview
from cloze_ai.notes.existing import stored_card
from cloze_ai.notes.markup import ruby
from cloze_ai.notes.settings import Settings
from cloze_ai.notes.sources import Columns, note_tables, words_of

JAPANESE = Settings(language="ja")
ICICLE = "<ruby>氷柱<rt>つらら</rt></ruby>"


@pytest.fixture
def roof(draft):
    sounds = (0, 2, "やね"), (3, 5, "つらら")
    parts = {"furigana": sounds, "hard_words": (("氷柱", "icicle"),), "in_place_of": "屋根だ、"}
    return draft("|屋根|に氷柱がある。", "屋根", {"meaning": "roof"}, **parts)


@pytest.fixture
def cat(draft):
    parts = {"furigana": ((0, 1, "ねこ"),), "hard_words": (("猫", "cat"),), "guessability": 1}
    made = draft("猫が|屋根|にいる。", "屋根")
    return replace(made, suggestion=replace(made.suggestion, **parts))


def added(col, draft, settings=JAPANESE):
    add_drafts(col, [draft], settings)
    return col.get_note(max(col.find_notes("")))


def edit_note_type(col, draft, change):
    note_type = added(col, draft("古い|家|だ。", "家")).note_type()
    change(note_type)
    col.models.update_dict(note_type)


def test_they_stand_on_the_back_alone_and_the_sentence_is_spoken_once(col, roof):
    card = added(col, roof, replace(JAPANESE, speak=True)).cards()[0]
    for front, back in ((card.question(), card.answer()), preview(roof, "ja")):
        for part in (ICICLE, "<b><ruby>屋根<rt>やね</rt></ruby></b>に", "icicle", "屋根だ、"):
            assert part in back and part not in front
        assert '<p class="reading-aid" lang="ja"' in back
    assert [tag.field_text for tag in card.answer_av_tags()] == ["屋根に氷柱がある。"]


def test_text_in_them_stays_text(col, draft):
    evil = "<i>[sound:a.mp3]{{c2::x}}"
    parts = {"furigana": ((0, 1, evil),), "hard_words": ((evil, evil),), "in_place_of": evil}
    note = added(col, draft("猫が|屋根|にいる。", "屋根", **parts))
    (card,) = note.cards()
    assert "<i>" not in note["Extra"] and not card.answer_av_tags()
    assert plain_text(note["Extra"]).count("<i>") == 3


def test_a_sound_may_cover_part_of_a_gap_or_more():
    assert ruby("食べた。", [(0, 1, "た")], ((0, 3),)) == "<b><ruby>食<rt>た</rt></ruby>べた</b>。"
    assert ruby("今日", [(0, 2, "きょう")], ((1, 2),)) == "<b><ruby>今日<rt>きょう</rt></ruby></b>"


def test_another_sentence_brings_its_own_aids_and_the_line_stays(col, roof, cat):
    note = added(col, roof)
    replace_sentence(col, note.id, cat, JAPANESE)
    extra = col.get_note(note.id)["Extra"]
    assert "ねこ" in extra and "氷柱" not in extra and extra.count("<style>") == 1
    assert extra.startswith("roof") and "屋根だ、" in extra


def test_what_the_learner_wrote_in_or_after_them_stays(col, roof, cat):
    note = added(col, replace(roof, suggestion=replace(roof.suggestion, in_place_of="")))
    note["Extra"] = note["Extra"].replace("つらら", "ひょうちゅう") + "my note"
    col.update_note(note)
    replace_sentence(col, note.id, cat, JAPANESE)
    extra = col.get_note(note.id)["Extra"]
    assert "ひょうちゅう" in extra and "icicle" not in extra
    assert "my note" in plain_text(extra).split("\n")


def test_each_sentence_that_rotates_has_its_own(col, roof, cat, draft):
    note = added(col, replace(roof, others=(cat.suggestion,)))
    assert stored_card(col, note.id, JAPANESE).sentences == (
        "屋根に氷柱がある。",
        "猫が屋根にいる。",
    )
    first, _, listed = note["Extra"].partition("<ol")
    assert ICICLE in first and "ねこ" in listed and "ねこ" not in first

    plain = replace(
        cat.suggestion, sentence="赤い屋根だ。", furigana=(), hard_words=(("赤い", "red"),)
    )
    replace_sentence(col, note.id, replace(cat, suggestion=plain), JAPANESE, place=1)
    first, _, listed = col.get_note(note.id)["Extra"].partition("<ol")
    assert ICICLE in first and "red" in listed and "ねこ" not in listed

    replace_sentence(col, note.id, cat, JAPANESE)
    first, _, listed_now = col.get_note(note.id)["Extra"].partition("<ol")
    assert "ねこ" in first and ICICLE not in first and listed_now == listed


@pytest.mark.parametrize(
    "tag", ["{{tts en_US:Extra}}", "{{text:Extra}}", "[anki:tts lang=en_US]{{Extra}}[/anki:tts]"]
)
def test_a_template_that_speaks_or_strips_extra_gets_none(col, roof, draft, tag):
    edit_note_type(col, draft, lambda it: it["tmpls"][0].update(afmt=it["tmpls"][0]["afmt"] + tag))
    assert added(col, roof)["Extra"] == "roof"


def test_a_note_type_without_extra_still_takes_the_card(col, cat, draft):
    edit_note_type(col, draft, lambda it: col.models.remove_field(it, it["flds"][-1]))
    assert "ねこ" not in "".join(added(col, cat).fields)


def test_the_learners_own_note_type_has_them_on_its_back(col, roof, cat):
    settings = replace(JAPANESE, note_type="Cloze")
    note = added(col, roof, settings)
    assert ICICLE in note["Back Extra"] and "つらら" not in note.cards()[0].question()
    replace_sentence(col, note.id, cat, settings)
    back = col.get_note(note.id)["Back Extra"]
    assert "ねこ" in back and ICICLE not in back


def test_a_batch_does_not_take_them_for_a_translation(col, roof):
    (table,) = note_tables(col, [added(col, roof).id])
    assert [word.meaning for word in words_of(table, Columns(1, 9))] == ["roof"]
