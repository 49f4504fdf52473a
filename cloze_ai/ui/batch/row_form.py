"""The current row in full, to edit or to swap."""

from functools import partial

from aqt.qt import QFrame, QGridLayout, QLineEdit, pyqtSignal

from ...language.tokens import bracketed
from ...notes.batch.preview import Batch
from ...notes.batch.rows import Row
from ..choices import OtherWords
from ..plain import label
from ..widgets import Button, Message, caption, empty
from ..window import Window
from ..work import Worker


class RowForm(QFrame):
    changed = pyqtSignal()

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.setObjectName("panel")
        self.rewording = Worker(window)
        self._batch: Batch | None = None
        self._position = -1
        self._row: Row | None = None
        self.sentence, self.definition = QLineEdit(), QLineEdit()
        self.swap_button = Button("&Next sentence", self.swap)
        self.about, self.other_words = Message(), OtherWords()
        self.about.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        grid = QGridLayout(self)
        grid.addWidget(caption("S&entence", self.sentence), 0, 0)
        grid.addWidget(self.sentence, 0, 1, 1, 2)
        grid.addWidget(caption("&Definition", self.definition), 1, 0)
        grid.addWidget(self.definition, 1, 1)
        grid.addWidget(self.swap_button, 1, 2)
        grid.addWidget(self.about, 2, 1, 1, 2)
        grid.addWidget(self.other_words, 3, 1, 1, 2)
        self.others = QGridLayout()
        self.others.setColumnStretch(0, 1)
        grid.addLayout(self.others, 4, 1, 1, 2)
        self.other_words.chosen.connect(self._respell)
        self.sentence.editingFinished.connect(self.save)
        self.definition.editingFinished.connect(self.save)
        self.rewording.failed.connect(self.about.complain)
        self.rewording.busy.connect(self.changed)

    def show_row(self, batch: Batch | None, position: int) -> None:
        row = batch.rows[position] if batch and position >= 0 else None
        if row is self._row:
            return
        moved = (batch, position) != (self._batch, self._position)
        self._batch, self._position, self._row = batch, position, row
        found = row and row.suggestion
        texts = (found.sentence, found.definition or "") if found else ("", "")
        for box, text in zip((self.sentence, self.definition), texts, strict=True):
            if moved or not (box.isModified() or box.text() == text):
                box.setText(text)
                box.setCursorPosition(0)
        for widget in (self.sentence, self.definition, self.swap_button):
            widget.setEnabled(bool(found))
        self.about.say(row.about if row else "", "muted")
        self.other_words.offer(row.alternatives if row else ())
        self._show_others(row)

    def _show_others(self, row: Row | None) -> None:
        empty(self.others)
        for line, other in enumerate(row.others if row else ()):
            text = bracketed(other.sentence, other.gaps)
            self.others.addWidget(label(f"{line + 2}. {text}"), line, 0)
            self.others.addWidget(Button("Leave out", partial(self._drop, line)), line, 1)

    def _drop(self, line: int) -> None:
        if self._batch:
            self._batch.drop(self._position, line)
            self.changed.emit()

    def _respell(self, word: str) -> None:
        batch, position = self._batch, self._position
        if batch:
            self.rewording.run(lambda _: batch.respell(position, word), lambda _: None)

    def swap(self) -> None:
        if not self._batch or self._position < 0:
            return
        if self._batch.swap(self._position):
            self.changed.emit()
        else:
            self.about.say("There is no other sentence for this word.", "muted")

    def save(self) -> None:
        batch, position, sentence = self._batch, self._position, self.sentence.text()
        if batch and self.definition.isModified():
            self.definition.setModified(False)
            batch.define(position, self.definition.text())
            self.changed.emit()
        if batch and self.sentence.isModified():
            self.sentence.setModified(False)
            self.rewording.run(lambda _: batch.reword(position, sentence), lambda _: None)
