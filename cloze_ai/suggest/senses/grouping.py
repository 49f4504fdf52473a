"""Joining the senses that a learner would not tell apart."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...dictionary.entry import Sense
from ...dictionary.glosses import glosses
from ...dictionary.tidy import gloss_items
from ...models.interface import Blank
from ..resources import Resources
from .bags import bag_of, overlap
from .gloss_parts import without_asides
from .values import ListedSense

_SHOWN_GLOSSES = 2
_SAME_BY_MODEL, _SAME_BY_WORDS = 0.55, 1.25


def _leading_glosses(sense: Sense, count: int) -> set[str]:
    return glosses(", ".join(gloss_items(sense.gloss)[:count]))


def _alike_in_wording(
    senses: Sequence[Sense], lemma: str, resources: Resources
) -> Callable[[int, int], bool]:
    """A test whether two senses without glosses are defined alike, by their positions."""
    language = resources.language
    if resources.meanings:
        vectors = resources.meanings.vectors([Blank(s.definition, ()) for s in senses])[:, 0]
        return lambda i, j: bool(vectors[i] @ vectors[j] > _SAME_BY_MODEL)
    texts = (" ".join([*sense.synonyms, sense.definition]) for sense in senses)
    bags = [bag_of(language.words(text), language, lemma) for text in texts]
    return lambda i, j: overlap(bags[i], bags[j]) >= _SAME_BY_WORDS


def groups_of(listed: Sequence[ListedSense], lemma: str, resources: Resources) -> list[list[int]]:
    """The positions of the senses, in groups whose first member can stand for the rest.

    A sense joins one whose front has its first gloss, or that is defined alike. The starter's
    senses stay apart, as they were written for learners.
    """
    senses = [one.sense for one in listed]
    has_glosses = all(sense.gloss for sense in senses) or len(senses) < 2
    is_alike = None if has_glosses else _alike_in_wording(senses, lemma, resources)

    def joins(new: int, group: list[int]) -> bool:
        if listed[new].of_starter and any(listed[i].of_starter for i in group):
            return False
        first = group[0]
        if is_alike and not (senses[new].gloss and senses[first].gloss):
            return is_alike(first, new)
        own = _leading_glosses(senses[new], 1)
        return not own.isdisjoint(_leading_glosses(senses[first], _SHOWN_GLOSSES))

    groups: list[list[int]] = []
    for position in range(len(senses)):
        if group := next((group for group in groups if joins(position, group)), None):
            group.append(position)
        else:
            groups.append([position])
    return groups


def common_to(senses: Sequence[Sense]) -> Sense:
    """The first sense less what sets it apart: "bank" of "bank (for money)", "bank (of sand)"."""
    first = senses[0]
    if len(senses) == 1 or not first.gloss:
        return first
    is_one_definition = all(sense.definition in ("", first.definition) for sense in senses)
    gloss = without_asides(first.gloss) or first.gloss
    return replace(first, gloss=gloss, definition=first.definition if is_one_definition else "")
