"""Offers a corpus, a dictionary and a pretrained model for as long as the library has none."""

from collections.abc import Sequence
from functools import partial

from aqt.qt import QFrame, pyqtSignal

from ...library.catalogue import Offer
from ...messages import tr
from ..available_downloads import KIND_LABELS
from ..plain import label, menu_text, tip
from ..widgets import Button, clear_layout, row, size_text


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
        clear_layout(self._row)
        why = tr("Download more:")
        if all(offer.kind == "model" for offer in offers):
            why = tr("A pretrained model picks better sentences:")
        self._row.addWidget(label(why), 1)
        self.buttons = []
        for offer in offers:
            kind, size = KIND_LABELS[offer.kind], size_text(offer.size)
            text = f"{kind}: {offer.title}\n{size}, {offer.licence}"
            button = Button(menu_text(text), partial(self.wanted.emit, offer))
            button.setToolTip(tip(f"{text}\n{offer.url}"))
            button.setMinimumWidth(button.sizeHint().width() // 2)  # for a small screen
            self._row.addWidget(button)
            self.buttons.append(button)
        self.decline_button = Button(tr("Hide"), self.declined.emit)
        self.decline_button.setToolTip(tr("The downloads stay on offer in the Library."))
        self._row.addWidget(self.decline_button)
        self.setVisible(bool(offers))
