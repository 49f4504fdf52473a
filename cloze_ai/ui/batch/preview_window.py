"""A plan's cards to look over, edit and add, wherever their words come from."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from time import monotonic

from aqt.main import AnkiQt
from aqt.qt import QFormLayout, QTimer

from ...cards.card import Draft
from ...cards.plan import Plan, PlanRules
from ...cards.wording import summary, time_left
from ...files.progress import Progress
from ...language.readings import Reading
from ...messages import tr, tr_n
from ...notes.marks import Marks
from ...notes.plans import Written, write_plan
from ...notes.settings import Settings
from .. import session
from ..layout import STRETCH, column, container, form, row
from ..marking import Marking
from ..plain import label, question
from ..recording import record
from ..settings import SettingsWindow
from ..widgets import Button, Choice, Message, ThinBar, bind_keys
from ..window import Window
from ..work import Worker
from .row_form import RowForm
from .rules_form import RulesForm
from .table import VIEWS, RowTable

_REFRESH_MS = 40


class PreviewWindow(Window):
    welcome = keys = ""
    preview_label = tr("&Preview")

    def __init__(self, mw: AnkiQt, title: str) -> None:
        super().__init__(mw, title, (1280, 660))
        self.plan: Plan | None = None
        self._worker, self._writer = Worker(self), session.Writer(self)
        self._started = (0.0, 0)
        self._timer = QTimer(self)
        self._timer.setInterval(_REFRESH_MS)
        choices = form()
        self._add_source(choices)
        self.rules = RulesForm(self, choices)
        self.marking = Marking(self, self._selected_words)
        self.preview_button = Button(self.preview_label, self.preview)
        self.view, self.summary = Choice(tr("Show"), 9).offer(VIEWS, "all"), label()
        self.view.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.table, self.row_form = RowTable(), RowForm(self)
        self._bar, self.message = ThinBar(), Message()
        self.stop_button = Button(tr("&Stop"), self._stop_or_go_on)
        self.add_button = Button(tr("&Add cards"), self.add, "primary")
        self._lay_out(choices)
        self._connect()
        self.message.say(self.welcome, "muted")
        self._refresh()

    def _lay_out(self, choices: QFormLayout) -> None:
        buttons = row(
            Button(tr("Se&ttings…"), lambda: SettingsWindow.present_one(self.mw)),
            self.preview_button,
        )
        side = container(column(choices, STRETCH, buttons), self)
        side.setFixedWidth(max(side.sizeHint().width(), 40 * self.fontMetrics().averageCharWidth()))
        top = row(self.summary, self.stop_button, tr("S&how"), self.view, grow=self.summary)
        actions = *self.marking.buttons, self.add_button, Button(tr("Close"), self.reject)
        bottom = row(self.message, STRETCH, *actions, grow=self.message)
        main = column(top, self._bar, self.table, self.row_form, bottom, grow=self.table)
        layout = row(side, main)
        layout.setSpacing(18)
        self.setLayout(layout)

    def _connect(self) -> None:
        self.marking.changed.connect(self._follow_marks)
        self.marking.listen_to(self.table)
        self.view.activated.connect(self._redraw)
        self.restyled.connect(self._redraw)
        self.table.ticked.connect(self._tick)
        self.table.currentItemChanged.connect(self._show_row)
        self.table.itemDoubleClicked.connect(lambda: self.row_form.sentence.setFocus())
        self._worker.failed.connect(self.message.complain)
        for signal in (self._timer.timeout, self._worker.busy, self.row_form.changed):
            signal.connect(self._refresh)
        self._writer.ended.connect(self._refresh)
        self.finished.connect(self._timer.stop)
        bind_keys(self.table, {"Space": self.table.toggle_selected, "Right": self.row_form.swap})
        bind_keys(self.table, {"F2": self.row_form.sentence.setFocus} | self.row_form.senses.keys)
        bind_keys(self, {"Ctrl+Return": self._go_on, "Ctrl+Enter": self._go_on})

    def preview(self) -> None:
        self._unless_edited(tr("Preview again"), self._prepare)

    def reject(self) -> None:
        self._unless_edited(tr("Close"), lambda: self.done(self.DialogCode.Rejected))

    def _unless_edited(self, verb: str, go_on: Callable[[], object]) -> None:
        if self.plan and any(card.edited and card.ticked for card in self.plan.cards):
            text = tr("You have edited cards that are not added yet. Those edits will be lost.")
            question(self, text, verb).accepted.connect(go_on)
        else:
            go_on()

    def _add_source(self, choices: QFormLayout) -> None:
        raise NotImplementedError

    def _make_plan(self, settings: Settings, rules: PlanRules) -> None:
        """Prepare a plan in the background, and pass it to `_run`."""
        raise NotImplementedError

    def _prepare(self) -> None:
        self.plan = None
        self.table.start_over()
        self.message.say()
        self._make_plan(self.rules.remember(), self.rules.rules())

    def _selected_words(self) -> list[Reading]:
        cards = [self.plan.cards[i] for i in self.table.selected] if self.plan else []
        self.table.step_on()
        return [card.key for card in cards if card.key]

    def _follow_marks(self, marks: Marks) -> None:
        if self.plan:
            self.plan.follow_marks(marks)
            self._refresh()

    def _run(self, plan: Plan) -> None:
        self.plan = plan
        self.message.say(self.keys, "muted")
        self.table.setFocus()
        self._search(plan)

    def _search(self, plan: Plan) -> None:
        self._started = monotonic(), plan.searched

        def run(progress: Progress) -> str:
            plan.run(progress)
            return " ".join(plan.suggester.problems())

        self._worker.run(run, self._searched)

    def _searched(self, problems: str) -> None:
        if problems:
            self.message.complain(problems)

    def _go_on(self) -> None:
        self.add_button.click()

    def _stop_or_go_on(self) -> None:
        if self._worker.running:
            self._worker.cancel()
        elif self.plan:
            self._run(self.plan)

    def add(self) -> None:
        self.row_form.save()
        if (plan := self.plan) and not self.row_form.rewording.running:
            drafts = plan.drafts()

            def write(recorded: Iterable[Draft]) -> None:
                placed = dict(zip(drafts, recorded, strict=True))
                change = partial(
                    write_plan, plan=plan, drafts=placed, settings=self.rules.remember()
                )
                self._writer.run(change, self._added)
                self._refresh()

            if plan.rules.fill:
                write(drafts.values())
            else:
                record(self, list(drafts.values()), self.rules.remember(), write)

    def _added(self, written: Written) -> None:
        if self.plan and self.plan.rules.fill:
            text = tr_n("Added {count} sentence.", "Added {count} sentences.", written.count)
        else:
            text = tr_n("Added {count} card.", "Added {count} cards.", written.count)
        undo = tr("Edit → Undo in Anki takes them back.") if written.count > 1 else ""
        self.message.say(f"✓ {text} {undo}".strip(), "success")

    def _tick(self, position: int, ticked: bool) -> None:
        if self.plan:
            self.plan.tick(position, ticked)
            self._timer.start()

    def _redraw(self) -> None:
        self.table.set_view(self.view.value)
        self._refresh()

    def _show_row(self) -> None:
        self.row_form.show_card(self.plan, self.table.position)

    def _refresh(self) -> None:
        if self.closed:
            return
        plan = self.plan
        busy = self._worker.running or bool(plan and plan.running)
        behind = self.table.draw(plan.cards if plan else [])
        self._timer.start() if busy or behind else self._timer.stop()
        self._show_row()
        self._show_progress(plan, busy)
        ticked = sum(card.ticked and not card.is_waiting for card in plan.cards) if plan else 0
        if plan and plan.rules.fill:
            text = tr_n("&Add {count} sentence", "&Add {count} sentences", ticked)
            self.add_button.setText(text if ticked else tr("&Add sentences"))
        else:
            text = tr_n("&Add {count} card", "&Add {count} cards", ticked)
            self.add_button.setText(text if ticked else tr("&Add cards"))
        self.marking.set_enabled(bool(plan and plan.cards))
        self.add_button.setEnabled(ticked > 0 and not (busy or self._writer.running))

    def _show_progress(self, plan: Plan | None, busy: bool) -> None:
        left = plan.left if plan else 0
        texts = [summary(plan)] if plan else []
        if plan and busy:
            since, before = self._started
            texts.append(time_left(monotonic() - since, plan.searched - before, left))
        elif busy:
            texts.append(tr("Getting ready…"))
        self.summary.setText(", ".join(filter(None, texts)))
        self._bar.setVisible(busy)
        self._bar.set_share(plan.share_done if plan else 0)
        self.stop_button.setText(tr("&Stop") if busy else tr("Contin&ue"))
        self.stop_button.setVisible(busy or left > 0)
