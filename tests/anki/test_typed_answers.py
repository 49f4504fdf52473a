"""Typed answers in Anki's reviewer and in a phone-sized browser, and the contrast window."""

import json
from dataclasses import replace

import pytest

pytest.importorskip("aqt")
from learner import activate, press, type_text
from rotating import add_card
from test_rotation_in_anki import again, set_options, shot, study, turn_over
from test_rotation_on_a_phone import Phone

APP_STYLE = """<style>.typeGood { background: #afa; color: #000 }
.typeBad { background: #faa; color: #000 }
.typeMissed { background: #ccc; color: #000 }</style>"""


def add_real_card(anki, *marked, type_answer=True):
    """A card of "orsak" with these sentences, as a search makes them."""
    suggester = anki.module("ui.session").suggester("sv")
    found = suggester.suggest("en orsak").suggestions[0]
    first, *others = (suggester.regap(found, text) for text in marked)
    draft = anki.module("notes.draft").Draft(replace(first, guessability=1), others=tuple(others))
    settings = anki.module("notes.settings").Settings(type_answer=type_answer)
    anki.module("notes.adding").add_drafts(anki.col, [draft], settings)
    return anki.col.get_note(max(anki.col.find_notes(""))).cards()[0]


def verdict_in(anki, view):
    return anki.js(view, "document.querySelector('.verdict')?.dataset.verdict")


def the_script_agrees(anki, phone, cases):
    for table, wanted, typed, verdict, remark in cases:
        arguments = json.dumps([table, wanted, typed])
        script = f"""(([table, wanted, typed]) => {{
          const judged = clozeAIAnswers.judge(table, typed);
          const said = clozeAIAnswers.remark(judged, typed, wanted, table.name);
          return [clozeAIAnswers.keyOf(wanted), judged.verdict, said];
        }})({arguments})"""
        assert phone.js(script) == [table["wanted"], verdict, remark], typed


def on_a_phone(anki, cases):
    early = add_real_card(anki, "Vad var orsaken till felet?", type_answer=False)
    set_options(anki, type_answer=True)
    card = add_real_card(anki, "Vad var orsaken till branden?", "Det finns flera orsaker till det.")

    def review(phone, typed):
        """The app's box stands outside the card, and it compares with the first answer."""
        phone.typing = "........"
        front = phone.load(card.question())
        assert "orsak" not in front["all"] and "anledning" not in front["all"]
        phone.typing = APP_STYLE + anki.col.compare_answer("orsaken", typed)
        back = phone.load(card.answer())
        return back["typed"], verdict_in(anki, phone.view)

    for dark in (False, True):
        phone = Phone(anki, dark=dark)
        while review(phone, "")[0] != "orsaker":  # a phone may start with either sentence
            pass
        assert review(phone, "anledningen") == ("anledningen\n↓\norsaken", "synonym")
        shot(anki, phone.view, f"phone-synonym-{dark}")
        assert review(phone, "orsaken") == ("orsaken\n↓\norsaker", "form")
        assert "is definite singular; this card wants plural" in anki.text(phone.view)
        shot(anki, phone.view, f"phone-form-{dark}")
        assert phone.js("document.documentElement.scrollWidth") <= 360
    assert review(phone, "orsken") == ("orsken\n↓\norsaken", "typo")
    assert review(phone, "Orsaker") == ("Orsaker", "right")
    assert review(phone, "<i>x</i>") == ("<i>x</i>\n↓\norsaken", "wrong")
    assert review(phone, "") == ("orsaker", None)
    card, phone = anki.col.get_card(early.id), Phone(anki)
    verdicts = [review(phone, typed)[1] for typed in ("Orsaken", "orsaker", "orsken", "hunden")]
    assert verdicts == ["right", "form", "typo", "wrong"]
    shot(anki, phone.view, "phone-early")
    the_script_agrees(anki, phone, cases)


def answer(anki, typed, verdict, said=""):
    """Type an answer, and wait for a verdict that says this."""
    web = anki.mw.web
    anki.wait_until(lambda: anki.js(web, "document.activeElement.id") == "typeans")
    type_text(typed)
    anki.wait_until(lambda: anki.js(web, "typeans.value") == typed)
    reviews = anki.col.db.scalar("select count() from revlog")
    turn_over(anki)
    anki.wait_until(lambda: verdict_in(anki, web) == verdict and said in anki.text(of=".verdict"))
    assert anki.col.db.scalar("select count() from revlog") == reviews, "it never grades"


def older_notes_are_judged_by_the_library(anki):
    card = add_card(anki)  # it stores no answers
    set_options(anki, type_answer=True)
    study(anki, card)
    answer(anki, "fängelsr", "typo")
    again(anki)
    answer(anki, "fängelser", "form", "is plural; this card wants definite")
    again(anki)
    answer(anki, "hundar", "wrong", "means “dog”")


def an_edited_template_is_lent_the_script(anki):
    card = add_real_card(anki, "Hon vill veta orsaken till felet.")
    note_type = card.note_type()
    side = "{{cloze:Text}}<br>{{type:cloze:Text}}"
    earlier = dict(note_type["tmpls"][0])
    note_type["tmpls"][0].update(
        qfmt=f'<p class="sentence">{side}', afmt=f'<p class="sentence">{side}'
    )
    anki.col.models.update_dict(note_type)
    study(anki, card)
    answer(anki, "skälet", "synonym", "That may fit too")
    note_type["tmpls"][0].update(earlier)
    anki.col.models.update_dict(note_type)


def a_mix_up_brings_an_offer(anki):
    study(anki, add_real_card(anki, "Vad var orsaken till olyckan?"))
    answer(anki, "frågan", "wrong", "means “question")
    assert "contrast" not in anki.text()
    again(anki)
    answer(anki, "frågan", "wrong", "mixed these up 2 times")
    for dark in (True, False):
        anki.theme(dark=dark)
        shot(anki, anki.mw, f"offer-{dark}")
    anki.js(anki.mw.web, "document.querySelector('.contrast').click()")
    window = activate(anki, anki.window("ContrastWindow"))
    anki.wait_until(window.button.isEnabled)
    assert (window.one.text(), window.other.text()) == ("orsak", "fråga")
    assert len(anki.col.find_notes("")) == 1, "nothing is added unasked"
    for dark in (True, False):
        anki.theme(dark=dark)
        shot(anki, window, f"contrast-{dark}")
    count = window.tree.topLevelItemCount()
    press("Ctrl+Return")
    anki.wait_until(lambda: window.closed)
    (card, *_) = added = anki.col.find_cards('"fråga / orsak"')
    assert len(added) == count
    assert ("orsak", "fråga") not in anki.module("notes.mix_ups").mix_ups(anki.col.path, "sv")
    phone = Phone(anki)
    for side in ("question", "answer"):
        phone.load(getattr(anki.col.get_card(card), side)())
        shot(anki, phone.view, f"contrast-{side}")
    anki.col.undo()
    assert len(anki.col.find_notes("")) == 1


def two_words_are_asked_for(anki):
    anki.action("Contrast two words").trigger()
    window = activate(anki, anki.window("ContrastWindow"))
    window.one.setFocus()
    type_text("prata")
    press("Tab")
    type_text("tala")
    press("Return")
    anki.wait_until(lambda: "may mean the same" in window.message.text())
    assert not window.button.isEnabled()
    shot(anki, window, "contrast-none")


def all_steps(anki, cases):
    on_a_phone(anki, cases)
    for step in (
        older_notes_are_judged_by_the_library,
        an_edited_template_is_lent_the_script,
        a_mix_up_brings_an_offer,
        two_words_are_asked_for,
    ):
        anki.go_to("deckBrowser")
        anki.col.remove_notes(anki.col.find_notes(""))
        step(anki)


def test_typed_answers(profile):
    from tests.typed_cases import CASES

    cases = [
        (table.as_json(), table.wanted, typed, verdict, table.remark(typed, table.judge(typed)))
        for table, typed, verdict in CASES
    ]
    profile.run(all_steps, json.loads(json.dumps(cases)))
