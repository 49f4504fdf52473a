"""The way of a word. Each step takes values and returns values."""

from dataclasses import replace
from itertools import islice

from .advice import advise
from .problems import Concern, Problem
from .resources import Resources
from .scoring.gap import Guessed, guessed, guessed_again
from .scoring.homographs import best_of_the_target, identified, most_promising
from .scoring.places import without_crowding
from .scoring.score import score
from .scoring.variety import varied
from .scoring.weights import LEAST_SHARE, LEAST_SHARE_AT_FIRST
from .search import Effort, Search
from .senses.definitions import Definer
from .sentences.cues import cued_hits
from .sentences.gaps import fair_gaps
from .sentences.hits import Hit, corpus_hits, skimmed, starter_hits
from .sentences.skim import Skimmer
from .values import Options, Result, Suggestion
from .wording import suggestion
from .words.alternatives import alternatives
from .words.query import Query
from .words.resolving import resolve

_FEWEST_IN_FULL = 3
_FURTHER = 15
"""So many sentences are judged before a word is taken to have no sound one."""


def suggest_word(query: Query, resources: Resources, options: Options) -> Result:
    target, readings = resolve(query, resources)
    is_a_form = query.meaning.lower() in target.slots[0] - {target.lemma}  # "bil - bilen - bilar"
    search = Search.of(resources, target, options, "" if is_a_form else query.meaning)
    definer = Definer(search)
    found = sentences_for(search, definer)
    others = alternatives(query, target, resources, is_found=bool(found))
    if others:
        doubt = Concern(Problem.MISSPELT, others[0])
        found = [one.with_concern(doubt) for one in found]
    texts = definer.senses(target.readings[0]).texts if found else ()
    senses = tuple(dict.fromkeys(filter(None, texts)))
    said = advise(search, found, query.text, others)
    return Result(
        query.field, target.lemma, tuple(found), readings, said, others, senses * (len(senses) > 1)
    )


def sentences_for(search: Search, definer: Definer | None = None) -> list[Suggestion]:
    """The best sentences, as many as the options ask for."""
    definer, options = definer or Definer(search), search.options
    found = _best_sentences(search, definer)
    if not options.sound_first:
        return found
    may_be_more = len(found) == options.count < _FURTHER
    if may_be_more and all(one.is_doubtful for one in found):
        wider = Search.of(
            search.resources, search.target, replace(options, count=_FURTHER), search.meaning
        )
        found = _best_sentences(wider, definer)
    return doubtful_last(found)[: options.count]


def doubtful_last(suggestions: list[Suggestion]) -> list[Suggestion]:
    return sorted(suggestions, key=lambda found: found.is_doubtful)


def _best_sentences(search: Search, definer: Definer) -> list[Suggestion]:
    """The starter's are shortlisted apart, so that they take no place from a corpus."""
    effort = search.effort
    skimmer = Skimmer(search.language, search.target, search.partners, search.known)
    hits = skimmed(corpus_hits(search, skimmer), skimmer)
    imported = _shortlist(hits, search, effort)
    cues = definer.senses(search.target.readings[0]).cues()
    effort = effort if cues else effort.to_add_to(len(imported), search.options.count)
    own = skimmed(starter_hits(search, effort), skimmer)
    starter = _shortlist(own, search, effort)
    if cues:
        imported = _with_cued(imported, cued_hits(hits, cues, search), search, definer)
        starter = _with_cued(starter, own, search, definer)
    finalists = imported + starter
    if search.resources.has_two_models:
        finalists = list(
            definer.weighed(finalists, quick=not cues and len(search.target.slots) == 1)
        )
    return ranked(_judged(finalists, search), search, definer)


def _shortlist(hits: list[Hit], search: Search, effort: Effort) -> list[Guessed]:
    gaps = islice(fair_gaps(hits, search), effort.checked)
    promising = most_promising(gaps, search.target, effort.read, effort.finalists)
    tried = guessed(search.resources.quick_model, promising, quick=True)
    least = LEAST_SHARE_AT_FIRST if search.resources.has_two_models else LEAST_SHARE
    return best_of_the_target(tried, search.target, effort.finalists, least)


def _with_cued(
    usual: list[Guessed], hits: list[Hit], search: Search, definer: Definer
) -> list[Guessed]:
    """The best for a meaning that was asked for, which the usual finalists may all lack."""
    count, held = search.effort.read // 2, {found.gap.passage.text for found in usual}
    new = [hit for hit in hits if hit.text not in held]
    both = definer.weighed(usual + _shortlist(new, search, Effort(*[count] * 4)), quick=True)
    return sorted(both, key=score, reverse=True)[: search.effort.finalists]


def _judged(finalists: list[Guessed], search: Search) -> list[Guessed]:
    """A pretrained model reads in full only those that can make the list."""
    model, target = search.resources.best_model, search.target
    if not search.resources.has_two_models:
        return guessed_again(model, finalists)
    order = without_crowding(list(varied(dict.fromkeys(finalists))), search.effort.judged)
    order = list(varied(dict.fromkeys(guessed_again(model, order, quick=True))))
    kept: list[Guessed] = []
    while order and (lacking := search.options.count - len(kept)) > 0:
        some = without_crowding(order, max(lacking, _FEWEST_IN_FULL))
        order = [found for found in order if found not in some]
        kept += filter(None, (identified(found, target) for found in guessed_again(model, some)))
    return kept


def ranked(finalists: list[Guessed], search: Search, definer: Definer) -> list[Suggestion]:
    """Attach the senses, let those weigh in, put look-alikes down, and word the cards."""
    meanings = definer.defined(finalists)
    scores = varied({found: meaning.sense for found, meaning in meanings.items()})
    chosen = without_crowding(list(scores), search.options.count)
    return [suggestion(found, scores[found], meanings[found], search) for found in chosen]
