"""The window for contrast cards, of two words that the learner names or has mixed up."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from anki.collection import OpChanges
from aqt.main import AnkiQt
from aqt.qt import QLineEdit, QTreeWidget, QTreeWidgetItem

from ..cards.card import Draft
from ..cards.contrast import contrast_cards
from ..errors import ClozeError
from ..language.tokens import bracketed
from ..messages import tr, tr_n
from ..notes.adding import add_drafts
from ..notes.known import search_options
from ..notes.mix_ups import Pair, forget_mix_up, mix_ups
from ..notes.settings import in_language, load_settings
from . import session
from .layout import STRETCH, column, row
from .plain import tip, toast
from .recording import record
from .widgets import TICKS, Button, Choice, Message, ThinBar, bind_keys
from .window import Window
from .work import Worker

_FOUND_FOR_EACH = 3


def open_contrast(mw: AnkiQt, language: str = "", pair: Pair | None = None) -> None:
    session.open_anew(ContrastWindow, mw, language, pair)


class ContrastWindow(Window):
    def __init__(self, mw: AnkiQt, language: str, pair: Pair | None) -> None:
        super().__init__(mw, tr("Contrast Cards"), (820, 420))
        settings = load_settings(mw.col)
        self._settings = replace(in_language(settings, language or settings.language), rotate=1)
        self._listed: list[tuple[Draft, QTreeWidgetItem]] = []
        self._pair: Pair = "", ""
        bar, self.message = ThinBar(), Message()
        self._worker, self._writer = Worker(self, self.message.complain), session.Writer(self)
        self.one, self.other = QLineEdit(), QLineEdit()
        self.mix_ups = self._mix_ups()
        self.tree = QTreeWidget()
        self.tree.setObjectName("table")
        self.tree.setAccessibleName(tr("Contrast Cards"))
        self.tree.setHeaderLabels([tr("Sentence"), tr("Definition")])
        self.tree.setRootIsDecorated(False)
        self.tree.setColumnWidth(0, 500)
        self.button = Button(tr("&Add cards"), self._add, "primary")
        find, stop = Button(tr("&Find"), self._find), Button(tr("Stop"), self._stop)
        words = row(tr("&Word"), self.one, tr("&Other word"), self.other, find)
        bottom = self.message, STRETCH, stop, Button(tr("Close"), self.reject), self.button
        self.setLayout(column(words, self.mix_ups, bar, self.tree, row(*bottom, grow=self.message)))

        for widget in (bar, stop):
            widget.hide()
            self._worker.busy.connect(widget.setVisible)
        self._worker.progressed.connect(bar.set_share)
        self._writer.ended.connect(self._enable)
        self.tree.itemChanged.connect(self._enable)
        self.one.returnPressed.connect(self._find)
        self.other.returnPressed.connect(self._find)
        self.mix_ups.activated.connect(self._take_mix_up)
        bind_keys(self, {"Ctrl+Return": self.button.click})
        self._take(pair or ("", ""))

    def _mix_ups(self) -> Choice:
        """A list of the pairs that typed answers have mixed up, the commonest first."""
        counts = mix_ups(self.mw.col.path, self._settings.language)
        self._pairs = sorted(counts, key=counts.__getitem__)[::-1]
        choice = Choice(tr("Words that you have mixed up"))
        choice.setPlaceholderText(choice.accessibleName())
        for pair in self._pairs:
            times = tr_n("{count} time", "{count} times", counts[pair])
            choice.addItem(f"{pair[0]} / {pair[1]} · {times}")
        choice.setEnabled(bool(counts))
        return choice

    def _take_mix_up(self, place: int) -> None:
        self._take(self._pairs[place])

    def _take(self, pair: Pair) -> None:
        self.one.setText(pair[0])
        self.other.setText(pair[1])
        self._find()

    def _find(self) -> None:
        self._worker.cancel()
        self._show([])
        pair = self._pair = self.one.text().strip(), self.other.text().strip()
        if not all(pair):
            self.message.say(tr("Name two words that you mix up."), "muted")
            return
        self.message.say(tr("Searching…"), "muted")
        session.prepare(
            self._worker,
            self._settings.language,
            lambda loaded: partial(
                contrast_cards, pair, loaded, search_options(self.mw.col, self._settings, loaded)
            ),
            lambda find: self._worker.run(partial(find, _FOUND_FOR_EACH), self._show),
        )

    def _stop(self) -> None:
        self._worker.cancel()
        self.message.say()

    def _show(self, drafts: list[Draft]) -> None:
        self._listed = []
        self.tree.clear()
        for draft in drafts:
            one = draft.suggestion
            texts = [bracketed(one.sentence, one.gaps), one.definition or ""]
            item = QTreeWidgetItem(self.tree, texts)
            item.setCheckState(0, TICKS[True])
            for place, text in enumerate(texts):
                item.setToolTip(place, tip(text))
            self._listed.append((draft, item))
        advice = tr(
            "Untick a sentence in which both words fit. The rest go to “{deck}”.",
            deck=self._settings.deck,
        )
        self.message.say(advice, "muted")
        self._enable()

    def _ticked(self) -> list[Draft]:
        return [draft for draft, item in self._listed if item.checkState(0) == TICKS[True]]

    def _enable(self) -> None:
        self.button.setEnabled(bool(self._ticked()) and not self._writer.running)

    def _add(self) -> None:
        drafts, pair = self._ticked(), self._pair

        def done(_: OpChanges) -> None:
            with suppress(ClozeError):  # a full disk: the pair is offered again
                forget_mix_up(self.mw.col.path, self._settings.language, pair)
            self.accept()
            toast(self.mw, tr_n("Added {count} card.", "Added {count} cards.", len(drafts)))

        def write(recorded: list[Draft]) -> None:
            self._writer.run(partial(add_drafts, drafts=recorded, settings=self._settings), done)
            self._enable()

        record(self, drafts, self._settings, write)
