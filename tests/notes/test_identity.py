"""A word keeps its reading through the note, duplicates, known words and another sentence."""

from dataclasses import replace

import pytest

from cloze_ai.cards.card import Draft, Word
from cloze_ai.cards.listing import list_other_sentences
from cloze_ai.cards.plan import PlanRules
from cloze_ai.cards.wording import status
from cloze_ai.language.readings import Reading
from cloze_ai.library import Library
from cloze_ai.notes.adding import add_drafts
from cloze_ai.notes.existing import stored_card
from cloze_ai.notes.identity import class_and_gender_of
from cloze_ai.notes.known import search_options
from cloze_ai.notes.plans import new_plan, write_plan
from cloze_ai.notes.settings import Settings
from cloze_ai.notes.sources import Columns, note_tables, words_of
from cloze_ai.notes.top_up import stored_word
from cloze_ai.suggest import Options, Suggester

HAS_CARD = "Has a card already"
OURS, OWN_TYPE = Settings(), Settings(note_type="Cloze")
PAIRS = [
    ("ett får", "att få"),
    ("en resa", "att resa"),
    ("en lag", "ett lag"),
    ("ett damm", "en damm"),
    ("en såg", "att se"),
]


@pytest.fixture
def starter(home):
    return Suggester(Library(home), "sv")


@pytest.fixture
def card(col, starter):
    def add(query, settings=OURS):
        add_drafts(col, [Draft(starter.suggest(query).suggestions[0])], settings)
        return col.get_note(max(col.find_notes("")))

    return add


@pytest.fixture
def run(col, starter):
    def preview(*words, settings=OURS, **rules):
        words = [Word(word) if isinstance(word, str) else word for word in words]
        plan = new_plan(col, words, starter, settings, PlanRules(**rules))
        plan.run()
        return plan

    return preview


def statuses(plan):
    return [status(row) for row in plan.cards]


@pytest.mark.parametrize(
    ("query", "tags"),
    [
        ("ett får", ["cloze-ai::noun"]),
        ("ett lag", ["cloze-ai::noun::neuter"]),
        ("att resa", ["cloze-ai::verb"]),
        ("tycka om", []),
    ],
)
def test_a_tag_has_the_class_and_a_gender_that_tells_two_words_apart(card, query, tags):
    assert card(query).tags == ["cloze-ai", *tags]


@pytest.mark.parametrize("settings", [OURS, OWN_TYPE])
@pytest.mark.parametrize(("carded", "other"), PAIRS)
def test_a_homograph_is_no_duplicate(col, card, run, carded, other, settings):
    card(carded, settings)
    plan = run(carded, other, settings=settings)
    assert statuses(plan)[0] == HAS_CARD and plan.cards[1].ticked
    assert write_plan(col, plan, plan.drafts(), settings).count == 1
    assert statuses(run(carded, other, settings=settings)) == [HAS_CARD, HAS_CARD]


def test_one_batch_takes_both_but_neither_twice(col, run):
    plan = run("en lag", "ett lag", "lagar", "en paraply", "ett paraply")
    assert statuses(plan)[:2] == ["Ready", "Ready"] and statuses(plan)[4] == "Listed twice"


def test_a_bare_word_is_any_of_its_readings_unless_its_translation_tells(card, run):
    card("en lag")
    words = "lag", Word("lag", "law"), Word("lag", "team")
    assert statuses(run(*words)) == [HAS_CARD, HAS_CARD, "Ready"]


def test_a_card_added_since_the_preview_blocks_only_its_own_reading(col, card, run, starter):
    plan = run("en resa", "att resa")
    add_drafts(col, [Draft(starter.suggest("en resa").suggestions[-1])], OURS)
    write_plan(col, plan, plan.drafts(), OURS)
    assert statuses(plan) == [HAS_CARD, "Added"]


def test_a_batch_from_our_own_cards_keeps_their_readings(col, card, run):
    (table,) = note_tables(col, [card("en resa").id, card("att resa").id])
    plan = run(*words_of(table, Columns(1)), again=True)
    assert [row.suggestion.key.word_class for row in plan.cards] == ["noun", "verb"]


@pytest.mark.parametrize("query", ["ett får", "ett kort", "en såg", "ett lag", "en resa"])
def test_another_sentence_is_of_the_same_reading(col, card, starter, query):
    wanted = starter.suggest(query).suggestions[0].key
    note_id = card(query).id
    word = stored_word(note_id, stored_card(col, note_id, OURS))
    rows = list_other_sentences(starter, Options(), word).rows
    assert len(rows) > 1 and {row.suggestion.key for row in rows} == {wanted}
    assert "Barn under arton får inte köpa tobak." not in [row.sentence for row in rows]


def unknown(suggester, options, text):
    found = suggester.suggest(text, options).suggestions
    return {text[start:end] for suggestion in found for start, end in suggestion.unknown}


@pytest.mark.parametrize(("carded", "new"), [("ett får", {"Hon får"}), ("att få", {"ett får"})])
def test_a_learnt_card_makes_only_its_own_reading_known(col, card, starter, carded, new):
    col.sched.set_due_date(card(carded).card_ids(), "30!")
    options = search_options(col, replace(OURS, known_decks=(OURS.deck,)), starter)
    texts = {"Hon får": "Hon får ett brev.", "ett får": "Bonden har ett får."}
    assert {key for key, text in texts.items() if "får" in unknown(starter, options, text)} == new


@pytest.mark.parametrize(
    ("listed", "text", "new"),
    [
        ("ett får", "Kan jag få en handduk?", "få"),
        ("får", "Kan jag få en handduk?", "få"),
        ("en såg", "Vi vill se filmen.", "se"),
        ("tycka om", "Vad tycker läraren?", "tycker"),
    ],
)
def test_so_does_a_word_list(starter, listed, text, new):
    assert new in unknown(starter, Options(known=starter.known_words([listed])), text)
    assert new not in unknown(starter, Options(known=starter.known_words([new])), text)


@pytest.mark.parametrize(
    ("grammar", "marks"),
    [
        ("ett får · noun · fåret, får", ("noun", "neuter")),
        ("att få · verb", ("verb", "")),
        ("neuter noun · fåret", ("noun", "neuter")),
        ("adjective · kortare", ("adjective", "")),
        ("phrase", ("", "")),
        ("my own words on this noun", ("", "")),
    ],
)
def test_a_note_without_the_tag_goes_by_its_grammar_line(grammar, marks):
    assert class_and_gender_of(["cloze-ai", "mine"], grammar, "sv") == marks


def test_a_note_with_neither_matches_any_reading(col, draft, run):
    add_drafts(col, [draft("Vi gör en |resa|.", "resa")], OURS)
    assert statuses(run("en resa", "att resa")) == [HAS_CARD, HAS_CARD]
    assert stored_card(col, col.find_notes("")[0], OURS).reading == Reading("resa")
