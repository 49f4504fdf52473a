"""A list with columns, in which each line stands for a value."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, TypeVar

from aqt.qt import QHeaderView, Qt, QTreeWidget, QTreeWidgetItem

from .plain import tip

T = TypeVar("T")


class ValueTable(QTreeWidget, Generic[T]):
    def __init__(self, name: str, columns: Sequence[str]) -> None:
        super().__init__()
        self._values: list[T | None] = []
        self.setObjectName("table")
        self.setAccessibleName(name)
        self.setHeaderLabels(columns)
        self.setRootIsDecorated(False)
        self.setAllColumnsShowFocus(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if header := self.header():
            header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
            header.setMaximumSectionSize(60 * self.fontMetrics().averageCharWidth())

    @property
    def value(self) -> T | None:
        return self.value_of(self.currentItem())

    @property
    def values(self) -> list[T]:
        return [value for value in self._values if value]

    def value_of(self, line: QTreeWidgetItem | None) -> T | None:
        return self._values[self.indexOfTopLevelItem(line)] if line else None

    @contextmanager
    def refilling(self, key: Callable[[T], object]) -> Iterator[None]:
        """Empty the table for the block to fill, with no signals, and keep the current value."""
        current = self.value and key(self.value)
        self.blockSignals(True)
        self.clear()
        self._values = []
        yield
        keys = {key(value): i for i, value in enumerate(self._values) if value}
        self.setCurrentItem(self.topLevelItem(keys.get(current, min(keys.values(), default=0))))
        self.blockSignals(False)

    def add(self, value: T | None, cells: Sequence[str]) -> QTreeWidgetItem:
        self._values.append(value)
        line = QTreeWidgetItem(self, cells)
        for position, cell in enumerate(cells):
            line.setToolTip(position, tip(cell))
        return line

    def add_heading(self, text: str) -> None:
        line = self.add(None, [text])
        line.setFlags(Qt.ItemFlag.NoItemFlags)
        line.setFirstColumnSpanned(True)
        font = line.font(0)
        font.setBold(True)
        line.setFont(0, font)
