"""The other senses of the current row's word."""

from functools import partial

from aqt.qt import QListWidget, QListWidgetItem, Qt, pyqtSignal

from ...messages import tr
from ..plain import tip
from ..widgets import Action

_KEYS = "123456789"
_LINES, _LETTERS_A_LINE = 3, 60


class SenseList(QListWidget):
    """Numbered senses, side by side. Its height is fixed, so that the table above keeps still."""

    chosen = pyqtSignal(str)

    def __init__(self) -> None:
        super().__init__()
        self.senses: tuple[str, ...] = ()
        self.setObjectName("senses")
        self.setAccessibleName(tr("Other senses"))
        self.setFlow(self.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(_LINES * (self.fontMetrics().height() + 3) + 4)
        self.keys: dict[str, Action] = {key: partial(self.take, i) for i, key in enumerate(_KEYS)}
        """What each digit does, for `bind_keys`."""
        self.itemClicked.connect(lambda item: self.take(self.row(item)))

    def offer(self, senses: tuple[str, ...]) -> None:
        self.senses, metrics = senses, self.fontMetrics()
        self.clear()
        self.setEnabled(bool(senses))
        letters = _LETTERS_A_LINE if len(senses) <= _LINES else _LETTERS_A_LINE // 2
        width = letters * metrics.averageCharWidth()
        for place, sense in enumerate(senses):
            text = metrics.elidedText(sense, Qt.TextElideMode.ElideRight, width)
            key = f"{_KEYS[place]}  " if place < len(_KEYS) else ""
            QListWidgetItem(key + text, self).setToolTip(tip(sense))
        if not senses:
            self.addItem(tr("(none)"))

    def take_current(self) -> None:
        self.take(self.currentRow())

    def take(self, place: int) -> None:
        if 0 <= place < len(self.senses):
            self.chosen.emit(self.senses[place])
