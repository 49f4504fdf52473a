"""The deck, and the button that adds cards to it."""

from functools import partial

from anki.collection import OpChanges
from aqt.qt import QKeySequence, QShortcut, QWidget, pyqtSignal

from ...cards.card import Draft
from ...cards.listing import Row, card_each, one_card
from ...errors import ClozeError
from ...messages import tr, tr_n
from ...notes.adding import add_drafts
from ...notes.settings import Settings, load_settings
from .. import session
from ..plain import label
from ..widgets import (
    Button,
    Message,
    OpenChoice,
    caption,
    container,
    deck_names,
    row,
    shortcut_text,
)
from ..window import Window
from .results import Results


class AddBar(QWidget):
    added = pyqtSignal()

    def __init__(self, window: Window, results: Results) -> None:
        super().__init__()
        self._window, self._results = window, results
        self._writing = False
        self.status = Message()
        self._hint = label(tr("↑ ↓ choose  ·  Enter adds  ·  tick to add several"), style="muted")
        self.deck = OpenChoice(tr("Deck"))
        self._language = ""
        self._follow_language()
        window.settings_changed.connect(self._follow_language)
        self.deck.setToolTip(tr("Choose a deck, or type the name of a new one."))
        self.button = Button("", self.add, "primary")
        self.button.setToolTip(shortcut_text("Ctrl+Return"))
        self.as_one = Button(tr("Add as one card"), lambda: self.add(as_one=True))
        shortcut = shortcut_text("Ctrl+Shift+Return")
        self.as_one.setToolTip(tr("The ticked sentences take turns ({key})", key=shortcut))
        words = container(row(self.status, self._hint))
        deck = caption(tr("&Deck"), self.deck), self.deck
        self.setLayout(layout := row(words, *deck, self.as_one, self.button))
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setStretch(0, 1)

        sentences = results.sentences
        sentences.taken.connect(self.add)
        sentences.itemChanged.connect(self._refresh)
        sentences.currentRowChanged.connect(self._refresh)
        self.deck.activated.connect(self._remember_deck)
        for signal in (results.card.edited, window.settings_changed):
            signal.connect(self.show_others)
        for key in ("Return", "Enter"):
            QShortcut(QKeySequence(f"Ctrl+{key}"), window, self.add)
            QShortcut(QKeySequence(f"Ctrl+Shift+{key}"), window, self.as_one.click)
        self._refresh()

    def _follow_language(self) -> None:
        settings = load_settings(col := self._window.mw.col)
        if settings.language != self._language:
            self._language = settings.language
            self.deck.offer(deck_names(col), settings.deck)

    def add(self, *, as_one: bool = False) -> None:
        sentences = self._results.sentences
        sentences.hold()
        chosen = sentences.chosen()
        new = list({row.key: row for row in chosen if not sentences.has_card(row)}.values())
        if not new:
            if chosen:
                self._say(tr("That sentence is in your collection already."), "problem")
            return
        try:
            cards = one_card(new) if as_one else self._filled(new)
        except ClozeError as error:
            self._say(str(error), "problem")
            return
        rows = [row for card in cards for row in card]
        self._results.finish(cards, lambda drafts: self._write(rows, drafts))

    def _filled(self, chosen: list[Row]) -> list[list[Row]]:
        sentences = self._results.sentences
        free = [row for row in sentences.rows if not sentences.has_card(row)]
        return card_each(chosen, free, load_settings(self._window.mw.col).rotate)

    def show_others(self) -> None:
        sentences = self._results.sentences
        cards = self._filled(chosen) if (chosen := sentences.chosen()) else []
        others = next((card[1:] for card in cards if card[0] is sentences.current), [])
        self._results.card.preview.show_others([row.shown for row in others])

    def _remember_deck(self) -> Settings:
        return session.remember(self._window.mw.col, deck=self.deck.currentText().strip())

    def _write(self, rows: list[Row], drafts: list[Draft]) -> None:
        if self._writing:
            return
        self._writing = True
        settings = self._remember_deck()

        def succeed(_: OpChanges) -> None:
            self._writing = False
            if not self._window.closed:
                self._results.sentences.mark_added(rows)
                self._results.sentences.untick()
                self._say(f"✓ {_report(drafts, len(rows), settings.deck)}", "success")
                self.added.emit()

        def fail() -> None:
            self._writing = False

        session.write(
            self._window, partial(add_drafts, drafts=drafts, settings=settings), succeed, fail
        )

    def _refresh(self) -> None:
        count = len(self._results.sentences.chosen())
        several = tr_n("&Add {count} card", "&Add {count} cards", count)
        self.button.setText(several if count > 1 else tr("&Add card"))
        self.button.setEnabled(count > 0)
        self.as_one.setVisible(count > 1)
        self.as_one.setEnabled(count > 1)
        self.show_others()
        self.status.say()
        self._hint.setVisible(count > 0)

    def _say(self, text: str, style: str) -> None:
        self._hint.hide()
        self.status.say(text, style)


def _report(drafts: list[Draft], sentences: int, deck: str) -> str:
    cards = tr("“{word}”", word=drafts[0].suggestion.word)
    if len(drafts) > 1:
        cards = tr_n("{count} card", "{count} cards", len(drafts))
    if sentences > len(drafts):
        cards = tr_n(
            "{cards} with {count} sentence",
            "{cards} with {count} sentences",
            sentences,
            cards=cards,
        )
    return tr("Added {cards} to {deck}.", cards=cards, deck=deck)
