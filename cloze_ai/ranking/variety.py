"""Choosing a few good sentences that are not alike."""

from collections.abc import Callable, Sequence

from .candidate import Candidate
from .weights import LIKENESS

_SAME_WORDING = 0.7


def _wording(one: Candidate, other: Candidate) -> float:
    first, second = (
        {c.passage.lemmas[i] for i in c.passage.words if i not in c.gaps} for c in (one, other)
    )
    return len(first & second) / max(1, len(first | second))


def _traits(candidate: Candidate) -> dict[str, set[object]]:
    passage, gaps, clues = candidate.passage, candidate.gaps, candidate.clues
    beside = (i for i in (gaps[0] - 1, gaps[-1] + 1) if i in passage.words)
    return {
        "neighbour": {(i < gaps[0], passage.lemmas[i]) for i in beside},
        "clue": {passage.lemmas[max(clues, key=clues.__getitem__)]} if clues else set(),
        "form": {passage.folded[gaps[0]]},
    }


def varied(
    ranked: Sequence[Candidate], sense_of: Callable[[Candidate], object]
) -> list[tuple[Candidate, float]]:
    """Best first, each with its score less the cost of being like those above it."""
    traits = {c: {**_traits(c), "sense": {sense_of(c)}} for c in ranked}
    scores = {candidate: candidate.score for candidate in ranked}
    left, chosen = dict(scores), []
    while left:
        best = max(left, key=left.__getitem__)
        chosen.append((best, left.pop(best)))
        for other in list(left):
            wording = _wording(best, other)
            shared = (
                LIKENESS[name] for name, own in traits[best].items() if own & traits[other][name]
            )
            left[other] = min(
                left[other], scores[other] - LIKENESS["wording"] * wording - sum(shared)
            )
            if wording > _SAME_WORDING:
                del left[other]
    return chosen
