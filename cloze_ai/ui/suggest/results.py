"""The sentences beside the card, or one message in their place."""

from collections.abc import Callable

from aqt.qt import QApplication, QFrame, QSplitter, QStackedWidget, Qt

from ...cards.card import Draft
from ...cards.listing import Listing, Row
from ...messages import tr
from ..layout import STRETCH, column, container
from ..plain import question
from ..widgets import Message
from ..window import Window
from .card_form import CardForm
from .searcher import Searcher
from .sentence_list import SentenceList


class Results(QStackedWidget):
    def __init__(self, window: Window, searcher: Searcher, *, tickable: bool) -> None:
        super().__init__(window)
        self.sentences = SentenceList(tickable=tickable)
        self.card = CardForm(window)
        self.advice = Message()
        self.message = Message()
        self._lay_out()
        self.sentences.currentRowChanged.connect(lambda: self.card.show_row(self.sentences.current))
        self.card.edited.connect(lambda: self.sentences.scheduleDelayedItemsLayout())
        searcher.listed.connect(self.fill)
        searcher.refined.connect(self._refine)
        searcher.not_refined.connect(self.advice.complain)
        searcher.failed.connect(lambda problem: self.say(problem, "problem"))
        searcher.used_changed.connect(self.sentences.set_used)

    def _lay_out(self) -> None:
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        blank = QFrame()
        blank.setObjectName("panel")
        blank.setLayout(centred := column(STRETCH, self.message, STRETCH))
        centred.setContentsMargins(120, 20, 120, 40)
        self.addWidget(blank)

        self.advice.setMargin(8)
        halves = QSplitter(self)
        halves.setChildrenCollapsible(False)
        halves.setHandleWidth(14)
        halves.addWidget(container(column(self.advice, self.sentences)))
        halves.addWidget(self.card)
        halves.setSizes([6200, 3800])
        self.addWidget(halves)

    def fill(self, listing: Listing) -> None:
        self.setCurrentIndex(1 if listing.rows else 0)
        self.sentences.fill(listing)
        self._advise(listing)

    def _refine(self, listing: Listing) -> None:
        if self.card.isAncestorOf(QApplication.focusWidget()):
            self.sentences.hold()
        self.sentences.refine(listing)
        self.setCurrentIndex(1 if self.sentences.rows else 0)
        self._advise(listing)

    def _advise(self, listing: Listing) -> None:
        self.advice.say(listing.advice, "notice")
        self.message.say(listing.advice)

    def finish(self, cards: list[list[Row]], done: Callable[[list[Draft]], object]) -> None:
        """Hand over a draft for each card. A doubtful one needs a tick, a rewording or a yes."""

        def confirm(drafts: list[Draft]) -> None:
            first, row = drafts[0].suggestion, cards[0][0]
            is_reworded = first.sentence != row.offered.sentence
            if first.is_doubtful and not (is_reworded or row in self.sentences.ticked_rows()):
                text = f"{tr('This card may teach something false.')}\n\n{first.warnings[0]}"
                question(self, text, tr("Use it anyway")).accepted.connect(lambda: done(drafts))
            else:
                done(drafts)

        self.card.finish(cards, confirm)

    def say(self, text: str, style: str = "muted") -> None:
        self.fill(Listing())
        self.message.say(text, style)
