"""What a card's definition does to the word's rivals."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice

from ...dictionary.entry import Sense
from ...dictionary.glosses import glosses
from ...language.tokens import fold
from ..scoring.gap import Guessed
from ..search import Search

_WEIGHED_RIVALS = 12


def _rivals_of(found: Guessed, search: Search) -> dict[str, float]:
    """For the first gap. Another form of the word is no rival."""
    likeliest = islice(found.guess.rivals[0].items(), _WEIGHED_RIVALS)
    return {word: share for word, share in likeliest if word not in search.target.slots[0]}


def said_of_rivals(finalists: Iterable[Guessed], search: Search) -> dict[str, set[str]]:
    """The glosses and synonyms of each rival's lemma that a dictionary has."""
    rivals = {rival for found in finalists for rival in _rivals_of(found, search)}
    said: dict[str, set[str]] = {}
    for own in search.resources.entries(set(map(search.language.lemma, rivals))):
        for entry in own:
            for sense in entry.senses[:3]:
                said.setdefault(fold(entry.word), set()).update(
                    glosses(sense.gloss), sense.synonyms
                )
    return said


def with_rivals_weighed(
    found: Guessed, sense: Sense, said: Mapping[str, set[str]], search: Search
) -> Guessed:
    """A rival that shares a gloss with the sense is a synonym; other listed ones are out."""
    own, synonyms, ruled_out = glosses(sense.gloss) | {search.target.lemma}, 0.0, 0.0
    for rival, share in _rivals_of(found, search).items():
        lemma = search.language.lemma(rival)
        if lemma in sense.synonyms or not own.isdisjoint(said.get(lemma, ())):
            synonyms += share
        elif lemma in said:
            ruled_out += share
    return replace(found, synonyms=synonyms, ruled_out=ruled_out)
