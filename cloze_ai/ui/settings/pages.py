"""The pages of the settings window. Each tells its part of `Settings` through `values`."""

import re
from typing import Any

from aqt.main import AnkiQt
from aqt.qt import (
    QFileDialog,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QSpinBox,
    Qt,
    QWidget,
)

from ...notes.settings import Settings
from ..level import open_level
from ..marked import open_marked
from ..plain import label
from ..widgets import STRETCH, Button, caption, deck_names, form, row


def _number(value: int, least: int, most: int, unit: str, step: int = 1) -> QSpinBox:
    box = QSpinBox()
    box.setRange(least, most)
    box.setValue(value)
    box.setSuffix(unit)
    box.setSingleStep(step)
    box.setMinimumWidth(22 * box.fontMetrics().averageCharWidth())
    return box


class SentencesPage(QWidget):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.shortest = _number(settings.min_words, 2, 60, " words")
        self.longest = _number(settings.max_words, 2, 60, " words")
        self.blocked = QPlainTextEdit(", ".join(settings.blocked))
        self.blocked.setTabChangesFocus(True)
        self.blocked.setPlaceholderText("One a line, or with commas between")
        self.setLayout(layout := form())
        layout.addRow(caption("&Shortest", self.shortest), row(self.shortest, STRETCH))
        layout.addRow(caption("&Longest", self.longest), row(self.longest, STRETCH))
        layout.addRow("&Blocked words", self.blocked)
        layout.addRow("", label("Sentences with one of them are left out.", style="muted"))

    def values(self) -> dict[str, Any]:
        least, most = sorted((self.shortest.value(), self.longest.value()))
        words = map(str.strip, re.split(r"[,;\n]", self.blocked.toPlainText()))
        return {"min_words": least, "max_words": most, "blocked": tuple(filter(None, words))}


class KnownPage(QWidget):
    def __init__(self, mw: AnkiQt, settings: Settings) -> None:
        super().__init__()
        self._mw, col = mw, mw.col
        self.commonest = _number(settings.known_commonest, 0, 50_000, " words", 250)
        self.commonest.setSpecialValueText("none")
        self.interval = _number(settings.known_interval, 1, 3650, " days")
        self.retrievability = _number(settings.known_retrievability, 0, 100, "%")
        self.retrievability.setSpecialValueText("use the interval")
        self.word_list = QLineEdit(settings.known_list)
        self.word_list.setPlaceholderText("A file with a word on each line")
        self.word_list.setClearButtonEnabled(True)
        self.decks = QListWidget()
        self._lines = [QListWidgetItem(name, self.decks) for name in deck_names(col)]
        for line in self._lines:
            known = line.text() in settings.known_decks
            line.setCheckState(Qt.CheckState.Checked if known else Qt.CheckState.Unchecked)
        self._lay_out()

    def _lay_out(self) -> None:
        self.setLayout(layout := form())
        layout.addRow(
            label("Sentences with no other new word are preferred. You know:", style="muted")
        )
        level = Button("Set my &level…", lambda: open_level(self._mw).chosen.connect(self._set))
        marked = Button("Words that I have ma&rked…", lambda: open_marked(self._mw))
        commonest = row(self.commonest, level, STRETCH)
        layout.addRow(caption("The co&mmonest", self.commonest), commonest)
        layout.addRow("", row(marked, STRETCH))
        browse = Button("Choose…", self._browse)
        layout.addRow(caption("A &word list", self.word_list), row(self.word_list, browse))
        layout.addRow("Words in &decks", self.decks)
        layout.addRow(caption("From an &interval of", self.interval), row(self.interval, STRETCH))
        recall = caption("With &FSRS, a recall of", self.retrievability)
        layout.addRow(recall, row(self.retrievability, STRETCH))

    def values(self) -> dict[str, Any]:
        ticked = (line for line in self._lines if line.checkState() == Qt.CheckState.Checked)
        return {
            "known_commonest": self.commonest.value(),
            "known_list": self.word_list.text().strip(),
            "known_decks": tuple(line.text() for line in ticked),
            "known_interval": self.interval.value(),
            "known_retrievability": self.retrievability.value(),
        }

    def _set(self, level: int) -> None:
        self.commonest.setValue(level)

    def _browse(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Choose a list of the words you know")[0]:
            self.word_list.setText(name)
