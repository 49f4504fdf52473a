"""The deck, and the button that adds cards to it."""

from functools import partial

from anki.collection import OpChanges
from aqt.qt import QWidget, pyqtSignal

from ...cards.card import Draft
from ...cards.listing import Row, card_each, one_card
from ...cards.wording import cards_text
from ...errors import ClozeError
from ...messages import tr, tr_n
from ...notes.adding import add_drafts
from ...notes.settings import load_settings
from .. import session
from ..layout import container, flush, row
from ..plain import label
from ..recording import record
from ..widgets import Button, Message, bind_keys, shortcut_text
from ..window import Window
from .results import Results


class AddBar(QWidget):
    added = pyqtSignal()

    def __init__(self, window: Window, results: Results) -> None:
        super().__init__()
        self._window, self._mw, self._results = window, window.mw, results
        self._writer, self.status = session.Writer(window), Message()
        self._hint = label(tr("↑ ↓ choose  ·  Enter adds  ·  tick to add several"), style="muted")
        self.deck = session.DeckChoice(window)
        self.button = Button("", self.add, "primary", shortcut_text("Ctrl+Return"))
        tip = tr("The ticked sentences take turns ({key})", key=shortcut_text("Ctrl+Shift+Return"))
        self.as_one = Button(tr("Add as one card"), lambda: self.add(as_one=True), tip=tip)
        words = container(row(self.status, self._hint))
        parts = words, tr("&Deck"), self.deck, self.as_one, self.button
        self.setLayout(flush(row(*parts, grow=words)))

        sentences = results.sentences
        sentences.taken.connect(self.add)
        sentences.itemChanged.connect(self._refresh)
        sentences.currentRowChanged.connect(self._refresh)
        self.deck.activated.connect(self.deck.remember)
        for signal in (results.card.edited, window.settings_changed):
            signal.connect(self.show_others)
        for key in ("Return", "Enter"):
            bind_keys(window, {f"Ctrl+{key}": self.add, f"Ctrl+Shift+{key}": self.as_one.click})
        self._refresh()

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
        return card_each(chosen, free, load_settings(self._mw.col).rotate)

    def show_others(self) -> None:
        sentences = self._results.sentences
        cards = self._filled(chosen) if (chosen := sentences.chosen()) else []
        others = next((card[1:] for card in cards if card[0] is sentences.current), [])
        self._results.card.preview.show_others([row.shown for row in others])

    def _write(self, rows: list[Row], drafts: list[Draft]) -> None:
        def done(_: OpChanges) -> None:
            self._results.sentences.mark_added(rows)
            cards = cards_text(drafts, names_one=True)
            self._say(tr("✓ Added {cards} to {deck}.", cards=cards, deck=settings.deck), "success")
            self.added.emit()

        def write(recorded: list[Draft]) -> None:
            self._writer.run(
                partial(add_drafts, drafts=recorded, settings=self.deck.remember()), done
            )

        if not self._writer.running:
            settings = self.deck.remember()
            record(self._window, drafts, settings, write)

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
