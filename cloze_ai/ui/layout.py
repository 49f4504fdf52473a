"""Rows, columns and forms, each made in one call."""

from collections.abc import Sequence
from typing import TypeVar, cast

from aqt.qt import QBoxLayout, QFormLayout, QHBoxLayout, QLabel, QLayout, QVBoxLayout, QWidget

from .plain import label

STRETCH = None
Part = QWidget | QLayout | str | None
Box = TypeVar("Box", bound=QBoxLayout)


def caption(text: str, buddy: QWidget) -> QLabel:
    """A label whose access key, the letter after "&", moves the focus to `buddy`."""
    widget = label(text, wrap=False)
    widget.setBuddy(buddy)
    return widget


def row(*parts: Part, grow: Part = None) -> QHBoxLayout:
    """The parts side by side. A text is the next part's caption; `grow` takes the spare room."""
    return _filled(QHBoxLayout(), parts, grow)


def column(*parts: Part, grow: Part = None) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, grow)


def _filled(layout: Box, parts: Sequence[Part], grow: Part) -> Box:
    layout.setSpacing(8)
    for part, following in zip(parts, [*parts[1:], None], strict=False):
        if part is STRETCH:
            layout.addStretch()
        elif isinstance(part, str):
            layout.addWidget(caption(part, cast(QWidget, following)))
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))
    return layout


def form(*lines: tuple[str, QWidget, *tuple[Part, ...]]) -> QFormLayout:
    """A form with a line for each caption, its widget, and any parts that follow that."""
    layout = QFormLayout()
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for text, widget, *more in lines:
        layout.addRow(caption(text, widget), row(widget, *more) if more else widget)
    return layout


def flush(layout: QLayout) -> QLayout:
    """The layout with no margins, for a widget that stands in another layout."""
    layout.setContentsMargins(0, 0, 0, 0)
    return layout


def container(layout: QLayout, parent: QWidget | None = None) -> QWidget:
    """A widget around a layout. Give a large one its parent, as Qt restyles it at each change."""
    widget = QWidget(parent)
    widget.setLayout(flush(layout))
    return widget


def clear_layout(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
