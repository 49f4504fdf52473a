"""The settings of the card itself, and of a note type of the learner's own."""

from typing import Any

from anki.collection import Collection
from aqt.qt import QCheckBox, QGridLayout, QLineEdit, QWidget

from ...notes.fields import FIELDS
from ...notes.mapping import cloze_fields, cloze_note_types, field_names, guess_field_map
from ...notes.more_sentences import MOST
from ...notes.settings import Settings
from ...notes.speech import voices_in
from ..plain import label
from ..widgets import STRETCH, Choice, caption, column, holding, row

ROTATIONS = {"1": "One sentence"} | {str(n): f"Up to {n}, in turn" for n in range(2, MOST + 1)}
_NO_ROTATION = "Sentences rotate only on Cloze AI’s own note type, whose template chooses them."


class CardsPage(QWidget):
    def __init__(self, col: Collection, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._note_types = {note_type["name"]: note_type for note_type in cloze_note_types(col)}
        self.note_type = Choice("Note type", 24)
        names = {name: name for name in self._note_types}
        self.note_type.offer({"": "Cloze AI’s own"} | names, settings.note_type)
        self.type_answer = QCheckBox("&Type the answer")
        self.type_answer.setChecked(settings.type_answer)
        self.speak = QCheckBox("&Read the sentence aloud on the back")
        self.speak.setChecked(settings.speak)
        self.voices = QLineEdit(", ".join(settings.voices))
        self.voices.setPlaceholderText("Where not the usual one: en_GB, pt_BR")
        self.rotate = Choice("Sentences on each card")
        self.rotate.offer(ROTATIONS, str(settings.rotate))
        self.fields = {name: Choice(name) for name in FIELDS}
        self._lay_out()
        self.note_type.activated.connect(self._show_note_type)
        self._show_note_type()

    def _lay_out(self) -> None:
        aside = (
            "Typing and speech also change the cards you have. Speech needs a voice for the "
            "language, and keeps a card to its first sentence on a phone."
        )
        self._options = holding(
            column(
                row(caption("A new card &has", self.rotate), self.rotate, STRETCH),
                self.type_answer,
                self.speak,
                row(caption("&Voice’s region", self.voices), self.voices),
                label(aside, style="muted"),
            ),
            self,
        )
        grid = QGridLayout()
        for position, (name, choice) in enumerate(self.fields.items()):
            line, side = divmod(position, 2)
            grid.addWidget(caption(name, choice), line, 2 * side)
            grid.addWidget(choice, line, 2 * side + 1)
        self._mapping = holding(
            column(
                label("Which of its fields takes what:", style="muted"),
                grid,
                label(_NO_ROTATION, style="muted"),
            ),
            self,
        )
        chooser = row(caption("&Note type", self.note_type), self.note_type, STRETCH)
        self.setLayout(column(chooser, self._options, self._mapping, STRETCH))

    def _show_note_type(self) -> None:
        note_type = self._note_types.get(self.note_type.value)
        self._options.setVisible(not note_type)
        self._mapping.setVisible(bool(note_type))
        if note_type:
            saved = (
                self._settings.field_map if note_type["name"] == self._settings.note_type else {}
            )
            field_map = saved or guess_field_map(note_type)
            places = {"": "(leave out)"} | {name: name for name in field_names(note_type)}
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
