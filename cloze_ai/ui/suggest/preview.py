"""The card as Anki will show it."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import TYPE_CHECKING

from aqt.qt import QButtonGroup, QFrame, Qt, QWidget
from aqt.webview import AnkiWebView

from ...cards.card import Draft
from ...messages import tr
from ...notes import card
from ..widgets import STRETCH, Button, column, row
from ..window import Window

if TYPE_CHECKING:
    from ...suggest import Suggestion

_PAGE = f"""
<style>
{card.CSS}
html, body {{ height: 100%; margin: 0 !important; }}
.card {{ max-width: none; min-height: 100%; font-size: 15px; }}
</style>
<div class="card" id="card"></div>
"""


class Preview(QFrame):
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
        self.setLayout(layout := column(sides, paper))
        self.turn.hide()
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setStretch(1, 1)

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
            draft = replace(
                draft, suggestion=replace(other, definition=draft.suggestion.definition)
            )
        side = json.dumps(card.preview(draft, self._language)[self.back.isChecked()])
        self.web.eval(f"document.getElementById('card').innerHTML = {side}")
