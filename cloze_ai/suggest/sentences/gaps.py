"""From hits to gaps: where the word stands, whether that is fair, and what is wrong around it."""

from collections.abc import Iterator, Sequence

from ...language.tokens import sentence_key
from ..rules.fair_gaps import is_fair
from ..rules.form_rules import form_faults
from ..scoring.gap import Gap
from ..search import Search
from ..words.passage import Passage
from .clues import clue_weights
from .hits import Hit
from .new_words import new_words


def gap_in(
    passage: Passage,
    places: tuple[int, ...],
    search: Search,
    source: str,
    written_for: bool = False,
) -> Gap:
    unknown = () if search.known is None else new_words(passage, places, search.known)
    faults = form_faults(passage, places) | ({"unknown word": len(unknown)} if unknown else {})
    clues = clue_weights(passage, places, search.partners.get)
    return Gap(passage, places, faults, clues, unknown, source, written_for)


def fair_gaps(hits: Sequence[Hit], search: Search) -> Iterator[Gap]:
    """In the order of the hits, and no sentence twice. Of its copies, a translated one is taken."""
    copies: dict[str, list[Hit]] = {}
    for hit in hits:
        copies.setdefault(hit.text, []).append(hit)
    seen = set()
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
        if places and is_fair(passage, places, search.target):
            yield gap_in(passage, places, search, hit.source, hit.written_for)
