"""The card as Anki will show it."""

import json

from aqt.qt import QButtonGroup, QFrame, Qt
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
        self._sides = ("", "")
        self.web = AnkiWebView(self)
        self.web.setFocusPolicy(Qt.FocusPolicy.NoFocus)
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

        paper = QFrame()
        paper.setObjectName("panel")
        paper.setLayout(inside := column(self.web))
        inside.setContentsMargins(3, 3, 3, 3)
        self.setLayout(layout := column(row(STRETCH, self.front, self.back, STRETCH), paper))
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setStretch(1, 1)

    def show_draft(self, draft: Draft, language: str) -> None:
        self._sides = card.preview(draft, language)
        self._draw()

    def _draw(self) -> None:
        side = json.dumps(self._sides[self.back.isChecked()])
        self.web.eval(f"document.getElementById('card').innerHTML = {side}")
