"""The ranked sentences."""

from aqt.qt import QKeyEvent, QListWidget, QListWidgetItem, QSignalBlocker, Qt, pyqtSignal

from ...cards.listing import Listing, Row, with_rows_kept
from ...messages import tr
from ..plain import tip
from ..widgets import ENTER
from .row_painter import RowPainter, RowView

_LEGEND = tr(
    "Blue: the gap\nHighlighted: clues to it\nUnderlined: words that you do not know yet\n"
    "Bar: the chance that a good reader finds the word from the sentence alone"
)
_TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


class SentenceList(QListWidget):
    taken = pyqtSignal()
    """The learner pressed Enter or double-clicked."""

    def __init__(self, *, tickable: bool) -> None:
        super().__init__()
        self.rows: tuple[Row, ...] = ()
        self.many_words = False
        self._tickable = tickable
        self._used: frozenset[str] = frozenset()
        self._held = False
        self.setObjectName("sentences")
        self.setAccessibleName(tr("Sentences"))
        self.setToolTip(tip(_LEGEND))
        self.setItemDelegate(RowPainter(self, self._shown))
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setWordWrap(True)  # without it, a new width does not change the rows' heights
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.currentRowChanged.connect(self.hold)
        self.itemPressed.connect(self.hold)
        self.itemDoubleClicked.connect(lambda _: self.taken.emit())

    @property
    def current(self) -> Row | None:
        return self.rows[self.currentRow()] if self.currentRow() >= 0 else None

    def _ticked(self) -> list[Row]:
        return [
            row
            for position, row in enumerate(self.rows)
            if (item := self.item(position)) and item.checkState() == Qt.CheckState.Checked
        ]

    def chosen(self) -> list[Row]:
        """The ticked rows, else the current one."""
        return self._ticked() or ([self.current] if self.current else [])

    def is_ticked(self, row: Row) -> bool:
        return row in self._ticked()

    def hold(self) -> None:
        """The current row is the learner's choice, which a better listing must not move."""
        self._held = True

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

    def _show(self, listing: Listing, ticked: list[Row]) -> None:
        self.setCurrentRow(-1)
        self.clear()
        self.rows, self.many_words = listing.rows, listing.many_words
        for row in self.rows:
            item = QListWidgetItem(self)
            share = f"{row.suggestion.guessability:.0%}"
            spoken = tr("{sentence} Guessability {share}.", sentence=row.sentence, share=share)
            item.setData(Qt.ItemDataRole.AccessibleTextRole, spoken)
            if self._tickable:
                item.setCheckState(_TICKS[row in ticked])

    def fill(self, listing: Listing) -> None:
        self._show(listing, [])
        self.setCurrentRow(next((i for i, r in enumerate(self.rows) if not self.has_card(r)), 0))
        self._held = False

    def refine(self, listing: Listing) -> None:
        """Show a better listing, in which chosen, ticked and edited rows stay where they are."""
        ticked, current = self._ticked(), self.current
        if not current or not (self._held or ticked or any(row.edited for row in self.rows)):
            self.fill(listing)
            return
        kept = [row for row in self.rows if row.edited or row in ticked or row is current]
        scrolled = bar.value() if (bar := self.verticalScrollBar()) else 0
        with QSignalBlocker(self):  # the card's form must not be filled anew
            self._show(with_rows_kept(listing, self.rows, kept), ticked)
            self.setCurrentRow(self.rows.index(current))
        if bar:
            self.executeDelayedItemsLayout()
            bar.setValue(scrolled)

    def step(self, by: int) -> None:
        self.hold()
        self.setCurrentRow(max(0, min(self.count() - 1, self.currentRow() + by)))

    def redraw(self) -> None:
        self.scheduleDelayedItemsLayout()

    def _shown(self, position: int) -> RowView:
        row, viewport = self.rows[position], self.viewport()
        return RowView(
            row, viewport.width() if viewport else 0, self.many_words, self.has_card(row)
        )

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if event and event.key() in ENTER:
            self.taken.emit()
        else:
            super().keyPressEvent(event)
