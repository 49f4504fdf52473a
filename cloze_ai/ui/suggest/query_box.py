"""The word box, and the choices between a spelling's words, a word's phrases and its senses."""

from aqt.qt import QKeyEvent, QLineEdit, Qt, QWidget, pyqtSignal

from ...language.readings import Reading
from ...messages import tr
from ..layout import flush, row
from ..widgets import ENTER, ButtonRow, Choice

_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class QueryBox(QLineEdit):
    entered = pyqtSignal()
    stepped = pyqtSignal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("query")
        self.setAccessibleName(tr("Word or sentence"))
        self.setPlaceholderText(tr("Type a word, “word - meaning”, or paste a sentence"))
        self.setMaxLength(1000)
        font = self.font()
        font.setPointSizeF(self.fontInfo().pointSizeF() * 1.4)
        self.setFont(font)

    def start_over(self) -> None:
        self.setFocus()
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if event and event.key() in ENTER:
            if not event.isAutoRepeat():  # a key held down would add a card unseen
                self.entered.emit()
        elif event and event.key() in _STEPS:
            self.stepped.emit(_STEPS[event.key()])
        else:
            super().keyPressEvent(event)


class Readings(ButtonRow):
    def __init__(self) -> None:
        super().__init__(tr("Which word?"), "Ctrl")
        self._readings: tuple[Reading, ...] = ()

    def offer(self, readings: tuple[Reading, ...], listed: set[str]) -> None:
        """Show the readings. The same ones keep their buttons' places.

        `listed` has the labels of the sentences' readings. One is chosen only if it has them all.
        """
        if set(readings) != set(self._readings):
            self._readings = readings
            self.fill((reading.label or reading.lemma, reading) for reading in readings)
        for reading, button in zip(self._readings, self.buttons, strict=True):
            button.setCheckable(True)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setChecked({reading.label} == (listed or {readings[0].label}))
        self.setVisible(len(readings) > 1)


class Phrases(ButtonRow):
    def __init__(self) -> None:
        super().__init__(tr("Phrases with it"), "Alt")

    def offer(self, phrases: tuple[str, ...]) -> None:
        self.fill((phrase, phrase) for phrase in phrases)
        for button in self.buttons:
            button.setMinimumWidth(button.sizeHint().width() // 3)  # for a small screen
        self.setVisible(bool(phrases))


class SenseChoice(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.box = Choice(tr("Meaning"), 34)
        self.setLayout(flush(row(tr("&Meaning"), self.box)))
        self.hide()

    def offer(self, senses: tuple[str, ...], chosen: str) -> None:
        every = dict.fromkeys(filter(None, (*senses, chosen)))
        self.box.offer({"": tr("Any")} | {sense: sense for sense in every}, chosen)
        self.setVisible(bool(senses))
