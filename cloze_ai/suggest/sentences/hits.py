"""The sentences that may hold a word. The learner's limits apply before any cut."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing
from functools import cache, partial
from itertools import chain, islice
from typing import NamedTuple

from ...corpus.search import CorpusFile
from ...corpus.sentence import Sentence
from ...language.tokens import fold, sentence_key
from ...starter import SOURCE
from ..notices import Exclusion
from ..search import Effort, Search
from ..senses.chooser import fits
from .skim import Skimmer

_LEAST_HITS = 60
"""From each corpus, however many there are."""

Slots = Sequence[Collection[str]]


class Hit(NamedTuple):
    text: str
    words: list[str]
    """Folded."""
    source: str
    sentence: Callable[[], Sentence]
    """With its origin and tags, which are unpacked for few."""
    written_for: bool = False


def objections(search: Search) -> Callable[[Hit], Exclusion | None]:
    """Gives the reason why the learner does not want a sentence, or nothing."""
    options, language = search.options, search.language
    own = frozenset().union(*search.target.slots)

    @cache
    def is_blocked(word: str) -> bool:
        return word not in own and not options.blocked.isdisjoint((word, language.lemma(word)))

    def objection(hit: Hit) -> Exclusion | None:
        if options.used and sentence_key(hit.text) in options.used:
            return Exclusion.USED
        if not options.min_words <= len(hit.words) <= options.max_words:
            return Exclusion.LENGTH
        return (
            Exclusion.BLOCKED_WORD if options.blocked and any(map(is_blocked, hit.words)) else None
        )

    return objection


def from_corpora(
    search: Search,
    slots: Slots,
    limit: int,
    objection: Callable[[Hit], Exclusion | None] = lambda hit: None,
    lengths: tuple[int, int] | None = None,
) -> Iterator[Hit]:
    """The tidiest of each corpus. It is read on until enough of them pass."""
    corpora, words = search.resources.corpora, search.language.words
    is_segmented = search.language.is_segmented
    lengths, wanted = None if is_segmented else lengths, list(map(frozenset, slots))
    share = max(min(limit, _LEAST_HITS), limit // max(1, len(corpora)))
    for item in corpora:
        with closing(CorpusFile(item.path, search.language.spans).find(slots, lengths)) as rows:
            hits = (Hit(text, words(text), item.name, sentence) for text, sentence in rows)
            if is_segmented:  # the index knows only characters
                hits = (hit for hit in hits if not any(s.isdisjoint(hit.words) for s in wanted))
            yield from islice((hit for hit in hits if hit.words and not objection(hit)), share)


def from_starter(search: Search) -> Iterator[Hit]:
    """Those written for the word come first; those for a homograph of it are left out."""
    starter, target = search.resources.starter, search.target
    if not starter:
        return
    is_phrase, paradigms = len(target.slots) > 1, search.language.paradigms
    homographs = {p.lemma for s in target.slots[0] for p in paradigms(s) if not is_phrase}
    written_for = {
        text: fold(entry.word) == target.lemma
        and (is_phrase or any(fits(entry, reading) for reading in target.readings))
        for entry in starter.entries([*sorted(homographs - {target.lemma}), target.lemma])
        for text in entry.senses[0].examples
    }
    others = (text for text in starter.sentences_with(target.slots[0]) if text not in written_for)
    for text in chain(filter(written_for.get, written_for), others):
        words = search.language.words(text)
        if not any(slot.isdisjoint(words) for slot in target.slots):
            yield Hit(text, words, SOURCE, partial(Sentence, text), text in written_for)


def corpus_hits(search: Search, skimmer: Skimmer) -> list[Hit]:
    """A spelling that is mostly another word ("får") must not crowd out the sure ones."""
    target, options, objection = search.target, search.options, objections(search)
    limit = search.effort.hits * min(len(target.slots), 3)
    unsure = target.slots[target.head] - skimmer.sure
    rest = [slot for i, slot in enumerate(target.slots) if i != target.head]
    queries: list[tuple[Slots, int]] = [
        ([skimmer.sure], limit),
        ([unsure], limit // 3 if skimmer.sure else limit),
        ([unsure, [skimmer.article] if skimmer.article else []], limit // 3),
    ]
    if target.apart:
        queries.append(([target.apart[0], [target.apart[1]]], limit))
    if target.reflexive:
        queries.append(([target.slots[0], search.language.rules.reflexives], limit))
    lengths = options.min_words, options.max_words
    return [
        hit
        for slots, most in queries
        if all(slots)
        for hit in from_corpora(search, [*slots, *rest], most, objection, lengths)
    ]


def starter_hits(search: Search, effort: Effort) -> list[Hit]:
    objection = objections(search)
    return list(islice((h for h in from_starter(search) if not objection(h)), effort.hits // 2))


def skimmed(hits: Iterable[Hit], skimmer: Skimmer) -> list[Hit]:
    """The likeliest to make a good card first."""
    return sorted(hits, key=lambda hit: (not hit.written_for, skimmer.cost(hit.text, hit.words)))
