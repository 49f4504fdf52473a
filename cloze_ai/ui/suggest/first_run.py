"""Offers a corpus, a dictionary and a pretrained model for as long as the library has none."""

from collections.abc import Sequence
from functools import partial

from aqt.qt import QFrame, pyqtSignal

from ...library.catalogue import Offer
from ..available_downloads import KINDS
from ..plain import label, menu_text, tip
from ..widgets import Button, empty, row, size_text


class FirstRun(QFrame):
    wanted = pyqtSignal(Offer)
    declined = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self._row = row()
        self._row.setContentsMargins(12, 6, 6, 6)
        self.setLayout(self._row)
        self.buttons: list[Button] = []
        self.hide()

    def offer(self, offers: Sequence[Offer]) -> None:
        empty(self._row)
        only_model = all(offer.kind == "model" for offer in offers)
        why = "A pretrained model picks better sentences:" if only_model else "Download more:"
        self._row.addWidget(label(why), 1)
        self.buttons = []
        for offer in offers:
            text = f"{KINDS[offer.kind]}: {offer.title}\n{size_text(offer.size)}, {offer.licence}"
            button = Button(menu_text(text), partial(self.wanted.emit, offer))
            button.setToolTip(tip(f"{text}\n{offer.url}"))
            button.setMinimumWidth(button.sizeHint().width() // 2)  # for a small screen
            self._row.addWidget(button)
            self.buttons.append(button)
        self.decline_button = Button("Hide", self.declined.emit)
        self.decline_button.setToolTip("The downloads stay on offer in the Library.")
        self._row.addWidget(self.decline_button)
        self.setVisible(bool(offers))
