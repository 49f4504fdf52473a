"""The ranked sentences. Their text is laid out with formats, never parsed as HTML."""

from collections.abc import Iterable

from aqt import colors
from aqt.qt import (
    QColor,
    QFont,
    QKeyEvent,
    QListWidget,
    QListWidgetItem,
    QModelIndex,
    QPainter,
    QRectF,
    QSignalBlocker,
    QSize,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    Qt,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    pyqtSignal,
)

from ...cards.listing import Listing, Row, with_rows_kept
from ...cards.wording import rivals_text, warnings_text
from ...language.tokens import Span
from ...messages import tr
from .. import look
from ..plain import tip
from ..widgets import ENTER

_LEGEND = tr(
    "Blue: the gap\nHighlighted: clues to it\nUnderlined: words that you do not know yet\n"
    "Bar: the chance that a good reader finds the word from the sentence alone"
)
_TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}
_LEFT, _RIGHT, _PADDING, _BAR = 36, 78, 9, 52
_GOOD, _FAIR = 0.6, 0.3
_HAS_CARD = tr("✓ In your collection")


class SentenceList(QListWidget):
    taken = pyqtSignal()
    """The learner pressed Enter or double-clicked."""

    def __init__(self, *, tickable: bool) -> None:
        super().__init__()
        self.rows: tuple[Row, ...] = ()
        self.many_words = False
        self._tickable = tickable
        self._used: frozenset[str] = frozenset()
        self._held = False
        self.setObjectName("sentences")
        self.setAccessibleName(tr("Sentences"))
        self.setToolTip(tip(_LEGEND))
        self.setItemDelegate(_RowPainter(self))
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setWordWrap(True)  # without it, a new width does not change the rows' heights
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.currentRowChanged.connect(self.hold)
        self.itemPressed.connect(self.hold)
        self.itemDoubleClicked.connect(lambda _: self.taken.emit())

    @property
    def current(self) -> Row | None:
        return self.rows[self.currentRow()] if self.currentRow() >= 0 else None

    def ticked_rows(self) -> list[Row]:
        return [
            row
            for position, row in enumerate(self.rows)
            if (item := self.item(position)) and item.checkState() == Qt.CheckState.Checked
        ]

    def chosen(self) -> list[Row]:
        """The ticked rows, else the current one."""
        return self.ticked_rows() or ([self.current] if self.current else [])

    def hold(self) -> None:
        """The current row is the learner's choice, which a better listing must not move."""
        self._held = True

    def untick(self) -> None:
        for position in range(self.count()):
            if self._tickable and (item := self.item(position)):
                item.setCheckState(Qt.CheckState.Unchecked)

    def has_card(self, row: Row) -> bool:
        return row.key in self._used

    def set_used(self, used: frozenset[str]) -> None:
        self._used = used
        self.scheduleDelayedItemsLayout()

    def mark_added(self, rows: list[Row]) -> None:
        self.set_used(self._used | {row.key for row in rows})
        self.untick()

    def _show(self, listing: Listing, ticked: list[Row]) -> None:
        self.setCurrentRow(-1)
        self.clear()
        self.rows, self.many_words = listing.rows, listing.many_words
        for row in self.rows:
            item = QListWidgetItem()
            share = f"{row.suggestion.guessability:.0%}"
            spoken = tr("{sentence} Guessability {share}.", sentence=row.sentence, share=share)
            item.setData(Qt.ItemDataRole.AccessibleTextRole, spoken)
            if self._tickable:
                item.setCheckState(_TICKS[row in ticked])
            self.addItem(item)  # last, as each change to a listed item draws the card again

    def fill(self, listing: Listing) -> None:
        self._show(listing, [])
        self.setCurrentRow(next((i for i, r in enumerate(self.rows) if not self.has_card(r)), 0))
        self._held = False

    def refine(self, listing: Listing) -> None:
        """Show a better listing, in which chosen, ticked and edited rows stay where they are."""
        ticked, current = self.ticked_rows(), self.current
        if not current or not (self._held or ticked or any(row.edited for row in self.rows)):
            self.fill(listing)
            return
        kept = [row for row in self.rows if row.edited or row in ticked or row is current]
        scrolled = bar.value() if (bar := self.verticalScrollBar()) else 0
        with QSignalBlocker(self):  # the card's form must not be filled anew
            self._show(with_rows_kept(listing, self.rows, kept), ticked)
            self.setCurrentRow(self.rows.index(current))
        if bar:
            self.executeDelayedItemsLayout()
            bar.setValue(scrolled)

    def step(self, by: int) -> None:
        self.hold()
        self.setCurrentRow(max(0, min(self.count() - 1, self.currentRow() + by)))

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if event and event.key() in ENTER:
            self.taken.emit()
        else:
            super().keyPressEvent(event)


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


class _RowPainter(QStyledItemDelegate):
    def __init__(self, sentences: SentenceList) -> None:
        super().__init__(sentences)
        self._list = sentences

    def document(self, position: int) -> QTextDocument:
        row, viewport = self._list.rows[position], self._list.viewport()
        suggestion, size = row.shown, self._list.fontInfo().pointSizeF()
        document = QTextDocument()
        document.setDefaultFont(self._list.font())
        document.setDocumentMargin(0)
        document.setTextWidth((viewport.width() if viewport else 0) - _LEFT - _RIGHT)
        cursor = QTextCursor(document)
        cursor.insertText(suggestion.sentence, _format(colors.FG, size * 1.25))

        muted = _format(look.MUTED, size * 0.95)
        if self._list.many_words:
            word = _format(colors.FG, size * 0.95, bold=True)
            _add_line(cursor, (suggestion.word, word), (row.definition, muted))
        warning = _format(look.WARNING, size * 0.95, bold=True)
        _add_line(cursor, (warnings_text(suggestion.warnings), warning))
        _add_line(cursor, (suggestion.reason_beside_warnings, muted))
        _add_line(
            cursor,
            (_HAS_CARD if self._list.has_card(row) else "", _format(look.GOOD, size * 0.95)),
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
        _draw_bar(painter, self._list.rows[index.row()].suggestion.guessability)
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
