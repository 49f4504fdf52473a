"""Draws a suggestion in the list. Text is laid out with formats, never parsed as HTML."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from aqt import colors
from aqt.qt import (
    QColor,
    QFont,
    QModelIndex,
    QPainter,
    QRectF,
    QSize,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    Qt,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QWidget,
)

from ...cards.listing import Row
from ...cards.wording import rivals_text, warnings_text
from ...language.tokens import Span
from ...messages import tr
from .. import look

_LEFT, _RIGHT, _PADDING, _BAR = 36, 78, 9, 52
_GOOD, _FAIR = 0.6, 0.3
_HAS_CARD = tr("✓ In your collection")


def _format(color: dict[str, str], size: float = 0, *, bold: bool = False) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setForeground(QColor(look.color(color)))
    if size:
        style.setFontPointSize(size)
    if bold:
        style.setFontWeight(QFont.Weight.Bold)
    return style


def _mark(document: QTextDocument, text: str, spans: Iterable[Span], how: QTextCharFormat) -> None:
    cursor = QTextCursor(document)
    for span in spans:
        start, end = (len(text[:edge].encode("utf-16-le")) // 2 for edge in span)  # Qt's units
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        cursor.mergeCharFormat(how)


def _add_line(cursor: QTextCursor, *parts: tuple[str, QTextCharFormat]) -> None:
    if shown := [(text, style) for text, style in parts if text]:
        spacing = QTextBlockFormat()
        spacing.setTopMargin(3)
        cursor.insertBlock(spacing, shown[0][1])
        for position, (text, style) in enumerate(shown):
            if position:
                cursor.insertText("  ·  ", parts[-1][1])
            cursor.insertText(text, style)


@dataclass(frozen=True)
class RowView:
    row: Row
    width: int
    names_word: bool
    has_card: bool


class RowPainter(QStyledItemDelegate):
    def __init__(self, parent: QWidget, shown_at: Callable[[int], RowView]) -> None:
        super().__init__(parent)
        self._widget, self._shown_at = parent, shown_at

    def document(self, position: int) -> QTextDocument:
        shown, size = self._shown_at(position), self._widget.fontInfo().pointSizeF()
        row, suggestion = shown.row, shown.row.shown
        document = QTextDocument()
        document.setDefaultFont(self._widget.font())
        document.setDocumentMargin(0)
        document.setTextWidth(shown.width - _LEFT - _RIGHT)
        cursor = QTextCursor(document)
        cursor.insertText(suggestion.sentence, _format(colors.FG, size * 1.25))

        muted = _format(look.MUTED, size * 0.95)
        if shown.names_word:
            word = _format(colors.FG, size * 0.95, bold=True)
            _add_line(cursor, (suggestion.word, word), (row.definition, muted))
        warning = _format(look.WARNING, size * 0.95, bold=True)
        _add_line(cursor, (warnings_text(suggestion.warnings), warning))
        _add_line(cursor, (suggestion.reason_beside_warnings, muted))
        _add_line(
            cursor,
            (_HAS_CARD if shown.has_card else "", _format(look.GOOD, size * 0.95)),
            (rivals_text(suggestion.rivals), muted),
            (suggestion.source, muted),
        )

        clue, unknown = QTextCharFormat(), QTextCharFormat()
        clue.setBackground(QColor(look.color(look.CLUE)))
        unknown.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DashUnderline)
        _mark(document, suggestion.sentence, suggestion.clues, clue)
        _mark(document, suggestion.sentence, suggestion.unknown, unknown)
        _mark(document, suggestion.sentence, suggestion.gaps, _format(look.ACCENT, bold=True))
        return document

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex) -> QSize:
        height = self.document(index.row()).size().height()
        return QSize(_LEFT + _RIGHT, round(height) + 2 * _PADDING)

    def paint(
        self, painter: QPainter | None, option: QStyleOptionViewItem, index: QModelIndex
    ) -> None:
        assert painter
        super().paint(painter, option, index)  # the background and the tick box
        painter.save()
        painter.translate(option.rect.x() + _LEFT, option.rect.y() + _PADDING)
        self.document(index.row()).drawContents(painter)
        painter.translate(option.rect.width() - _LEFT - _BAR - 12, 0)
        _draw_bar(painter, self._shown_at(index.row()).row.suggestion.guessability)
        painter.restore()


def _draw_bar(painter: QPainter, share: float) -> None:
    height = painter.fontMetrics().height()
    painter.setPen(QColor(look.color(look.MUTED)))
    painter.drawText(QRectF(0, 0, _BAR, height), Qt.AlignmentFlag.AlignRight, f"{share:.0%}")
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    color = look.GOOD if share >= _GOOD else look.FAIR if share >= _FAIR else look.POOR
    for fill, width in ((look.TRACK, _BAR), (color, max(5.0, _BAR * share))):
        painter.setBrush(QColor(look.color(fill)))
        painter.drawRoundedRect(QRectF(0, height + 3, width, 5), 2.5, 2.5)
