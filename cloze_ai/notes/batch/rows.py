"""A row of a batch's preview: one card to be, or one skipped word."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...language.readings import Reading
from ...language.tokens import bracketed
from ..draft import Draft
from ..marks import IGNORED, KNOWN
from .words import Word

if TYPE_CHECKING:
    from ...suggest import Suggestion

ADDED = "Added"
MARKED = {KNOWN: "Known", IGNORED: "Ignored"}


@dataclass(frozen=True)
class Row:
    word: Word
    suggestion: Suggestion | None = None
    candidates: tuple[Suggestion, ...] = ()
    ticked: bool = False
    remark: str = ""
    """Why the row is not ticked, unless the learner or a warning unticked it."""
    edited: bool = False
    alternatives: tuple[str, ...] = ()
    """Other words that the list may have meant."""
    others: tuple[Suggestion, ...] = ()
    """The sentences that take turns with the suggestion on its card."""
    waiting: bool = False
    """Its word has not been searched for yet."""

    @property
    def key(self) -> Reading | None:
        return self.word.key or (self.suggestion.key if self.suggestion else None)

    @property
    def warnings(self) -> tuple[str, ...]:
        """Those of a card that is still to be added, or to be decided on."""
        is_open = self.ticked or not self.remark
        return self.suggestion.warnings if self.suggestion and is_open else ()

    @property
    def is_held_back(self) -> bool:
        """Whether its card is doubtful, and waits for the learner's tick."""
        is_doubtful = bool(self.suggestion and self.suggestion.is_doubtful)
        return is_doubtful and not self.ticked and not self.remark

    @property
    def status(self) -> str:
        if self.waiting:
            return self.remark
        if self.is_held_back:
            return "Doubtful"
        if not self.ticked:
            return self.remark or "Unticked"
        return "Edited" if self.edited else "Check" if self.warnings else "Ready"

    @property
    def skipped(self) -> bool:
        return not self.ticked and self.remark != ADDED and not self.waiting

    @property
    def gapped(self) -> str:
        found = self.suggestion
        return bracketed(found.sentence, found.gaps) if found else ""

    @property
    def about(self) -> str:
        if not (found := self.suggestion):
            return self.remark
        rivals = f"Also fits: {', '.join(found.rivals)}" * bool(found.rivals)
        state = "Added only if you tick it" if self.is_held_back else self.remark
        return "  ·  ".join(
            filter(None, [state, *found.warnings, found.form, rivals, found.source])
        )

    def draft(self) -> Draft:
        assert self.suggestion
        word = self.word
        meaning = "" if word.meaning == self.suggestion.definition else word.meaning
        return Draft(self.suggestion, word.picture, word.audio, meaning=meaning, others=self.others)


def spread(rows: list[Row]) -> list[Row]:
    """The order in which each word's cards lie evenly over the whole batch."""
    siblings: dict[Word, list[Row]] = {}
    for row in rows:
        siblings.setdefault(row.word, []).append(row)
    placed = [
        ((turn + position / len(siblings)) / len(group), row)
        for position, group in enumerate(siblings.values())
        for turn, row in enumerate(group)
    ]
    return [row for _, row in sorted(placed, key=lambda pair: pair[0])]
