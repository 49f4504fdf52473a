"""How many places of a list the starter may take."""

from ...starter import SOURCE
from .gap import Guessed

_STARTER_PLACES, _PLACES = 2, 5
"""The most that it takes, from the top down, where a corpus can fill the rest."""


def without_crowding(ranked: list[Guessed], count: int) -> list[Guessed]:
    waiting = ranked.copy()
    most = max(1, count * _STARTER_PLACES // _PLACES)
    chosen: list[Guessed] = []
    while waiting and len(chosen) < count:
        room = min(most, _STARTER_PLACES * (len(chosen) // _PLACES + 1))
        full = sum(found.gap.source == SOURCE for found in chosen) >= room
        allowed = (found for found in waiting if not full or found.gap.source != SOURCE)
        chosen.append(next(allowed, waiting[0]))
        waiting.remove(chosen[-1])
    return chosen
