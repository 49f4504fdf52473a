"""Tools → Make cloze cards from a text."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from aqt.main import AnkiQt
from aqt.qt import QFormLayout, QKeySequence, QShortcut, Qt

from ...errors import ClozeError
from ...files.documents import Progress
from ...language.readings import Words
from ...library.texts import Text, keep_text
from ...notes.batch.mined import MinedBatch, mining_options
from ...notes.batch.preview import Batch, Rules
from ...notes.settings import Settings
from .. import session
from ..batch.preview_window import PreviewWindow
from ..batch.rules_form import add_heading
from ..level import open_level
from ..library.drops import Drops
from ..start import greet
from ..widgets import STRETCH, Button, row
from ..window import tell_of_library
from ..work import Worker
from .text_form import TextForm

if TYPE_CHECKING:
    from ...suggest import Options, Suggester

_PASTE = "Paste a text and press Ctrl+Enter."
_NO_LEVEL = "Most of these are not new to you? Press “Set my level”. "


def open_mine(mw: AnkiQt) -> None:
    (MineWindow.opened() or MineWindow(mw)).present().source.pasted.setFocus()
    greet(mw)


class MineWindow(PreviewWindow):
    welcome = f"{_PASTE} Nothing is written until you add the cards."
    keys = "Space ticks, K: known, I: ignore, S: the text's sentence or not. Ctrl+Enter adds."

    def __init__(self, mw: AnkiQt) -> None:
        super().__init__(mw, "Make Cloze Cards from a Text")
        self._keeping = Worker(self)
        self._keeping.failed.connect(self.message.complain)
        self.rules.only_new_cards()
        self.preview_button.setText("Find ne&w words")
        self.source.chosen.connect(self.preview)
        self.table.currentItemChanged.connect(self._look_at_row)
        here = Qt.ShortcutContext.WidgetShortcut
        QShortcut(QKeySequence("S"), self.table, self._swap_source, context=here)
        Drops(self, self.source.take)

    def _add_source(self, choices: QFormLayout) -> None:
        add_heading(choices, "Text")
        self.source = TextForm(self, choices, self._keep)
        choices.addRow(row(Button("Set my le&vel…", self._set_level), STRETCH))

    def _set_level(self) -> None:
        open_level(self.mw).chosen.connect(self._list_again)

    def _list_again(self, level: int) -> None:
        known = f"the {level:,} commonest words" if level else "a beginner"
        self.message.say(f"✓ Your level: {known}. {_PASTE}", "success")
        if self.batch:
            self.preview()

    def _go_on(self) -> None:
        if self.source.pasted.hasFocus():
            self.preview()
        else:
            super()._go_on()

    def _make_batch(self, settings: Settings, rules: Rules) -> None:
        """Only the step in the middle holds the collection."""
        read, rules = self.source.reader(settings.language), replace(rules, sentences=1)

        def load(progress: Progress) -> tuple[Text, Suggester]:
            text, suggester = read(progress), session.suggester(settings.language)
            suggester.warm_up()
            return text, suggester

        def read_collection(loaded: tuple[Text, Suggester]) -> None:
            self.source.show_text(loaded[0])
            text, suggester = self.source.part(loaded[0]), loaded[1]
            self._worker.run(
                lambda _: mining_options(self.mw.col, suggester, settings, rules),
                lambda found: self._list(text, suggester, *found, rules),
                uses_collection=True,
            )

        self._worker.run(load, read_collection)

    def _list(
        self, text: Text, suggester: Suggester, options: Options, seen_to: Words, rules: Rules
    ) -> None:
        if text.look_ups is not None and self.source.again.isChecked():
            seen_to = frozenset()

        def mine(progress: Progress) -> Batch:
            knowing = replace(options, known=frozenset(seen_to).union(options.known or ()))
            mined = suggester.mine(text, knowing, (), progress, seen_to=seen_to)
            if not mined.words:
                raise ClozeError(f"{text.title}: it has no word that is new to you")
            return MinedBatch(mined, suggester, options, rules)

        def show(batch: Batch) -> None:
            self._run(batch)
            if options.known is None and text.look_ups is None:
                self.message.say(_NO_LEVEL + self.keys, "muted")

        self._worker.run(mine, show)

    def _search_the_wanted(self) -> None:
        if (batch := self.batch) and batch.left and not self._worker.running:
            self._search(batch)

    def _look_at_row(self) -> None:
        if isinstance(self.batch, MinedBatch):
            self.batch.looked_at = self.table.position
            self._search_the_wanted()

    def _tick(self, position: int, ticked: bool) -> None:
        super()._tick(position, ticked)
        self._search_the_wanted()

    def _searched(self, problems: str) -> None:
        super()._searched(problems)
        self._search_the_wanted()

    def _swap_source(self) -> None:
        if isinstance(self.batch, MinedBatch) and self.table.position >= 0:
            if self.batch.swap_source(self.table.position):
                self._refresh()
            else:
                self.row_form.about.say(
                    "There is none to swap it for, or another row has that.", "muted"
                )

    def _keep(self) -> None:
        def done(report: str) -> None:
            self.message.say(f"✓ {report}", "success")
            tell_of_library()

        if text := self.source.text:
            self._keeping.run(lambda p: keep_text(session.library(), text, p).summary(), done)
