"""Tools → Make cloze cards in bulk."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from time import monotonic
from typing import TYPE_CHECKING

from anki.notes import NoteId
from aqt.main import AnkiQt
from aqt.qt import QFormLayout, QKeySequence, QShortcut, Qt, QTimer

from ...errors import ClozeError
from ...notes.batch.preview import Batch, new_batch
from ...notes.batch.wording import counted, summary, time_left
from ...notes.batch.writing import Written, write_batch
from ...notes.sources import COMMON_WORDS
from .. import session
from ..plain import label, question
from ..settings.window import open_settings
from ..widgets import STRETCH, Button, Choice, Message, ThinBar, caption, column, form, holding, row
from ..window import Window
from ..work import Worker
from ..writing import write
from .row_form import RowForm
from .rules_form import RulesForm, add_heading
from .source_form import SourceForm
from .table import VIEWS, RowTable

if TYPE_CHECKING:
    from ...suggest import Suggester

_WELCOME = "Choose the words and press Preview. Nothing is written until you add the cards."
_KEYS = "Space ticks a row, → takes its next sentence, F2 edits it, Ctrl+Enter adds."
_REFRESH_MS = 40


def open_batch(
    mw: AnkiQt, *, deck_id: int | None = None, note_ids: Sequence[NoteId] | None = None
) -> None:
    opened = BatchWindow.opened()
    window = opened or BatchWindow(mw)
    if not opened or deck_id or note_ids is not None:
        window.source.start_from(deck_id, note_ids)
    window.present().preview_button.setFocus()


class BatchWindow(Window):
    def __init__(self, mw: AnkiQt) -> None:
        super().__init__(mw, "Make Cloze Cards", (1280, 660))
        self.batch: Batch | None = None
        self._worker, self._writing = Worker(self), False
        self._started = (0.0, 0)
        self._timer = QTimer(self)
        self._timer.setInterval(_REFRESH_MS)
        choices = form()
        add_heading(choices, "Words")
        self.source, self.rules = SourceForm(self, choices), RulesForm(self, choices)
        self.preview_button = Button("&Preview", self.preview)
        self.view, self.summary = Choice("Show", 9), label(wrap=False)
        self.view.offer(VIEWS, "all")
        self.table, self.row_form = RowTable(), RowForm(self)
        self._bar, self.message = ThinBar(), Message()
        self.stop_button = Button("&Stop", self._stop_or_go_on)
        self.add_button = Button("&Add cards", self.add, "primary")
        self._lay_out(choices)
        self._connect()
        self.message.say(_WELCOME, "muted")
        self._refresh()

    def _lay_out(self, choices: QFormLayout) -> None:
        buttons = row(Button("Se&ttings…", lambda: open_settings(self.mw)), self.preview_button)
        side = holding(column(choices, STRETCH, buttons))
        side.setFixedWidth(max(side.sizeHint().width(), 40 * self.fontMetrics().averageCharWidth()))
        top = row(self.summary, self.stop_button, STRETCH, caption("S&how", self.view), self.view)
        bottom = row(self.message, self.add_button, Button("Close", self.reject))
        bottom.insertStretch(1)
        bottom.setStretchFactor(self.message, 100)
        layout = row(side, column(top, self._bar, self.table, self.row_form, bottom))
        layout.setSpacing(18)
        self.setLayout(layout)

    def _connect(self) -> None:
        self.source.fields_changed.connect(self.rules.offer_fields)
        self.rules.language_changed.connect(self.source.read)
        self.view.activated.connect(self._choose_view)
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
            QShortcut(QKeySequence(keys), self, self.add_button.click)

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

    def _prepare(self) -> None:
        settings, rules, request = self.rules.remember(), self.rules.rules(), self.source.request()
        self.batch = None
        self.table.start_over()
        self.message.say()

        def read(suggester: Suggester) -> Batch:
            words = request.words(self.mw.col, suggester.commonest(COMMON_WORDS), rules.fill)
            if not words:
                raise ClozeError("There are no words to look up. Choose some under “Words”.")
            return new_batch(self.mw.col, words, suggester, settings, rules)

        self._worker.run(
            lambda _: session.suggester(settings.language),
            lambda made: self._worker.run(lambda _: read(made), self._run, uses_collection=True),
        )

    def _run(self, batch: Batch) -> None:
        self.batch, self._started = batch, (monotonic(), batch.searched)
        self.message.say(_KEYS, "muted")
        self.table.setFocus()
        self._worker.run(batch.run, lambda _: None)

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

    def _choose_view(self) -> None:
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
        ticked = sum(row.ticked for row in batch.rows) if batch else 0
        noun = self._noun
        self.add_button.setText(f"&Add {counted(ticked, noun)}" if ticked else f"&Add {noun}s")
        self.add_button.setEnabled(ticked > 0 and not (busy or self._writing))

    def _show_progress(self, busy: bool) -> None:
        batch = self.batch
        left = len(batch.words) - batch.searched if batch else 0
        texts = [summary(batch) if batch else "Getting ready…" * busy]
        if batch and busy:
            since, before = self._started
            texts.append(time_left(monotonic() - since, batch.searched - before, left))
        self.summary.setText(", ".join(filter(None, texts)))
        self._bar.setVisible(busy)
        self._bar.set_share(batch.searched / len(batch.words) if batch else 0)
        self.stop_button.setText("&Stop" if busy else "&Continue")
        self.stop_button.setVisible(busy or left > 0)
