from dataclasses import replace

import pytest

from cloze_ai.cards.card import State, Word
from cloze_ai.cards.plan import PlanRules
from cloze_ai.cards.wording import details, status, summary
from cloze_ai.errors import Cancelled, ClozeError
from cloze_ai.notes.adding import add_drafts
from cloze_ai.notes.plans import new_plan, write_plan
from cloze_ai.notes.settings import Settings
from cloze_ai.notes.sources import Columns, note_tables, words_of

SETTINGS = Settings()


@pytest.fixture
def prepare(col, suggester):
    def make(words, **rules):
        if isinstance(words, str):
            words = [Word(text) for text in words.split(", ")]
        return new_plan(col, words, suggester, SETTINGS, PlanRules(**rules))

    return make


@pytest.fixture
def preview(prepare):
    def run(words, **rules):
        plan = prepare(words, **rules)
        plan.run()
        return plan

    return run


def write(col, plan):
    return write_plan(col, plan, plan.drafts(), SETTINGS).count


def statuses(plan):
    return [status(row) for row in plan.cards]


def new_notes(col):
    return [col.get_card(card).note() for card in col.find_cards("tag:cloze-ai", order="c.due")]


def from_notes(col, note_ids, **choices):
    tables = note_tables(col, note_ids)
    return [word for table in tables for word in words_of(table, Columns(1, 0), **choices)]


def test_each_skipped_word_has_its_reason(col, preview, word_notes, draft):
    add_drafts(col, [draft()], SETTINGS)
    fields = ["en bil", "bil<br>bilen", "ett fängelse", "[sound:a.mp3]", "hund", "katt", "xyzzy"]
    plan = preview(from_notes(col, word_notes(*[("word", field) for field in fields])))
    *reasons, absent = statuses(plan)
    assert reasons == [
        "Ready",
        "Listed twice",
        "Has a card already",
        "No word in the word field",
        "Ready",
        "Other rows use its sentences",
    ]
    assert "xyzzy" in absent
    assert write(col, plan) == 2


def test_the_card_gets_the_source_notes_translation_picture_and_audio(col, preview, word_notes):
    row = ('car<img alt="" src="a&amp;b.png">[sound:en.mp3]', "en&nbsp;bil[sound:sv.mp3]")
    note_ids = word_notes(row)
    write(col, preview(from_notes(col, note_ids)))
    (note,) = new_notes(col)
    assert (note["Word"], note["Audio"]) == ("bil", "[sound:sv.mp3]")
    assert note["Picture"] == '<img src="a&amp;b.png">'
    assert note["Definition"].startswith("car")
    (plain,) = from_notes(col, note_ids, picture=False, audio=False)
    assert plain == Word("en bil", "car", note_id=note_ids[0])


@pytest.mark.parametrize(
    ("meaning", "definition", "label"),
    [("brolly", "brolly", "Ready"), ("a Paraply", "the same word in your language", "Check")],
)
def test_a_translation_defines_unless_it_gives_the_answer(preview, meaning, definition, label):
    (row,) = preview([Word("paraply", meaning)]).cards
    assert (row.suggestion.definition, status(row)) == (definition, label)


def test_a_row_is_to_be_checked_until_it_is_edited(preview):
    plan = preview("paraply")
    assert plan.cards[0].ticked and "No definition" in details(plan.cards[0])
    assert summary(plan) == "1 word, 1 to check"
    plan.define(0, "umbrella")
    assert (statuses(plan), summary(plan)) == (["Edited"], "1 word")


def test_a_misspelt_word_is_swapped_only_on_request(col, preview):
    plan = preview([Word("fangelse", "prison")])
    assert plan.cards[0].is_left_out and plan.cards[0].alternatives == ("fängelse",)
    plan.respell(0, "fängelse")
    assert write(col, plan) == 1 and new_notes(col)[0]["Word"] == "fängelse"


def test_a_second_run_adds_nothing_unless_asked_and_then_with_new_sentences(col, preview):
    assert write(col, preview("bil, paraply")) == 2
    before = [note.fields for note in new_notes(col)]
    assert write(col, preview("bil, paraply")) == 0
    assert write(col, preview("bil, paraply", again=True)) == 2
    assert [note.fields for note in new_notes(col)][:2] == before
    assert len({note["Text"] for note in new_notes(col)}) == 4


def test_cards_that_arrive_during_the_preview_are_not_doubled(col, preview, draft):
    plan = preview("bil, fängelse")
    add_drafts(col, [draft()], SETTINGS)
    assert write(col, plan) == 1
    assert statuses(plan) == ["Added", "Has a card already"]
    plan.tick(0, True)
    assert write(col, plan) == 0


def test_siblings_lie_apart_and_one_undo_removes_them_all(col, preview):
    write(col, preview("bil, fängelse, paraply", sentences=2))
    assert [note["Word"] for note in new_notes(col)] == ["bil", "fängelse", "paraply"] * 2
    col.undo()
    assert col.note_count() == 0


def test_a_row_below_the_least_guessability_waits_to_be_ticked(col, preview):
    plan = preview("bil", sentences=3, least_guessability=1)
    assert statuses(plan) == ["Less guessable than 100%"]
    assert write(col, plan) == 0
    plan.tick(0, True)
    assert write(col, plan) == 1


def test_swapping_goes_round_the_sentences_that_no_other_row_has(preview):
    plan = preview("bil, får", sentences=2)
    first, sibling, _ = (row.suggestion for row in plan.cards)
    assert plan.swap(0)
    assert plan.cards[0].suggestion not in (first, sibling)
    assert plan.swap(0)
    assert plan.cards[0].suggestion == first
    assert not plan.swap(2)


@pytest.mark.parametrize("mark", [State.KNOWN, State.IGNORED])
def test_a_swap_leaves_a_marked_word_unticked_until_the_mark_is_undone(col, preview, mark):
    plan = preview("bil")
    first = plan.cards[0].suggestion
    plan.follow_marks({first.key: mark.value})
    assert plan.swap(0) and plan.cards[0].suggestion != first
    assert plan.cards[0].state is mark and write(col, plan) == 0
    plan.follow_marks({})
    assert write(col, plan) == 1


def test_a_swap_leaves_an_added_card_as_it_is(col, preview):
    plan = preview("bil")
    write(col, plan)
    (added,) = plan.cards
    assert not plan.swap(0) and plan.cards == [added]
    assert added.state is State.ADDED and write(col, plan) == 0


def test_edits_and_unticking_reach_the_collection(col, preview):
    plan = preview("bil, paraply")
    plan.define(0, "a <motor> car")
    plan.reword(0, "Våra bilar står i garaget.")
    with pytest.raises(ClozeError, match="has lost “bil”"):
        plan.reword(0, "Cykeln står i garaget.")
    plan.tick(1, False)
    assert statuses(plan) == ["Edited", "Unticked"]
    write(col, plan)
    (note,) = new_notes(col)
    assert note["Text"].startswith("Våra {{c1::bilar")
    assert note["Definition"].startswith("a &lt;motor&gt; car")


def test_stop_keeps_what_is_done_and_the_run_can_go_on(col, prepare):
    def stop(share):
        if share > 0.5:
            raise Cancelled

    plan = prepare("bil, fängelse, paraply")
    with pytest.raises(Cancelled):
        plan.run(stop)
    assert write(col, plan) == 2
    plan.run()
    assert statuses(plan) == ["Added", "Added", "Check"]


def test_filling_a_field_overwrites_nothing(col, preview, word_notes):
    rows = [
        ("umbrella", "paraply", "<br>"),
        ("car", "bil", '<img src="a.png">'),
        ("prison", "fängelse"),
        ("sheep", "ett får"),
    ]
    umbrella, car, prison, sheep = note_ids = word_notes(*rows)
    plan = preview(from_notes(col, note_ids, fill="Exempel"), fill="Exempel", sentences=2)
    assert status(plan.cards[2]) == "“Exempel” is filled already"
    typed = col.get_note(prison)
    typed["Exempel"] = "typed meanwhile"
    col.update_note(typed)
    col.remove_notes([sheep])

    assert write(col, plan) == 2
    assert col.get_note(umbrella)["Exempel"].count("<b>paraply</b>") == 2
    assert col.get_note(car).fields == list(rows[1])
    assert col.get_note(prison)["Exempel"] == "typed meanwhile"
    assert col.note_count() == 3
    col.undo()
    assert col.get_note(umbrella).fields == list(rows[0])


def test_a_cloze_field_is_filled_with_a_gap(col, preview):
    note = col.new_note(col.models.by_name("Cloze"))
    note["Back Extra"] = "ett får"
    col.add_note(note, 1)
    write(col, preview(from_notes(col, [note.id], fill="Text"), fill="Text", doubtful=True))
    assert "sina {{c1::får" in col.get_note(note.id)["Text"]
    (other,) = from_notes(col, [note.id], fill="Exempel")
    assert status(preview([other]).cards[0]) == "Has no field “Exempel”"


def test_a_batch_goes_into_the_learners_own_note_type_once(col, preview):
    own = replace(SETTINGS, note_type="Cloze")
    for expected in (1, 0):
        plan = preview("bil")
        assert write_plan(col, plan, plan.drafts(), own).count == expected
    assert len(col.find_notes("note:Cloze")) == 1
