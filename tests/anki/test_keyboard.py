"""Every control of every window can be reached by keys."""

import pytest
from harness import in_anki

pytest.importorskip("aqt")
from aqt.qt import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QKeySequence,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QTabWidget,
    QWidget,
)
from learner import activate, card_text, finished, open_suggest, pick, press, search

CONTROLS = (
    *(QAbstractButton, QAbstractItemView, QAbstractSpinBox),
    *(QComboBox, QLineEdit, QPlainTextEdit),
)


def shown(window, kinds):
    return [w for w in window.findChildren(QWidget) if isinstance(w, kinds) and w.isVisible()]


def has_key(button):
    return not button.shortcut().isEmpty()


def check(anki, window):
    activate(anki, window)
    texts = [w.text() for w in shown(window, QAbstractButton)]
    texts += [w.text() for w in shown(window, QLabel) if w.buddy()]
    texts += [tabs.tabText(i) for tabs in shown(window, QTabWidget) for i in range(tabs.count())]
    keys = {text: key for text in texts if (key := QKeySequence.mnemonic(text).toString())}
    assert len(set(keys.values())) == len(keys), keys

    reached = set()
    for _ in range(60):
        press("Tab")
        reached.add(QApplication.focusWidget())
    missed = [
        control.accessibleName() or getattr(control, "text", control.objectName)()
        for control in shown(window, CONTROLS)
        if control.isEnabled()
        and control not in reached
        and not isinstance(control, QHeaderView)
        and not isinstance(control.parent(), CONTROLS)
        and not (isinstance(control, QAbstractButton) and has_key(control))
    ]
    assert not missed, window.windowTitle()


def check_each_tab(anki, window):
    (tabs,) = shown(window, QTabWidget)
    for number in range(tabs.count()):
        tabs.setCurrentIndex(number)
        check(anki, window)


@in_anki
def test_tab_reaches_each_control_and_no_alt_key_is_taken_twice(anki):
    import test_batch_window
    import test_mine_window

    window = open_suggest(anki)
    search(anki, window, "ett ljus")
    anki.wait_until(lambda: card_text(anki, window))
    check(anki, window)
    press("Alt+T")
    check_each_tab(anki, anki.window("SettingsWindow"))
    activate(anki, window)
    press("Alt+R")
    finished(anki, library := anki.window("LibraryWindow"))
    check_each_tab(anki, library)

    window = anki.module("ui.start").StartWindow.present_one(anki.mw)
    pick(window.language, "es")
    anki.wait_until(lambda: window.boxes)
    check(anki, window)

    window = test_mine_window.opened(anki)
    window.source.pasted.setPlainText("Tjuven dömdes till tre års fängelse.")
    press("Ctrl+Return")
    test_mine_window.ready(anki, window)
    check(anki, window)

    window = test_batch_window.opened(anki, deck_id=test_batch_window.messy_deck(anki, 12))
    test_batch_window.previewed(anki, window)
    check(anki, window)
