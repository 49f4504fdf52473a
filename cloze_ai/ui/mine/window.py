"""Tools → Make cloze cards from a text."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from aqt.main import AnkiQt
from aqt.qt import QFormLayout, QKeySequence, QShortcut, Qt

from ...cards.mining import TextPlan, plan_text
from ...cards.plan import PlanRules
from ...files.documents import Progress
from ...library.texts import Text, keep_text
from ...messages import tr, tr_n
from ...notes.known import handled_words
from ...notes.plans import plan_options
from ...notes.settings import Settings
from .. import session
from ..batch.preview_window import PreviewWindow
from ..batch.rules_form import add_heading
from ..level import open_level
from ..start import greet
from ..widgets import STRETCH, Button, Drops, row
from ..window import notify_library_changed
from ..work import Worker
from .text_form import TextForm

if TYPE_CHECKING:
    from ...suggest import Suggester

_PASTE = tr("Paste a text and press Ctrl+Enter.")
_NO_LEVEL = tr("Most of these are not new to you? Press “Set my level”.")


def open_mine(mw: AnkiQt) -> None:
    (MineWindow.opened() or MineWindow(mw)).present().source.pasted.setFocus()
    greet(mw)


class MineWindow(PreviewWindow):
    welcome = tr("Paste a text and press Ctrl+Enter. Nothing is written until you add the cards.")
    keys = tr("Space ticks, K: known, I: ignore, S: the text's sentence or not. Ctrl+Enter adds.")

    def __init__(self, mw: AnkiQt) -> None:
        super().__init__(mw, tr("Make Cloze Cards from a Text"))
        self._keeping = Worker(self)
        self._keeping.failed.connect(self.message.complain)
        self.rules.only_new_cards()
        self.preview_button.setText(tr("Find ne&w words"))
        self.source.chosen.connect(self.preview)
        self.table.currentItemChanged.connect(self._look_at_row)
        here = Qt.ShortcutContext.WidgetShortcut
        QShortcut(QKeySequence("S"), self.table, self._swap_source, context=here)
        Drops(self, self.source.take)

    def _add_source(self, choices: QFormLayout) -> None:
        add_heading(choices, tr("Text"))
        self.source = TextForm(self, choices, self._keep)
        choices.addRow(row(Button(tr("Set my le&vel…"), self._set_level), STRETCH))

    def _set_level(self) -> None:
        open_level(self.mw).chosen.connect(self._list_again)

    def _list_again(self, level: int) -> None:
        text = tr_n(
            "Your level: the {count} commonest word.",
            "Your level: the {count} commonest words.",
            level,
        )
        self.message.say(
            f"✓ {text if level else tr('Your level: a beginner.')} {_PASTE}", "success"
        )
        if self.plan:
            self.preview()

    def _go_on(self) -> None:
        if self.source.pasted.hasFocus():
            self.preview()
        else:
            super()._go_on()

    def _make_plan(self, settings: Settings, rules: PlanRules) -> None:
        def prepare(whole: Text) -> None:
            self.source.show_text(whole)
            text, col = self.source.part(whole), self.mw.col
            again = text.look_ups is not None and self.source.again.isChecked()

            def read(suggester: Suggester) -> Callable[[Progress], TextPlan]:
                options = plan_options(col, settings, suggester, rules)
                handled = handled_words(col, settings, with_cards=not rules.again)
                skipped = frozenset() if again else handled
                return partial(plan_text, text, suggester, options, rules, skipped)

            def show(plan: TextPlan) -> None:
                self._run(plan)
                if plan.options.known is None and text.look_ups is None:
                    self.message.say(f"{_NO_LEVEL} {self.keys}", "muted")

            run = self._worker.run
            session.prepare(self._worker, settings.language, read, lambda task: run(task, show))

        self._worker.run(self.source.reader(settings.language), prepare)

    def _search_the_wanted(self) -> None:
        if (plan := self.plan) and plan.left and not self._worker.running:
            self._search(plan)

    def _look_at_row(self) -> None:
        if isinstance(self.plan, TextPlan):
            self.plan.current = self.table.position
            self._search_the_wanted()

    def _tick(self, position: int, ticked: bool) -> None:
        super()._tick(position, ticked)
        self._search_the_wanted()

    def _searched(self, problems: str) -> None:
        super()._searched(problems)
        self._search_the_wanted()

    def _swap_source(self) -> None:
        if isinstance(self.plan, TextPlan) and self.table.position >= 0:
            if self.plan.swap_source(self.table.position):
                self._refresh()
            else:
                text = tr("There is none to swap it for, or another row has that.")
                self.row_form.about.say(text, "muted")

    def _keep(self) -> None:
        def done(report: str) -> None:
            self.message.say(f"✓ {report}", "success")
            notify_library_changed()

        if text := self.source.text:
            self._keeping.run(lambda p: keep_text(session.library(), text, p).summary(), done)
