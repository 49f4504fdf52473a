"""Small widgets that several windows use."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from anki.collection import Collection
from aqt.qt import (
    QBoxLayout,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QKeyEvent,
    QKeySequence,
    QLabel,
    QLayout,
    QLocale,
    QProgressBar,
    QPushButton,
    Qt,
    QVBoxLayout,
    QWidget,
)

from ..language.codes import language_name
from .plain import label

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
STRETCH = None
Part = QWidget | QLayout | None
Box = TypeVar("Box", bound=QBoxLayout)


class Button(QPushButton):
    """Enter presses it only while it has the focus."""

    def __init__(self, text: str, run: Callable[[], object], style: str = "") -> None:
        super().__init__(text)
        self.setObjectName(style)
        self.setAutoDefault(False)
        self.clicked.connect(lambda: run())

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if event and event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)


class Choice(QComboBox):
    """Shows one text and stands for another. `activated` tells of the user's choices only."""

    def __init__(self, name: str, letters: int = 12) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumContentsLength(letters)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    @property
    def value(self) -> str:
        return str(self.currentData() or "")

    def offer(self, texts: dict[str, str], chosen: str) -> None:
        """The first takes the place of a chosen value that is not on offer."""
        self.clear()
        for value, text in texts.items():
            self.addItem(text, value)
        self.setCurrentIndex(max(0, self.findData(chosen)))


class OpenChoice(QComboBox):
    """Takes any text, and offers some."""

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
    """Sweeps until it is told a share. It keeps its room, so that nothing jumps."""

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


def caption(text: str, buddy: QWidget) -> QLabel:
    """Alt and the letter after "&" move the focus to the buddy."""
    widget = label(text, wrap=False)
    widget.setBuddy(buddy)
    return widget


def row(*parts: Part) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts)


def column(*parts: Part) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts)


def form() -> QFormLayout:
    layout = QFormLayout()
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return layout


def _filled(layout: Box, parts: Iterable[Part]) -> Box:
    layout.setSpacing(8)
    for part in parts:
        if part is STRETCH:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def holding(layout: QLayout, parent: QWidget | None = None) -> QWidget:
    """Name the parent where it holds much: Qt styles all of it again at each change of parent."""
    widget = QWidget(parent)
    layout.setContentsMargins(0, 0, 0, 0)
    widget.setLayout(layout)
    return widget


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def keys(shortcut: str) -> str:
    """As this system writes them."""
    return QKeySequence(shortcut).toString(QKeySequence.SequenceFormat.NativeText)


def language_names(codes: Iterable[str]) -> dict[str, str]:
    return {code: language_name(code) for code in sorted(codes, key=language_name)}


def deck_names(col: Collection) -> list[str]:
    return [deck.name for deck in col.decks.all_names_and_ids(include_filtered=False)]


def size_text(size: int) -> str:
    decimals = 1 if size >= 10**9 else 0
    return QLocale.c().formattedDataSize(size, decimals, QLocale.DataSizeFormat.DataSizeSIFormat)
