"""Where sentences come from: the corpora, the starter, and a search for a meaning's cues."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import closing
from functools import cache, partial
from itertools import chain, islice
from typing import NamedTuple

from ...corpus.search import CorpusFile
from ...corpus.sentence import Sentence
from ...language.tokens import fold, sentence_key
from ...starter import SOURCE
from ..notices import Exclusion
from ..problems import Fault
from ..resources import entry_fits
from ..scoring.weights import FAULTS
from ..search import Search
from .skim import Skimmer

_LEAST_HITS = 60
"""From each corpus, however many corpora there are."""
_CUED_HITS = 100
_MOST_CUES, _MOST_CUE_PARTNERS = 24, 40
_LEAST_CUE_PMI, _PMI_OF_A_CUE = 3.0, 12.0
"""In bits: what a word must be worth to be searched for, and what a cue itself is worth."""

Slots = Sequence[Collection[str]]
"""The spellings of each word that a sentence must hold."""


class Hit(NamedTuple):
    """A sentence that holds a spelling of the word."""

    text: str
    words: list[str]
    """The sentence's words, folded."""
    source: str
    sentence: Callable[[], Sentence]
    """Unpacks the origin and tags, which few hits need."""
    is_starter: bool = False
    written_for: bool = False
    is_translated: bool = False


class Source(NamedTuple):
    hits: list[Hit]
    """The likeliest to make a good card first."""
    scores: Mapping[str, float]
    """What the skim makes of each text."""


def sources(search: Search, cues: Mapping[str, float]) -> tuple[Source, Source, Source]:
    """The hits within the learner's limits: of the corpora, of the starter, and by the cues.

    `cues` are the words of a meaning that is asked for.
    """
    skimmer = Skimmer(search.language, search.target, search.partners, search.known)
    imported = list(_imported_hits(search, skimmer))
    exclusion = exclusions(search)
    allowed = (hit for hit in starter_hits(search) if not exclusion(hit.text, hit.words))
    starter = list(islice(allowed, search.effort.skimmed // 2))
    words = {hit.text: hit.words for hit in (*imported, *starter)}
    scores = {text: -skimmer.cost(text, words[text]) for text in words}
    for text in {hit.text for hit in imported if hit.is_translated}:
        scores[text] += FAULTS[Fault.UNTRANSLATED]
    for hits in (imported, starter):
        hits.sort(key=lambda hit: (not hit.written_for, -scores[hit.text]))
    cued = _by_cues([*imported, *starter], cues, search) if cues else []
    return Source(imported, scores), Source(starter, scores), Source(cued, {})


def exclusions(search: Search) -> Callable[[str, Sequence[str]], Exclusion | None]:
    """A function from a sentence and its folded words to the learner's limit that it breaks."""
    options, language = search.options, search.language
    spellings = frozenset().union(*search.target.slots)

    @cache
    def is_blocked(word: str) -> bool:
        names = word, language.lemma(word)
        return word not in spellings and not options.blocked.isdisjoint(names)

    def exclusion(text: str, words: Sequence[str]) -> Exclusion | None:
        if options.used and sentence_key(text) in options.used:
            return Exclusion.USED
        if not options.min_words <= len(words) <= options.max_words:
            return Exclusion.LENGTH
        if options.blocked and any(map(is_blocked, words)):
            return Exclusion.BLOCKED_WORD
        return None

    return exclusion


def corpus_hits(
    search: Search, slots: Slots, limit: int, *, within_limits: bool = False
) -> Iterator[Hit]:
    """The tidiest sentences of each corpus that hold a spelling of each slot."""
    corpora, language, options = search.resources.corpora, search.language, search.options
    exclusion, wanted = exclusions(search), list(map(frozenset, slots))
    has_lengths = within_limits and not language.is_segmented
    lengths = (options.min_words, options.max_words) if has_lengths else None
    share = max(min(limit, _LEAST_HITS), limit // max(1, len(corpora)))
    for item in corpora:
        with closing(CorpusFile(item.path, language.spans).find(slots, lengths)) as rows:
            hits = (
                Hit(
                    text,
                    language.words(text),
                    item.name,
                    stored,
                    False,
                    False,
                    stored.is_translated,
                )
                for text, stored in rows
            )
            if language.is_segmented:  # the index knows only characters
                hits = (hit for hit in hits if not any(s.isdisjoint(hit.words) for s in wanted))
            if within_limits:
                hits = (hit for hit in hits if not exclusion(hit.text, hit.words))
            yield from islice((hit for hit in hits if hit.words), share)


def _sure_hits(search: Search, skimmer: Skimmer, rest: Slots, limit: int) -> Iterator[Hit]:
    """The hits of a common word are too many to skim, so the index finds those with a good clue.

    It cannot find those with a phrase in order, or with only known words. That takes many hits.
    """
    limit = limit if rest or search.known is not None else limit // 2
    hits = list(corpus_hits(search, [skimmer.sure, *rest], limit, within_limits=True))
    yield from hits
    if len(hits) >= limit and (clues := skimmer.clues()):
        slots = [skimmer.sure, clues, *rest]
        yield from corpus_hits(search, slots, search.effort.skimmed // 6, within_limits=True)


def _imported_hits(search: Search, skimmer: Skimmer) -> Iterator[Hit]:
    """Asks for sure and unsure spellings apart, so that "får" does not crowd out "fåren"."""
    target = search.target
    limit = search.effort.skimmed * min(len(target.slots), 3)
    unsure = target.slots[target.head] - skimmer.sure
    rest = [slot for i, slot in enumerate(target.slots) if i != target.head]
    if skimmer.sure:
        yield from _sure_hits(search, skimmer, rest, limit)
    queries: list[tuple[Slots, int]] = [
        ([unsure], limit // 3 if skimmer.sure else limit),
        ([unsure, [skimmer.article] if skimmer.article else []], limit // 3),
    ]
    if target.parts:
        queries.append((target.parts, limit))
    for slots, most in queries:
        if all(slots):
            yield from corpus_hits(search, [*slots, *rest], most, within_limits=True)


def starter_hits(search: Search) -> Iterator[Hit]:
    """The starter's examples of the word, then its other sentences but a homograph's examples."""
    starter, target = search.resources.starter, search.target
    if not starter:
        return
    is_phrase, paradigms = len(target.slots) > 1, search.language.paradigms
    homographs = {p.lemma for s in target.slots[0] for p in paradigms(s) if not is_phrase}
    written_for = {
        text: fold(entry.word) == target.lemma
        and (is_phrase or any(entry_fits(entry, reading) for reading in target.readings))
        for entry in starter.entries([*sorted(homographs - {target.lemma}), target.lemma])
        for text in entry.senses[0].examples
    }
    others = (text for text in starter.sentences_with(target.slots[0]) if text not in written_for)
    for text in chain(filter(written_for.get, written_for), others):
        words = search.language.words(text)
        if not any(slot.isdisjoint(words) for slot in target.slots):
            yield Hit(text, words, SOURCE, partial(Sentence, text), True, text in written_for)


def _by_cues(hits: list[Hit], cues: Mapping[str, float], search: Search) -> list[Hit]:
    """The hits, with those that are likeliest to have the cues' meaning first.

    A rare meaning is not among the tidiest hits, so the corpora are searched again for its cues.
    """
    language, worth = search.language, Counter[str]()
    for cue in sorted(cues, key=cues.__getitem__, reverse=True)[:_MOST_CUES]:
        worth.update({**language.pmi.partners(cue), cue: _PMI_OF_A_CUE})
    spellings, log_share = frozenset().union(*search.target.slots), language.frequencies.log_share
    telling = (word for word in worth if word not in spellings and worth[word] > _LEAST_CUE_PMI)
    if best := sorted(telling, key=lambda w: -worth[w] - log_share(w))[:_MOST_CUE_PARTNERS]:
        paradigms = (paradigm for word in best for paradigm in language.paradigms(word)[:1])
        forms = {form.spelling for paradigm in paradigms for form in paradigm.forms if form.count}
        slots, limit = [*search.target.slots, sorted(forms.union(best))], _CUED_HITS
        hits = [*hits, *corpus_hits(search, slots, limit, within_limits=True)]

    def cue_density(hit: Hit) -> float:
        lemmas = sorted({language.vocabulary.usual(word)[0] for word in set(hit.words) - spellings})
        return float(sum(worth[lemma] for lemma in lemmas) / (len(hit.words) + 5) ** 0.5)

    return sorted(hits, key=cue_density, reverse=True)
