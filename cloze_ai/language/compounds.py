"""The parts of a compound."""

from collections.abc import Iterator
from typing import NamedTuple

from .language import Language

_SHORTEST, _SHORTEST_LINKED = 2, 3
_LONGEST_FIRST = 40


class Compound(NamedTuple):
    first: str
    """The first part as a word of its own: "skola" in "skolbarn"."""
    last: str


def compounds(word: str, language: Language) -> Iterator[Compound]:
    """Each way to cut a folded word after a word of the lexicon, the longest last part first."""
    rules = language.rules
    links, endings = ["", "-", *sorted(rules.linking_letters)], ["", *sorted(rules.stem_endings)]
    for cut in range(_SHORTEST, min(len(word) - _SHORTEST, _LONGEST_FIRST) + 1):
        before, last = word[:cut], word[cut:]
        stems = [
            before.removesuffix(link)
            for link in (links if len(last) >= _SHORTEST_LINKED else [""])
            if before.endswith(link)
        ]
        firsts = [*stems, *(before + ending for ending in endings if cut >= _SHORTEST_LINKED)]
        for first in dict.fromkeys(firsts):
            if len(first) >= _SHORTEST and (before[-1] == "-" or language.lexicon.knows(first)):
                yield Compound(first, last)
