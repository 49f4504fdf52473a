"""The sentences that are likeliest to have a meaning that was asked for."""

from collections import Counter
from collections.abc import Sequence

from ..ranking.senses import Bag
from .hits import Hit, from_corpora, objections
from .search import Search

_MOST_CUES, _MOST_SEARCHED = 24, 40
_ITSELF = 6.0
"""In bits of PMI: what a cue that stands in the sentence is worth."""


def cued_hits(hits: Sequence[Hit], cues: Bag, search: Search) -> list[Hit]:
    """The best first. A rare meaning is not among the tidiest hits, so the index is asked again."""
    language, worth = search.language, Counter[str]()
    for cue in sorted(cues, key=cues.__getitem__, reverse=True)[:_MOST_CUES]:
        worth.update({**language.pmi.partners(cue), cue: _ITSELF * 2})
    own = frozenset().union(*search.target.slots)
    best = [word for word, _ in worth.most_common(_MOST_SEARCHED) if word not in own]
    slots, limit = [*search.target.slots, best], search.effort.hits // 3
    more = from_corpora(search, slots, limit, objections(search)) if best else ()

    def pull(hit: Hit) -> float:
        lemmas = sorted({language.vocabulary.usual(word)[0] for word in set(hit.words) - own})
        return float(sum(worth[lemma] for lemma in lemmas) / (len(hit.words) + 5) ** 0.5)

    return sorted((*hits, *more), key=pull, reverse=True)
