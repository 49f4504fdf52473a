"""The words of the learner's corpora that are worth learning next."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ...corpus.search import CorpusFile
from ...files.progress import Progress
from ...language.readings import Reading, word_set
from ..pipeline import suggest_word
from ..resources import Resources
from ..scoring.weights import POOR_GUESSABILITY
from ..values import Options, Result
from ..words.known import is_worth_a_card
from ..words.query import Query

_FREQUENT_SPELLINGS = 60_000
_TRIES_A_WORD = 8


def _spellings(resources: Resources) -> Iterator[tuple[str, int]]:
    """Spellings with their counts in the corpora, or by their rank where that is the corpora's."""
    vocabulary, counts = resources.language.vocabulary, Counter[str]()
    if resources.language.library_sentences is None:
        for corpus in resources.corpora:
            counts.update(CorpusFile(corpus.path).commonest_words(_FREQUENT_SPELLINGS))
    for rank, spelling in enumerate(vocabulary.words, 1):
        if count := counts[spelling] if counts else round(1e6 / rank):
            yield spelling, count


def _frequent_words(resources: Resources) -> Iterator[Reading]:
    language, counts = resources.language, Counter[tuple[str, str]]()
    for spelling, count in _spellings(resources):
        usual = language.vocabulary.usual(spelling)
        if (
            spelling.isalpha()
            and not language.is_name(spelling)
            and is_worth_a_card(*usual, language)
        ):
            counts[usual] += count
    return (Reading(*usual) for usual, _ in counts.most_common())


def next_words(resources: Resources, options: Options, progress: Progress) -> list[Result]:
    """Frequent words that the learner lacks and that have a good sentence."""
    known, first_only = word_set(frozenset(options.known or ())), replace(options, count=1)
    new = (reading for reading in _frequent_words(resources) if reading not in known)
    results: dict[str, Result] = {}
    for reading in islice(new, _TRIES_A_WORD * options.count):
        progress(len(results) / options.count)
        result = suggest_word(
            Query.parse(reading.lemma, resources.language, "", reading), resources, first_only
        )
        for first in result.suggestions:
            is_good = first.guessability >= 2 * POOR_GUESSABILITY and not first.is_doubtful
            if is_good and first.key not in known:
                results.setdefault(result.lemma, result)
        if len(results) == options.count:
            break
    return list(results.values())
