"""Tools → Make cloze cards in bulk."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from anki.decks import DeckId
from anki.notes import NoteId
from aqt.main import AnkiQt
from aqt.qt import QFormLayout, QLineEdit, QObject, QPlainTextEdit, QTimer, pyqtSignal

from ...cards.plan import Plan, PlanRules
from ...errors import ClozeError
from ...messages import tr, tr_n
from ...notes.plans import new_plan
from ...notes.settings import Settings, load_settings
from ...notes.sources import COMMON_WORDS, Columns, WordSource, WordTable, deck_search
from .. import session
from ..layout import STRETCH, container, row
from ..level import ask_level_once
from ..widgets import Choice, Message, check_box
from ..window import Window
from ..work import Worker
from .preview_window import PreviewWindow
from .rules_form import add_heading

if TYPE_CHECKING:
    from ...suggest import Suggester

_KINDS = {"deck": tr("A deck"), "search": tr("An Anki search"), "list": tr("A word list")}
_TYPING_PAUSE_MS = 400


def open_batch(
    mw: AnkiQt, *, deck_id: int | None = None, note_ids: Sequence[NoteId] | None = None
) -> None:
    opened = BatchWindow.opened()
    window = opened or BatchWindow(mw)
    if not opened or deck_id or note_ids is not None:
        window.source.start_from(deck_id, note_ids)
    window.present().preview_button.setFocus()


class BatchWindow(PreviewWindow):
    welcome = tr("Choose the words and press Preview. Nothing is written until you add the cards.")
    keys = tr("Space ticks, →: next sentence, 1 to 9: another sense, F2 edits, Ctrl+Enter adds.")

    def __init__(self, mw: AnkiQt) -> None:
        super().__init__(mw, tr("Make Cloze Cards"))
        self.source.fields_changed.connect(self.rules.offer_fields)
        self.rules.language_changed.connect(self.source.read)

    def _add_source(self, choices: QFormLayout) -> None:
        add_heading(choices, tr("Words"))
        self.source = SourceForm(self, choices)

    def _make_plan(self, settings: Settings, rules: PlanRules) -> None:
        source = self.source.word_source()

        def read(suggester: Suggester) -> Plan:
            words = source.words(self.mw.col, suggester.commonest(COMMON_WORDS), rules.fill)
            if not words:
                raise ClozeError("There are no words to look up. Choose some under “Words”.")
            return new_plan(self.mw.col, words, suggester, settings, rules)

        def start(plan: Plan) -> None:
            self._run(plan)
            if plan.options.known is None:
                ask_level_once(self, self.preview)

        session.prepare(self._worker, settings.language, read, start)


class SourceForm(QObject):
    """The choice of where the words come from, and of the field that holds them."""

    fields_changed = pyqtSignal(list)
    """Emitted with the names of the notes' fields."""

    def __init__(self, window: Window, form: QFormLayout) -> None:
        super().__init__(window)
        self._mw, self._form, self.reading = window.mw, form, Worker(window, self._fail)
        self._note_ids: Sequence[NoteId] = ()
        self._tables: list[tuple[WordTable, Columns]] = []
        self._chosen: dict[tuple[str, tuple[str, ...]], Columns] = {}
        self.kind, self.deck = Choice(tr("From")), Choice(tr("Deck"))
        self.note_type = Choice(tr("Note type"))
        self.search, self.pasted = QLineEdit(), QPlainTextEdit()
        self.search.setPlaceholderText("tag:leech")
        self.pasted.setPlaceholderText(tr("One word a line, or: word - translation"))
        self.pasted.setTabChangesFocus(True)
        self.pasted.setAccessibleName(tr("Words, one on each line"))
        self.pasted.setMaximumHeight(140)
        self.word, self.meaning = Choice(tr("Word field")), Choice(tr("Translation field"))
        self.picture, self.audio = check_box(tr("Picture"), True), check_box(tr("Audio"), True)
        self._media, self.status = container(row(self.picture, self.audio, STRETCH)), Message()
        self._typing = QTimer(self)
        self._typing.setSingleShot(True)

        form.addRow(tr("&From"), self.kind)
        form.addRow(tr("Deck"), self.deck)
        form.addRow(tr("Search"), self.search)
        form.addRow(self.pasted)
        form.addRow("", self.status)
        form.addRow(tr("Note type"), self.note_type)
        form.addRow(tr("&Word"), self.word)
        form.addRow(tr("Translation"), self.meaning)
        form.addRow(tr("Copy"), self._media)

        for signal in (self.kind.activated, self.deck.activated, self._typing.timeout):
            signal.connect(self.read)
        for signal in (self.search.textChanged, self.pasted.textChanged):
            signal.connect(lambda: self._typing.start(_TYPING_PAUSE_MS))
        self.note_type.activated.connect(self._show_fields)
        self.word.activated.connect(self._choose_fields)
        self.meaning.activated.connect(self._choose_fields)

    def start_from(self, deck_id: int | None, note_ids: Sequence[NoteId] | None) -> None:
        decks = self._mw.col.decks
        self._note_ids = note_ids or ()
        names = [deck.name for deck in decks.all_names_and_ids(skip_empty_default=True)]
        current = decks.name(DeckId(deck_id or decks.get_current_id()))
        self.deck.offer({name: name for name in names}, current)
        selected = {"notes": tr("The selected notes")} if note_ids is not None else {}
        self.kind.offer(selected | _KINDS, "notes" if selected else "deck")
        self.read()

    def word_source(self) -> WordSource:
        kind = self.kind.value
        deck = deck_search(self._mw.col, self.deck.value)
        return WordSource(
            {"deck": deck, "search": self.search.text()}.get(kind, ""),
            self._note_ids if kind == "notes" else (),
            self.pasted.toPlainText() if kind == "list" else "",
            self._chosen.copy(),
            self.picture.isChecked(),
            self.audio.isChecked(),
        )

    def read(self) -> None:
        for kind, widget in (("deck", self.deck), ("search", self.search), ("list", self.pasted)):
            self._form.setRowVisible(widget, kind == self.kind.value)
        source, language = self.word_source(), load_settings(self._mw.col).language
        self.status.say(tr("Reading…"), "muted")

        def read(suggester: Suggester) -> list[tuple[WordTable, Columns]]:
            return source.tables(self._mw.col, suggester.commonest(COMMON_WORDS))

        session.prepare(self.reading, language, read, self._show)

    def _show(self, tables: list[tuple[WordTable, Columns]]) -> None:
        typed = self.kind.value == "list"
        count = sum(len(table.rows) for table, _ in tables)
        if typed:
            self.status.say(tr_n("{count} word", "{count} words", count), "muted")
        else:
            self.status.say(tr_n("{count} note", "{count} notes", count), "muted")
        self._tables = [] if typed else tables
        names = {table.name: f"{table.name} ({len(table.rows):,})" for table, _ in self._tables}
        self.note_type.offer(names, self.note_type.value)
        self._form.setRowVisible(self.note_type, len(self._tables) > 1)
        for widget in (self.word, self.meaning, self._media):
            self._form.setRowVisible(widget, bool(self._tables))
        self._show_fields()
        self.fields_changed.emit([name for table, _ in self._tables for name in table.columns])

    def _fail(self, problem: str) -> None:
        self._show([])
        self.status.complain(problem)

    def _show_fields(self) -> None:
        if self._tables:
            table, guessed = self._tables[self.note_type.currentIndex()]
            columns = self._chosen.get((table.name, table.columns), guessed)
            names = {str(position): name for position, name in enumerate(table.columns)}
            self.word.offer(names, str(columns.word))
            self.meaning.offer({"": tr("(none)")} | names, str(columns.meaning))

    def _choose_fields(self) -> None:
        table, _ = self._tables[self.note_type.currentIndex()]
        meaning = int(self.meaning.value) if self.meaning.value else None
        self._chosen[table.name, table.columns] = Columns(int(self.word.value), meaning)
