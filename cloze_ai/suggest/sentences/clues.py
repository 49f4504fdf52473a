"""The words that point at a gap: Woods's similarity, with or without a parse."""

from collections.abc import Callable

from ..words.passage import Passage

_NEAR = 2
"""Without dependencies, this many tokens on each side stand in for the gap's neighbours."""


def clue_weights(
    passage: Passage, gaps: tuple[int, ...], pmi_with: Callable[[str], float | None]
) -> dict[int, float]:
    """Each clue's position, with its PMI times the number of her feature sets that hold it."""
    tags = passage.sentence.tags
    parsed = any(tag.head >= 0 for tag in tags)
    beside = {i for gap in gaps for i in range(gap - _NEAR, gap + _NEAR + 1)}
    weights: dict[str, tuple[int, float]] = {}
    for i in passage.words:
        if i not in gaps and i not in passage.names and (pmi := pmi_with(passage.lemmas[i])):
            if parsed:
                near = tags[i].head in gaps or any(tags[gap].head == i for gap in gaps)
            else:
                near = i in beside
            weight = pmi * (1 + near + (passage.classes[i] == "noun"))
            if weight > weights.get(passage.lemmas[i], (i, 0))[1]:
                weights[passage.lemmas[i]] = i, weight
    return dict(weights.values())
