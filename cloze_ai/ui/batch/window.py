"""Tools → Make cloze cards in bulk."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from anki.notes import NoteId
from aqt.main import AnkiQt
from aqt.qt import QFormLayout

from ...errors import ClozeError
from ...notes.batch.preview import Batch, Rules, new_batch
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
    welcome = "Choose the words and press Preview. Nothing is written until you add the cards."
    keys = "Space ticks a row, → takes its next sentence, F2 edits it, Ctrl+Enter adds."

    def __init__(self, mw: AnkiQt) -> None:
        super().__init__(mw, "Make Cloze Cards")
        self.source.fields_changed.connect(self.rules.offer_fields)
        self.rules.language_changed.connect(self.source.read)

    def _add_source(self, choices: QFormLayout) -> None:
        add_heading(choices, "Words")
        self.source = SourceForm(self, choices)

    def _make_batch(self, settings: Settings, rules: Rules) -> None:
        request = self.source.request()

        def read(suggester: Suggester) -> Batch:
            words = request.words(self.mw.col, suggester.commonest(COMMON_WORDS), rules.fill)
            if not words:
                raise ClozeError("There are no words to look up. Choose some under “Words”.")
            return new_batch(self.mw.col, words, suggester, settings, rules)

        self._worker.run(
            lambda _: session.suggester(settings.language),
            lambda made: self._worker.run(lambda _: read(made), self._run, uses_collection=True),
        )
