"""The offer of help when a cloze card fails as a leech. It never takes the focus."""

from collections.abc import Callable
from concurrent.futures import Future

from anki.cards import Card
from aqt import gui_hooks
from aqt.main import AnkiQt
from aqt.qt import QCloseEvent, QFrame, Qt, QTimer

from ..messages import tr
from ..notes.cloze_cards import is_leech, likeliest_language
from ..notes.settings import load_settings
from .layout import row
from .look import style_sheet
from .plain import label
from .widgets import Button, shortcut_text

_SHOWN_MS, _MARGIN = 15_000, 8
_offered: set[tuple[int, int]] = set()
"""The id and the lapses of each card that had its offer, as it may fail again while relearnt."""


def offer_help(mw: AnkiQt, card: Card, keys: str, open_help: Callable[[], object]) -> None:
    """Show the notice, if this is a new lapse of a cloze leech in a language that is learnt."""
    if (card.id, card.lapses) in _offered or not is_leech(card):
        return
    _offered.add((card.id, card.lapses))

    def read() -> str:
        return likeliest_language(mw.col, [card.id], load_settings(mw.col))

    def show(language: Future[str]) -> None:
        if mw.col and language.result():
            LeechNotice(mw, keys, open_help)

    mw.taskman.run_in_background(read, show)


class LeechNotice(QFrame):
    """It does not name the word, as the card may come again at once."""

    def __init__(self, mw: AnkiQt, keys: str, open_help: Callable[[], object]) -> None:
        for earlier in mw.findChildren(LeechNotice):
            earlier.close()
        super().__init__(mw)
        self.setObjectName("notice")
        self._restyle()
        gui_hooks.theme_did_change.append(self._restyle)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.button = Button(tr("See why ({keys})", keys=shortcut_text(keys)), open_help)
        later = Button(tr("Later"), self.close)
        self.button.setShortcut(keys)
        self.button.clicked.connect(self.close)
        for button in (self.button, later):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        text = label(tr("The last card is a leech. It may be at fault."), wrap=False)
        self.setLayout(row(text, self.button, later, grow=text))
        self.adjustSize()
        if self.width() > (room := mw.width() - 2 * _MARGIN):
            text.setWordWrap(True)
            self.resize(room, self.heightForWidth(room))
        bottom = mw.web.mapTo(mw, mw.web.rect().bottomLeft()).y()
        self.move((mw.width() - self.width()) // 2, bottom - self.height() - _MARGIN)
        timer = QTimer(self)
        timer.timeout.connect(self.close)
        timer.start(_SHOWN_MS)
        self.show()

    def closeEvent(self, event: QCloseEvent | None) -> None:
        gui_hooks.theme_did_change.remove(self._restyle)
        super().closeEvent(event)

    def _restyle(self) -> None:
        self.setStyleSheet(style_sheet())
