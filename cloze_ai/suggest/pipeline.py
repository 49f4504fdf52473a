"""The way of a word. Each step takes values and returns values."""

from itertools import islice

from ..ranking.gap import Guessed, guessed, guessed_again
from ..ranking.identity import best_of_the_target, identified, most_promising
from ..ranking.skim import Skimmer
from ..ranking.variety import varied
from ..ranking.weights import LEAST_SHARE, LEAST_SHARE_AT_FIRST
from .advice import advice
from .definitions import defined
from .gaps import fair_gaps
from .hits import Hit, corpus_hits, skimmed, starter_hits
from .places import without_crowding
from .query import Query
from .resolving import resolve
from .search import Effort, Search
from .stock import Stock
from .values import Options, Result, Suggestion
from .wording import suggestion

_FEWEST_IN_FULL = 3


def suggest_word(query: Query, stock: Stock, options: Options) -> Result:
    target, readings = resolve(query, stock)
    search = Search.of(stock, target, options, query.meaning)
    found = sentences_for(search)
    return Result(query.field, target.lemma, tuple(found), readings, advice(search, found))


def sentences_for(search: Search) -> list[Suggestion]:
    """The starter's are shortlisted apart, so that they take no place from a corpus."""
    skimmer = Skimmer(search.language, search.target, search.partners, search.known)
    imported = _shortlist(skimmed(corpus_hits(search, skimmer), skimmer), search, search.effort)
    effort = search.effort.to_add_to(len(imported), search.options.count)
    starter = _shortlist(skimmed(starter_hits(search, effort), skimmer), search, effort)
    return ranked(_judged(imported + starter, search), search)


def _shortlist(hits: list[Hit], search: Search, effort: Effort) -> list[Guessed]:
    gaps = islice(fair_gaps(hits, search), effort.checked)
    promising = most_promising(gaps, search.target, effort.read, effort.finalists)
    tried = guessed(search.stock.quick_model, promising, quick=True)
    least = LEAST_SHARE_AT_FIRST if search.stock.has_two_models else LEAST_SHARE
    return best_of_the_target(tried, search.target, effort.finalists, least)


def _judged(finalists: list[Guessed], search: Search) -> list[Guessed]:
    """A pretrained model reads in full only those that can make the list."""
    model, target = search.stock.best_model, search.target
    if not search.stock.has_two_models:
        return guessed_again(model, finalists)
    order = without_crowding(list(varied(dict.fromkeys(finalists))), search.effort.judged)
    order = list(varied(dict.fromkeys(guessed_again(model, order, quick=True))))
    kept: list[Guessed] = []
    while order and (lacking := search.options.count - len(kept)) > 0:
        some = without_crowding(order, max(lacking, _FEWEST_IN_FULL))
        order = [found for found in order if found not in some]
        kept += filter(None, (identified(found, target) for found in guessed_again(model, some)))
    return kept


def ranked(finalists: list[Guessed], search: Search) -> list[Suggestion]:
    """Attach the senses, let those weigh in, put look-alikes down, and word the cards."""
    meanings = defined(finalists, search)
    scores = varied({found: meaning.senses[:1] for found, meaning in meanings.items()})
    chosen = without_crowding(list(scores), search.options.count)
    return [suggestion(found, scores[found], meanings[found], search.target) for found in chosen]
