"""A list with columns, in which each line stands for a value."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, TypeVar

from aqt.qt import QHeaderView, Qt, QTreeWidget, QTreeWidgetItem, pyqtSignal

from .plain import tip
from .widgets import Button

T = TypeVar("T")


class ValueTable(QTreeWidget, Generic[T]):
    value_changed = pyqtSignal()

    def __init__(self, name: str, columns: Sequence[str]) -> None:
        super().__init__()
        self.values: list[T | None] = []  # a heading has none
        self.setObjectName("table")
        self.setAccessibleName(name)
        self.setHeaderLabels(columns)
        self.setRootIsDecorated(False)
        self.setAllColumnsShowFocus(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.currentItemChanged.connect(self.value_changed)
        if header := self.header():
            header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
            header.setMaximumSectionSize(60 * self.fontMetrics().averageCharWidth())

    @property
    def value(self) -> T | None:
        return self.value_of(self.currentItem())

    def value_of(self, line: QTreeWidgetItem | None) -> T | None:
        return self.values[self.indexOfTopLevelItem(line)] if line else None

    @contextmanager
    def refilling(self, key: Callable[[T], object]) -> Iterator[None]:
        """Empty the table for the block to fill, with no signals, and keep the current value."""
        current = self.value and key(self.value)
        self.blockSignals(True)
        self.clear()
        self.values = []
        yield
        keys = {key(value): i for i, value in enumerate(self.values) if value}
        self.setCurrentItem(self.topLevelItem(keys.get(current, min(keys.values(), default=0))))
        self.blockSignals(False)
        self.value_changed.emit()

    def button(self, text: str, act: Callable[[T], object], applies: Callable[[T], bool]) -> Button:
        """A button that acts on the current value, and is enabled while it applies to that."""
        button = Button(text, lambda: self.value and act(self.value))
        button.setEnabled(False)
        enable = button.setEnabled
        self.value_changed.connect(lambda: enable(bool(self.value and applies(self.value))))
        return button

    def add(self, value: T | None, cells: Sequence[str]) -> QTreeWidgetItem:
        self.values.append(value)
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
