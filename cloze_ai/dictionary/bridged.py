"""A dictionary between two languages, joined from English Wiktionary's translations into each.

Wiktionary lists translations sense by sense. Two words in the list of one sense translate each
other, which two words for one English spelling, such as "bank", need not.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..files.documents import read_lines
from ..files.manifest import BUNDLED
from ..language.tokens import unmarked
from .entry import Entry, Sense
from .tidy import gloss_items

_MOST_SENSES = 6
_LEAST_TRANSLATED = 0.5
"""The share of a word's weight that its translated senses must have."""
_COMMON_RANK, _RARE_RANK = 300, 100_000
_NO_SENSE = re.compile("(?i)(?:translations)?|.*to be checked")
"""The labels of the lists that mix all senses."""

_Key = tuple[str, str, str]
"""An English headword, its class, and the label of one of its senses."""
_Weights = dict[tuple[str, ...], float]
"""How usual each gloss of a word is. The empty gloss stands for senses with no translation."""


def _translations(entries: Iterable[Entry]) -> Iterator[tuple[_Key, int, list[str]]]:
    """Each translated sense, its number in its entry, and its translations."""
    for entry in entries:
        for number, sense in enumerate(entry.senses, 1):
            if sense.gloss and not _NO_SENSE.fullmatch(sense.definition):
                key = entry.word, entry.word_class, sense.definition
                yield key, number, gloss_items(sense.gloss)


def _senses(weights: _Weights) -> tuple[Sense, ...]:
    """The usual glosses, the best first. One that shares a word with a better one adds to that."""
    joined: _Weights = {}
    for gloss in sorted(filter(None, weights), key=weights.__getitem__, reverse=True):
        same = next((better for better in joined if set(better) & set(gloss)), gloss)
        joined[same] = joined.get(same, 0) + weights[gloss]
    if sum(joined.values()) < _LEAST_TRANSLATED * sum(weights.values()):
        return ()  # a rare sense would pass for the word's only one
    best = sorted(joined, key=joined.__getitem__, reverse=True)[:_MOST_SENSES]
    return tuple(Sense(gloss=", ".join(gloss)) for gloss in best)


def bridged(into_learnt: Iterable[Entry], into_own: Iterable[Entry]) -> Iterator[Entry]:
    """Entries of the language that is learnt, with glosses in the learner's own.

    A sense weighs more if its English word is common, if it is an early sense of that word, and if
    the headword is an early translation of it.
    """
    vocabulary = read_lines(BUNDLED / "en" / "vocabulary.tsv")
    ranks = {line.partition("\t")[0]: rank for rank, line in enumerate(vocabulary)}
    own = {key: tuple(words) for key, _, words in _translations(into_own)}
    weights: dict[tuple[str, str], _Weights] = defaultdict(lambda: defaultdict(float))
    for key, number, words in _translations(into_learnt):
        english, word_class, _ = key
        commonness = max(_COMMON_RANK, ranks.get(english.lower(), _RARE_RANK)) ** -0.5
        for place, word in enumerate(words, 1):
            for spelling in unmarked(word).split(" /"):  # Chinese is given in both scripts
                weights[spelling, word_class][own.get(key, ())] += commonness / (number * place)
    for (word, word_class), of_word in weights.items():
        if senses := _senses(of_word):
            yield Entry(word, senses, word_class)
