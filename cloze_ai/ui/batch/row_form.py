"""The current row in full, to edit or to swap."""

from functools import partial

from aqt.qt import QFrame, QGridLayout, QLineEdit, Qt, pyqtSignal

from ...cards.card import Card, State
from ...cards.plan import Plan
from ...cards.wording import details, own_line_text
from ...language.tokens import bracketed
from ...messages import tr
from ..films import ClipBar
from ..layout import caption, clear_layout
from ..plain import label
from ..widgets import Button, Message, OtherWords, bind_keys
from ..window import Window
from ..work import Worker
from .sense_list import SenseList


class RowForm(QFrame):
    changed = pyqtSignal()

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.setObjectName("panel")
        self.rewording = Worker(window)
        self._plan: Plan | None = None
        self._position = -1
        self._card: Card | None = None
        self.sentence, self.definition = QLineEdit(), QLineEdit()
        self.swap_button = Button(tr("&Next sentence"), self.swap)
        self.about, self.other_words = Message(), OtherWords()
        self.about.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.own_line, self.senses = Message(), SenseList()
        grid = QGridLayout(self)
        grid.addWidget(caption(tr("S&entence"), self.sentence), 0, 0)
        grid.addWidget(self.sentence, 0, 1, 1, 2)
        grid.addWidget(self.own_line, 1, 1, 1, 2)
        grid.addWidget(caption(tr("&Definition"), self.definition), 2, 0)
        grid.addWidget(self.definition, 2, 1)
        grid.addWidget(self.swap_button, 2, 2)
        grid.addWidget(caption(tr("Other senses"), self.senses), 3, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self.senses, 3, 1, 1, 2)
        grid.addWidget(self.about, 4, 1, 1, 2)
        grid.addWidget(self.other_words, 5, 1, 1, 2)
        self.others = QGridLayout()
        self.others.setColumnStretch(0, 1)
        grid.addLayout(self.others, 7, 1, 1, 2)
        self.clip = ClipBar(window)
        grid.addWidget(self.clip, 6, 1, 1, 2)
        self.other_words.chosen.connect(self._respell)
        self.senses.chosen.connect(self._take_sense)
        take_current = dict.fromkeys(("Return", "Enter", "Space"), self.senses.take_current)
        bind_keys(self.senses, take_current | self.senses.keys)
        self.sentence.editingFinished.connect(self.save)
        self.definition.editingFinished.connect(self.save)
        self.rewording.failed.connect(self.about.complain)
        self.rewording.busy.connect(self.changed)

    def show_card(self, plan: Plan | None, position: int) -> None:
        card = plan.cards[position] if plan and position >= 0 else None
        if card is self._card:
            return
        moved = (plan, position) != (self._plan, self._position)
        self._plan, self._position, self._card = plan, position, card
        first = card and card.suggestion
        texts = (first.sentence, first.definition or "") if first else ("", "")
        for box, text in zip((self.sentence, self.definition), texts, strict=True):
            if moved or not (box.isModified() or box.text() == text):
                box.setText(text)
                box.setCursorPosition(0)
        for widget in (self.sentence, self.definition, self.swap_button):
            widget.setEnabled(bool(first))
        self.about.say(details(card) if card else "", "muted")
        self.own_line.say(own_line_text(card.own_line) if card else "")
        self.senses.offer(card.other_senses if card else ())
        self.other_words.offer(card.alternatives if card else ())
        self._show_others(card)
        self.clip.show_clip(first.clip if first else None)

    def _show_others(self, card: Card | None) -> None:
        clear_layout(self.others)
        for line, other in enumerate(card.others if card else ()):
            text = bracketed(other.sentence, other.gaps)
            self.others.addWidget(label(f"{line + 2}. {text}"), line, 0)
            self.others.addWidget(Button(tr("Leave out"), partial(self._drop, line)), line, 1)

    def _drop(self, line: int) -> None:
        if self._plan:
            self._plan.drop(self._position, line)
            self.changed.emit()

    def _respell(self, word: str) -> None:
        plan, position = self._plan, self._position
        if plan:
            self.rewording.run(lambda _: plan.respell(position, word), lambda _: None)

    def _take_sense(self, sense: str) -> None:
        plan, position = self._plan, self._position
        if plan and not self.rewording.running:
            self.about.say(tr("Searching…"), "muted")
            self.rewording.run(lambda _: plan.take_sense(position, sense), lambda _: None)

    def swap(self) -> None:
        plan, position = self._plan, self._position
        if not plan or position < 0:
            return

        def swap_if_still_there(_: None) -> None:
            if (plan, position) == (self._plan, self._position):
                self.swap()

        if plan.lacks_spares(position):
            if not self.rewording.running:
                self.rewording.run(lambda _: plan.find_spares(position), swap_if_still_there)
        elif plan.swap(position):
            self.changed.emit()
        elif self._card and self._card.state is State.ADDED:
            self.about.say(tr("This card is added already."), "muted")
        else:
            self.about.say(tr("There is no other sentence for this word."), "muted")

    def save(self) -> None:
        plan, position, sentence = self._plan, self._position, self.sentence.text()
        if plan and self.definition.isModified():
            self.definition.setModified(False)
            plan.define(position, self.definition.text())
            self.changed.emit()
        if plan and self.sentence.isModified():
            self.sentence.setModified(False)
            self.rewording.run(lambda _: plan.reword(position, sentence), lambda _: None)
