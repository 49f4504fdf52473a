"""The way from a word to its ranked suggestions. Each step takes values and returns values."""

from collections.abc import Iterator, Sequence, Sized
from itertools import islice
from math import hypot

from ..files.database import kept_open
from ..models.blend import Blend
from ..models.no_model import NoModel
from .advice import advise
from .describe import describe
from .gap import GuessedGap, guess_again, guess_gaps
from .problems import Concern, Problem
from .resources import Resources
from .scoring.best_first import BestFirst, Step, Supply
from .scoring.homographs import identify
from .scoring.order import Candidate, Ranked, in_order
from .scoring.rivals import weigh_rivals
from .scoring.weights import (
    BEST_SPREAD,
    FULL_SPREAD,
    LEAST_SHARE,
    LEAST_SHARE_AT_FIRST,
    QUICK_SPREAD,
    SENSE_SPREAD,
)
from .search import Search
from .senses.definer import Definer
from .sentences.gaps import fair_gaps
from .sentences.sources import Source, sources
from .sounds import of_its_sound
from .values import Options, Result, Suggestion
from .words.alternatives import alternatives
from .words.query import Query
from .words.resolving import resolve

_PLACES_A_FETCH = 20
_PLACES_OF_THE_BLEND = 5
"""Further down a list, the LSTM reads on without its slow partner."""
_CUED = 12
"""So many hits with a meaning's cues all get a sense, however hard they are to guess."""
_MOST_RANKED = 20
"""So many sentences are ranked before a word is taken to have too few sound ones."""


@kept_open()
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

    They are found one by one. A longer list therefore begins with the shorter one, and a word has
    the same first card in every window and command.
    """
    options, suggestions = search.options, list[Suggestion]()
    for suggestion in describe(_ranked(search, definer or Definer(search)), search):
        suggestions.append(suggestion)
        if options.sound_first:
            suggestions = doubtful_last(suggestions)
        first = suggestions[0]
        lacks_sound = options.sound_first and first.is_doubtful and not first.lacks_entry
        goes_on = lacks_sound or (options.is_enough and not options.is_enough(suggestions))
        if len(suggestions) >= (max(options.count, _MOST_RANKED) if goes_on else options.count):
            break
    return suggestions if options.is_enough else suggestions[: options.count]


def _ranked(search: Search, definer: Definer) -> Iterator[Ranked]:
    """The word's gaps, the best first. A very long list fetches new hits now and then."""
    above, effort = list[Candidate](), search.effort
    while True:
        held: set[str] = set()
        imported, starter, cued = sources(search, definer.cues())
        supplies = [
            Supply(_checked(imported, search, definer, held), effort.least_checked, effort.checked),
            Supply(_checked(starter, search, definer, held), 1, effort.checked, is_starter=True),
        ]
        ranking = BestFirst(supplies, _steps(search, definer, above), above)
        if cued.hits:
            gaps = islice(_checked(cued, search, definer, held), _CUED)
            ranking.read_through([guessed for guessed, _ in gaps])
        for place, ranked in enumerate(ranking, 1):
            yield ranked
            if place == _PLACES_A_FETCH:
                break
        else:
            return
        search = search.without(one.guessed.gap.passage.text for one in above)


def _checked(
    source: Source, search: Search, definer: Definer, held: set[str]
) -> Iterator[tuple[GuessedGap, float]]:
    """The hits' fair gaps that are not yet `held`, as the rules and the clues alone judge them."""
    no_model = NoModel(search.language)
    for gap in of_its_sound(fair_gaps(source.hits, search), search):
        if (text := gap.passage.text) not in held and not definer.is_name(gap):
            held.add(text)
            (guessed,) = guess_gaps(no_model, [definer.with_translation_weighed(gap)])
            yield guessed, source.scores.get(text, 0)


def _steps(search: Search, definer: Definer, above: Sized) -> list[Step]:
    """The closer readings of a gap, in their order. `above` grows with the list."""
    resources, target, effort = search.resources, search.target, search.effort
    is_pretrained = resources.has_two_models
    least = LEAST_SHARE_AT_FIRST if is_pretrained else LEAST_SHARE

    def guess(gaps: list[GuessedGap]) -> list[GuessedGap | None]:
        read = guess_again(resources.quick_model, gaps, quick=True)
        return [identify(guessed, target, least) for guessed in read]

    def is_left_to_lstm() -> bool:
        return len(above) >= _PLACES_OF_THE_BLEND and isinstance(resources.best_model, Blend)

    def judge(gaps: list[GuessedGap]) -> list[GuessedGap]:
        if is_left_to_lstm():
            read = guess_again(resources.quick_model, gaps)
        else:
            read = guess_again(resources.best_model, gaps, quick=is_pretrained)
        return weigh_rivals(definer.define(read), search)

    def read_in_full(gaps: list[GuessedGap]) -> list[GuessedGap | None]:
        if not is_left_to_lstm():
            gaps = guess_again(resources.best_model, gaps)
        # `define` leaves all but those that have turned out to be another of the word's readings.
        read = (identify(guessed, target) for guessed in gaps)
        return [one and weigh_rivals(definer.define([one]), search)[0] for one in read]

    by_quick_model, by_best_model = QUICK_SPREAD, BEST_SPREAD
    if isinstance(resources.quick_model, NoModel):  # a pretrained model then does the work of both
        by_quick_model, by_best_model = 0, BEST_SPREAD + (QUICK_SPREAD if is_pretrained else 0)
    by_sense = SENSE_SPREAD if len(definer.chooser().word.senses) > 1 else 0
    steps = [
        Step(guess, by_quick_model, 16 if is_pretrained else 8, effort.guessed),
        Step(judge, hypot(by_best_model, by_sense), 2, effort.judged),
    ]
    return [*steps, Step(read_in_full, FULL_SPREAD, batch=1)] if is_pretrained else steps


def suggestions_from(
    gaps: Sequence[GuessedGap], search: Search, definer: Definer | None = None
) -> list[Suggestion]:
    """The last steps alone, for sentences that are given and that the best model has read."""
    gaps = [identify(one, search.target, least=0) or one for one in gaps]
    gaps = weigh_rivals((definer or Definer(search)).define(gaps), search)
    return list(describe(in_order(gaps), search))


def doubtful_last(suggestions: list[Suggestion]) -> list[Suggestion]:
    return sorted(suggestions, key=lambda suggestion: suggestion.is_doubtful)
