"""One card's front, why it may fail, and each repair with what it would bring."""

from collections.abc import Sequence
from functools import partial

from aqt.qt import QFrame, QGridLayout, QSizePolicy, Qt, pyqtSignal

from ...cards.audit import Checked
from ...cards.repairs import Repair, RepairKind, advised
from ...language.tokens import bracketed
from ...messages import tr
from ..batch.sense_list import SenseList
from ..layout import column
from ..plain import label, tip
from ..widgets import Action, Button, Message
from .table import verdict

_BUTTONS = {
    RepairKind.EASIER_SENTENCE: ("E", tr("Easier sentence (E)")),
    RepairKind.MORE_SENTENCES: ("M", tr("More sentences (M)")),
    RepairKind.FIRST_LETTER: ("F", tr("First letter (F)")),
    RepairKind.OTHER_SENSE: ("S", tr("Another sense (1–9)")),
}
_RETURNS = tr("Anki has suspended this leech. A repair returns it to your reviews.")


def _preview(repair: Repair, checked: Checked) -> str:
    if not repair.draft:
        return tr("The gap will show “{hint}”.", hint=repair.hints[checked.place])
    return "\n".join(bracketed(one.sentence, one.gaps) for one in repair.draft.sentences)


def _why_not(kind: RepairKind, checked: Checked) -> str:
    card = checked.card
    if checked.diagnosis.is_left_alone:
        return ""
    if kind is RepairKind.FIRST_LETTER:
        is_shown = checked.front.letters
        return tr("The card shows it already.") if is_shown else tr("The word is too short.")
    if kind is RepairKind.MORE_SENTENCES and not card.can_rotate:
        return tr("Sentences rotate only on Cloze AI’s own note type.")
    if kind is RepairKind.EASIER_SENTENCE and not card.can_replace:
        return tr("Other parts of this note belong to its sentence, so that stays.")
    return tr("Your library has none that would help.")


class RepairPanel(QFrame):
    chosen = pyqtSignal(Repair)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.repairs: Sequence[Repair] | None = None
        """None while they are searched for."""
        self._advised: Repair | None = None
        self.front, self.why, self.note = label(), label(), Message()
        font = self.front.font()
        font.setPointSizeF(1.15 * font.pointSizeF())
        self.front.setFont(font)
        self.senses = SenseList()
        self.buttons: dict[RepairKind, Button] = {}
        self.previews: dict[RepairKind, Message] = {}
        grid = QGridLayout()
        self.keys: dict[str, Action] = dict.fromkeys(("Return", "Enter"), self._take_advised)
        """What each key does, for `bind_keys`."""
        self.keys |= self.senses.keys
        for line, (kind, (key, text)) in enumerate(_BUTTONS.items()):
            self.keys[key] = partial(self._take, kind)
            self.buttons[kind] = Button(text, self.keys[key])
            grid.addWidget(self.buttons[kind], line, 0, Qt.AlignmentFlag.AlignTop)
            if kind is RepairKind.OTHER_SENSE:
                grid.addWidget(self.senses, line, 1)
            else:
                self.previews[kind] = preview = Message()
                preview.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
                preview.setAlignment(Qt.AlignmentFlag.AlignTop)
                preview.setContentsMargins(0, 4, 0, 0)
                grid.addWidget(preview, line, 1)
            grid.setRowMinimumHeight(line, 2 * self.fontMetrics().lineSpacing())
        grid.setColumnStretch(1, 1)
        grid.setHorizontalSpacing(14)
        self.setLayout(column(self.front, self.why, self.note, grid))
        self.senses.chosen.connect(lambda sense: self._take(RepairKind.OTHER_SENSE, sense))
        self.show_card(None, ())

    def show_card(self, checked: Checked | None, repairs: Sequence[Repair] | None) -> None:
        self.repairs = repairs
        self._advised = advised(checked, repairs) if checked and repairs else None
        self._describe(checked)
        self.senses.offer(tuple(repair.sense for repair in repairs or () if repair.sense))
        for kind, button in self.buttons.items():
            repair = self._repair(kind)
            is_advised = bool(self._advised and self._advised.kind is kind)
            button.setEnabled(bool(repair))
            button.setObjectName("primary" if is_advised else "")
            button.setToolTip(tr("Enter does this too.") if is_advised else "")
            button.setStyleSheet(" ")  # makes Qt look up the style for the new name
            if kind not in self.previews:
                continue
            preview = self.previews[kind]
            if checked and repair:
                preview.say(_preview(repair, checked))
            elif repairs is None:
                preview.say(tr("Searching…"), "muted")
            else:
                preview.say(_why_not(kind, checked) if checked else "", "muted")

    def _describe(self, checked: Checked | None) -> None:
        front = why = ""
        if checked:
            shown, findings = checked.front, checked.diagnosis.findings
            clues = shown.meaning, shown.translation, f"{shown.letters}…" if shown.letters else ""
            front = "  ·  ".join(filter(None, [bracketed(shown.sentence, shown.gaps), *clues]))
            why = " ".join(finding.text for finding in findings) or verdict(checked)
        self.front.setText(front if len(front) < 300 else f"{front[:300]}…")
        self.front.setToolTip(tip(front))
        self.why.setText(why)
        is_held = checked and checked.card.is_leech and checked.card.is_suspended
        self.note.say(_RETURNS if is_held else "", "muted")

    def _repair(self, kind: RepairKind, sense: str = "") -> Repair | None:
        fitting = (r for r in self.repairs or () if r.kind is kind and sense in ("", r.sense))
        return next(fitting, None)

    def _take(self, kind: RepairKind, sense: str = "") -> None:
        if repair := self._repair(kind, sense):
            self.chosen.emit(repair)

    def _take_advised(self) -> None:
        if self._advised:
            self.chosen.emit(self._advised)
