"""The window for this profile's settings."""

from operator import attrgetter
from pathlib import Path

from aqt.main import AnkiQt
from aqt.operations import CollectionOp
from aqt.qt import QDialogButtonBox, QTabWidget

from ...language.word_files import read_words
from ...messages import tr
from ...notes.note_type import apply_card_options
from ...notes.settings import load_settings
from ...notes.speech import voices_in
from .. import session
from ..widgets import Message, column
from ..window import Window, notify_settings_changed
from ..work import Worker
from .pages import CardsPage, KnownPage, SentencesPage

_CARD_OPTIONS = attrgetter("type_answer", "speak", "voices")


def open_settings(mw: AnkiQt) -> None:
    (SettingsWindow.opened() or SettingsWindow(mw)).present()


class SettingsWindow(Window):
    def __init__(self, mw: AnkiQt) -> None:
        super().__init__(mw, tr("Cloze AI Settings"), (600, 440))
        settings = load_settings(mw.col)
        self.known = KnownPage(mw, settings)
        self.sentences = SentencesPage(settings)
        self.cards = CardsPage(mw.col, settings)
        self.tabs = QTabWidget(self)
        self.tabs.addTab(self.known, tr("&Known words"))
        self.tabs.addTab(self.sentences, tr("S&entences"))
        self.tabs.addTab(self.cards, tr("C&ards"))
        self.problem = Message()
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel
        )
        self.setLayout(column(self.tabs, self.problem, buttons))
        self._checking = Worker(self)
        self._checking.failed.connect(self.problem.complain)
        buttons.accepted.connect(self._check)
        buttons.rejected.connect(self.reject)

    def _check(self) -> None:
        path = self.known.values()["known_list"]
        voices = self.cards.voices.text()
        self._checking.run(
            lambda _: (path and read_words(Path(path)), voices_in(voices)), lambda _: self._save()
        )

    def _save(self) -> None:
        before = load_settings(self.mw.col)
        values = self.known.values() | self.sentences.values() | self.cards.values()
        settings = session.remember(self.mw.col, **values)
        self.accept()
        if _CARD_OPTIONS(settings) != _CARD_OPTIONS(before):
            applying = CollectionOp(self.mw, lambda col: apply_card_options(col, settings, before))
            applying.run_in_background()
        notify_settings_changed()
