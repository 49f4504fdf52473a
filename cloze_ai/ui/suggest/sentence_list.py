"""The ranked sentences."""

from aqt.qt import QKeyEvent, QListWidget, QListWidgetItem, Qt, pyqtSignal

from ..plain import tip
from ..widgets import ENTER
from .listing import Listing, Row
from .row_painter import RowPainter, Shown

_LEGEND = (
    "Blue: the gap\nHighlighted: clues to it\nUnderlined: words that you do not know yet\n"
    "Bar: how likely a reader is to guess the word"
)


class SentenceList(QListWidget):
    taken = pyqtSignal()
    """The learner pressed Enter or double-clicked."""

    def __init__(self, *, tickable: bool) -> None:
        super().__init__()
        self.rows: tuple[Row, ...] = ()
        self.many_words = False
        self._tickable = tickable
        self._used: frozenset[str] = frozenset()
        self.setObjectName("sentences")
        self.setAccessibleName("Sentences")
        self.setToolTip(tip(_LEGEND))
        self.setItemDelegate(RowPainter(self, self._shown))
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setWordWrap(True)  # without it, a new width does not change the rows' heights
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemDoubleClicked.connect(lambda _: self.taken.emit())

    @property
    def current(self) -> Row | None:
        return self.rows[self.currentRow()] if self.currentRow() >= 0 else None

    def chosen(self) -> list[Row]:
        """The ticked rows, else the current one."""
        ticked = [
            row
            for position, row in enumerate(self.rows)
            if (item := self.item(position)) and item.checkState() == Qt.CheckState.Checked
        ]
        return ticked or ([self.current] if self.current else [])

    def untick(self) -> None:
        for position in range(self.count()):
            if self._tickable and (item := self.item(position)):
                item.setCheckState(Qt.CheckState.Unchecked)

    def has_card(self, row: Row) -> bool:
        return row.key in self._used

    def set_used(self, used: frozenset[str]) -> None:
        self._used = used
        self.redraw()

    def mark_added(self, rows: list[Row]) -> None:
        self.set_used(self._used | {row.key for row in rows})

    def fill(self, listing: Listing) -> None:
        self.setCurrentRow(-1)
        self.clear()
        self.rows, self.many_words = listing.rows, listing.many_words
        for row in self.rows:
            item = QListWidgetItem(self)
            spoken = f"{row.sentence} Guessability {row.suggestion.guessability:.0%}."
            item.setData(Qt.ItemDataRole.AccessibleTextRole, spoken)
        self.untick()
        self.setCurrentRow(next((i for i, r in enumerate(self.rows) if not self.has_card(r)), 0))

    def step(self, by: int) -> None:
        self.setCurrentRow(max(0, min(self.count() - 1, self.currentRow() + by)))

    def redraw(self) -> None:
        self.scheduleDelayedItemsLayout()

    def _shown(self, position: int) -> Shown:
        row, viewport = self.rows[position], self.viewport()
        return Shown(row, viewport.width() if viewport else 0, self.many_words, self.has_card(row))

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if event and event.key() in ENTER:
            self.taken.emit()
        else:
            super().keyPressEvent(event)
