"""The synonyms that can stand for a sense on a card."""

from dataclasses import replace
from itertools import chain

from ...dictionary.entry import Sense
from ...language.tokens import fold
from ..resources import Resources


def with_plain_synonyms(sense: Sense, resources: Resources) -> Sense:
    """The sense without the synonyms that mostly mean something else, as "brand" does for a sword.

    That shows in a dictionary of synonym sets, which has the same definition under each word.
    """
    if not (sense.synonyms and sense.definition):
        return sense
    misleading = {
        fold(entry.word)
        for entry in chain(*resources.entries(sense.synonyms))
        if any(other.definition == sense.definition for other in entry.senses[1:])
    }
    return replace(sense, synonyms=tuple(w for w in sense.synonyms if fold(w) not in misleading))
