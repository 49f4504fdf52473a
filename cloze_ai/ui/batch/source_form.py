"""Where the words come from, and which field holds them."""

from collections.abc import Sequence

from anki.decks import DeckId
from anki.notes import NoteId
from aqt.qt import QCheckBox, QFormLayout, QLineEdit, QObject, QPlainTextEdit, QTimer, pyqtSignal

from ...messages import tr, tr_n
from ...notes.settings import load_settings
from ...notes.sources import COMMON_WORDS, Columns, WordSource, WordTable, deck_search
from .. import session
from ..widgets import STRETCH, Choice, Message, container, row
from ..window import Window
from ..work import Worker

_KINDS = {"deck": tr("A deck"), "search": tr("An Anki search"), "list": tr("A word list")}
_TYPING_PAUSE_MS = 400


class SourceForm(QObject):
    fields_changed = pyqtSignal(list)
    """Emitted with the names of the notes' fields."""

    def __init__(self, window: Window, form: QFormLayout) -> None:
        super().__init__(window)
        self._mw, self._form, self.reading = window.mw, form, Worker(window)
        self._note_ids: Sequence[NoteId] = ()
        self._tables: list[tuple[WordTable, Columns]] = []
        self._chosen: dict[tuple[str, tuple[str, ...]], Columns] = {}
        self.kind, self.deck, self.note_type = (
            Choice(tr("From")),
            Choice(tr("Deck")),
            Choice(tr("Note type")),
        )
        self.search, self.pasted = QLineEdit(), QPlainTextEdit()
        self.search.setPlaceholderText("tag:leech")
        self.pasted.setPlaceholderText(tr("One word a line, or: word - translation"))
        self.pasted.setTabChangesFocus(True)
        self.pasted.setAccessibleName(tr("Words, one on each line"))
        self.pasted.setMaximumHeight(140)
        self.word, self.meaning = Choice(tr("Word field")), Choice(tr("Translation field"))
        self.picture, self.audio = QCheckBox(tr("Picture")), QCheckBox(tr("Audio"))
        self.picture.setChecked(True)
        self.audio.setChecked(True)
        self._media, self.status = container(row(self.picture, self.audio, STRETCH)), Message()
        self._typing = QTimer(self)
        self._typing.setSingleShot(True)
        self._lay_out()
        self._connect()

    def _lay_out(self) -> None:
        self._form.addRow(tr("&From"), self.kind)
        self._form.addRow(tr("Deck"), self.deck)
        self._form.addRow(tr("Search"), self.search)
        self._form.addRow(self.pasted)
        self._form.addRow("", self.status)
        self._form.addRow(tr("Note type"), self.note_type)
        self._form.addRow(tr("&Word"), self.word)
        self._form.addRow(tr("Translation"), self.meaning)
        self._form.addRow(tr("Copy"), self._media)

    def _connect(self) -> None:
        for signal in (self.kind.activated, self.deck.activated, self._typing.timeout):
            signal.connect(self.read)
        for signal in (self.search.textChanged, self.pasted.textChanged):
            signal.connect(lambda: self._typing.start(_TYPING_PAUSE_MS))
        self.note_type.activated.connect(self._show_fields)
        self.word.activated.connect(self._choose_fields)
        self.meaning.activated.connect(self._choose_fields)
        self.reading.failed.connect(self._fail)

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
        searches = {
            "deck": deck_search(self._mw.col, self.deck.value),
            "search": self.search.text(),
        }
        return WordSource(
            searches.get(kind, ""),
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
        session.prepare(
            self.reading,
            language,
            lambda suggester: source.tables(self._mw.col, suggester.commonest(COMMON_WORDS)),
            self._show,
        )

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
