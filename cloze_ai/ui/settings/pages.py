"""The pages of the settings window. Each tells its part of `Settings` through `values`."""

import re
from collections.abc import Callable
from typing import Any

from anki.collection import Collection
from aqt.main import AnkiQt
from aqt.qt import (
    QCheckBox,
    QFileDialog,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QSpinBox,
    Qt,
    QWidget,
)

from ...cards.rotation import MAX_SENTENCES
from ...messages import tr, tr_n
from ...notes.fields import FIELDS
from ...notes.mapping import cloze_fields, cloze_note_types, field_names, guess_field_map
from ...notes.settings import Settings
from ...notes.speech import voices_in
from ..level import open_level
from ..marking import open_marked
from ..plain import label
from ..widgets import STRETCH, Button, Choice, caption, column, container, deck_names, form, row

ROTATIONS = {"1": tr("One sentence")} | {
    str(most): tr("Up to {most}, in turn", most=most) for most in range(2, MAX_SENTENCES + 1)
}


def _number(value: int, least: int, most: int, worded: Callable[[int], str]) -> QSpinBox:
    def show_unit() -> None:
        prefix, _, suffix = worded(box.value()).partition(f"{box.value():,}")
        if (prefix, suffix) != (box.prefix(), box.suffix()):  # or Qt rewrites what is being typed
            box.setPrefix(prefix)
            box.setSuffix(suffix)

    box = QSpinBox()
    box.setRange(least, most)
    box.setValue(value)
    box.valueChanged.connect(show_unit)
    show_unit()
    box.setMinimumWidth(22 * box.fontMetrics().averageCharWidth())
    return box


def _words(count: int) -> str:
    return tr_n("{count} word", "{count} words", count)


def _add_narrow(layout: QFormLayout, text: str, box: QWidget, *after: QWidget) -> None:
    layout.addRow(caption(text, box), row(box, *after, STRETCH))


class SentencesPage(QWidget):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.shortest = _number(settings.min_words, 2, 60, _words)
        self.longest = _number(settings.max_words, 2, 60, _words)
        self.blocked = QPlainTextEdit(", ".join(settings.blocked))
        self.blocked.setTabChangesFocus(True)
        self.blocked.setPlaceholderText(tr("One a line, or with commas between"))
        self.setLayout(layout := form())
        _add_narrow(layout, tr("&Shortest"), self.shortest)
        _add_narrow(layout, tr("&Longest"), self.longest)
        layout.addRow(tr("&Blocked words"), self.blocked)
        layout.addRow("", label(tr("Sentences with one of them are left out."), style="muted"))

    def values(self) -> dict[str, Any]:
        least, most = sorted((self.shortest.value(), self.longest.value()))
        words = map(str.strip, re.split(r"[,;\n]", self.blocked.toPlainText()))
        return {"min_words": least, "max_words": most, "blocked": tuple(filter(None, words))}


class KnownPage(QWidget):
    def __init__(self, mw: AnkiQt, settings: Settings) -> None:
        super().__init__()
        self._mw, col = mw, mw.col
        self.commonest = _number(settings.known_commonest, 0, 50_000, _words)
        self.commonest.setSingleStep(250)
        self.commonest.setSpecialValueText(tr("none"))
        self.interval = _number(
            settings.known_interval, 1, 3650, lambda days: tr_n("{count} day", "{count} days", days)
        )
        self.retrievability = _number(settings.known_retrievability, 0, 100, "{}%".format)
        self.retrievability.setSpecialValueText(tr("use the interval"))
        self.word_list = QLineEdit(settings.known_list)
        self.word_list.setPlaceholderText(tr("A file with a word on each line"))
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
            label(tr("Sentences with no other new word are preferred. You know:"), style="muted")
        )
        level = Button(
            tr("Set my &level…"),
            lambda: open_level(self._mw).chosen.connect(self.commonest.setValue),
        )
        marked = Button(tr("Words that I have ma&rked…"), lambda: open_marked(self._mw))
        _add_narrow(layout, tr("The co&mmonest"), self.commonest, level)
        layout.addRow("", row(marked, STRETCH))
        browse = Button(tr("Choose…"), self._browse)
        layout.addRow(caption(tr("A &word list"), self.word_list), row(self.word_list, browse))
        layout.addRow(tr("Words in &decks"), self.decks)
        _add_narrow(layout, tr("From an &interval of"), self.interval)
        _add_narrow(layout, tr("With &FSRS, a recall of"), self.retrievability)

    def values(self) -> dict[str, Any]:
        ticked = (line for line in self._lines if line.checkState() == Qt.CheckState.Checked)
        return {
            "known_commonest": self.commonest.value(),
            "known_list": self.word_list.text().strip(),
            "known_decks": tuple(line.text() for line in ticked),
            "known_interval": self.interval.value(),
            "known_retrievability": self.retrievability.value(),
        }

    def _browse(self) -> None:
        if name := QFileDialog.getOpenFileName(self, tr("Choose a list of the words you know"))[0]:
            self.word_list.setText(name)


class CardsPage(QWidget):
    def __init__(self, col: Collection, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._note_types = {note_type["name"]: note_type for note_type in cloze_note_types(col)}
        self.note_type = Choice(tr("Note type"), 24)
        names = {name: name for name in self._note_types}
        self.note_type.offer({"": tr("Cloze AI’s own")} | names, settings.note_type)
        self.type_answer = QCheckBox(tr("&Type the answer"))
        self.type_answer.setChecked(settings.type_answer)
        self.speak = QCheckBox(tr("&Read the sentence aloud on the back"))
        self.speak.setChecked(settings.speak)
        self.voices = QLineEdit(", ".join(settings.voices))
        self.voices.setPlaceholderText(tr("Where not the usual one: en_GB, pt_BR"))
        self.rotate = Choice(tr("Sentences on each card"))
        self.rotate.offer(ROTATIONS, str(settings.rotate))
        self.fields = {name: Choice(name) for name in FIELDS}
        self._lay_out()
        self.note_type.activated.connect(self._show_note_type)
        self._show_note_type()

    def _lay_out(self) -> None:
        aside = tr(
            "Typing and speech also change the cards you have. Speech needs a voice for the "
            "language, and keeps a card to its first sentence on a phone."
        )
        self._options = container(
            column(
                row(caption(tr("A new card &has"), self.rotate), self.rotate, STRETCH),
                self.type_answer,
                self.speak,
                row(caption(tr("&Voice’s region"), self.voices), self.voices),
                label(aside, style="muted"),
            ),
            self,
        )
        grid = QGridLayout()
        for position, (name, choice) in enumerate(self.fields.items()):
            line, side = divmod(position, 2)
            grid.addWidget(caption(name, choice), line, 2 * side)
            grid.addWidget(choice, line, 2 * side + 1)
        heading = label(tr("Which of its fields takes what:"), style="muted")
        limit = tr(
            "Sentences rotate only on Cloze AI’s own note type, whose template chooses them."
        )
        self._mapping = container(column(heading, grid, label(limit, style="muted")), self)
        chooser = row(caption(tr("&Note type"), self.note_type), self.note_type, STRETCH)
        self.setLayout(column(chooser, self._options, self._mapping, STRETCH))

    def _show_note_type(self) -> None:
        note_type = self._note_types.get(self.note_type.value)
        self._options.setVisible(not note_type)
        self._mapping.setVisible(bool(note_type))
        if note_type:
            is_saved = note_type["name"] == self._settings.note_type and self._settings.field_map
            field_map = self._settings.field_map if is_saved else guess_field_map(note_type)
            places = {"": tr("(leave out)")} | {name: name for name in field_names(note_type)}
            gapped = {name: name for name in cloze_fields(note_type)}
            for name, choice in self.fields.items():
                choice.offer(gapped if name == "Text" else places, field_map.get(name, ""))

    def values(self) -> dict[str, Any]:
        field_map = {name: choice.value for name, choice in self.fields.items() if choice.value}
        return {
            "note_type": self.note_type.value,
            "field_map": field_map if self.note_type.value else {},
            "type_answer": self.type_answer.isChecked(),
            "speak": self.speak.isChecked(),
            "voices": voices_in(self.voices.text()),
            "rotate": 1 if self.note_type.value else int(self.rotate.value),
        }
