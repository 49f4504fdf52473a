"""The gaps of a sentence that the learner wrote. Each word is read where it stands."""

from ..corpus.sentence import Sentence
from ..errors import ClozeError
from ..language.fields import first_line
from ..language.language import Language
from ..language.lexicon import Paradigm
from ..language.tokens import normalize
from ..messages import tr
from .gap import Gap, guess_gaps
from .notices import Advice, Notice
from .pipeline import doubtful_last, suggestions_from
from .resources import Resources
from .rules.fair_gaps import is_fair
from .scoring.homographs import read_in_context
from .search import Search
from .sentences.gaps import gap_in
from .values import Options, Result, Suggestion
from .words.known import is_worth_a_card
from .words.literal import taken_places
from .words.look_up import look_up
from .words.passage import Passage
from .words.phrasebook import Phrasebook
from .words.query import LONGEST_FIELD, Query
from .words.resolving import resolve, separable_verbs, word_target
from .words.spoken_target import as_read_in
from .words.target import Placed

_LONGEST = 600
_TOO_LONG = Notice(Advice.SENTENCE_TOO_LONG, count=_LONGEST)
_FEWEST_WORDS = 4


def _passage(text: str, language: Language) -> Passage:
    sentence = Sentence(normalize(text))
    if len(sentence.text) > _LONGEST:
        raise ClozeError(_TOO_LONG.text)
    return Passage(sentence, language)


def is_unpunctuated_sentence(query: Query, language: Language) -> bool:
    """Whether a query is a sentence with no capital or stop: "min katt sover på soffan"."""
    return (
        len(query.words) >= _FEWEST_WORDS
        and not language.vocabulary.finite_verbs.isdisjoint(query.words[1:])
        and language.vocabulary.usual(query.words[0]) != (query.words[0], "verb")
    )


def _readings(passage: Passage, resources: Resources) -> dict[int, Paradigm]:
    """The likeliest reading at the position of each word that is no name."""
    gaps = [Gap(passage, (i,)) for i in passage.words if i not in passage.names]
    readings = {}
    for guessed in guess_gaps(resources.best_model, gaps, quick=True):
        (place,) = guessed.gap.places
        paradigms = look_up(passage.folded[place], resources).attested
        if analyses := read_in_context(guessed, 0, paradigms):
            readings[place] = analyses[0].paradigm
    return readings


def _targets(passage: Passage, resources: Resources) -> list[Placed]:
    """The words and phrases of a sentence that are worth a card, with their positions."""
    targets = separable_verbs(passage, resources)
    for place, paradigm in _readings(passage, resources).items():
        is_free = all(place not in places for _, places in targets)
        if is_free and is_worth_a_card(*paradigm.key[:2], resources.language):
            targets.append((word_target([paradigm], resources), (place,)))
    phrases = Phrasebook(resources).phrases_in(passage, targets)
    taken = taken_places(passage, phrases)
    return [*phrases, *(placed for placed in targets if taken.isdisjoint(placed[1]))]


def _suggestions(
    passage: Passage, targets: list[Placed], resources: Resources, options: Options
) -> list[Suggestion]:
    """A suggestion for each target. The model tries all their gaps in one go."""
    targets = [(as_read_in(target, passage, at, resources), at) for target, at in targets]
    searches = [Search.of(resources, target, options) for target, _ in targets]
    pairs = zip(targets, searches, strict=True)
    gaps = [
        gap_in(passage, places, search, tr("Your own sentence")) for (_, places), search in pairs
    ]
    return [
        suggestions_from([guessed], search)[0]
        for guessed, search in zip(guess_gaps(resources.best_model, gaps), searches, strict=True)
    ]


def suggest_sentence(field: str, resources: Resources, options: Options) -> Result:
    """A suggestion for each fair gap of a raw field's first line, the most guessable first."""
    text = first_line(field[:LONGEST_FIELD])
    if len(text) > _LONGEST:
        return Result(field, "", (), (), (_TOO_LONG,))
    passage = _passage(text, resources.language)
    fair = [(t, at) for t, at in _targets(passage, resources) if is_fair(passage, at, t)]
    suggestions = _suggestions(passage, fair, resources, options)
    suggestions.sort(key=lambda suggestion: -suggestion.guessability)
    if options.sound_first:
        suggestions = doubtful_last(suggestions)
    advice = [] if suggestions else [Notice(Advice.NO_GOOD_GAP)]
    return Result(field, "", tuple(suggestions), (), (*advice, *resources.damage))


def gap_for(query: Query, text: str, resources: Resources) -> Suggestion | None:
    """The sentence with the word as its gap, fair or not. None if it does not hold the word."""
    passage = _passage(text, resources.language)
    target = resolve(query, resources)[0] if query.words else None
    if target and (places := target.find(passage)):
        return _suggestions(passage, [(target, places)], resources, Options())[0]
    return None
