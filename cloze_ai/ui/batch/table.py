"""The rows of the preview.

Qt draws them from plain items. A Python model or delegate would wait for the interpreter's lock
at every cell while the batch runs, and the window would stall.
"""

from itertools import islice

from aqt.qt import (
    QColor,
    QHeaderView,
    QItemSelectionModel,
    Qt,
    QTreeWidget,
    QTreeWidgetItem,
    pyqtSignal,
)

from ...notes.batch.rows import Row
from .. import look
from ..plain import tip

WORD, SENTENCE, DEFINITION, GUESSABLE, STATUS = range(5)
VIEWS = {"all": "All words", "ticked": "Ticked", "check": "To check", "skipped": "Skipped"}
_ROWS_AT_ONCE = 150


class RowTable(QTreeWidget):
    ticked = pyqtSignal(int, bool)

    def __init__(self) -> None:
        super().__init__()
        self._items: list[QTreeWidgetItem] = []
        self._drawn: list[Row | None] = []
        self._view = "all"
        self.setAccessibleName("Preview")
        self.setHeaderLabels(["Word", "Sentence", "Definition", "Guessable", "Status"])
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        header = self.header()
        assert header
        header.setStretchLastSection(False)
        header.setSectionResizeMode(SENTENCE, QHeaderView.ResizeMode.Stretch)
        for column, letters in ((WORD, 22), (DEFINITION, 28), (GUESSABLE, 14), (STATUS, 27)):
            self.setColumnWidth(column, letters * self.fontMetrics().averageCharWidth())
        self.itemChanged.connect(self._tell_tick)

    @property
    def position(self) -> int:
        """Of the current row, or -1."""
        return self.currentIndex().row()

    @property
    def selected(self) -> list[int]:
        return [item.data(WORD, Qt.ItemDataRole.UserRole) for item in self.selectedItems()]

    def _choose(self, item: QTreeWidgetItem) -> None:
        """Left to itself, Qt heeds a Ctrl that is still held down."""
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

    def draw(self, rows: list[Row]) -> bool:
        """Draw a few of the rows that are new or changed; True if there may be more."""
        drawn = self._drawn
        stale = (i for i, row in enumerate(rows) if i >= len(drawn) or row is not drawn[i])
        positions = list(islice(stale, _ROWS_AT_ONCE))
        self.blockSignals(True)
        for position in positions:
            if position == len(self._items):
                self._items.append(QTreeWidgetItem(self))
                self._items[position].setData(WORD, Qt.ItemDataRole.UserRole, position)
                drawn.append(None)
            row = drawn[position] = rows[position]
            self._fill(self._items[position], row)
        self.blockSignals(False)
        if self._items and self.position < 0:
            self._choose(self._items[0])
        return len(positions) == _ROWS_AT_ONCE

    def _fill(self, item: QTreeWidgetItem, row: Row) -> None:
        found = row.suggestion
        item.setText(WORD, row.word.text + f"  ×{row.word.count}" * (row.word.count > 1))
        if found or row.waiting:
            item.setCheckState(
                WORD, Qt.CheckState.Checked if row.ticked else Qt.CheckState.Unchecked
            )
        else:
            item.setData(WORD, Qt.ItemDataRole.CheckStateRole, None)
        if found:
            item.setText(GUESSABLE, f"{found.guessability:.0%}")
            item.setTextAlignment(GUESSABLE, Qt.AlignmentFlag.AlignCenter)
        more = f"(+{len(row.others)}) " * bool(row.others)
        item.setText(SENTENCE, "" if row.waiting else more + row.gapped or row.status)
        item.setText(DEFINITION, (found and found.definition) or "")
        status = ": ".join([row.status, *row.warnings[:1]])
        item.setText(STATUS, status if found or row.waiting else "Skipped")
        muted = None if row.ticked else QColor(look.color(look.MUTED))
        for column in range(self.columnCount()):
            item.setData(column, Qt.ItemDataRole.ForegroundRole, muted)
            item.setToolTip(column, tip(item.text(column)))
        if row.warnings:
            item.setData(STATUS, Qt.ItemDataRole.ForegroundRole, QColor(look.color(look.WARNING)))
        is_doubtful = bool(row.warnings or row.alternatives)
        views = {"all": True, "ticked": row.ticked, "check": is_doubtful, "skipped": row.skipped}
        shown = views[self._view]
        if item.isHidden() == shown:
            item.setHidden(not shown)

    def _tell_tick(self, item: QTreeWidgetItem) -> None:
        on = item.checkState(WORD) == Qt.CheckState.Checked
        self.ticked.emit(item.data(WORD, Qt.ItemDataRole.UserRole), on)
