"""Corpora, dictionaries and models to download from their publishers."""

from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import urlsplit

from aqt.qt import QFileDialog, QWidget

from ...library import Item
from ...library.catalogue import Offer
from ..available_downloads import is_held, offers
from ..plain import label
from ..widgets import STRETCH, Button, column, row, size_text
from .table import Table

_GROUPS = {
    "segmenter": "Segmenter",
    "corpus": "Corpora",
    "dictionary": "Dictionaries",
    "model": "Pretrained models",
}


class Offers(QWidget):
    def __init__(self, download: Callable[[Offer, Path | None], object]) -> None:
        super().__init__()
        self._download = download
        self.table: Table[Offer] = Table("Downloads", ["Name", "", "Size", "Licence"])
        self.button = Button("D&ownload", self._start, "primary")
        self.from_folder = Button("&From a folder…", self._choose_folder)
        self.from_folder.setToolTip("For a model whose files you have fetched yourself.")
        self._address = label(style="muted")
        buttons = column(self.button, self.from_folder, STRETCH)
        self.setLayout(row(column(self.table, self._address), buttons))
        self.table.itemActivated.connect(self._start)
        self.table.currentItemChanged.connect(self._describe)

    def fill(self, items: Sequence[Item], language: str, own: str) -> None:
        every = offers(language, own)
        with self.table.refilling(lambda offer: offer.name):
            for kind, title in _GROUPS.items():
                found = [offer for offer in every if offer.kind == kind]
                if found or kind != "segmenter":
                    self.table.add_heading(title if found else f"{title}: none for this language")
                for offer in found:
                    mark = "✓ in your library" * is_held(offer, items)
                    self.table.add(offer, [offer.title, mark, size_text(offer.size), offer.licence])
        self._describe()

    def _describe(self) -> None:
        offer = self.table.value
        self.button.setEnabled(bool(offer))
        self.from_folder.setEnabled(bool(offer and offer.kind == "model"))
        self._address.setText(f"From {urlsplit(offer.url).hostname}" if offer else "")

    def _start(self) -> None:
        if offer := self.table.value:
            self._download(offer, None)

    def _choose_folder(self) -> None:
        offer = self.table.value
        if offer and (folder := QFileDialog.getExistingDirectory(self, offer.repository)):
            self._download(offer, Path(folder))
