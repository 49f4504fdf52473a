"""The words that a query may have meant, as buttons."""

from functools import partial

from aqt.qt import QWidget, pyqtSignal

from .plain import label, menu_text
from .widgets import Button, empty, keys, row


class OtherWords(QWidget):
    chosen = pyqtSignal(str)

    def __init__(self) -> None:
        super().__init__()
        self._row = row()
        self._row.setContentsMargins(0, 0, 0, 0)
        self.setLayout(self._row)
        self.buttons: list[Button] = []
        self.hide()

    def offer(self, words: tuple[str, ...]) -> None:
        empty(self._row)
        self._row.addWidget(label("Did you mean", wrap=False, style="muted"))
        self.buttons = [Button(menu_text(w), partial(self.chosen.emit, w), "choice") for w in words]
        for number, button in enumerate(self.buttons, 1):
            button.setShortcut(f"Alt+{number}")
            button.setToolTip(keys(f"Alt+{number}"))
            self._row.addWidget(button)
        self._row.addStretch()
        self.setVisible(bool(words))
