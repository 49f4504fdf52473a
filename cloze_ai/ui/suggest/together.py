"""Which rows of the list share a card. No Qt here."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ...errors import ClozeError
from ...notes.companions import companions, objection
from ...notes.draft import Draft
from ...notes.more_sentences import MOST
from .listing import Row

if TYPE_CHECKING:
    from ...suggest import Suggestion


def _as_meant(row: Row) -> Suggestion:
    """Another of the word's senses makes it another sense. The learner's own wording does not."""
    found = row.suggestion
    is_other = row.definition in found.other_senses
    return replace(found, definition=row.definition) if is_other else found


def card_each(chosen: Sequence[Row], free: Sequence[Row], sentences: int) -> list[list[Row]]:
    """Each chosen row, followed by those of the free ones that fill its card."""
    left = {_as_meant(row): row for row in free if row not in chosen and row.settled}
    return [
        [first, *map(left.pop, companions(_as_meant(first), list(left), sentences))]
        for first in chosen
    ]


def one_card(chosen: Sequence[Row]) -> list[list[Row]]:
    """Raises if one of them cannot join the first."""
    if len(chosen) > MOST:
        raise ClozeError(f"A card holds up to {MOST} sentences; untick {len(chosen) - MOST}.")
    for row in chosen[1:]:
        if problem := objection(_as_meant(chosen[0]), _as_meant(row)):
            raise ClozeError(f"“{row.sentence}” {problem}, so it cannot join the first.")
    return [list(chosen)]


def joined(cards: Sequence[Sequence[Row]], drafts: Sequence[Draft]) -> list[Draft]:
    """One draft for each card, from one for each of their rows."""
    rest = iter(drafts)
    groups = [[next(rest) for _ in rows] for rows in cards]
    return [
        replace(first, others=tuple(other.suggestion for other in others))
        for first, *others in groups
    ]
