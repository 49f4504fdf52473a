"""Showing text as it is. Left alone, Qt takes whatever looks like HTML for HTML."""

from html import escape

from aqt.qt import QLabel, QMessageBox, Qt, QWidget
from aqt.utils import tooltip


def label(text: str = "", *, wrap: bool = True, style: str = "") -> QLabel:
    widget = QLabel(text)
    widget.setObjectName(style)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setWordWrap(wrap)
    return widget


def tip(text: str) -> str:
    """Plain text as a tooltip, which has no plain mode."""
    return f'<p style="white-space: pre-wrap">{escape(text)}</p>' if text else ""


def menu_text(text: str) -> str:
    """Plain text for a menu or a button, where "&" marks the access key."""
    return text.replace("&", "&&")


def toast(parent: QWidget, text: str, seconds: int = 3) -> None:
    tooltip(escape(text), 1000 * seconds, parent=parent)


def warn(parent: QWidget, text: str) -> None:
    _box(parent, QMessageBox.Icon.Warning, text).open()


def question(parent: QWidget, text: str, verb: str) -> QMessageBox:
    """An open box that emits `accepted` if the user chooses the verb."""
    box = _box(parent, QMessageBox.Icon.Question, text)
    box.addButton(verb, QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.open()
    return box


def _box(parent: QWidget, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Cloze AI", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box
