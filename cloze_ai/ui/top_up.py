"""The browser's Notes → Add sentences that rotate."""

from collections.abc import Sequence
from functools import partial
from itertools import compress

from anki.collection import OpChanges
from anki.notes import NoteId
from aqt.main import AnkiQt
from aqt.qt import Qt, QTreeWidget, QTreeWidgetItem

from ..cards.card import Card, Draft, enrich
from ..cards.plan import Plan, PlanRules
from ..cards.rotation import MAX_SENTENCES, USUAL_SENTENCES
from ..cards.wording import status
from ..language.tokens import bracketed
from ..messages import tr, tr_n
from ..notes.known import search_options
from ..notes.settings import in_language, load_settings
from ..notes.top_up import top_up, words_to_top_up
from . import session
from .layout import STRETCH, column, row
from .plain import label, tip, toast
from .recording import record
from .widgets import Button, Choice, Message, ThinBar, bind_keys
from .window import Window
from .work import Worker

_COUNTS = {
    str(count): tr_n("Up to {count} sentence", "Up to {count} sentences", count)
    for count in range(2, MAX_SENTENCES + 1)
}
_KEPT = tr("Untick what you do not want. The cards keep their schedules, pictures and your edits.")
SYNC_FIRST = tr(
    "Edited these notes on another device? Sync first: Anki keeps only the later change."
)


def open_top_up(mw: AnkiQt, note_ids: Sequence[NoteId]) -> None:
    session.open_anew(TopUpWindow, mw, note_ids)


class TopUpWindow(Window):
    def __init__(self, mw: AnkiQt, note_ids: Sequence[NoteId]) -> None:
        settings = load_settings(mw.col)
        words = words_to_top_up(mw.col, note_ids, settings)
        super().__init__(mw, tr("Add Sentences That Rotate"), (900, 560))
        self._words, self._settings = words, settings
        self._listed: list[tuple[Card, list[QTreeWidgetItem]]] = []
        bar, self.message = ThinBar(), Message()
        self._worker, self._writer = Worker(self, self.message.complain), session.Writer(self)
        usual = settings.rotate if settings.rotate > 1 else USUAL_SENTENCES
        self.count = Choice(tr("Sentences on each card")).offer(_COUNTS, str(usual))
        self.tree = QTreeWidget()
        self.tree.setObjectName("table")
        self.tree.setAccessibleName(tr("Cards and their new sentences"))
        self.tree.setHeaderLabels([tr("Sentence"), tr("Definition")])
        self.tree.setColumnWidth(0, 560)
        self.button = Button(tr("&Add sentences"), self._add, "primary")
        cancel = Button(tr("Cancel"), self.reject)
        bottom = row(self.message, STRETCH, cancel, self.button, grow=self.message)
        top = row(tr("&Each card gets"), self.count, STRETCH)
        self.setLayout(column(top, bar, self.tree, label(SYNC_FIRST, style="muted"), bottom))

        self.count.activated.connect(self._start)
        self._worker.busy.connect(bar.setVisible)
        self._worker.progressed.connect(bar.set_share)
        self._writer.ended.connect(self._finish)
        bind_keys(self, {"Ctrl+Return": self.button.click})
        self._start()

    def _start(self) -> None:
        self._listed = []
        self.tree.clear()
        self.button.setEnabled(False)
        self.message.say(tr("Searching…"), "muted")
        self._search(sorted(self._words))

    def _search(self, languages: list[str]) -> None:
        """Plan the words of the first language, and then those of the others."""
        if not languages:
            self._finish()
            return
        language, rules = languages[0], PlanRules(rotate=int(self.count.value))
        words, settings = self._words[language], in_language(self._settings, language)

        def show(plan: Plan) -> None:
            self._listed += [(card, self._list(card)) for card in plan.cards]
            self._search(languages[1:])

        session.prepare(
            self._worker,
            language,
            lambda loaded: Plan(
                words, loaded, search_options(self.mw.col, settings, loaded), rules
            ),
            lambda plan: self._worker.run(plan.run, lambda _: show(plan)),
        )

    def _list(self, card: Card) -> list[QTreeWidgetItem]:
        word = card.word
        parent = QTreeWidgetItem(self.tree, [f"{word.text}: {word.sentences[0]}", word.meaning])
        lines = [[bracketed(s.sentence, s.gaps), s.definition or ""] for s in card.sentences]
        items = [QTreeWidgetItem(parent, line) for line in lines or [[status(card)]]]
        for item in items:
            if lines:
                item.setCheckState(0, Qt.CheckState.Checked)
            else:
                item.setDisabled(True)
        for item in (parent, *items):
            for place in range(self.tree.columnCount()):
                item.setToolTip(place, tip(item.text(place)))
        parent.setExpanded(True)
        return items

    def _finish(self) -> None:
        has_any = any(card.sentences for card, _ in self._listed)
        self.button.setEnabled(has_any)
        self.message.say(_KEPT if has_any else tr("There is nothing to add."), "muted")

    def _add(self) -> None:
        chosen = []
        for card, items in self._listed:
            ticks = (item.checkState(0) == Qt.CheckState.Checked for item in items)
            if more := tuple(compress(card.sentences, ticks)):
                chosen.append((card.word, enrich(Card(card.word, more[0], more[1:]))))

        def done(_: OpChanges) -> None:
            self.accept()
            text = tr_n(
                "Added sentences to {count} card.", "Added sentences to {count} cards.", len(chosen)
            )
            toast(self.mw, text)

        def write(recorded: list[Draft]) -> None:
            self.button.setEnabled(False)
            drafts = [(word, draft) for (word, _), draft in zip(chosen, recorded, strict=True)]
            self._writer.run(partial(top_up, drafts=drafts, settings=self._settings), done)

        codes = {word: code for code, words in self._words.items() for word in words}
        drafts, languages = [draft for _, draft in chosen], [codes[word] for word, _ in chosen]
        record(self, drafts, self._settings, write, with_word=False, languages=languages)
