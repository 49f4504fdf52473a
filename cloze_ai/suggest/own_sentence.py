"""The gaps of a sentence that the learner wrote. Each word is read where it stands."""

from dataclasses import replace

from ..corpus.sentence import Sentence
from ..errors import ClozeError
from ..language.fields import first_line
from ..language.language import Language
from ..language.lexicon import Paradigm
from ..language.tokens import normalize
from .notices import Advice, Notice
from .pipeline import doubtful_last, ranked
from .resources import Resources
from .rules.fair_gaps import is_fair
from .scoring.gap import Gap, guessed
from .scoring.homographs import identified, read_in_context
from .search import Search
from .senses.definitions import Definer
from .sentences.gaps import gap_in
from .values import Options, Result, Suggestion
from .words.look_up import look_up
from .words.multiword import Placed, is_worth_a_card, phrase_at, separable_verbs
from .words.passage import Passage
from .words.query import LONGEST_FIELD, Query
from .words.resolving import resolve, word_target

SOURCE = "Your own sentence"
_LONGEST = 600
_TOO_LONG = Notice(Advice.SENTENCE_TOO_LONG, count=_LONGEST)
_FEWEST_WORDS = 4


def _passage(text: str, language: Language) -> Passage:
    sentence = Sentence(normalize(text))
    if len(sentence.text) > _LONGEST:
        raise ClozeError(_TOO_LONG.text)
    return Passage(sentence, language)


def is_hasty(query: Query, language: Language) -> bool:
    """A sentence typed with no capital or stop: "min katt sover på soffan"."""
    finite = language.vocabulary.finite_verbs
    return (
        len(query.words) >= _FEWEST_WORDS
        and not finite.isdisjoint(query.words[1:])
        and (language.vocabulary.usual(query.words[0]) != (query.words[0], "verb"))
    )


def _readings(passage: Passage, resources: Resources) -> dict[int, Paradigm]:
    """For the position of each word that is no name."""
    places = [i for i in passage.words if i not in passage.names]
    tried = guessed(resources.best_model, [Gap(passage, (i,)) for i in places], quick=True)
    words = (look_up(passage.folded[i], resources).attested for i in places)
    read = (read_in_context(found, 0, own) for found, own in zip(tried, words, strict=True))
    return {i: own[0].paradigm for i, own in zip(places, read, strict=True) if own}


def _targets(passage: Passage, resources: Resources) -> list[Placed]:
    found = separable_verbs(passage, resources)
    for place, paradigm in _readings(passage, resources).items():
        is_free = all(place not in places for _, places in found)
        if is_free and is_worth_a_card(*paradigm.key[:2], resources.language):
            phrase = paradigm.word_class == "verb" and phrase_at(
                passage, place, paradigm, resources
            )
            found.append(phrase or (word_target([paradigm], resources), (place,)))
    return found


def _suggestions(
    passage: Passage, targets: list[Placed], resources: Resources, options: Options
) -> list[Suggestion]:
    """The model tries all the gaps in one go."""
    searches = [Search.of(resources, target, options) for target, _ in targets]
    pairs = zip(targets, searches, strict=True)
    gaps = [gap_in(passage, places, search, SOURCE) for (_, places), search in pairs]
    return [
        suggestion
        for found, search in zip(guessed(resources.best_model, gaps), searches, strict=True)
        for suggestion in ranked(
            [identified(found, search.target, least=0) or found], search, Definer(search)
        )
    ]


def best_gaps(text: str, resources: Resources, options: Options) -> list[Suggestion]:
    """A suggestion for each word that makes a fair gap, the most guessable first."""
    passage = _passage(text, resources.language)
    fair = [
        (t, places) for t, places in _targets(passage, resources) if is_fair(passage, places, t)
    ]
    found = _suggestions(passage, fair, resources, replace(options, count=1))
    found.sort(key=lambda suggestion: -suggestion.guessability)
    return doubtful_last(found) if options.sound_first else found


def result(field: str, resources: Resources, options: Options) -> Result:
    text = first_line(field[:LONGEST_FIELD])
    if len(text) > _LONGEST:
        return Result(field, "", (), (), (_TOO_LONG,))
    found = best_gaps(text, resources, options)
    advice = [] if found else [Notice(Advice.NO_GOOD_GAP)]
    return Result(field, "", tuple(found), (), (*advice, *resources.damage))


def gap_for(query: Query, text: str, resources: Resources) -> Suggestion | None:
    """Fair or not. None if the sentence does not hold the word."""
    passage = _passage(text, resources.language)
    target = resolve(query, resources)[0] if query.words else None
    if target and (places := target.find(passage)):
        return _suggestions(passage, [(target, places)], resources, Options())[0]
    return None
