"""From hits to gaps: where the word stands, whether that is fair, and its clues and faults."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ...language.tokens import sentence_key
from ..gap import Gap
from ..problems import Fault
from ..rules.fair_gaps import is_fair
from ..rules.form_rules import form_faults
from ..rules.phrase_faults import phrase_faults
from ..search import Search
from ..words.passage import Passage
from .level import Level
from .sources import Hit

_NEAR = 2
"""Without dependencies, this many tokens on each side stand in for the gap's neighbours."""


def clue_weights(
    passage: Passage, places: tuple[int, ...], partners: Mapping[str, float]
) -> dict[int, float]:
    """The position and weight of each word that points at the gap, by Woods's similarity.

    A word's PMI counts once, once more if it is a neighbour, and once more if it is a noun.
    """
    tags = passage.sentence.tags
    is_parsed = any(tag.head >= 0 for tag in tags)
    beside = {i for place in places for i in range(place - _NEAR, place + _NEAR + 1)}
    best_by_lemma: dict[str, tuple[int, float]] = {}
    for i in passage.words:
        lemma = passage.lemmas[i]
        if i not in places and i not in passage.names and (pmi := partners.get(lemma)):
            if is_parsed:
                is_near = tags[i].head in places or any(tags[place].head == i for place in places)
            else:
                is_near = i in beside
            weight = pmi * sum((True, is_near, passage.classes[i] == "noun"))
            if weight > best_by_lemma.get(lemma, (i, 0))[1]:
                best_by_lemma[lemma] = i, weight
    return dict(best_by_lemma.values())


def gap_in(passage: Passage, places: tuple[int, ...], search: Search, source: str) -> Gap:
    """The gap at these places, with its faults and clues, whether or not it is fair."""
    faults = form_faults(passage, places) | phrase_faults(passage, places, search)
    hard = Level(search.language, search.target, search.known).hard_words(passage, places)
    if hard:
        faults[Fault.UNKNOWN_WORD] = sum(hard.values())
    unknown = () if search.known is None else tuple(hard)
    clues = clue_weights(passage, places, search.partners)
    return Gap(passage, places, faults, clues, unknown, source)


def fair_gaps(hits: Sequence[Hit], search: Search) -> Iterator[Gap]:
    """The hits' fair gaps, in order. Of a sentence's copies, one is taken, translated if any is."""
    copies: dict[str, list[Hit]] = {}
    for hit in hits:
        copies.setdefault(hit.text, []).append(hit)
    seen, translated = set(), {hit.source for hit in hits if hit.is_translated}
    for text, (first, *others) in copies.items():
        if (key := sentence_key(text)) in seen:
            continue
        seen.add(key)
        hit, sentence = first, first.sentence()
        for other in others:
            if not sentence.translation and other.sentence().translation:
                hit, sentence = other, other.sentence()
        passage = Passage(sentence, search.language)
        places = search.target.find(passage)
        if not places or search.longer.takes(passage, places):
            continue
        if is_fair(passage, places, search.target):
            gap = gap_in(passage, places, search, hit.source)
            if hit.source in translated and not sentence.translation:
                gap = gap.with_faults({Fault.UNLIKE_TRANSLATED: 1})
            if hit.is_starter:
                gap = replace(gap, is_starter=True, written_for=hit.written_for)
            yield gap
