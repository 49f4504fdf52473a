"""The words that the learner has marked, to look through, unmark or export."""

from pathlib import Path

from aqt.main import AnkiQt
from aqt.qt import QFileDialog, QKeySequence, QLineEdit, QShortcut

from ..language.codes import language_name
from ..language.readings import Reading
from ..language.tokens import fold
from ..notes.batch.wording import counted
from ..notes.marks import UNMARKED, Marks, export_marks
from ..notes.settings import load_settings
from .library.table import Table
from .marking import Marking
from .widgets import STRETCH, Button, Message, column, row
from .window import Window
from .work import Worker

_MOST_SHOWN = 500


def open_marked(mw: AnkiQt) -> "MarkedWindow":
    return (MarkedWindow.opened() or MarkedWindow(mw)).present()


class MarkedWindow(Window):
    def __init__(self, mw: AnkiQt) -> None:
        super().__init__(mw, "Marked Words", (520, 520))
        self._marks: Marks = {}
        self.filter, self.message, self._saving = QLineEdit(), Message(), Worker(self)
        self.filter.setPlaceholderText("Find a word")
        self.filter.setAccessibleName("Find a word")
        self.table: Table[Reading] = Table("Marked words", ["Word", "Class", "Mark"])
        self.table.setSelectionMode(self.table.SelectionMode.ExtendedSelection)
        self.marking = Marking(self, self._selected)
        self.unmark = Button("&Unmark", lambda: self.marking.mark(UNMARKED))
        export = Button("&Export…", self._choose_file)
        buttons = row(self.unmark, export, STRETCH, Button("Close", self.reject))
        self.setLayout(column(self.filter, self.table, self.message, buttons))
        QShortcut(QKeySequence("Delete"), self.table, self.unmark.click)
        self.marking.listen_to(self.table)
        self.marking.changed.connect(self._take)
        self.filter.textChanged.connect(self._fill)
        self.settings_changed.connect(self.marking.read)
        self._saving.failed.connect(self.message.complain)
        self.marking.read()

    def _selected(self) -> list[Reading]:
        return list(filter(None, map(self.table.value_of, self.table.selectedItems())))

    def _take(self, marks: Marks) -> None:
        self._marks = marks
        self._fill()

    def _fill(self) -> None:
        wanted = fold(self.filter.text().strip())
        found = [word for word in self._marks if wanted in word.lemma]
        with self.table.refilling(lambda word: word):
            for word in found[:_MOST_SHOWN]:
                kind = f"{word.gender} {word.word_class}".strip()
                self.table.add(word, [word.lemma, kind, self._marks[word]])
        name = language_name(load_settings(self.mw.col).language)
        more = f" The latest {_MOST_SHOWN} are shown." * (len(found) > _MOST_SHOWN)
        self.message.say(f"{counted(len(found), f'{name} word')}.{more}", "muted")
        self.unmark.setEnabled(bool(found))

    def _choose_file(self) -> None:
        if name := QFileDialog.getSaveFileName(self, "Export", "words.csv", "CSV (*.csv)")[0]:
            self.export(Path(name))

    def export(self, path: Path) -> None:
        marks, said = self._marks, f"✓ Wrote {counted(len(self._marks), 'word')} to {path}."
        self._saving.run(
            lambda _: export_marks(marks, path), lambda _: self.message.say(said, "success")
        )
