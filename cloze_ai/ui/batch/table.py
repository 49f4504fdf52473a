"""The rows of the preview.

Qt draws them from plain items. A Python model or delegate would wait for the interpreter's lock
at every cell while the batch runs, and the window would stall.
"""

from itertools import islice

from aqt.qt import (
    QColor,
    QHeaderView,
    QItemSelectionModel,
    QResizeEvent,
    Qt,
    QTreeWidget,
    QTreeWidgetItem,
    pyqtSignal,
)

from ...cards.card import Card, State
from ...cards.wording import STATES, status
from ...language.tokens import bracketed
from ...messages import tr
from .. import look
from ..plain import tip

WORD, SENTENCE, DEFINITION, GUESSABLE, STATUS = range(5)
VIEWS = {
    "all": tr("All words"),
    "ticked": tr("Ticked"),
    "check": tr("To check"),
    "skipped": tr("Skipped"),
}
_ROWS_AT_ONCE = 150
_WIDTHS = {WORD: (0.19, 22), DEFINITION: (0.21, 34), GUESSABLE: (0.12, 14), STATUS: (0.15, 27)}
"""Each column's share of the table, and its most letters. The sentence has the rest."""
_NARROW = 135
"""In letters."""


class RowTable(QTreeWidget):
    ticked = pyqtSignal(int, bool)

    def __init__(self) -> None:
        super().__init__()
        self._items: list[QTreeWidgetItem] = []
        self._drawn: list[Card | None] = []
        self._view, self._shared_width = "all", 0
        self.setAccessibleName(tr("Preview"))
        self.setHeaderLabels(
            [tr("Word"), tr("Sentence"), tr("Definition"), tr("Guessable"), tr("Status")]
        )
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        header = self.header()
        assert header
        header.setStretchLastSection(False)
        header.setSectionResizeMode(SENTENCE, QHeaderView.ResizeMode.Stretch)
        self.itemChanged.connect(self._tell_tick)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        """Share out the width. A narrow table has no column for guessability, and two-line rows."""
        super().resizeEvent(event)
        metrics, width = self.fontMetrics(), self.width()
        if width == self._shared_width:
            return
        self._shared_width, is_narrow = width, width < _NARROW * metrics.averageCharWidth()
        for column, (share, most) in _WIDTHS.items():
            self.setColumnWidth(column, min(int(share * width), most * metrics.averageCharWidth()))
        if is_narrow != self.wordWrap():
            self.setColumnHidden(GUESSABLE, is_narrow)
            self.setWordWrap(is_narrow)
            height = 2 * metrics.lineSpacing() + 4
            self.setStyleSheet(f"QTreeWidget::item {{ height: {height}px; }}" if is_narrow else "")

    @property
    def position(self) -> int:
        """The position of the current row, or -1."""
        return self.currentIndex().row()

    @property
    def selected(self) -> list[int]:
        return [item.data(WORD, Qt.ItemDataRole.UserRole) for item in self.selectedItems()]

    def _choose(self, item: QTreeWidgetItem) -> None:
        """Select the item alone. Left to itself, Qt heeds a Ctrl that is still held down."""
        flags = QItemSelectionModel.SelectionFlag
        self.setCurrentItem(item, WORD, flags.ClearAndSelect | flags.Rows)

    def step_on(self) -> None:
        if (item := self.currentItem()) and (below := self.itemBelow(item)):
            self._choose(below)

    def start_over(self) -> None:
        self._items, self._drawn = [], []
        self.clear()

    def set_view(self, view: str) -> None:
        self._view, self._drawn = view, [None] * len(self._items)

    def toggle_selected(self) -> None:
        items = self.selectedItems()
        on = not any(item.checkState(WORD) == Qt.CheckState.Checked for item in items)
        for item in items:
            self.ticked.emit(item.data(WORD, Qt.ItemDataRole.UserRole), on)

    def draw(self, cards: list[Card]) -> bool:
        """Draw a few of the rows that are new or changed; True if there may be more."""
        drawn = self._drawn
        stale = (i for i, card in enumerate(cards) if i >= len(drawn) or card is not drawn[i])
        positions = list(islice(stale, _ROWS_AT_ONCE))
        self.blockSignals(True)
        for position in positions:
            if position == len(self._items):
                self._items.append(QTreeWidgetItem(self))
                self._items[position].setData(WORD, Qt.ItemDataRole.UserRole, position)
                drawn.append(None)
            card = drawn[position] = cards[position]
            self._fill(self._items[position], card)
        self.blockSignals(False)
        if self._items and self.position < 0:
            self._choose(self._items[0])
        return len(positions) == _ROWS_AT_ONCE

    def _fill(self, item: QTreeWidgetItem, card: Card) -> None:
        word, first, ticks = card.word, card.suggestion, Qt.CheckState
        count = word.in_text.count if word.in_text else 1
        item.setText(WORD, f"{word.text}  ×{count}" if count > 1 else word.text)
        if first or card.is_waiting:
            item.setCheckState(WORD, ticks.Checked if card.ticked else ticks.Unchecked)
            item.setText(STATUS, ": ".join([status(card), *card.warnings[:1]]))
        else:
            item.setData(WORD, Qt.ItemDataRole.CheckStateRole, None)
            item.setText(STATUS, STATES[State.SKIPPED])
        if first:
            more = f"(+{len(card.others)}) " if card.others else ""
            item.setText(SENTENCE, more + bracketed(first.sentence, first.gaps))
        else:
            item.setText(SENTENCE, "" if card.is_waiting else status(card))
        item.setText(DEFINITION, (first and first.definition) or "")
        item.setText(GUESSABLE, f"{first.guessability:.0%}" if first else "")
        item.setTextAlignment(GUESSABLE, Qt.AlignmentFlag.AlignCenter)
        muted = None if card.ticked else QColor(look.color(look.MUTED))
        for column in range(self.columnCount()):
            item.setData(column, Qt.ItemDataRole.ForegroundRole, muted)
            item.setToolTip(column, tip(item.text(column)))
        if card.warnings:
            item.setData(STATUS, Qt.ItemDataRole.ForegroundRole, QColor(look.color(look.WARNING)))
        to_check = bool(card.warnings or card.alternatives)
        views = {"ticked": card.ticked, "check": to_check, "skipped": card.is_left_out}
        shown = views.get(self._view, True)
        if item.isHidden() == shown:
            item.setHidden(not shown)

    def _tell_tick(self, item: QTreeWidgetItem) -> None:
        on = item.checkState(WORD) == Qt.CheckState.Checked
        self.ticked.emit(item.data(WORD, Qt.ItemDataRole.UserRole), on)
