"""Rows to look over, edit and add, wherever their words come from."""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic

from aqt.main import AnkiQt
from aqt.qt import QFormLayout, QKeySequence, QShortcut, Qt, QTimer

from ...files.documents import Progress
from ...language.readings import Reading
from ...notes.batch.preview import Batch, Rules
from ...notes.batch.wording import counted, summary, time_left
from ...notes.batch.writing import Written, write_batch
from ...notes.marks import Marks
from ...notes.settings import Settings
from ..marking import Marking
from ..plain import label, question
from ..settings.window import open_settings
from ..widgets import STRETCH, Button, Choice, Message, ThinBar, caption, column, form, holding, row
from ..window import Window
from ..work import Worker
from ..writing import write
from .row_form import RowForm
from .rules_form import RulesForm
from .table import VIEWS, RowTable

_REFRESH_MS = 40


class PreviewWindow(Window):
    welcome = keys = ""

    def __init__(self, mw: AnkiQt, title: str) -> None:
        super().__init__(mw, title, (1280, 660))
        self.batch: Batch | None = None
        self._worker, self._writing = Worker(self), False
        self._started = (0.0, 0)
        self._timer = QTimer(self)
        self._timer.setInterval(_REFRESH_MS)
        choices = form()
        self._add_source(choices)
        self.rules = RulesForm(self, choices)
        self.marking = Marking(self, self._selected_words)
        self.preview_button = Button("&Preview", self.preview)
        self.view, self.summary = Choice("Show", 9), label(wrap=False)
        self.view.offer(VIEWS, "all")
        self.table, self.row_form = RowTable(), RowForm(self)
        self._bar, self.message = ThinBar(), Message()
        self.stop_button = Button("&Stop", self._stop_or_go_on)
        self.add_button = Button("&Add cards", self.add, "primary")
        self._lay_out(choices)
        self._connect()
        self.message.say(self.welcome, "muted")
        self._refresh()

    def _lay_out(self, choices: QFormLayout) -> None:
        buttons = row(Button("Se&ttings…", lambda: open_settings(self.mw)), self.preview_button)
        side = holding(column(choices, STRETCH, buttons), self)
        side.setFixedWidth(max(side.sizeHint().width(), 40 * self.fontMetrics().averageCharWidth()))
        top = row(self.summary, self.stop_button, STRETCH, caption("S&how", self.view), self.view)
        bottom = row(
            self.message, *self.marking.buttons, self.add_button, Button("Close", self.reject)
        )
        bottom.insertStretch(1)
        bottom.setStretchFactor(self.message, 100)
        layout = row(side, column(top, self._bar, self.table, self.row_form, bottom))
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
        self.finished.connect(self._timer.stop)
        for keys, run in (
            ("Space", self.table.toggle_selected),
            ("Right", self.row_form.swap),
            ("F2", self.row_form.sentence.setFocus),
        ):
            QShortcut(
                QKeySequence(keys), self.table, run, context=Qt.ShortcutContext.WidgetShortcut
            )
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self, self._go_on)

    @property
    def _noun(self) -> str:
        return "sentence" if self.batch and self.batch.rules.fill else "card"

    def preview(self) -> None:
        self._unless_edited("Preview again", self._prepare)

    def reject(self) -> None:
        self._unless_edited("Close", lambda: self.done(self.DialogCode.Rejected))

    def _unless_edited(self, verb: str, go_on: Callable[[], object]) -> None:
        if self.batch and any(row.edited and row.ticked for row in self.batch.rows):
            text = "You have edited cards that are not added yet. Those edits will be lost."
            question(self, text, verb).accepted.connect(go_on)
        else:
            go_on()

    def _add_source(self, choices: QFormLayout) -> None:
        raise NotImplementedError

    def _make_batch(self, settings: Settings, rules: Rules) -> None:
        """It ends in `_run`."""
        raise NotImplementedError

    def _prepare(self) -> None:
        settings, rules = self.rules.remember(), self.rules.rules()
        self.batch = None
        self.table.start_over()
        self.message.say()
        self._make_batch(settings, rules)

    def _selected_words(self) -> list[Reading]:
        rows = [self.batch.rows[i] for i in self.table.selected] if self.batch else []
        self.table.step_on()
        return [row.key for row in rows if row.key]

    def _follow_marks(self, marks: Marks) -> None:
        if self.batch:
            self.batch.follow_marks(marks)
            self._refresh()

    def _run(self, batch: Batch) -> None:
        self.batch = batch
        self.message.say(self.keys, "muted")
        self.table.setFocus()
        self._search(batch)

    def _search(self, batch: Batch) -> None:
        self._started = monotonic(), batch.searched

        def run(progress: Progress) -> str:
            batch.run(progress)
            return batch.problems()

        self._worker.run(run, self._searched)

    def _searched(self, problems: str) -> None:
        if problems:
            self.message.complain(problems)

    def _go_on(self) -> None:
        self.add_button.click()

    def _stop_or_go_on(self) -> None:
        if self._worker.running:
            self._worker.cancel()
        elif self.batch:
            self._run(self.batch)

    def add(self) -> None:
        self.row_form.save()
        batch = self.batch
        if not batch or self.row_form.rewording.running:
            return
        settings = self.rules.remember()
        self._writing = True
        self._refresh()
        write(
            self,
            lambda col, agreed: write_batch(col, batch, settings, agreed=agreed),
            self._added,
            self._not_added,
        )

    def _added(self, written: Written) -> None:
        self._writing = False
        self._refresh()
        if not self.closed:
            undo = " Edit → Undo in Anki takes them back." * (written.count > 1)
            self.message.say(f"✓ Added {counted(written.count, self._noun)}.{undo}", "success")

    def _not_added(self) -> None:
        self._writing = False
        self._refresh()

    def _tick(self, position: int, ticked: bool) -> None:
        if self.batch:
            self.batch.tick(position, ticked)
            self._timer.start()

    def _redraw(self) -> None:
        self.table.set_view(self.view.value)
        self._refresh()

    def _show_row(self) -> None:
        self.row_form.show_row(self.batch, self.table.position)

    def _refresh(self) -> None:
        if self.closed:
            return
        batch = self.batch
        busy = self._worker.running or bool(batch and batch.running)
        behind = self.table.draw(batch.rows if batch else [])
        self._timer.start() if busy or behind else self._timer.stop()
        self._show_row()
        self._show_progress(busy)
        ticked = sum(row.ticked and not row.waiting for row in batch.rows) if batch else 0
        noun = self._noun
        self.add_button.setText(f"&Add {counted(ticked, noun)}" if ticked else f"&Add {noun}s")
        self.marking.set_enabled(bool(batch and batch.rows))
        self.add_button.setEnabled(ticked > 0 and not (busy or self._writing))

    def _show_progress(self, busy: bool) -> None:
        batch = self.batch
        left = batch.left if batch else 0
        texts = [summary(batch) if batch else "Getting ready…" * busy]
        if batch and busy:
            since, before = self._started
            texts.append(time_left(monotonic() - since, batch.searched - before, left))
        self.summary.setText(", ".join(filter(None, texts)))
        self._bar.setVisible(busy)
        self._bar.set_share(batch.searched / max(1, batch.searched + left) if batch else 0)
        self.stop_button.setText("&Stop" if busy else "Contin&ue")
        self.stop_button.setVisible(busy or left > 0)
