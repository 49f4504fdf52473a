"""The card as Anki will show it."""

import json
from dataclasses import replace

from aqt.qt import QButtonGroup, QFrame, Qt, QWidget
from aqt.webview import AnkiWebView

from ...notes import card
from ...notes.draft import Draft
from ..widgets import STRETCH, Button, column, row
from ..window import Window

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
        self._others: list[Draft] = []
        self._language, self._place = "", 0
        self.web = AnkiWebView(self)
        self.web.loadFinished.connect(self._refuse_focus)
        self.web.setAcceptDrops(False)
        self.web.setMinimumHeight(90)
        self.web.stdHtml(_PAGE, js=[], context=self)
        window.finished.connect(self.web.cleanup)

        self.front = Button("&Front", self._draw, "choice")
        self.back = Button("&Back", self._draw, "choice")
        group = QButtonGroup(self)
        for side in (self.front, self.back):
            side.setCheckable(True)
            group.addButton(side)
        self.front.setChecked(True)
        self.turn = Button("", self._take_turn)
        self.turn.setToolTip("These take turns on the card. Press to see the next.")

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
        """Tab would stop there unseen. The page is a child widget, which comes with loading."""
        for widget in (self.web, *self.web.findChildren(QWidget)):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_draft(self, draft: Draft, language: str) -> None:
        self._draft, self._language, self._place = draft, language, 0
        self._draw()

    def show_others(self, others: list[Draft]) -> None:
        """The sentences that the card would get besides."""
        self._others, self._place = others, 0
        self._draw()

    def _take_turn(self) -> None:
        self._place = (self._place + 1) % (len(self._others) + 1)
        self._draw()

    def _draw(self) -> None:
        self.turn.setText(f"Sentence {self._place + 1} of {len(self._others) + 1}")
        self.turn.setVisible(bool(self._others))
        if not (draft := self._draft):
            return
        if self._place:
            other = self._others[self._place - 1].suggestion
            draft = replace(
                draft, suggestion=replace(other, definition=draft.suggestion.definition)
            )
        side = json.dumps(card.preview(draft, self._language)[self.back.isChecked()])
        self.web.eval(f"document.getElementById('card').innerHTML = {side}")
