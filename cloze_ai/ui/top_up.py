"""The browser's Notes → Add sentences that rotate."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import TYPE_CHECKING

from anki.collection import OpChanges
from anki.notes import NoteId
from aqt.main import AnkiQt
from aqt.qt import QKeySequence, QShortcut, Qt, QTreeWidget, QTreeWidgetItem

from ..errors import ClozeError
from ..language.tokens import bracketed
from ..notes.batch.wording import counted
from ..notes.known import search_options
from ..notes.more_sentences import MOST
from ..notes.settings import in_language, load_settings
from ..notes.top_up import TopUp, cards_to_top_up, searched, top_up
from . import session
from .plain import label, tip, toast, warn
from .widgets import STRETCH, Button, Choice, Message, ThinBar, caption, column, row
from .window import Window
from .work import Worker
from .writing import write

if TYPE_CHECKING:
    from ..suggest import Suggester

_USUAL = 3
_KEPT = "Untick what you do not want. The cards keep their schedules, pictures and your edits."
_SYNC_FIRST = "Edited these notes on another device? Sync first: Anki keeps only the later change."


def open_top_up(mw: AnkiQt, note_ids: Sequence[NoteId]) -> None:
    try:
        cards = cards_to_top_up(mw.col, note_ids, load_settings(mw.col))
    except ClozeError as error:
        warn(mw.app.activeWindow() or mw, str(error))
        return
    if earlier := TopUpWindow.opened():
        earlier.reject()
    TopUpWindow(mw, cards).present()


class TopUpWindow(Window):
    def __init__(self, mw: AnkiQt, cards: list[TopUp]) -> None:
        super().__init__(mw, "Add Sentences That Rotate", (900, 560))
        self._cards, self._settings = cards, load_settings(mw.col)
        self._found: list[tuple[TopUp, list[QTreeWidgetItem]]] = []
        self._worker, self._bar, self.message = Worker(self), ThinBar(), Message()
        self.count = Choice("Sentences on each card")
        usual = self._settings.rotate if self._settings.rotate > 1 else _USUAL
        self.count.offer({str(n): f"Up to {n} sentences" for n in range(2, MOST + 1)}, str(usual))
        self.tree = QTreeWidget()
        self.tree.setObjectName("table")
        self.tree.setAccessibleName("Cards and their new sentences")
        self.tree.setHeaderLabels(["Sentence", "Definition"])
        self.tree.setColumnWidth(0, 560)
        self.button = Button("&Add sentences", self._add, "primary")
        bottom = row(self.message, Button("Cancel", self.reject), self.button)
        bottom.insertStretch(1)
        bottom.setStretchFactor(self.message, 100)
        top = row(caption("&Each card gets", self.count), self.count, STRETCH)
        self.setLayout(column(top, self._bar, self.tree, label(_SYNC_FIRST, style="muted"), bottom))

        self.count.activated.connect(self._start)
        self._worker.busy.connect(self._bar.setVisible)
        self._worker.progressed.connect(self._bar.set_share)
        self._worker.failed.connect(self.message.complain)
        QShortcut(QKeySequence("Ctrl+Return"), self, self.button.click)
        self._start()

    def _start(self) -> None:
        self._found = []
        self.tree.clear()
        self.button.setEnabled(False)
        self.message.say("Searching…", "muted")
        self._search(sorted({old.card.language for old in self._cards}))

    def _search(self, languages: list[str]) -> None:
        """One language at a time: load it, read the collection, then search."""
        if not languages:
            self._finish()
            return
        language, count = languages[0], int(self.count.value)
        settings = in_language(self._settings, language)
        cards = [old for old in self._cards if old.card.language == language]

        def read(suggester: "Suggester") -> None:
            self._worker.run(
                lambda _: search_options(self.mw.col, settings, suggester),
                lambda options: self._worker.run(
                    lambda progress: searched(cards, suggester, options, count, progress), show
                ),
                uses_collection=True,
            )

        def show(found: list[TopUp]) -> None:
            self._found += [(each, self._list(each)) for each in found]
            self._search(languages[1:])

        self._worker.run(lambda _: session.suggester(language), read)

    def _list(self, each: TopUp) -> list[QTreeWidgetItem]:
        card = each.card
        parent = QTreeWidgetItem(self.tree, [f"{card.word}: {card.sentences[0]}", card.definition])
        lines = [
            [bracketed(found.sentence, found.gaps), found.definition or ""] for found in each.more
        ]
        items = [QTreeWidgetItem(parent, line) for line in lines or [[each.remark]]]
        for item in items:
            if each.more:
                item.setCheckState(0, Qt.CheckState.Checked)
            else:
                item.setDisabled(True)
        for item in (parent, *items):
            for place in range(self.tree.columnCount()):
                item.setToolTip(place, tip(item.text(place)))
        parent.setExpanded(True)
        return items

    def _finish(self) -> None:
        is_any = any(each.more for each, _ in self._found)
        self.button.setEnabled(is_any)
        self.message.say(_KEPT if is_any else "There is nothing to add.", "muted")

    def _add(self) -> None:
        chosen = []
        for each, items in self._found:
            ticks = (item.checkState(0) == Qt.CheckState.Checked for item in items)
            if more := tuple(compress(each.more, ticks)):
                chosen.append(replace(each, more=more))

        def done(_: OpChanges) -> None:
            if not self.closed:
                self.accept()
            toast(self.mw, f"Added sentences to {counted(len(chosen), 'card')}.")

        self.button.setEnabled(False)
        write(
            self,
            lambda col, agreed: top_up(col, chosen, self._settings, agreed=agreed),
            done,
            lambda: None if self.closed else self._finish(),
        )
