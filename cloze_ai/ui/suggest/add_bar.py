"""The deck, and the button that adds cards to it."""

from anki.collection import OpChanges
from aqt.operations import CollectionOp
from aqt.qt import QKeySequence, QShortcut, QWidget, pyqtSignal

from ...notes.adding import add_drafts
from ...notes.draft import Draft
from ...notes.settings import Settings, load_settings
from .. import session
from ..plain import label
from ..widgets import Button, Message, OpenChoice, caption, deck_names, holding, keys, row
from ..window import Window
from ..work import show_failure
from .listing import Row
from .results import Results


class AddBar(QWidget):
    added = pyqtSignal()

    def __init__(self, window: Window, results: Results) -> None:
        super().__init__()
        self._window, self._results = window, results
        self._writing = False
        self.status = Message()
        self._hint = label("↑ ↓ choose  ·  Enter adds  ·  tick to add several", style="muted")
        self.deck = OpenChoice("Deck")
        self.deck.offer(deck_names(window.mw.col), load_settings(window.mw.col).deck)
        self.deck.setToolTip("Choose a deck, or type the name of a new one.")
        self.button = Button("", self.add, "primary")
        self.button.setToolTip(keys("Ctrl+Return"))
        words = holding(row(self.status, self._hint))
        self.setLayout(layout := row(words, caption("&Deck", self.deck), self.deck, self.button))
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setStretch(0, 1)

        sentences = results.sentences
        sentences.taken.connect(self.add)
        sentences.itemChanged.connect(self._refresh)
        sentences.currentRowChanged.connect(self._refresh)
        self.deck.activated.connect(self._remember_deck)
        for shortcut in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(shortcut), window).activated.connect(self.add)
        self._refresh()

    def add(self) -> None:
        self._results.sentences.hold()
        chosen = self._results.sentences.chosen()
        new = list({r.key: r for r in chosen if not self._results.sentences.has_card(r)}.values())
        if new:
            self._results.card.finish(new, lambda drafts: self._write(new, drafts))
        elif chosen:
            self._say("That sentence is in your collection already.", "problem")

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
                what = f"“{rows[0].suggestion.word}”" if len(rows) == 1 else f"{len(rows)} cards"
                self._say(f"✓ Added {what} to {settings.deck}.", "success")
                self.added.emit()

        def fail(error: Exception) -> None:
            self._writing = False
            show_failure(self._window, error)

        adding = CollectionOp(self._window, lambda col: add_drafts(col, drafts, settings))
        adding.success(succeed).failure(fail).run_in_background()

    def _refresh(self) -> None:
        count = len(self._results.sentences.chosen())
        self.button.setText(f"&Add {count} cards" if count > 1 else "&Add card")
        self.button.setEnabled(count > 0)
        self.status.say()
        self._hint.setVisible(count > 0)

    def _say(self, text: str, style: str) -> None:
        self._hint.hide()
        self.status.say(text, style)
