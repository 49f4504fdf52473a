"""The way from a word to its ranked suggestions. Each step takes values and returns values."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from .advice import advise
from .describe import describe
from .gap import GuessedGap, guess_again, guess_gaps
from .problems import Concern, Problem
from .resources import Resources
from .scoring.homographs import best_of_the_target, identify, most_promising
from .scoring.order import Ranking, in_order
from .scoring.rivals import weigh_rivals
from .scoring.weights import LEAST_SHARE, LEAST_SHARE_AT_FIRST
from .search import Effort, Search
from .senses.definer import Definer
from .sentences.gaps import fair_gaps
from .sentences.sources import Hit, sources
from .sounds import of_its_sound
from .values import Options, Result, Suggestion
from .words.alternatives import alternatives
from .words.query import Query
from .words.resolving import resolve

_FIRST_PAGE = 5
_MOST_RANKED = 20
"""So many sentences are ranked before a word is taken to have too few sound ones."""


def suggest_word(query: Query, resources: Resources, options: Options) -> Result:
    target, readings = resolve(query, resources)
    is_a_form = query.meaning.lower() in target.slots[0] - {target.lemma}  # "bil - bilen - bilar"
    search = Search.of(resources, target, options, "" if is_a_form else query.meaning)
    definer = Definer(search)
    suggestions = sentences_for(search, definer)
    other_words = alternatives(query, target, resources, is_found=bool(suggestions))
    if other_words:
        misspelt = Concern(Problem.MISSPELT, other_words[0])
        suggestions = [suggestion.with_concern(misspelt) for suggestion in suggestions]
    senses = definer.chooser().texts if suggestions else ()
    return Result(
        query.field,
        target.lemma,
        tuple(suggestions),
        readings,
        advise(search, suggestions, query.text, other_words),
        other_words,
        senses if len(senses) > 1 else (),
        phrases=search.longer.names,
    )


def sentences_for(search: Search, definer: Definer | None = None) -> list[Suggestion]:
    """The best sentences, as many as the options ask for.

    They are found in pages of 5, 5, 10, 20 and so on. A longer list therefore begins with the
    shorter one, and a word has the same first card in every window and command.
    """
    definer, options = definer or Definer(search), search.options
    suggestions: list[Suggestion] = []
    above: list[GuessedGap] = []
    places, wanted = 0, options.count
    while places < wanted:
        size = max(_FIRST_PAGE, places)
        if not (page := _page(search, definer, size, above)):
            break
        places += size
        above += page
        suggestions += describe(page, search)
        if options.sound_first:
            suggestions = doubtful_last(suggestions)
        lacks_sound = options.sound_first and all(one.is_doubtful for one in suggestions)
        goes_on = lacks_sound or (options.is_enough and not options.is_enough(suggestions))
        wanted = max(options.count, _MOST_RANKED) if goes_on else options.count
    return suggestions if options.is_enough else suggestions[: options.count]


def _page(search: Search, definer: Definer, size: int, above: Sequence[GuessedGap]) -> Ranking:
    """The best gaps after those above: all the steps, in their order."""
    search = replace(search, effort=search.effort.for_count(size))
    if above:
        search = search.without(guessed.gap.passage.text for guessed in above)
    gaps: list[GuessedGap] = []
    for source in sources(search, definer.cues()):
        effort = source.effort if len(gaps) < size else source.spare_effort
        held = {guessed.gap.passage.text for guessed in gaps}
        hits = [hit for hit in source.hits if hit.text not in held]
        gaps += in_order(_shortlist(hits, search, definer, effort), effort.judged, above)
    is_pretrained = search.resources.has_two_models
    gaps = guess_again(search.resources.best_model, gaps, quick=is_pretrained)
    gaps = definer.define(gaps)
    if is_pretrained:
        gaps = _read_in_full(in_order(gaps, len(gaps), above), search, definer, size)
    return in_order(weigh_rivals(gaps, search), size, above)


def _shortlist(
    hits: list[Hit], search: Search, definer: Definer, effort: Effort
) -> list[GuessedGap]:
    """The hits' best fair gaps, by the quick model."""
    gaps = islice(of_its_sound(fair_gaps(hits, search), search), effort.checked)
    weighed = (definer.with_translation_weighed(gap) for gap in gaps if not definer.is_name(gap))
    promising = most_promising(weighed, search.target, effort.guessed, effort.shortlisted)
    guessed = guess_gaps(search.resources.quick_model, promising, quick=True)
    least = LEAST_SHARE_AT_FIRST if search.resources.has_two_models else LEAST_SHARE
    return best_of_the_target(guessed, search.target, effort.shortlisted, least)


def _read_in_full(
    ranking: Ranking, search: Search, definer: Definer, count: int
) -> list[GuessedGap]:
    """The first `count` gaps that still hold the target once a pretrained model has read them."""
    waiting, kept = iter(ranking), list[GuessedGap]()
    while len(kept) < count and (batch := list(islice(waiting, count - len(kept)))):
        read = guess_again(search.resources.best_model, batch)
        kept += filter(None, (identify(guessed, search.target) for guessed in read))
    return definer.define(kept)  # only those that have turned out to be another of its readings


def suggestions_from(
    gaps: Sequence[GuessedGap], search: Search, definer: Definer | None = None
) -> list[Suggestion]:
    """The last steps alone, for sentences that are given and that the best model has read."""
    gaps = [identify(one, search.target, least=0) or one for one in gaps]
    gaps = weigh_rivals((definer or Definer(search)).define(gaps), search)
    return describe(in_order(gaps, len(gaps)), search)


def doubtful_last(suggestions: list[Suggestion]) -> list[Suggestion]:
    return sorted(suggestions, key=lambda suggestion: suggestion.is_doubtful)
