"""Tools → Make cloze cards in bulk."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from anki.notes import NoteId
from aqt.main import AnkiQt
from aqt.qt import QFormLayout

from ...cards.plan import Plan, PlanRules
from ...errors import ClozeError
from ...messages import tr
from ...notes.plans import new_plan
from ...notes.settings import Settings
from ...notes.sources import COMMON_WORDS
from .. import session
from .preview_window import PreviewWindow
from .rules_form import add_heading
from .source_form import SourceForm

if TYPE_CHECKING:
    from ...suggest import Suggester


def open_batch(
    mw: AnkiQt, *, deck_id: int | None = None, note_ids: Sequence[NoteId] | None = None
) -> None:
    opened = BatchWindow.opened()
    window = opened or BatchWindow(mw)
    if not opened or deck_id or note_ids is not None:
        window.source.start_from(deck_id, note_ids)
    window.present().preview_button.setFocus()


class BatchWindow(PreviewWindow):
    welcome = tr("Choose the words and press Preview. Nothing is written until you add the cards.")
    keys = tr("Space ticks a row, → takes its next sentence, F2 edits it, Ctrl+Enter adds.")

    def __init__(self, mw: AnkiQt) -> None:
        super().__init__(mw, tr("Make Cloze Cards"))
        self.source.fields_changed.connect(self.rules.offer_fields)
        self.rules.language_changed.connect(self.source.read)

    def _add_source(self, choices: QFormLayout) -> None:
        add_heading(choices, tr("Words"))
        self.source = SourceForm(self, choices)

    def _make_plan(self, settings: Settings, rules: PlanRules) -> None:
        source = self.source.word_source()

        def read(suggester: Suggester) -> Plan:
            words = source.words(self.mw.col, suggester.commonest(COMMON_WORDS), rules.fill)
            if not words:
                raise ClozeError("There are no words to look up. Choose some under “Words”.")
            return new_plan(self.mw.col, words, suggester, settings, rules)

        session.prepare(self._worker, settings.language, read, self._run)
