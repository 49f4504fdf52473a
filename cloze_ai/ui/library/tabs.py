"""The library window's two lists: what the library holds, and what can be downloaded."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from aqt.qt import QFileDialog, QInputDialog, Qt, QTreeWidgetItem, QWidget

from ...library import Item
from ...library.catalogue import Offer
from ...library.feeds import refresh_feed
from ...messages import tr, tr_n
from .. import session
from ..available_downloads import is_installed, offers
from ..plain import label, question
from ..table import ValueTable
from ..widgets import STRETCH, Button, column, row, size_text
from .jobs import Jobs

_HEADINGS = {
    "segmenter": tr("Segmenter"),
    "corpus": tr("Corpora"),
    "dictionary": tr("Dictionaries"),
    "model": tr("Pretrained models"),
    "pack": tr("Language packs"),
}
_TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


def _content_text(item: Item) -> str:
    if item.problem:
        return tr("cannot be used")
    return {
        "dictionary": tr_n("{count} entry", "{count} entries", item.count),
        "pack": tr_n("{count} word", "{count} words", item.count),
        "model": tr_n("{count} word piece", "{count} word pieces", item.count),
    }.get(item.kind, tr_n("{count} sentence", "{count} sentences", item.count))


class ItemsTab(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs, self._library = jobs, session.library()
        self._language = ""
        self.table = ValueTable[Item](
            tr("Library"), [tr("Name"), tr("Holds"), tr("Size"), tr("Licence")]
        )
        self.up = Button(tr("Move &up"), lambda: self._move(-1))
        self.down = Button(tr("Move do&wn"), lambda: self._move(1))
        self.rename = Button(tr("Re&name…"), self._rename)
        self.refresh = Button(tr("Re&fresh feed"), self._refresh)
        self.remove = Button(tr("&Remove…"), self._remove)
        buttons = column(self.up, self.down, self.rename, self.refresh, self.remove, STRETCH)
        self.setLayout(row(self.table, buttons))
        self.table.currentItemChanged.connect(self._enable)
        self.table.itemChanged.connect(self._switch)
        self._enable()

    def fill(self, items: Sequence[Item], language: str) -> None:
        self._language = language
        with self.table.refilling(lambda item: item.path):
            for kind in ("corpus", "dictionary", "model", "pack"):
                kinds = (kind, "starter") if kind == "corpus" else (kind,)
                group, heading = [item for item in items if item.kind in kinds], _HEADINGS[kind]
                self.table.add_heading(heading if group else tr("{kind}: none yet", kind=heading))
                for item in group:
                    self._add(item)
        self._enable()

    def _add(self, item: Item) -> None:
        holds = _content_text(item)
        size = tr("built in") if item.bundled else size_text(item.size)
        line = self.table.add(item, [item.name, holds, size, item.problem or item.licence])
        if item.kind == "starter" or not item.bundled:
            line.setCheckState(0, _TICKS[item.enabled])

    def _enable(self) -> None:
        item = self.table.value
        is_imported = bool(item and not item.bundled)
        for button in (self.up, self.down, self.rename):
            button.setEnabled(bool(is_imported and item and not item.problem))
        self.remove.setEnabled(is_imported)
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
            name, given = QInputDialog.getText(self, tr("Rename"), tr("Name"), text=item.name)
            if given:
                self._jobs.add("", lambda _: self._library.rename(item, name))

    def _refresh(self) -> None:
        if item := self.table.value:
            task = partial(refresh_feed, self._library, item)
            self._jobs.add_import(tr("Refreshing {name}…", name=item.name), task)

    def _remove(self) -> None:
        if item := self.table.value:
            text = tr(
                "Remove “{name}” from the library? Your cards and your own files stay.",
                name=item.name,
            )
            question(self, text, tr("Remove")).accepted.connect(
                lambda: self._jobs.add("", lambda _: self._library.remove(item))
            )


class DownloadsTab(QWidget):
    def __init__(self, download: Callable[[Offer, Path | None], object]) -> None:
        super().__init__()
        self._download = download
        self.table = ValueTable[Offer](tr("Downloads"), [tr("Name"), "", tr("Size"), tr("Licence")])
        self.button = Button(tr("D&ownload"), self._start, "primary")
        self.from_folder = Button(tr("&From a folder…"), self._choose_folder)
        self.from_folder.setToolTip(tr("For a model whose files you have fetched yourself."))
        self._address = label(style="muted")
        buttons = column(self.button, self.from_folder, STRETCH)
        self.setLayout(row(column(self.table, self._address), buttons))
        self.table.itemActivated.connect(self._start)
        self.table.currentItemChanged.connect(self._describe)

    def fill(self, items: Sequence[Item], language: str, own_language: str) -> None:
        available = offers(language, own_language)
        with self.table.refilling(lambda offer: offer.name):
            for kind in ("segmenter", "corpus", "dictionary", "model"):
                group, heading = [o for o in available if o.kind == kind], _HEADINGS[kind]
                if group:
                    self.table.add_heading(heading)
                elif kind != "segmenter":
                    self.table.add_heading(tr("{kind}: none for this language", kind=heading))
                for offer in group:
                    mark = tr("✓ in your library") if is_installed(offer, items) else ""
                    self.table.add(offer, [offer.title, mark, size_text(offer.size), offer.licence])
        self._describe()

    def _describe(self) -> None:
        offer = self.table.value
        self.button.setEnabled(bool(offer))
        self.from_folder.setEnabled(bool(offer and offer.kind == "model"))
        host = urlsplit(offer.url).hostname if offer else ""
        self._address.setText(tr("From {host}", host=host) if offer else "")

    def _start(self) -> None:
        if offer := self.table.value:
            self._download(offer, None)

    def _choose_folder(self) -> None:
        offer = self.table.value
        if offer and (folder := QFileDialog.getExistingDirectory(self, offer.repository)):
            self._download(offer, Path(folder))
