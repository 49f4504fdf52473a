"""The sentences that are likeliest to have a meaning that was asked for."""

from collections import Counter
from collections.abc import Sequence

from ..search import Search
from ..senses.chooser import Bag
from .hits import Hit, from_corpora, objections

_MOST_CUES, _MOST_SEARCHED = 24, 40
_LEAST_WORTH, _ITSELF = 3.0, 12.0
"""In bits of PMI: what a word must be worth to be searched for, and what a cue itself is."""


def cued_hits(hits: Sequence[Hit], cues: Bag, search: Search) -> list[Hit]:
    """The best first. A rare meaning is not among the tidiest hits, so the index is asked again."""
    language, worth = search.language, Counter[str]()
    for cue in sorted(cues, key=cues.__getitem__, reverse=True)[:_MOST_CUES]:
        worth.update({**language.pmi.partners(cue), cue: _ITSELF})
    own = frozenset().union(*search.target.slots)
    log_share = language.frequencies.log_share
    telling = (word for word in worth if word not in own and worth[word] > _LEAST_WORTH)
    best = sorted(telling, key=lambda word: -worth[word] - log_share(word))[:_MOST_SEARCHED]
    forms = {
        f.spelling for w in best for p in language.paradigms(w)[:1] for f in p.forms if f.count
    }
    slots, limit = [*search.target.slots, sorted(forms.union(best))], search.effort.hits // 3
    more = from_corpora(search, slots, limit, objections(search)) if best else ()

    def pull(hit: Hit) -> float:
        lemmas = sorted({language.vocabulary.usual(word)[0] for word in set(hit.words) - own})
        return float(sum(worth[lemma] for lemma in lemmas) / (len(hit.words) + 5) ** 0.5)

    return sorted((*hits, *more), key=pull, reverse=True)
