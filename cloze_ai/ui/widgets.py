"""Small widgets that several windows use."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Self

from anki.collection import Collection
from aqt.qt import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDropEvent,
    QEvent,
    QKeyEvent,
    QKeySequence,
    QLabel,
    QLocale,
    QObject,
    QProgressBar,
    QPushButton,
    QShortcut,
    Qt,
    QTimer,
    QWidget,
    pyqtSignal,
)

from ..language.codes import language_name
from ..messages import tr, tr_number
from .layout import clear_layout, flush, row
from .plain import label, menu_text

Action = Callable[[], object]
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


class Button(QPushButton):
    """A button that Enter presses only while it has the focus."""

    def __init__(self, text: str, run: Action, style: str = "", tip: str = "") -> None:
        super().__init__(text)
        self.setToolTip(tip)
        self.setObjectName(style)
        self.setAutoDefault(False)
        self.clicked.connect(lambda: run())

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if event and event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)


class Choice(QComboBox):
    """A drop-down list of labelled values. `activated` tells of the user's choices only."""

    def __init__(self, name: str, letters: int = 12) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumContentsLength(letters)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    @property
    def value(self) -> str:
        return str(self.currentData() or "")

    def offer(self, texts: dict[str, str], chosen: str) -> Self:
        """List a label for each value. If `chosen` is not among them, the first is chosen."""
        self.clear()
        for value, text in texts.items():
            self.addItem(text, value)
        self.setCurrentIndex(max(0, self.findData(chosen)))
        return self


class OpenChoice(QComboBox):
    """A box that takes any text, with a list of suggestions."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setEditable(True)
        self.setCompleter(None)
        self.setInsertPolicy(self.InsertPolicy.NoInsert)
        self.setMinimumContentsLength(18)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    def offer(self, texts: Iterable[str], chosen: str) -> None:
        self.blockSignals(True)
        self.clear()
        self.addItems(dict.fromkeys(filter(None, texts)))
        self.setCurrentIndex(self.findText(chosen))
        self.setEditText(chosen)
        if box := self.lineEdit():
            box.setCursorPosition(0)
        self.blockSignals(False)


class Message(QLabel):
    """Plain text that takes no room while it is empty."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setWordWrap(True)
        self.hide()

    def say(self, text: str = "", style: str = "") -> None:
        self.setText(text)
        self.setVisible(bool(text))
        self.setObjectName(style)
        self.setStyleSheet(" ")  # makes Qt look up the style for the new name

    def complain(self, text: str) -> None:
        self.say(text, "problem")


class ThinBar(QProgressBar):
    """A progress bar that sweeps until it is told a share, and keeps its room while hidden."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("thin")
        self.setTextVisible(False)
        self.setFixedHeight(4)
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        self.hide()

    def set_busy(self, busy: bool) -> None:
        self.setRange(0, 0)
        self.setVisible(busy)

    def set_share(self, share: float) -> None:
        self.setRange(0, 1000 if share else 0)
        self.setValue(round(1000 * min(share, 1)))


class ButtonRow(QWidget):
    """A question with a button for each answer, which `modifier` and its number press."""

    chosen = pyqtSignal(object)

    def __init__(self, question: str, modifier: str) -> None:
        super().__init__()
        self._question, self._modifier = question, modifier
        self._row = row()
        self.setLayout(flush(self._row))
        self.buttons: list[Button] = []
        self.hide()

    def fill(self, answers: Iterable[tuple[str, object]]) -> None:
        """Show the answers: each a label, and the value that `chosen` carries for it."""
        clear_layout(self._row)
        self._row.addWidget(label(self._question, wrap=False, style="muted"))
        self.buttons = []
        for number, (text, value) in enumerate(answers, 1):
            choose, keys = partial(self.chosen.emit, value), f"{self._modifier}+{number}"
            button = Button(menu_text(text), choose, "choice", shortcut_text(keys))
            button.setShortcut(keys)
            self._row.addWidget(button)
            self.buttons.append(button)
        self._row.addStretch()


class OtherWords(ButtonRow):
    def __init__(self) -> None:
        super().__init__(tr("Did you mean"), "Alt")

    def offer(self, words: tuple[str, ...]) -> None:
        self.fill((word, word) for word in words)
        self.setVisible(bool(words))


class Drops(QObject):
    """Passes on the files and folders that are dropped on a window."""

    def __init__(self, window: QWidget, take: Callable[[list[Path]], object]) -> None:
        super().__init__(window)
        self._take = take
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if not isinstance(event, QDropEvent) or not (mime := event.mimeData()):
            return False
        paths = [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]
        event.setAccepted(bool(paths))
        if paths and event.type() == QEvent.Type.Drop:
            QTimer.singleShot(0, lambda: self._take(paths))  # the dragging program waits till then
        return True


def check_box(text: str, checked: bool) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(checked)
    return box


def bind_keys(widget: QWidget, actions: dict[str, Action]) -> None:
    """Bind keys for all of a window, or for a widget while it has the focus."""
    contexts = Qt.ShortcutContext
    context = contexts.WindowShortcut if isinstance(widget, QDialog) else contexts.WidgetShortcut
    for keys, run in actions.items():
        QShortcut(QKeySequence(keys), widget, run, context=context)


def shortcut_text(shortcut: str) -> str:
    """A shortcut as this system writes it."""
    return QKeySequence(shortcut).toString(QKeySequence.SequenceFormat.NativeText)


def language_names(codes: Iterable[str]) -> dict[str, str]:
    """The names for a list, each with a capital, in the alphabet's order."""
    names = {code: (name := language_name(code))[:1].upper() + name[1:] for code in codes}
    return dict(sorted(names.items(), key=lambda item: unicodedata.normalize("NFD", item[1])))


def deck_names(col: Collection) -> list[str]:
    return [deck.name for deck in col.decks.all_names_and_ids(include_filtered=False)]


def size_text(size: int) -> str:
    decimals = 1 if size >= 10**9 else 0
    units = QLocale.DataSizeFormat.DataSizeSIFormat
    return tr_number(QLocale.c().formattedDataSize(size, decimals, units))
