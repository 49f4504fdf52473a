"""A dictionary between two languages, joined from English Wiktionary's translations into each.

Wiktionary lists translations sense by sense. Two words in the list of one sense translate each
other, which two words for one English spelling, such as "bank", need not.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from ..language.tokens import unmarked
from .entry import Entry, Sense

_MOST_SENSES = 6

_Key = tuple[str, str, str]
"""An English headword, its class, and the description of one of its senses."""


def _translations(entries: Iterable[Entry]) -> Iterator[tuple[_Key, int, list[str]]]:
    """Each translated sense, its number in its entry, and its translations."""
    for entry in entries:
        for number, sense in enumerate(entry.senses, 1):
            if sense.gloss:
                key = entry.word, entry.word_class, sense.definition
                yield key, number, sense.gloss.split(", ")


def _senses(glosses: Counter[tuple[str, ...]]) -> tuple[Sense, ...]:
    """The best supported glosses. One that shares a word with a better one is the same sense."""
    support = Counter[str]()
    for gloss, weight in glosses.items():
        support.update(dict.fromkeys(gloss, weight))
    worth = {g: (max(support[word] for word in g), weight, len(g)) for g, weight in glosses.items()}
    senses, shown = [], set[str]()
    for gloss in sorted(worth, key=worth.__getitem__, reverse=True):
        if shown.isdisjoint(gloss):
            senses.append(Sense(gloss=", ".join(gloss)))
            shown.update(gloss)
    return tuple(senses[:_MOST_SENSES])


def bridged(into_learnt: Iterable[Entry], into_own: Iterable[Entry]) -> Iterator[Entry]:
    """Entries of the language that is learnt, with glosses in the learner's own.

    A gloss counts for more if it is of an English word's first sense, and if the headword is the
    first translation of that sense.
    """
    own = {key: tuple(words) for key, _, words in _translations(into_own)}
    glosses: defaultdict[tuple[str, str], Counter[tuple[str, ...]]] = defaultdict(Counter)
    for key, number, words in _translations(into_learnt):
        for place, word in enumerate(words if key in own else (), 1):
            glosses[unmarked(word), key[1]][own[key]] += 1 + 60 // (number * place)
    for (word, word_class), weighted in glosses.items():
        yield Entry(word, _senses(weighted), word_class)
