"""The checked cards of an audit, a line each."""

from itertools import islice

from aqt.qt import QColor, QHeaderView, Qt, QTreeWidgetItem

from ...cards.audit import Checked
from ...language.tokens import bracketed
from ...messages import tr
from .. import look
from ..plain import tip
from ..table import ValueTable

SENTENCE, WHY, LAPSES, STATE = range(4)
_LETTERS = {WHY: 40, LAPSES: 10, STATE: 22}
_ROWS_AT_ONCE = 150


def verdict(checked: Checked) -> str:
    diagnosis = checked.diagnosis
    if diagnosis.findings:
        return diagnosis.findings[0].title
    return diagnosis.unjudged.text if diagnosis.unjudged else tr("Nothing seems wrong")


class AuditTable(ValueTable[Checked]):
    """A card that has changed since it was first checked stays in view, to show how it fares."""

    def __init__(self) -> None:
        columns = tr("Card"), tr("Why"), tr("Lapses"), tr("Status")
        super().__init__(tr("Cards that need help"), columns)
        self.shows_all = False
        self._first_fields: list[tuple[str, ...]] = []
        self.setUniformRowHeights(True)
        header = self.header()
        assert header
        header.setStretchLastSection(False)
        header.setMaximumSectionSize(-1)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        header.setSectionResizeMode(SENTENCE, QHeaderView.ResizeMode.Stretch)
        for column, letters in _LETTERS.items():
            width = letters * self.fontMetrics().averageCharWidth()
            self.setColumnWidth(column, max(width, header.sectionSizeHint(column)))

    def start_over(self) -> None:
        self.clear()
        self.values, self._first_fields = [], []

    def redraw(self) -> None:
        for position, checked in enumerate(self.values):
            assert checked
            self._fill(position, checked)

    def draw(self, checked: list[Checked]) -> bool:
        """Draw a few of the lines that are new or changed; True if there may be more."""
        drawn = self.values
        stale = (i for i, one in enumerate(checked) if i >= len(drawn) or one is not drawn[i])
        positions = list(islice(stale, _ROWS_AT_ONCE))
        for position in positions:
            if position == len(drawn):
                self.add(checked[position], [])
                self._first_fields.append(checked[position].card.fields)
            drawn[position] = checked[position]
            line = self._fill(position, checked[position])
            if not (self.currentItem() or line.isHidden()):
                self.setCurrentItem(line)
        return len(positions) == _ROWS_AT_ONCE

    def _fill(self, position: int, checked: Checked) -> QTreeWidgetItem:
        card, line = checked.card, self.topLevelItem(position)
        assert line
        is_changed = card.fields != self._first_fields[position]
        if card.is_leech:
            state = tr("Leech, suspended") if card.is_suspended else tr("Leech")
        elif card.is_suspended:
            state = tr("Suspended")
        else:
            state = tr("✓ Changed") if is_changed else ""
        sentence = bracketed(checked.front.sentence, checked.front.gaps)
        for column, text in enumerate([sentence, verdict(checked), str(card.lapses or ""), state]):
            line.setText(column, text)
            line.setToolTip(column, tip(text))
        color = look.WARNING if checked.needs_help else look.MUTED
        line.setData(WHY, Qt.ItemDataRole.ForegroundRole, QColor(look.color(color)))
        line.setHidden(not (self.shows_all or checked.needs_help or is_changed))
        return line
