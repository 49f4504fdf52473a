"""Every way into the add-on's windows, and the events that close them."""

import sys
from functools import partial
from inspect import signature
from operator import attrgetter

import pytest
from harness import PACKAGE, in_anki

pytest.importorskip("aqt")
import aqt
from aqt import gui_hooks
from aqt.qt import QContextMenuEvent, QPoint
from learner import activate, add, choose, found, open_suggest, pick, press, search, type_text


def searched_word(anki):
    window = anki.window("SuggestWindow")
    word = found(anki, window)[0].suggestion.word
    window.close()
    return word


def review_a_basic_card(anki):
    note = anki.col.new_note(anki.col.models.by_name("Basic"))
    note.fields = ["<b>en</b>&nbsp;hund<br>hunden", "dog"]
    anki.col.add_note(note, 1)
    anki.go_to("review")
    anki.wait_until(lambda: anki.mw.reviewer.card)


@in_anki
def test_the_editors_send_their_word(anki):
    review_a_basic_card(anki)
    button = "document.getElementById('cloze-ai')"
    for name in {"EditCurrent", "NewEditCurrent"} & set(aqt.dialogs._dialogs):
        window = aqt.dialogs.open(name, anki.mw)
        web = window.editor.web
        ready = f"!!{button} && !!document.querySelector('.editor-field')"
        anki.wait_until(lambda: anki.js(web, ready))  # noqa: B023
        anki.pause(0.5)
        anki.js(web, f"{button}.click()")
        assert searched_word(anki) == "hund", name
        activate(anki, window)
        press("Ctrl+Shift+K")
        assert searched_word(anki) == "hund", name
        window.close()
        anki.wait_until(aqt.dialogs.allClosed)


@in_anki
def test_the_reviewer_sends_its_selection(anki):
    review_a_basic_card(anki)
    activate(anki, anki.mw)
    anki.wait_until(lambda: "hund" in anki.text())
    anki.js(anki.mw.web, "window.find('hunden')")
    anki.wait_until(anki.mw.web.selectedText)
    anki.mw.web.contextMenuEvent(QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(9, 9)))
    choose(anki, "Suggest cloze sentences for “hunden”")
    assert searched_word(anki) == "hund"
    activate(anki, anki.mw)
    assert "not a Cloze AI card" in anki.message(lambda: press("Ctrl+Alt+K"))


@in_anki
def test_another_sentence_keeps_the_schedule(anki):
    window = open_suggest(anki)
    search(anki, window, "paraply")
    (note,) = add(anki, window)
    window.close()
    note["Definition"], note["Personal"] = "<b>my</b> umbrella", "mine"
    anki.col.update_note(note)
    anki.col.sched.set_due_date(note.card_ids(), "0")
    before = note.cards()[0]
    anki.col.decks.select(before.did)
    anki.go_to("review")
    anki.wait_until(lambda: anki.mw.reviewer.card and anki.mw.reviewer.card.nid == note.id)
    anki.mw.reviewer.showContextMenu()
    choose(anki, "Another sentence")
    window = activate(anki, anki.window("AnotherWindow"))
    sentence = found(anki, window)[0].sentence
    press("Return")
    anki.wait_until(lambda: window.closed)
    changed = anki.col.get_note(note.id)
    after = changed.cards()[0]
    assert changed["Text"] != note["Text"] and changed["Personal"] == "mine"
    assert changed["Definition"].startswith("<b>my</b> umbrella")
    assert (after.id, after.due, after.queue) == (before.id, before.due, before.queue)
    activate(anki, anki.mw)
    anki.wait_until(lambda: sentence[:8] in anki.text())


def configure(anki):
    anki.mw.addonManager.configAction(PACKAGE)()
    return activate(anki, anki.window("SettingsWindow"))


@in_anki
def test_the_config_button_opens_the_settings(anki):
    window = open_suggest(anki)
    search(anki, window, "paraply")
    add(anki, window)
    window.close()
    window = configure(anki)
    window.known.interval.setFocus()
    window.known.interval.selectAll()
    for digit, shown in ("1", "1 day"), ("4", "14 days"), ("0", "140 days"):
        type_text(digit)
        assert window.known.interval.text() == shown
    window.known.word_list.setText(str(anki.folder / "gone.txt"))
    window.cards.type_answer.setChecked(True)
    window.sentences.blocked.setPlainText("krig, mord\nvapen")
    press("Return")
    anki.wait_until(lambda: "gone.txt" in window.problem.text())
    window.known.word_list.clear()
    press("Return")
    anki.wait_until(lambda: "type:" in anki.col.models.by_name("Cloze AI (sv)")["tmpls"][0]["qfmt"])

    window = configure(anki)
    assert window.sentences.values()["blocked"] == ("krig", "mord", "vapen")
    pick(window.cards.note_type, "Cloze")
    press("Return")
    anki.wait_until(lambda: window.closed)
    window = open_suggest(anki)
    search(anki, window, "skjorta")
    (note,) = add(anki, window)
    assert note.note_type()["name"] == "Cloze" and "{{c1::skjort" in note["Text"]


@in_anki
def test_another_profile_starts_afresh(anki):
    window, mw = open_suggest(anki), anki.mw
    search(anki, window, "skjorta")
    add(anki, window)
    anki.module("ui.session").remember(anki.col, note_type="Cloze")
    window.next_words.click()
    mw.pm.create("Other")

    def switch():
        mw.pm.load("Other")
        mw.pm.profile.update(autoSync=False)
        mw.loadProfile()

    mw.unloadProfile(switch)
    assert window.closed
    anki.wait_until(lambda: mw.pm.name == "Other" and anki.col and mw.state == "deckBrowser")
    window = open_suggest(anki)
    assert not any(map(window.results.sentences.has_card, search(anki, window, "skjorta")))
    assert add(anki, window)[0].note_type()["name"] == "Cloze AI (sv)"


@in_anki
def test_an_update_closes_the_windows(anki):
    window = open_suggest(anki)
    gui_hooks.addon_manager_will_install_addon(anki.mw.addonManager, "another add-on")
    assert not window.closed
    window.next_words.click()
    gui_hooks.addon_manager_will_install_addon(anki.mw.addonManager, PACKAGE)
    assert window.closed
    assert "Restart Anki" in anki.message(anki.action("Suggest cloze sentences").trigger)


@in_anki
def test_a_window_asked_for_twice_opens_once_and_leaves_python_as_it_was(anki):
    usual, windows = sys.getswitchinterval(), anki.module("ui.window").open_windows
    for _ in range(2):
        anki.action("Suggest cloze sentences").trigger()
    assert not windows
    window = anki.window("SuggestWindow")
    anki.wait_until(lambda: sys.getswitchinterval() < usual)
    assert search(anki, window, "hund") and windows == [window]
    anki.wait_until(lambda: sys.getswitchinterval() == usual)


@in_anki
def test_each_opener_that_is_named_in_text_exists_and_takes_the_main_window(anki):
    openers = [each for each in vars(anki.module("ui.hooks")).values() if isinstance(each, partial)]
    assert openers
    for module, function in (opener.args for opener in openers):
        first, *_ = signature(attrgetter(function)(anki.module(f"ui.{module}"))).parameters
        assert first in ("mw", "arguments"), function
