"""The causes of stalls, counted, as a clock would depend on the machine."""

import sys

import pytest
from harness import in_anki

pytest.importorskip("aqt")
from anki.collection import OpChanges
from aqt.qt import QApplication, QEvent, Qt
from learner import open_suggest, search


def _gets_a_hand(button):
    """Whether Anki's event filter, which sets the cursor, sees a button's events."""
    QApplication.sendEvent(button, QEvent(QEvent.Type.HoverEnter))
    cursor = QApplication.overrideCursor()
    is_hand = bool(cursor) and cursor.shape() == Qt.CursorShape.PointingHandCursor
    QApplication.restoreOverrideCursor()
    return is_hand


@in_anki
def test_opening_listing_and_closing_do_no_needless_work(anki):
    settings = anki.module("ui.settings").SettingsWindow.present_one(anki.mw)
    assert not _gets_a_hand(settings.cards.speak)
    anki.wait_until(lambda: _gets_a_hand(settings.cards.speak))

    window, events = open_suggest(anki), []
    window.results.sentences.itemChanged.connect(lambda: events.append("changed"))
    search(anki, window, "bil")
    anki.mw.garbage_collect_now = lambda: events.append("collected")
    settings.destroyed.connect(lambda: events.append("deleted"))
    settings.reject()
    anki.pause(1.2)
    assert window.results.sentences.rows and events == ["deleted"]


@in_anki
def test_writing_notes_leaves_the_window_its_turns(anki):
    window, usual, during = open_suggest(anki), 0.005, []
    anki.wait_until(lambda: sys.getswitchinterval() > usual / 2)

    def write(col, may_edit_template):
        during.append(sys.getswitchinterval())
        return OpChanges()

    anki.module("ui.session").Writer(window).run(write, during.append)
    anki.wait_until(lambda: len(during) == 2)
    assert during[0] < usual / 10
