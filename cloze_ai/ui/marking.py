"""Marking words as known or ignored, and the window that lists, unmarks and exports them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from anki.collection import OpChanges
from aqt import gui_hooks
from aqt.main import AnkiQt
from aqt.operations import CollectionOp
from aqt.qt import QFileDialog, QLineEdit, QObject, QWidget, pyqtSignal

from ..language.codes import language_name
from ..language.readings import Reading
from ..language.terms import tr_terms
from ..language.tokens import fold
from ..messages import tr, tr_n
from ..notes import marks
from ..notes.settings import load_settings
from .layout import STRETCH, column, row
from .table import ValueTable
from .widgets import Button, Message, bind_keys
from .window import Window
from .work import Worker, show_failure

_MOST_SHOWN = 500
_MARK_LABELS = {marks.KNOWN: tr("known"), marks.IGNORED: tr("ignored")}


class Marking(QObject):
    """The buttons and keys that mark the chosen words of a window's list."""

    changed = pyqtSignal(object)
    """Carries all the language's marks, after one was made or undone in any window."""

    def __init__(self, window: Window, chosen: Callable[[], Sequence[Reading]]) -> None:
        super().__init__(window)
        self._window, self._chosen, self._reading = window, chosen, Worker(window)
        self.buttons = (
            Button(tr("I know this"), partial(self.mark, marks.KNOWN)),
            Button(tr("Ignore"), partial(self.mark, marks.IGNORED)),
        )
        for button, key in zip(self.buttons, "KI", strict=True):
            button.setToolTip(
                tr("{key} in the list. It then counts as known, and Ctrl+Z undoes it.", key=key)
            )
        gui_hooks.operation_did_execute.append(self._follow)
        window.finished.connect(lambda: gui_hooks.operation_did_execute.remove(self._follow))

    def listen_to(self, words: QWidget) -> None:
        known, ignored = self.buttons
        bind_keys(words, {"K": known.click, "I": ignored.click, "Ctrl+Z": self.undo})

    def set_enabled(self, on: bool, *, hide: bool = False) -> None:
        for button in self.buttons:
            button.setEnabled(on)
            if hide:
                button.setVisible(on)

    def mark(self, mark: str) -> None:
        words, language = self._chosen(), load_settings(self._window.mw.col).language
        write = partial(marks.mark_words, language=language, words=words, mark=mark)
        fail = partial(show_failure, self._window)
        CollectionOp(self._window, write).failure(fail).run_in_background()

    def undo(self) -> None:
        """Undo the last step if it is a mark. Anki tells a step only by the name it was given."""
        if self._window.mw.col.undo_status().undo in marks.UNDO_NAMES.values():
            self._window.mw.undo()

    def read(self) -> None:
        col = self._window.mw.col
        language = load_settings(col).language
        self._reading.run(
            lambda _: marks.marked_words(col, language), self.changed.emit, uses_collection=True
        )

    def _follow(self, changes: OpChanges, _: object) -> None:
        if changes.note_text:
            steps = self._window.mw.col.undo_status()
            if not set(marks.UNDO_NAMES.values()).isdisjoint((steps.undo, steps.redo)):
                self.read()


class MarkedWindow(Window):
    def __init__(self, mw: AnkiQt) -> None:
        super().__init__(mw, tr("Marked Words"), (520, 520))
        self._marks: marks.Marks = {}
        self.filter, self.message = QLineEdit(), Message()
        self._saving = Worker(self, self.message.complain)
        self.filter.setPlaceholderText(tr("Find a word"))
        self.filter.setAccessibleName(tr("Find a word"))
        self.table = ValueTable[Reading](tr("Marked words"), [tr("Word"), tr("Class"), tr("Mark")])
        self.table.setSelectionMode(self.table.SelectionMode.ExtendedSelection)
        self.marking = Marking(self, self._selected)
        self.unmark = Button(tr("&Unmark"), lambda: self.marking.mark(marks.UNMARKED))
        export = Button(tr("&Export…"), self._choose_file)
        buttons = row(self.unmark, export, STRETCH, Button(tr("Close"), self.reject))
        self.setLayout(column(self.filter, self.table, self.message, buttons))
        bind_keys(self, {"Delete": self.unmark.click})
        self.marking.listen_to(self.table)
        self.marking.changed.connect(self._set_marks)
        self.filter.textChanged.connect(self._fill)
        self.settings_changed.connect(self.marking.read)
        self.marking.read()

    def _selected(self) -> list[Reading]:
        return list(filter(None, map(self.table.value_of, self.table.selectedItems())))

    def _set_marks(self, marked: marks.Marks) -> None:
        self._marks = marked
        self._fill()

    def _fill(self) -> None:
        wanted = fold(self.filter.text().strip())
        words = [word for word in self._marks if wanted in word.lemma]
        with self.table.refilling(lambda word: word):
            for word in words[:_MOST_SHOWN]:
                kind = tr_terms(f"{word.gender} {word.word_class}".strip())
                self.table.add(word, [word.lemma, kind, _MARK_LABELS[self._marks[word]]])
        name = language_name(load_settings(self.mw.col).language)
        text = tr_n("{count} word in {name}.", "{count} words in {name}.", len(words), name=name)
        if len(words) > _MOST_SHOWN:
            text += " " + tr("The latest {most} are shown.", most=_MOST_SHOWN)
        self.message.say(text, "muted")
        self.unmark.setEnabled(bool(words))

    def _choose_file(self) -> None:
        if name := QFileDialog.getSaveFileName(self, tr("Export"), "words.csv", "CSV (*.csv)")[0]:
            self.export(Path(name))

    def export(self, path: Path) -> None:
        marked, count = self._marks, len(self._marks)
        text = tr_n("Wrote {count} word to {to}.", "Wrote {count} words to {to}.", count, to=path)
        show = partial(self.message.say, f"✓ {text}", "success")
        self._saving.run(lambda _: marks.export_marks(marked, path), lambda _: show())
