"""Rows of buttons that each choose a word."""

from collections.abc import Iterable
from functools import partial

from aqt.qt import QWidget, pyqtSignal

from .plain import label, menu_text
from .widgets import Button, empty, keys, row


class ButtonRow(QWidget):
    """A question and its answers. `modifier` and its number press each."""

    chosen = pyqtSignal(object)

    def __init__(self, question: str, modifier: str) -> None:
        super().__init__()
        self._question, self._modifier = question, modifier
        self._row = row()
        self._row.setContentsMargins(0, 0, 0, 0)
        self.setLayout(self._row)
        self.buttons: list[Button] = []
        self.hide()

    def fill(self, answers: Iterable[tuple[str, object]]) -> None:
        """Each has its text, and the value that choosing it gives."""
        empty(self._row)
        self._row.addWidget(label(self._question, wrap=False, style="muted"))
        self.buttons = []
        for number, (text, value) in enumerate(answers, 1):
            button = Button(menu_text(text), partial(self.chosen.emit, value), "choice")
            button.setShortcut(f"{self._modifier}+{number}")
            button.setToolTip(keys(f"{self._modifier}+{number}"))
            self._row.addWidget(button)
            self.buttons.append(button)
        self._row.addStretch()


class OtherWords(ButtonRow):
    def __init__(self) -> None:
        super().__init__("Did you mean", "Alt")

    def offer(self, words: tuple[str, ...]) -> None:
        self.fill((word, word) for word in words)
        self.setVisible(bool(words))
