"""The library window's two lists: what the library holds, and what can be downloaded."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from aqt.qt import QFileDialog, QInputDialog, QTreeWidgetItem, QWidget

from ...library import Item
from ...library.catalogue import Offer
from ...library.feeds import refresh_feed
from ...messages import tr, tr_n
from .. import session
from ..downloads import KIND_LABELS, is_installed
from ..layout import STRETCH, column, row
from ..plain import label, question
from ..table import ValueTable
from ..widgets import TICKS, size_text
from .jobs import Jobs

_HEADINGS = {
    "segmenter": tr("Segmenter"),
    "corpus": tr("Corpora"),
    "dictionary": tr("Dictionaries"),
    "model": tr("Pretrained models"),
    "voice": tr("Voices"),
    "pack": tr("Language packs"),
}


def _content_text(item: Item) -> str:
    if item.problem:
        return tr("cannot be used")
    return {
        "dictionary": tr_n("{count} entry", "{count} entries", item.count),
        "pack": tr_n("{count} word", "{count} words", item.count),
        "voice": tr("speech"),
        "model": tr_n("{count} word piece", "{count} word pieces", item.count),
    }.get(item.kind, tr_n("{count} sentence", "{count} sentences", item.count))


def _is_movable(item: Item) -> bool:
    return not (item.bundled or item.problem)


class ItemsTab(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs, self._library, self._language = jobs, session.library(), ""
        columns = tr("Name"), tr("Holds"), tr("Size"), tr("Licence")
        table = self.table = ValueTable[Item](tr("Library"), columns)
        self.up = table.button(tr("Move &up"), partial(self._move, -1), _is_movable)
        down = table.button(tr("Move do&wn"), partial(self._move, 1), _is_movable)
        self.rename = table.button(tr("Re&name…"), self._rename, _is_movable)
        self.refresh = table.button(tr("Re&fresh feed"), self._refresh, lambda i: bool(i.feed))
        self.remove = table.button(tr("&Remove…"), self._remove, lambda item: not item.bundled)
        self.refresh.hide()
        buttons = column(self.up, down, self.rename, self.refresh, self.remove, STRETCH)
        self.setLayout(row(table, buttons))
        table.value_changed.connect(lambda: self.refresh.setVisible(self.refresh.isEnabled()))
        table.itemChanged.connect(self._switch)

    def fill(self, items: Sequence[Item], language: str) -> None:
        self._language = language
        with self.table.refilling(lambda item: item.path):
            for kind in ("corpus", "dictionary", "model", "voice", "pack"):
                kinds = (kind, "starter") if kind == "corpus" else (kind,)
                group, heading = [item for item in items if item.kind in kinds], _HEADINGS[kind]
                self.table.add_heading(heading if group else tr("{kind}: none yet", kind=heading))
                for item in group:
                    size = tr("built in") if item.bundled else size_text(item.size)
                    cells = item.name, _content_text(item), size, item.problem or item.licence
                    line = self.table.add(item, cells)
                    if item.kind == "starter" or not item.bundled:
                        line.setCheckState(0, TICKS[item.enabled])

    def _switch(self, line: QTreeWidgetItem) -> None:
        if item := self.table.value_of(line):
            self._jobs.add_change(self._library.switch, item, line.checkState(0) == TICKS[True])

    def _move(self, by: int, item: Item) -> None:
        self._jobs.add_change(self._library.move, item, by, self._language)

    def _rename(self, item: Item) -> None:
        name, given = QInputDialog.getText(self, tr("Rename"), tr("Name"), text=item.name)
        if given:
            self._jobs.add_change(self._library.rename, item, name)

    def _refresh(self, item: Item) -> None:
        task = partial(refresh_feed, self._library, item)
        self._jobs.add_import(tr("Refreshing {name}…", name=item.name), task)

    def _remove(self, item: Item) -> None:
        text = tr("Remove “{name}” from the library? Your cards and files stay.", name=item.name)
        asked = question(self, text, tr("Remove"))
        asked.accepted.connect(lambda: self._jobs.add_change(self._library.remove, item))


class DownloadsTab(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs, self._address = jobs, label(style="muted")
        columns = tr("Name"), "", tr("Size"), tr("Licence")
        table = self.table = ValueTable[Offer](tr("Downloads"), columns)
        self.button = table.button(tr("D&ownload"), jobs.download, lambda _: True)
        self.button.setObjectName("primary")
        self.from_folder = table.button(
            tr("&From a folder…"), self._choose_folder, lambda offer: bool(offer.files)
        )
        self.from_folder.setToolTip(tr("For a model whose files you have fetched yourself."))
        buttons = column(self.button, self.from_folder, STRETCH)
        self.setLayout(row(column(table, self._address), buttons))
        table.itemActivated.connect(self.button.click)
        table.value_changed.connect(self._show_address)

    def fill(self, items: Sequence[Item], available: Sequence[Offer]) -> None:
        with self.table.refilling(lambda offer: offer.name):
            for kind in KIND_LABELS:
                group, heading = [o for o in available if o.kind == kind], _HEADINGS[kind]
                if group:
                    self.table.add_heading(heading)
                elif kind != "segmenter":
                    self.table.add_heading(tr("{kind}: none for this language", kind=heading))
                for offer in group:
                    mark = tr("✓ in your library") if is_installed(offer, items) else ""
                    size = size_text(offer.size) if offer.size else ""
                    self.table.add(offer, [offer.title, mark, size, offer.licence])

    def _show_address(self) -> None:
        offer = self.table.value
        self._address.setText(tr("From {host}", host=urlsplit(offer.url).hostname) if offer else "")

    def _choose_folder(self, offer: Offer) -> None:
        if folder := QFileDialog.getExistingDirectory(self, offer.repository):
            self._jobs.download(offer, Path(folder))
