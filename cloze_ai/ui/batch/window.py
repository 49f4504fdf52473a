"""Tools → Make cloze cards in bulk."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import TYPE_CHECKING

from anki.decks import DeckId
from anki.notes import NoteId
from aqt.main import AnkiQt
from aqt.qt import QFileDialog, QFormLayout, QLineEdit, QObject, QPlainTextEdit, QTimer, pyqtSignal

from ...cards.plan import Plan, PlanRules
from ...errors import ClozeError
from ...language.tables import Columns
from ...messages import tr, tr_n, tr_number
from ...notes.plans import new_plan
from ...notes.settings import Settings, load_settings
from ...notes.sources import COMMON_WORDS, WordSource, WordTable, deck_search, what_was_taken
from .. import session
from ..layout import STRETCH, caption, container, row
from ..level import ask_level_once
from ..widgets import Button, Choice, Message, check_box
from ..window import Window
from ..work import Worker
from .preview_window import PreviewWindow
from .rules_form import add_heading

if TYPE_CHECKING:
    from ...suggest import Suggester

_KINDS = {
    "deck": tr("A deck"),
    "search": tr("An Anki search"),
    "list": tr("A word list"),
    "file": tr("A file"),
}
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
        source = replace(self.source.word_source(), language=settings.language)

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
        self.path = QLineEdit()
        self.path.setPlaceholderText(tr("Text, CSV, Excel, Word or PDF"))
        self.path.setAccessibleName(tr("File"))
        self._file = container(row(self.path, Button(tr("Choose…"), self._choose_file)))
        self.word, self.meaning = Choice(tr("Word field")), Choice(tr("Translation field"))
        self.picture, self.audio = check_box(tr("Picture"), True), check_box(tr("Audio"), True)
        self._media, self.status = container(row(self.picture, self.audio, STRETCH)), Message()
        self._typing = QTimer(self)
        self._typing.setSingleShot(True)

        form.addRow(tr("&From"), self.kind)
        form.addRow(tr("Deck"), self.deck)
        form.addRow(tr("Search"), self.search)
        form.addRow(self.pasted)
        form.addRow(tr("File"), self._file)
        form.addRow("", self.status)
        self._kind_of_table = caption(tr("Note type"), self.note_type)
        form.addRow(self._kind_of_table, self.note_type)
        form.addRow(tr("&Word"), self.word)
        form.addRow(tr("Translation"), self.meaning)
        form.addRow(tr("Copy"), self._media)

        for signal in (self.kind.activated, self.deck.activated, self._typing.timeout):
            signal.connect(self.read)
        for signal in (self.search.textChanged, self.pasted.textChanged, self.path.textChanged):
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
        kind, settings = self.kind.value, load_settings(self._mw.col)
        deck = deck_search(self._mw.col, self.deck.value)
        return WordSource(
            {"deck": deck, "search": self.search.text()}.get(kind, ""),
            self._note_ids if kind == "notes" else (),
            self.pasted.toPlainText() if kind == "list" else "",
            self._chosen.copy(),
            self.picture.isChecked(),
            self.audio.isChecked(),
            self.path.text().strip() if kind == "file" else "",
            settings.language,
            settings.own_language,
        )

    def _choose_file(self) -> None:
        if name := QFileDialog.getOpenFileName(self._file, tr("Choose a word list"))[0]:
            self.path.setText(name)

    def read(self) -> None:
        rows = {"deck": self.deck, "search": self.search, "list": self.pasted, "file": self._file}
        for kind, widget in rows.items():
            self._form.setRowVisible(widget, kind == self.kind.value)
        source = self.word_source()
        self.status.say(tr("Reading…"), "muted")

        def read(suggester: Suggester) -> list[tuple[WordTable, Columns]]:
            return source.tables(self._mw.col, suggester.commonest(COMMON_WORDS))

        session.prepare(self.reading, source.language, read, self._show)

    def _show(self, tables: list[tuple[WordTable, Columns]]) -> None:
        of_notes = self.kind.value not in ("list", "file")
        count = sum(len(table.rows) for table, _ in tables)
        if of_notes:
            self.status.say(tr_n("{count} note", "{count} notes", count), "muted")
        else:
            taken = dict.fromkeys(what_was_taken(*table) for table in tables)
            lines = tr_n("{count} word", "{count} words", count), *filter(None, taken)
            self.status.say("\n".join(lines), "muted")
        self._tables = [pair for pair in tables if of_notes or len(pair[0].columns) > 1]
        names = {table.name: _caption(table) for table, _ in self._tables}
        self.note_type.offer(names, self.note_type.value)
        self._kind_of_table.setText(tr("Note type") if of_notes else tr("Sheet"))
        self._form.setRowVisible(self.note_type, len(self._tables) > 1)
        for widget in (self.word, self.meaning):
            self._form.setRowVisible(widget, bool(self._tables))
        self._form.setRowVisible(self._media, of_notes and bool(tables))
        self._show_fields()
        self.fields_changed.emit([name for t, _ in tables if of_notes for name in t.columns])

    def _fail(self, problem: str) -> None:
        self._show([])
        self.status.complain(problem)

    def _show_fields(self) -> None:
        if self._tables:
            table, guessed = self._tables[self.note_type.currentIndex()]
            columns = self._chosen.get((table.name, table.columns), guessed)
            names = {str(i): table.label(i) for i in range(len(table.columns))}
            meaning = columns.definition if columns.meaning is None else columns.meaning
            self.word.offer(names, str(columns.word))
            self.meaning.offer({"": tr("(none)")} | names, str(meaning))

    def _choose_fields(self) -> None:
        table, _ = self._tables[self.note_type.currentIndex()]
        meaning = int(self.meaning.value) if self.meaning.value else None
        self._chosen[table.name, table.columns] = Columns(int(self.word.value), meaning)
        if not table.note_ids:
            self.read()


def _caption(table: WordTable) -> str:
    """The name of a note type, or of a file and its sheet, with the number of rows."""
    count = tr_number(f"{len(table.rows):,}")
    return f"{table.name if table.note_ids else PurePath(table.name).name} ({count})"
