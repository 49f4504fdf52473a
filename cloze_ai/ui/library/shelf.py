"""The list of what the library holds, and what can be done to each."""

from collections.abc import Sequence
from functools import partial

from aqt.qt import QInputDialog, Qt, QTreeWidgetItem, QWidget

from ...library import Item
from ...library.feeds import refresh_feed
from .. import session
from ..plain import question
from ..widgets import STRETCH, Button, column, row, size_text
from .jobs import Jobs
from .table import Table

_GROUPS = {
    "corpus": "Corpora",
    "dictionary": "Dictionaries",
    "model": "Pretrained models",
    "pack": "Language packs",
}
_UNITS = {
    "dictionary": ("entry", "entries"),
    "pack": ("word", "words"),
    "model": ("piece", "word pieces"),
}
_TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


class Shelf(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs, self._library = jobs, session.library()
        self._language = ""
        self.table: Table[Item] = Table("Library", ["Name", "Holds", "Size", "Licence"])
        self.up = Button("Move &up", lambda: self._move(-1))
        self.down = Button("Move do&wn", lambda: self._move(1))
        self.rename = Button("Re&name…", self._rename)
        self.refresh = Button("Re&fresh feed", self._refresh)
        self.remove = Button("&Remove…", self._remove)
        buttons = column(self.up, self.down, self.rename, self.refresh, self.remove, STRETCH)
        self.setLayout(row(self.table, buttons))
        self.table.currentItemChanged.connect(self._enable)
        self.table.itemChanged.connect(self._switch)
        self._enable()

    def fill(self, items: Sequence[Item], language: str) -> None:
        self._language = language
        with self.table.refilling(lambda item: item.path):
            for kind, title in _GROUPS.items():
                kinds = (kind, "starter") if kind == "corpus" else (kind,)
                found = [item for item in items if item.kind in kinds]
                self.table.add_heading(title if found else f"{title}: none yet")
                for item in found:
                    self._add(item)
        self._enable()

    def _add(self, item: Item) -> None:
        unit = _UNITS.get(item.kind, ("sentence", "sentences"))[item.count != 1]
        holds = "cannot be used" if item.problem else f"{item.count:,} {unit}"
        size = "built in" if item.bundled else size_text(item.size)
        line = self.table.add(item, [item.name, holds, size, item.problem or item.licence])
        if item.kind == "starter" or not item.bundled:
            line.setCheckState(0, _TICKS[item.enabled])

    def _enable(self) -> None:
        item = self.table.value
        own = bool(item and not item.bundled)
        for button in (self.up, self.down, self.rename):
            button.setEnabled(bool(own and item and not item.problem))
        self.remove.setEnabled(own)
        self.refresh.setVisible(bool(item and item.feed))

    def _switch(self, line: QTreeWidgetItem) -> None:
        if item := self.table.value_of(line):
            on = line.checkState(0) == Qt.CheckState.Checked
            self._jobs.add("", lambda _: self._library.switch(item, on))

    def _move(self, by: int) -> None:
        language = self._language
        if item := self.table.value:
            self._jobs.add("", lambda _: self._library.move(item, by, language))

    def _rename(self) -> None:
        if item := self.table.value:
            name, given = QInputDialog.getText(self, "Rename", "Name", text=item.name)
            if given:
                self._jobs.add("", lambda _: self._library.rename(item, name))

    def _refresh(self) -> None:
        if item := self.table.value:
            task = partial(refresh_feed, self._library, item)
            self._jobs.add_import(f"Refreshing {item.name}…", task)

    def _remove(self) -> None:
        if item := self.table.value:
            text = f"Remove “{item.name}” from the library? Your cards and your own files stay."
            question(self, text, "Remove").accepted.connect(
                lambda: self._jobs.add("", lambda _: self._library.remove(item))
            )
