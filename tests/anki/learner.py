"""What a learner does with keyboard and mouse, for the scenarios of the add-on's windows."""

from aqt.qt import (
    QApplication,
    QDragEnterEvent,
    QDropEvent,
    QEvent,
    QKeyEvent,
    QKeySequence,
    QMimeData,
    QPoint,
    QPointF,
    Qt,
    QUrl,
)
from PyQt6.QtTest import QTest


def activate(anki, window):
    window.activateWindow()
    anki.wait_until(window.isActiveWindow)
    return window


def press(*keys):
    for key in keys:
        QTest.keySequence(QApplication.focusWidget(), QKeySequence(key))


def type_text(text):
    for letter in text:
        event = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter)
        QApplication.sendEvent(QApplication.focusWidget(), event)


def drop(window, path):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(path))])
    rest = Qt.DropAction.CopyAction, mime, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(window, QDragEnterEvent(QPoint(9, 9), *rest))
    QApplication.sendEvent(window, QDropEvent(QPointF(9, 9), *rest))


def choose(anki, text):
    """From the menu that is open."""
    menu = anki.wait_until(QApplication.activePopupWidget)
    (action,) = [a for a in menu.actions() if a.text().replace("&", "").startswith(text)]
    menu.close()
    action.trigger()


def pick(choice, value):
    choice.setCurrentIndex(choice.findData(value))
    choice.activated.emit(choice.currentIndex())


def open_suggest(anki):
    anki.action("Suggest cloze sentences").trigger()
    return activate(anki, anki.window("SuggestWindow"))


def found(anki, window):
    anki.wait_until(lambda: not (window.searcher.running or window.searcher.refining))
    return window.results.sentences.rows


def search(anki, window, text):
    activate(anki, window)
    press("Ctrl+L")
    type_text(text)
    press("Return")
    return found(anki, window)


def add(anki, window, key="Return"):
    """Return the notes that the key added."""
    before = set(anki.col.find_notes(""))
    press(key)
    anki.wait_until(lambda: "Added" in window.add_bar.status.text())
    return [anki.col.get_note(note) for note in sorted(set(anki.col.find_notes("")) - before)]


def card_text(anki, window):
    return anki.text(window.results.card.preview.web)


def finished(anki, library):
    """Wait for the library window's work, and return the names that it then lists."""
    anki.wait_until(lambda: not library.jobs.running and not library.listing.running)
    return [item.name for item in library.items_tab.table.values if item]
