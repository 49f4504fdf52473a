"""Choosing a few good sentences that are not alike."""

from collections.abc import Mapping

from .gap import Gap, Guessed
from .score import score
from .weights import LIKENESS, SAME_WORDING


def _lemmas(gap: Gap) -> set[str]:
    return {gap.passage.lemmas[i] for i in gap.passage.words if i not in gap.places}


def _traits(gap: Gap, sense: object) -> dict[str, set[object]]:
    passage, places, clues = gap.passage, gap.places, gap.clues
    beside = (i for i in (places[0] - 1, places[-1] + 1) if i in passage.words)
    return {
        "neighbour": {(i < places[0], passage.lemmas[i]) for i in beside},
        "clue": {passage.lemmas[max(clues, key=clues.__getitem__)]} if clues else set(),
        "form": {passage.folded[places[0]]},
        "sense": {sense},
    }


def varied(senses: Mapping[Guessed, object]) -> dict[Guessed, float]:
    """Best first, each with its score less the cost of being like those above it."""
    traits = {found: _traits(found.gap, sense) for found, sense in senses.items()}
    lemmas = {found: _lemmas(found.gap) for found in senses}
    scores = {found: score(found) for found in senses}
    left, chosen = dict(scores), {}
    while left:
        best = max(left, key=left.__getitem__)
        chosen[best] = left.pop(best)
        for other in list(left):
            wording = len(lemmas[best] & lemmas[other]) / max(1, len(lemmas[best] | lemmas[other]))
            shared = (
                LIKENESS[name] for name, own in traits[best].items() if own & traits[other][name]
            )
            left[other] = min(
                left[other], scores[other] - LIKENESS["wording"] * wording - sum(shared)
            )
            if wording > SAME_WORDING:
                del left[other]
    return chosen
