"""Putting gaps in order: by their scores, and unlike each other."""

from collections.abc import Sequence
from math import inf

from ..gap import Gap, GuessedGap
from .score import score
from .weights import LIKENESS, SAME_WORDING

Ranked = tuple[GuessedGap, float]
"""A gap, with its score less the cost of being like those above it."""


def _traits(gap: Gap) -> dict[str, set[object]]:
    """What two gaps can have in common, under the names of `LIKENESS`."""
    passage, places, clues = gap.passage, gap.places, gap.clues
    beside = (i for i in (places[0] - 1, places[-1] + 1) if i in passage.words)
    return {
        "neighbour": {(i < places[0], passage.lemmas[i]) for i in beside},
        "clue": {passage.lemmas[max(clues, key=clues.__getitem__)]} if clues else set(),
        "form": {passage.folded[places[0]]},
    }


class Candidate:
    """A gap that may get the next place in a list."""

    def __init__(self, guessed: GuessedGap) -> None:
        gap = guessed.gap
        self.guessed, self.score = guessed, score(guessed)
        self._wording = {gap.passage.lemmas[i] for i in gap.passage.words if i not in gap.places}
        self._traits = _traits(gap)
        self._likeness, self._compared = 0.0, 0

    def _cost_of_being_like(self, other: "Candidate") -> float:
        wording = len(self._wording & other._wording) / max(1, len(self._wording | other._wording))
        if wording > SAME_WORDING:
            return inf
        shared = [name for name, own in self._traits.items() if own & other._traits[name]]
        senses = [d and d.sense for d in (self.guessed.definition, other.guessed.definition)]
        if senses[0] == senses[1]:
            shared.append("sense")
        return LIKENESS["wording"] * wording + sum(map(LIKENESS.__getitem__, shared))

    def worth(self, above: Sequence["Candidate"]) -> float:
        """The score under a list, which may only grow between calls. -inf for a near-copy."""
        for other in above[self._compared :]:
            self._likeness = max(self._likeness, self._cost_of_being_like(other))
        self._compared = len(above)
        return self.score - self._likeness


def in_order(gaps: Sequence[GuessedGap]) -> list[Ranked]:
    """The gaps, the best first, without near-copies."""
    left, above, ranking = list(map(Candidate, gaps)), list[Candidate](), []
    while left := [one for one in left if one.worth(above) > -inf and one not in above]:
        best = max(left, key=lambda one: one.worth(above))
        ranking.append((best.guessed, best.worth(above)))
        above.append(best)
    return ranking
