"""A real leech, from its last lapse to its repair. With CLOZE_AI_SHOTS, pictures go there."""

import pytest
from harness import in_anki

pytest.importorskip("aqt")
import aqt
from aqt import gui_hooks
from aqt.qt import QFrame, QMenu
from learner import activate, pick, press
from test_repair_in_anki import shoot

TEXTS = (
    "Vi såg ett {{c1::paraply}} i går.",
    "Han dömdes till livstids {{c1::fängelse}} för mordet.",
    "Hon {{c1::köpte}} en {{c2::kniv}} i går.",
    "The mitochondria produce {{c1::energy}}.",
)


def fail(anki, card):
    """Answer Again to a card that is one lapse short of a leech."""
    card.type, card.queue, card.ivl, card.due, card.lapses = 2, 2, 5, anki.col.sched.today, 7
    anki.col.update_card(card)
    anki.go_to("review")
    reviewer = anki.mw.reviewer
    anki.wait_until(lambda: reviewer.card and reviewer.card.id == card.id)
    reviewer._showAnswer()
    reviewer._answerCard(1)
    anki.wait_until(lambda: reviewer.card.id != card.id and reviewer.state == "question")
    anki.settle()


def settled(anki, window):
    workers = window.worker, window.finder, window.follower, window.writer
    anki.wait_until(lambda: window.audit and not any(worker.running for worker in workers))
    anki.settle()
    anki.wait_until(lambda: not any(worker.running for worker in workers))
    return window.table.value


@in_anki
def test_a_leech_is_offered_help_and_one_key_repairs_it(anki):
    col, mw, notes = anki.col, anki.mw, []
    options = col.decks.config_dict_for_deck_id(1)
    options["lapse"]["leechAction"], options["newMix"] = 0, 1  # suspend; new cards come last
    col.decks.update_config(options)
    for text in TEXTS:
        notes.append(col.new_note(col.models.by_name("Cloze")))
        notes[-1]["Text"] = text
        col.add_note(notes[-1], 1)
    leech = notes[0].cards()[0]

    fail(anki, notes[-1].cards()[0])
    anki.wait_until(lambda: anki.module("ui.leech_notice")._offered)
    later = []
    mw.taskman.run_in_background(lambda: None, later.append)
    anki.wait_until(lambda: later)
    assert not mw.findChild(QFrame, "notice")
    anki.go_to("deckBrowser")
    activate(anki, mw)
    fail(anki, leech)
    notice = anki.wait_until(lambda: mw.findChild(QFrame, "notice"))
    assert mw.state == "review" and not notice.isAncestorOf(mw.app.focusWidget())
    shoot(anki, mw, "leech-notice")
    press("Ctrl+Alt+L")

    window = activate(anki, anki.window("AuditWindow"))
    assert settled(anki, window).diagnosis.causes == ("hard-to-guess",)
    assert "suspended" in window.panel.note.text()
    shoot(anki, window, "leech")
    leech.load()
    schedule = leech.due, leech.ivl, leech.lapses
    press("Return")
    anki.wait_until(lambda: not window.table.value.needs_help)
    leech.load()
    assert leech.queue > 0 and (leech.due, leech.ivl, leech.lapses) == schedule
    assert col.get_note(leech.nid)["Text"] != TEXTS[0]
    settled(anki, window)
    shoot(anki, window, "leech-repaired")
    activate(anki, window)
    press("Ctrl+Z")
    anki.wait_until(lambda: window.table.value.needs_help)
    assert col.get_note(leech.nid)["Text"] == TEXTS[0] and col.get_card(leech.id).queue == -1
    window.close()

    anki.go_to("deckBrowser")
    anki.action("Cards that need help").trigger()
    window = activate(anki, anki.window("AuditWindow"))
    settled(anki, window)
    assert window.summary.text() == "1 card checked, 1 needs help, 1 left alone"
    window.close()
    gui_hooks.deck_browser_will_show_options_menu(menu := QMenu(), 1)
    next(action for action in menu.actions() if "need help" in action.text()).trigger()
    window = activate(anki, anki.window("AuditWindow"))
    anki.wait_until(lambda: window.audit and len(window.audit.checked) == 5)
    settled(anki, window)
    place = [checked.front.answer for checked in window.table.values].index("kniv")
    window.table.setCurrentItem(window.table.topLevelItem(place))
    settled(anki, window)
    pick(window.view, "all")
    shoot(anki, window, "audit")
    press("F")
    anki.wait_until(lambda: "{{c2::kniv::k…}}" in col.get_note(notes[2].id)["Text"])
    settled(anki, window)
    window.close()

    browser = aqt.dialogs.open("Browser", mw, search=(f"nid:{notes[1].id}",))
    anki.wait_until(browser.selected_cards)
    anki.action("Cards that need help", browser).trigger()
    assert settled(anki, anki.window("AuditWindow")).front.answer == "fängelse"
    stop_and_go_on(anki)


def stop_and_go_on(anki, count=150):
    for number in range(count):
        note = anki.col.new_note(anki.col.models.by_name("Cloze"))
        note["Text"] = f"{TEXTS[1]} Det var år {1800 + number}."
        anki.col.add_note(note, anki.col.decks.id("Many"))
    anki.window("AuditWindow").close()
    anki.module("ui.audit.window").open_audit(anki.mw, deck_id=anki.col.decks.id("Many"))
    window = anki.window("AuditWindow")
    anki.wait_until(lambda: window.audit and window.audit.checked)
    window.stop_button.click()
    settled(anki, window)
    assert window.audit.left and window.stop_button.text() == "Contin&ue"
    window.stop_button.click()
    settled(anki, window)
    assert window.summary.text().startswith(f"{count} cards checked")
