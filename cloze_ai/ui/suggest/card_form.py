"""The chosen sentence as a card that the learner can see and edit."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from aqt.qt import QButtonGroup, QFrame, QLineEdit, QPlainTextEdit, Qt, QTimer, QWidget, pyqtSignal
from aqt.webview import AnkiWebView

from ...cards.card import Draft, Media, enrich, reworded
from ...cards.listing import Row, draft_of
from ...messages import tr
from ...notes.card import CSS, preview
from .. import session
from ..films import ClipBar
from ..layout import STRETCH, caption, column, flush, form, row
from ..widgets import Button, Message, OpenChoice
from ..window import Window
from ..work import Worker
from .picture import PictureBox

if TYPE_CHECKING:
    from ...suggest import Suggestion

_TYPING_PAUSE_MS = 300
_PAGE = f"""
<style>
{CSS}
html, body {{ height: 100%; margin: 0 !important; }}
.card {{ max-width: none; min-height: 100%; font-size: 15px; }}
</style>
<div class="card" id="card"></div>
"""


class CardForm(QWidget):
    edited = pyqtSignal()

    def __init__(self, window: Window) -> None:
        super().__init__()
        self.language = ""
        self._row: Row | None = None
        self.preview = CardPreview(window)
        self.sentence = QPlainTextEdit()
        self.definition = OpenChoice(tr("Definition"))
        self.note = QLineEdit()
        self.picture = PictureBox(window)
        self.problem, self.clip = Message(), ClipBar(window)
        self._regapping, self._finishing = Worker(window), Worker(window)
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._lay_out()

        self.sentence.textChanged.connect(self._sentence_typed)
        self.definition.editTextChanged.connect(self._details_typed)
        self.note.textEdited.connect(self._details_typed)
        self.picture.changed.connect(self._picture_changed)
        self._pause.timeout.connect(self._regap)
        for worker in (self._regapping, self._finishing, self.picture.worker):
            worker.failed.connect(self.problem.complain)

    def _lay_out(self) -> None:
        self.sentence.setTabChangesFocus(True)
        self.sentence.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 16)
        self.definition.setToolTip(tr("The arrow lists the word’s other senses."))
        self.note.setPlaceholderText(tr("A memory of your own, for the back"))
        self._form = form(
            (tr("&Sentence"), self.sentence),
            (tr("Def&inition"), self.definition),
            (tr("N&ote"), self.note),
        )
        self._form.addRow(caption(tr("&Picture"), self.picture.choose), self.picture)
        parts = self.preview, self.clip, self.problem, self._form
        self.setLayout(flush(column(*parts, grow=self.preview)))

    def hide_personal(self) -> None:
        for field in (self.note, self.picture):
            self._form.setRowVisible(field, False)

    def show_row(self, row: Row | None) -> None:
        self._row = None  # so that filling the boxes is not taken for typing
        self._pause.stop()
        self._regapping.cancel()
        self.problem.say()
        if row:
            senses = (row.suggestion.definition or "", *row.suggestion.other_senses)
            self.sentence.setPlainText(row.sentence)
            self.definition.offer(senses, row.definition)
            self.note.setText(row.personal.note)
            self._row = row
            self._draw()
            self._regap()

    def finish(self, cards: list[list[Row]], done: Callable[[list[Draft]], object]) -> None:
        """Hand over a draft for each card's rows, with the very last keystroke in it."""
        suggester = partial(session.suggester, self.language)
        if not self.picture.worker.running:
            self._finishing.run(lambda _: [draft_of(rows, suggester()) for rows in cards], done)

    def _sentence_typed(self) -> None:
        if self._row:
            self._row.sentence = self.sentence.toPlainText()
            self._row.edited = True
            self._pause.start(_TYPING_PAUSE_MS)

    def _regap(self) -> None:
        row, suggester = self._row, partial(session.suggester, self.language)
        self._regapping.cancel()
        self.problem.say()
        if not row or row.settled:
            return

        def show(suggestion: Suggestion) -> None:
            row.suggestion = suggestion
            self._draw()

        self._regapping.run(lambda _: reworded(row.suggestion, row.sentence, suggester()), show)

    def _details_typed(self) -> None:
        if self._row:
            self._row.definition = self.definition.currentText()
            self._row.personal.note = self.note.text()
            self._row.edited = True
            self._draw()

    def _picture_changed(self, picture: Media | None) -> None:
        if self._row:
            self._row.personal.picture = picture
            self._row.edited = True
            self.problem.say()
            self._draw()

    def _draw(self) -> None:
        if self._row:
            self.preview.show_draft(enrich(self._row.personal.card(self._row.shown)), self.language)
            self.clip.show_clip(self._row.suggestion.clip)
            self.picture.show_picture(self._row.personal.picture)
            self.edited.emit()


class CardPreview(QFrame):
    """The card as Anki will show it."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._draft: Draft | None = None
        self._others: list[Suggestion] = []
        self._language, self._place = "", 0
        self.web = AnkiWebView(self)
        self.web.loadFinished.connect(self._refuse_focus)
        self.web.setAcceptDrops(False)
        self.web.setMinimumHeight(90)
        self.web.stdHtml(_PAGE, js=[], context=self)
        window.finished.connect(self.web.cleanup)

        self.front = Button(tr("&Front"), self._draw, "choice")
        self.back = Button(tr("&Back"), self._draw, "choice")
        group = QButtonGroup(self)
        for side in (self.front, self.back):
            side.setCheckable(True)
            group.addButton(side)
        self.front.setChecked(True)
        self.turn = Button("", self._take_turn)
        self.turn.setToolTip(tr("These take turns on the card. Press to see the next."))

        sides = row(STRETCH, self.front, self.back, self.turn, STRETCH)
        paper = QFrame()
        paper.setObjectName("panel")
        paper.setLayout(inside := column(self.web))
        inside.setContentsMargins(3, 3, 3, 3)
        self.setLayout(flush(column(sides, paper, grow=paper)))
        self.turn.hide()

    def _refuse_focus(self) -> None:
        """Tab would stop on the page unseen. It is a child widget, made by loading."""
        for widget in (self.web, *self.web.findChildren(QWidget)):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_draft(self, draft: Draft, language: str) -> None:
        self._draft, self._language, self._place = draft, language, 0
        self._draw()

    def show_others(self, others: list[Suggestion]) -> None:
        """Let the learner step through the other sentences that the card would get."""
        self._others, self._place = others, 0
        self._draw()

    def _take_turn(self) -> None:
        self._place = (self._place + 1) % (len(self._others) + 1)
        self._draw()

    def _draw(self) -> None:
        number, total = self._place + 1, len(self._others) + 1
        self.turn.setText(tr("Sentence {number} of {total}", number=number, total=total))
        self.turn.setVisible(bool(self._others))
        if not (draft := self._draft):
            return
        if self._place:
            other = self._others[self._place - 1]
            other = replace(other, definition=draft.suggestion.definition)
            draft = replace(draft, suggestion=other)
        side = json.dumps(preview(draft, self._language)[self.back.isChecked()])
        self.web.eval(f"document.getElementById('card').innerHTML = {side}")
