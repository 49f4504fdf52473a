"""The window for this profile's settings. Each page tells its part of them through `values`."""

import re
from collections.abc import Callable
from operator import attrgetter
from pathlib import Path
from typing import Any

from aqt.main import AnkiQt
from aqt.operations import CollectionOp
from aqt.qt import (
    QDialogButtonBox,
    QFileDialog,
    QGridLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QSpinBox,
    QTabWidget,
    QWidget,
)

from ..cards.rotation import MAX_SENTENCES
from ..language.codes import language_name
from ..language.word_files import read_words
from ..library.voices import voice_offers
from ..messages import tr, tr_n, tr_number
from ..notes.fields import FIELDS
from ..notes.mapping import cloze_fields, cloze_note_types, field_names, guess_field_map
from ..notes.note_type import apply_card_options
from ..notes.settings import Settings, load_settings
from ..notes.speech import voices_in
from . import session
from .layout import STRETCH, caption, column, container, form, row
from .level import LevelWindow
from .marking import MarkedWindow
from .native_parts import SPEECH, part_offer
from .plain import label
from .widgets import TICKS, Button, Choice, Message, check_box, deck_names
from .window import Window, notify_settings_changed
from .work import Worker

ROTATIONS = {"1": tr("One sentence")} | {
    str(most): tr("Up to {most}, in turn", most=most) for most in range(2, MAX_SENTENCES + 1)
}
_CARD_OPTIONS = attrgetter("type_answer", "speak", "voices")


class SettingsWindow(Window):
    def __init__(self, mw: AnkiQt) -> None:
        super().__init__(mw, tr("Cloze AI Settings"), (600, 440))
        settings = load_settings(mw.col)
        self.known, self.sentences = KnownPage(self, settings), SentencesPage(settings)
        self.cards, self.tabs, self.problem = CardsPage(mw, settings), QTabWidget(self), Message()
        self.tabs.addTab(self.known, tr("&Known words"))
        self.tabs.addTab(self.sentences, tr("S&entences"))
        self.tabs.addTab(self.cards, tr("C&ards"))
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Save | standard.Cancel)
        self.setLayout(column(self.tabs, self.problem, buttons))
        self._checking = Worker(self, self.problem.complain)
        buttons.accepted.connect(self._check)
        buttons.rejected.connect(self.reject)

    def _check(self) -> None:
        path, voices = self.known.values()["known_list"], self.cards.voices.text()
        self._checking.run(
            lambda _: (path and read_words(Path(path)), voices_in(voices)), lambda _: self._save()
        )

    def _save(self) -> None:
        before = load_settings(self.mw.col)
        values = self.known.values() | self.sentences.values() | self.cards.values()
        settings = session.remember(self.mw.col, **values)
        self.accept()
        if _CARD_OPTIONS(settings) != _CARD_OPTIONS(before):
            applying = CollectionOp(self.mw, lambda col: apply_card_options(col, settings, before))
            applying.run_in_background()
        notify_settings_changed()


def _words(count: int) -> str:
    return tr_n("{count} word", "{count} words", count)


def _days(count: int) -> str:
    return tr_n("{count} day", "{count} days", count)


def _number(value: int, least: int, most: int, worded: Callable[[int], str] = _words) -> QSpinBox:
    def show_unit() -> None:
        prefix, _, suffix = worded(box.value()).partition(tr_number(f"{box.value():,}"))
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


class KnownPage(QWidget):
    def __init__(self, window: Window, settings: Settings) -> None:
        super().__init__()
        mw = window.mw
        self.commonest = _number(settings.known_commonest, 0, 50_000)
        self.commonest.setSingleStep(250)
        self.commonest.setSpecialValueText(tr("none"))
        self.interval = _number(settings.known_interval, 1, 3650, _days)
        self.retrievability = _number(settings.known_retrievability, 0, 100, "{}%".format)
        self.retrievability.setSpecialValueText(tr("use the interval"))
        self.word_list, self.decks = QLineEdit(settings.known_list), QListWidget()
        self.word_list.setPlaceholderText(tr("A list or table: text, CSV, Excel, Word or PDF"))
        self.word_list.setClearButtonEnabled(True)
        self.word_list.editingFinished.connect(self._read_list)
        self.taken, self._language = Message(), settings.language
        self._reading = Worker(window, self.taken.complain)
        self._lines = [QListWidgetItem(name, self.decks) for name in deck_names(mw.col)]
        for line in self._lines:
            line.setCheckState(TICKS[line.text() in settings.known_decks])
        level = Button(
            tr("Set my &level…"),
            lambda: LevelWindow.present_one(mw).chosen.connect(self.commonest.setValue),
        )
        marked = Button(tr("Words that I have ma&rked…"), lambda: MarkedWindow.present_one(mw))
        lines = form(
            (tr("The co&mmonest"), self.commonest, level, STRETCH),
            ("", marked, STRETCH),
            (tr("A &word list"), self.word_list, Button(tr("Choose…"), self._browse)),
            ("", self.taken),
            (tr("Words in &decks"), self.decks),
            (tr("From an &interval of"), self.interval, STRETCH),
            (tr("With &FSRS, a recall of"), self.retrievability, STRETCH),
        )
        purpose = tr("Sentences with no other new word are preferred. You know:")
        self.setLayout(column(label(purpose, style="muted"), lines))

    def values(self) -> dict[str, Any]:
        ticked = (line for line in self._lines if line.checkState() == TICKS[True])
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
            self._read_list()

    def _read_list(self) -> None:
        """Say how many words the list gives, and from which column."""
        path = self.word_list.text().strip()

        def read() -> str:
            lines: list[str] = []
            count = len(read_words(Path(path), self._language, lines.append))
            return "\n".join([tr_n("{count} word", "{count} words", count), *lines])

        self._reading.run(lambda _: path and read(), lambda text: self.taken.say(text, "muted"))


class SentencesPage(QWidget):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.shortest = _number(settings.min_words, 2, 60)
        self.longest = _number(settings.max_words, 2, 60)
        self.blocked = QPlainTextEdit(", ".join(settings.blocked))
        self.blocked.setTabChangesFocus(True)
        self.blocked.setPlaceholderText(tr("One a line, or with commas between"))
        lines = form(
            (tr("&Shortest"), self.shortest, STRETCH),
            (tr("&Longest"), self.longest, STRETCH),
            (tr("&Blocked words"), self.blocked),
            ("", label(tr("Sentences with one of them are left out."), style="muted")),
        )
        self.setLayout(lines)

    def values(self) -> dict[str, Any]:
        least, most = sorted((self.shortest.value(), self.longest.value()))
        words = map(str.strip, re.split(r"[,;\n]", self.blocked.toPlainText()))
        return {"min_words": least, "max_words": most, "blocked": tuple(filter(None, words))}


def _voice_text(language: str) -> str:
    name = language_name(language)
    if any(item.usable for item in session.library().items("voice", language)):
        return tr("Your library has a voice for {language}.", language=name)
    if voice_offers(language) and part_offer(SPEECH, "voice"):
        return tr("Library → Downloads has a voice for {language}.", language=name)
    return tr(
        "There is no free voice for {language} on this system. The system’s speech can read cards.",
        language=name,
    )


class CardsPage(QWidget):
    def __init__(self, mw: AnkiQt, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._note_types = {note_type["name"]: note_type for note_type in cloze_note_types(mw.col)}
        names = {"": tr("Cloze AI’s own")} | {name: name for name in self._note_types}
        self.note_type = Choice(tr("Note type"), 24).offer(names, settings.note_type)
        self.rotate = Choice(tr("Sentences on each card")).offer(ROTATIONS, str(settings.rotate))
        self.type_answer = check_box(tr("&Type the answer"), settings.type_answer)
        self.speak = check_box(tr("Let the system &read the sentence aloud"), settings.speak)
        self.voices = QLineEdit(", ".join(settings.voices))
        self.voices.setPlaceholderText(tr("Where not the usual one: en_GB, pt_BR"))
        self.record = check_box(
            tr("Give new cards s&ound, from a film or a voice"), settings.record
        )
        people = tr("Fetch a &person’s recording of each word from Wikimedia")
        self.people = check_box(people, settings.people_recordings)
        self.people.setToolTip(tr("If your dictionary links one. Wikimedia then sees the word."))
        self.people.setEnabled(settings.record)
        self.record.toggled.connect(self.people.setEnabled)
        self.fields = {name: Choice(name) for name in FIELDS}
        self._lay_out()
        self.note_type.activated.connect(self._show_note_type)
        self._show_note_type()

    def _lay_out(self) -> None:
        aside = tr(
            "Typing and speech also change the cards you have. Speech needs a system voice for "
            "the language. Here it gives way to a recording; a phone plays both, and keeps a card "
            "to its first sentence."
        )
        rotate = row(tr("A new card &has"), self.rotate, STRETCH)
        speech = self.speak, row(tr("&Voice’s region"), self.voices), label(aside, style="muted")
        self._options = container(column(rotate, self.type_answer, *speech), self)
        grid = QGridLayout()
        for position, (name, choice) in enumerate(self.fields.items()):
            line, side = divmod(position, 2)
            grid.addWidget(caption(name, choice), line, 2 * side)
            grid.addWidget(choice, line, 2 * side + 1)
        heading = label(tr("Which of its fields takes what:"), style="muted")
        limit = tr("Sentences rotate only on Cloze AI’s own note type, whose template picks them.")
        self._mapping = container(column(heading, grid, label(limit, style="muted")), self)
        chooser = row(tr("&Note type"), self.note_type, STRETCH)
        sound = self.record, self.people, label(_voice_text(self._settings.language), style="muted")
        self.setLayout(column(chooser, *sound, self._options, self._mapping, STRETCH))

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
            "record": self.record.isChecked(),
            "people_recordings": self.people.isChecked(),
            "voices": voices_in(self.voices.text()),
            "rotate": 1 if self.note_type.value else int(self.rotate.value),
        }
