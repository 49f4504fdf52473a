""" "I know this" and "Ignore", for a window that lists words."""

from collections.abc import Callable, Sequence
from functools import partial

from anki.collection import OpChanges
from aqt import gui_hooks
from aqt.operations import CollectionOp
from aqt.qt import QKeySequence, QObject, QShortcut, Qt, QWidget, pyqtSignal

from ..language.readings import Reading
from ..notes.marks import IGNORED, KNOWN, STEPS, mark_words, marked_words
from ..notes.settings import load_settings
from .widgets import Button
from .window import Window
from .work import Worker, show_failure


class Marking(QObject):
    changed = pyqtSignal(object)
    """With all the language's marks, after one was made or undone in any window."""

    def __init__(self, window: Window, chosen: Callable[[], Sequence[Reading]]) -> None:
        super().__init__(window)
        self._window, self._chosen, self._reading = window, chosen, Worker(window)
        self.buttons = (
            Button("I know this", partial(self.mark, KNOWN)),
            Button("Ignore", partial(self.mark, IGNORED)),
        )
        for button, key in zip(self.buttons, "KI", strict=True):
            button.setToolTip(f"{key} in the list. It then counts as known, and Ctrl+Z undoes it.")
        gui_hooks.operation_did_execute.append(self._follow)
        window.finished.connect(lambda: gui_hooks.operation_did_execute.remove(self._follow))

    def listen_to(self, words: QWidget) -> None:
        known, ignored = self.buttons
        for keys, run in (("K", known.click), ("I", ignored.click), ("Ctrl+Z", self.undo)):
            QShortcut(QKeySequence(keys), words, run, context=Qt.ShortcutContext.WidgetShortcut)

    def set_enabled(self, on: bool, *, hide: bool = False) -> None:
        for button in self.buttons:
            button.setEnabled(on)
            if hide:
                button.setVisible(on)

    def mark(self, mark: str) -> None:
        words, language = self._chosen(), load_settings(self._window.mw.col).language
        operation = CollectionOp(self._window, lambda col: mark_words(col, language, words, mark))
        operation.failure(partial(show_failure, self._window)).run_in_background()

    def undo(self) -> None:
        if self._window.mw.col.undo_status().undo in STEPS.values():
            self._window.mw.undo()

    def read(self) -> None:
        col = self._window.mw.col
        language = load_settings(col).language
        self._reading.run(
            lambda _: marked_words(col, language), self.changed.emit, uses_collection=True
        )

    def _follow(self, changes: OpChanges, _: object) -> None:
        if changes.note_text:
            steps = self._window.mw.col.undo_status()
            if not set(STEPS.values()).isdisjoint((steps.undo, steps.redo)):
                self.read()
