"""Notes of several sentences in a collection. tests/anki runs their script."""

import re
from copy import deepcopy
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, example, given
from hypothesis import settings as hypothesis_settings

from cloze_ai.cards.card import Media, Word, enrich
from cloze_ai.cards.plan import Plan, PlanRules
from cloze_ai.cards.rotation import companions
from cloze_ai.cards.wording import status
from cloze_ai.errors import ClozeError
from cloze_ai.language.readings import Reading
from cloze_ai.language.tokens import sentence_key
from cloze_ai.library import Library
from cloze_ai.notes.adding import add_drafts, replace_sentence
from cloze_ai.notes.existing import sentence_keys, stored_card
from cloze_ai.notes.known import search_options
from cloze_ai.notes.more_sentences import sentences_in, without_sentences
from cloze_ai.notes.note_type import apply_card_options
from cloze_ai.notes.plans import new_plan, write_plan
from cloze_ai.notes.rotation import EditedNoteType
from cloze_ai.notes.settings import Settings
from cloze_ai.notes.top_up import top_up, words_to_top_up
from cloze_ai.suggest import Suggester
from cloze_ai.suggest.problems import Concern, Problem
from cloze_ai.suggest.values import Credit
from tests.notes.test_card import nasty

OURS = Settings()
FIRST, SECOND = "Tjuven hamnade i fängelse.", "Två fängelser stängs."


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    return Suggester(Library(tmp_path_factory.mktemp("library")), "sv")


@pytest.fixture
def rotating(draft):
    second = draft("Två |fängelser| stängs.", form="plural", translation="Two close.").suggestion
    return draft(definition="prison", form="singular", extras={"others": (second,)})


def last_note(col):
    return col.get_note(max(col.find_notes("")))


def everything(col):
    tables = ("select flds, tags from notes", "select * from cards", "select scm from col")
    looks = deepcopy([(own["css"], own["tmpls"]) for own in col.models.all()])
    return [col.db.all(query) for query in tables], looks


def edit_note_type(col, side, change):
    note_type = last_note(col).note_type()
    part = note_type if side == "css" else note_type["tmpls"][0]
    part[side] = change(part[side])
    col.models.update_dict(note_type)


def test_anki_types_and_speaks_the_first_alone_and_the_front_is_silent(col, rotating):
    add_drafts(col, [rotating], Settings(type_answer=True, speak=True))
    note = last_note(col)
    assert col.extract_cloze_for_typing(note["Text"], 1) == "fängelse"
    note["Extra"] += "[sound:answer.mp3]"
    col.update_note(note)
    (card,) = note.cards()
    speech, sound = card.answer_av_tags()
    assert (speech.field_text, sound.filename) == (FIRST, "answer.mp3")
    assert card.question_av_tags() == []
    assert "stängs" not in col._backend.html_to_text_line(
        text=card.question(browser=True), preserve_media_filenames=True
    )
    assert sentence_keys(col) == {sentence_key(FIRST), sentence_key(SECOND)}


@hypothesis_settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(nasty, nasty.filter(str.strip), nasty)
@example("", "Source", ": x")
@example("Hint: ", "</li></ol>", "</script>[/anki:text]")
def test_no_other_sentence_is_taken_for_markup(col, draft, before, answer, after):
    other = draft(f"{before}|{answer}|{after}", translation=after, source=before, hint=answer)
    add_drafts(col, [draft(extras={"others": (other.suggestion,) * 2, "meaning": "jail"})], OURS)
    note = last_note(col)
    (card,) = note.cards()
    assert sentences_in(note["Extra"]) == [" ".join(f"{before}{answer}{after}".split())] * 2
    assert without_sentences(note["Extra"]) == "jail"
    assert set(re.findall(r"</?(\w+)", note["Extra"])) <= {"style", "ol", "li", "b", "br", "span"}
    assert card.question_av_tags() == card.answer_av_tags() == []
    assert not re.search(r"\\[(\[]|\[\[type", card.answer()), "MathJax, or a box to type in"


def test_the_note_type_changes_with_the_first_such_card_and_undo_takes_it_back(
    col, draft, rotating
):
    add_drafts(col, [draft()], Settings(speak=True))
    before = everything(col)
    assert "<script" not in last_note(col).cards()[0].question()
    add_drafts(col, [rotating], OURS)
    once = everything(col)
    assert 'data-speech="sentence"' in last_note(col).cards()[0].question()
    assert once[0][2] == before[0][2], "no full sync"
    add_drafts(col, [rotating], OURS)
    assert everything(col)[1] == once[1]
    col.undo()
    col.undo()
    assert everything(col) == before


@pytest.mark.parametrize("side", ["qfmt", "afmt", "css"])
def test_an_edited_note_type_needs_consent_and_keeps_every_line(col, draft, rotating, side):
    add_drafts(col, [draft()], OURS)
    edit_note_type(col, side, lambda text: text + "/* mine */")
    before, mine = (everything(col), col.undo_status()), last_note(col).note_type()
    with pytest.raises(EditedNoteType):
        add_drafts(col, [rotating], OURS)
    assert (everything(col), col.undo_status()) == before
    add_drafts(col, [rotating], OURS, may_edit_template=True)
    now = last_note(col).note_type()
    assert now["css"].startswith(mine["css"]) and now["css"] != mine["css"]
    assert all(mine["tmpls"][0][key] in now["tmpls"][0][key] for key in ("qfmt", "afmt"))


@pytest.mark.parametrize(
    ("side", "old", "new", "need"),
    [
        ("qfmt", '"sentence"', '"mine"', '<div class="sentence">{{cloze:Text}}</div>'),
        ("afmt", ">{{Translation}}<", ">{{hint:Translation}}<", '<div class="translation">'),
        ("afmt", "<hr>", "<hr>{{Source}}", '<div class="source">'),
        ("afmt", "<hr>", "{{FrontSide}}<hr>", "in place of {{FrontSide}}"),
        ("afmt", "<hr>", "{{type:cloze:Text}}<hr>", '<div class="typed">{{type:cloze:Text}}'),
    ],
)
def test_a_template_that_would_mix_sentences_is_told_what_it_needs(
    col, draft, rotating, side, old, new, need
):
    add_drafts(col, [draft()], OURS)
    edit_note_type(col, side, lambda text: text.replace(old, new))
    before = everything(col)
    with pytest.raises(ClozeError, match=re.escape(need)):
        add_drafts(col, [rotating], OURS, may_edit_template=True)
    assert everything(col) == before


def test_the_learners_own_note_type_is_told_too(col, draft, rotating):
    own = Settings(note_type="Cloze")
    with pytest.raises(ClozeError, match="Cloze: sentences rotate only on Cloze AI’s own"):
        add_drafts(col, [rotating], own)
    add_drafts(col, [draft()], own)
    with pytest.raises(ClozeError, match="Change Note Type"):
        words_to_top_up(col, col.find_notes(""), own)


def test_the_front_is_told_of_speech_as_it_is_switched_or_written_in(col, rotating):
    def speech_after(**options):
        apply_card_options(col, Settings(**options))
        return re.search('data-speech="(.*?)"', last_note(col).cards()[0].question())[1]

    add_drafts(col, [rotating], OURS)
    before = everything(col)
    assert speech_after(speak=True, type_answer=True) == "sentence"
    front = last_note(col).cards()[0].question()
    assert front.index("[[type:") < front.index('id="rotation"')
    assert speech_after() == "" and everything(col) == before
    edit_note_type(col, "afmt", lambda text: text + "{{tts sv_SE:Word}}")
    assert speech_after() == ""
    edit_note_type(col, "afmt", lambda text: text + "{{tts en_US:Translation}}")
    assert speech_after(speak=True) == "other"


def test_another_sentence_replaces_one_place(col, draft, rotating):
    add_drafts(col, [rotating], OURS)
    note = last_note(col)
    new = replace(draft("Han satt i |fängelse|.", definition="jail").suggestion, guessability=0.9)
    held = [Credit("Two close.")]
    replace_sentence(col, note.id, replace(rotating, suggestion=new), OURS, place=1, credits=held)
    assert stored_card(col, note.id, OURS).sentences == (FIRST, new.sentence)
    assert last_note(col).fields[:9] == note.fields[:9] and "Two" not in last_note(col)["Extra"]
    replace_sentence(col, note.id, draft("Ett nytt |fängelse|."), OURS)
    assert stored_card(col, note.id, OURS).sentences == ("Ett nytt fängelse.", new.sentence)
    hard = replace(new, guessability=0.2)
    for found, place, why in ((hard, 1, "less guessable"), (new, 2, "no longer")):
        with pytest.raises(ClozeError, match=why):
            replace_sentence(col, note.id, replace(rotating, suggestion=found), OURS, place=place)


@pytest.mark.parametrize(
    "fault",
    [
        {"concerns": (Concern(Problem.SET_PHRASE),)},
        {"guessability": 0.25},
        {"guessability": 0.55, "concerns": (Concern(Problem.WEAK_DEFINITION),)},
        {"score": -5},
        {"definition": "prison; shackle"},
        {"reading": Reading("fängelse", "verb")},
        {"sentence": "Tjuven hamnar i fängelse!"},
    ],
    ids=str,
)
def test_a_card_gets_fewer_sentences_and_never_a_poor_one(draft, fault):
    first = draft(definition="prison").suggestion
    good = replace(draft("Två |fängelser| stängs.", definition="prison").suggestion, guessability=1)
    assert companions(first, [good], 3) == (good,)
    assert companions(first, [replace(good, **fault)], 3) == ()


@pytest.mark.parametrize(
    ("senses", "other_senses", "joins"), [("a", "a", True), ("ab", "b", True), ("a", "ab", False)]
)
def test_a_companion_is_told_by_its_sense_however_that_is_worded(
    draft, senses, other_senses, joins
):
    first = draft(definition="prison", sense_ids=frozenset(senses)).suggestion
    other = draft("Två |fängelser| stängs.", definition="jail", sense_ids=frozenset(other_senses))
    assert bool(companions(first, [replace(other.suggestion, guessability=1)], 2)) == joins


def test_a_new_form_goes_before_a_slightly_better_sentence(draft):
    same, new = (
        replace(draft(marked).suggestion, guessability=1, score=score)
        for marked, score in (("Han fick två års |fängelse|.", 2), ("Två |fängelser| stängs.", 1))
    )
    assert companions(draft().suggestion, [same, new], 2) == (new,)


def test_a_batch_uses_no_sentence_twice(col, starter):
    words = [Word("mjölk"), Word("dricka"), Word("ett ljus", "candle")]
    plan = new_plan(col, words, starter, OURS, PlanRules(sentences=2, rotate=3))
    plan.run()
    second = plan.cards[0].others[0]
    while plan.cards[0].suggestion != second:
        assert plan.swap(0)
    sentences = [found.sentence for row in plan.cards for found in (row.suggestion, *row.others)]
    assert len(set(sentences)) == len(sentences) >= 15
    assert all("candle" in found.definition for row in plan.cards[4:] for found in row.others)
    assert write_plan(col, plan, plan.drafts(), OURS).count == col.card_count() == 6
    assert sentence_keys(col) == set(map(sentence_key, sentences))


def topped_up(col, starter, count=3):
    words = words_to_top_up(col, sorted(col.find_notes("")), OURS)["sv"]
    plan = Plan(words, starter, search_options(col, OURS, starter), PlanRules(rotate=count))
    plan.run()
    return plan.cards


def test_old_cards_get_sentences_of_their_sense_in_one_undo_step(col, draft, starter):
    mine = {"picture": Media("wax.png"), "personal": "Lucia", "meaning": "mine"}
    drafts = [
        draft("Tänd ett |ljus|.", "ljus", mine, definition=definition, grammar="ett ljus · noun")
        for definition in ("candle", None)
    ]
    add_drafts(col, drafts, OURS)
    col.sched.set_due_date(col.find_cards(""), "30!")
    before = everything(col)
    candle, unknown = topped_up(col, starter)
    assert [other.definition[:6] for other in candle.sentences] == ["candle"] * 2
    assert (unknown.sentences, status(unknown)) == ((), "Has no definition to tell its sense by")

    old = col.get_note(candle.word.note_id)
    top_up(col, [(candle.word, enrich(candle))], OURS)
    new = col.get_note(old.id)
    assert new.fields[:9] == old.fields[:9] and without_sentences(new["Extra"]) == "mine"
    assert everything(col)[0][1:] == before[0][1:], "the schedules, and no full sync"
    assert status(topped_up(col, starter)[0]) == "Has 3 sentences already"
    fourth = topped_up(col, starter, 4)[0]
    top_up(col, [(fourth.word, enrich(fourth))], OURS)
    assert stored_card(col, new.id, OURS).sentences[3] == fourth.suggestion.sentence
    col.undo()
    with pytest.raises(ClozeError, match="has changed"):
        top_up(col, [(candle.word, enrich(fourth))], OURS)
    col.undo()
    assert everything(col) == before
