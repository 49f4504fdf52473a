"""Putting gaps in order: by their scores, unlike each other, and with few from the starter."""

from collections.abc import Sequence

from ..gap import GuessedGap
from .score import score
from .weights import LIKENESS, SAME_WORDING, STARTER_PLACES

Ranking = dict[GuessedGap, float]
"""Gaps, the best first, each with its score less the cost of being like those above it."""


def _traits(guessed: GuessedGap) -> dict[str, set[object]]:
    """What two gaps can have in common, under the names of `LIKENESS`."""
    gap, definition = guessed.gap, guessed.definition
    passage, places, clues = gap.passage, gap.places, gap.clues
    beside = (i for i in (places[0] - 1, places[-1] + 1) if i in passage.words)
    return {
        "wording": {passage.lemmas[i] for i in passage.words if i not in places},
        "neighbour": {(i < places[0], passage.lemmas[i]) for i in beside},
        "clue": {passage.lemmas[max(clues, key=clues.__getitem__)]} if clues else set(),
        "form": {passage.folded[places[0]]},
        "sense": {definition.sense if definition else None},
    }


def _varied(gaps: Sequence[GuessedGap], above: Sequence[GuessedGap]) -> Ranking:
    """Takes the best gap in turn, marks down those that are like it, and drops its near-copies."""
    traits = {guessed: _traits(guessed) for guessed in (*above, *gaps)}
    scores = {guessed: score(guessed) for guessed in gaps}
    left, ranking = dict(scores), {}

    def mark_down_like(chosen: GuessedGap) -> None:
        for other in list(left):
            one, two = traits[chosen], traits[other]
            shared = {name: 1.0 for name in one if not one[name].isdisjoint(two[name])}
            all_lemmas = one["wording"] | two["wording"]
            shared["wording"] = len(one["wording"] & two["wording"]) / max(1, len(all_lemmas))
            cost = sum(LIKENESS[name] * amount for name, amount in shared.items())
            left[other] = min(left[other], scores[other] - cost)
            if shared["wording"] > SAME_WORDING:
                del left[other]

    for guessed in above:
        mark_down_like(guessed)
    while left:
        best = max(left, key=left.__getitem__)
        ranking[best] = left.pop(best)
        mark_down_like(best)
    return ranking


def in_order(gaps: Sequence[GuessedGap], count: int, above: Sequence[GuessedGap] = ()) -> Ranking:
    """The best `count` gaps to follow those `above`. The starter keeps to its share of places."""
    waiting, ranking = _varied(gaps, above), Ranking()
    most = max(1, count * STARTER_PLACES // 5)
    while waiting and len(ranking) < count:
        quota = min(most, STARTER_PLACES * (len(ranking) // 5 + 1))
        is_full = sum(guessed.gap.is_starter for guessed in ranking) >= quota
        allowed = (guessed for guessed in waiting if not (is_full and guessed.gap.is_starter))
        best = next(allowed, next(iter(waiting)))
        ranking[best] = waiting.pop(best)
    return ranking
