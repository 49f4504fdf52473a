"""Comparing with glosses where there is no sentence model.

Most glosses are English, and the English pack's PMI is at hand. So a sentence is put into English
word by word, through the dictionaries.
"""

from collections.abc import Sequence
from functools import cache

from ...dictionary.glosses import glosses
from ...files.manifest import BUNDLED
from ...language.pmi import PmiTable
from ...language.tokens import fold
from ..resources import Resources
from .chooser import Bag, topic


@cache
def _english() -> PmiTable:
    return PmiTable(BUNDLED / "en" / "pmi.npz")


def gloss_bag(gloss: str) -> Bag:
    return dict.fromkeys(sorted(word for item in glosses(gloss) for word in item.split()), 1.0)


def related(one: str, other: str) -> float:
    """How strongly two glosses point at each other."""
    return topic(gloss_bag(one), gloss_bag(other), _english())


class Bridge:
    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self._said: dict[str, set[str]] = {}

    def _translated(self, bag: Bag) -> Bag:
        new = [lemma for lemma in bag if lemma not in self._said]
        self._said |= {lemma: set() for lemma in new}
        for entry in (entry for own in self._resources.entries(new) for entry in own):
            items = (item for sense in entry.senses[:3] for item in glosses(sense.gloss))
            self._said.setdefault(fold(entry.word), set()).update(i for i in items if " " not in i)
        said = ((lemma, sorted(self._said[lemma])) for lemma in bag)
        return {word: bag[lemma] / len(own) ** 0.5 for lemma, own in said for word in own}

    def across(self, sentence: Bag, texts: Sequence[str]) -> list[float]:
        translated = self._translated(sentence) if any(texts) else {}
        return [topic(translated, gloss_bag(t), _english()) if translated else 0 for t in texts]
