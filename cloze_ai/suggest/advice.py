"""Why a search has no sentence, or no good one, and what to do about it."""

from collections import Counter
from itertools import chain, islice

from ..language.codes import language_name
from ..language.tokens import has_han
from .notices import Advice, Exclusion, Notice
from .problems import Problem
from .rules.fair_gaps import is_fair
from .search import Search
from .sentences.sources import corpus_hits, exclusions, starter_hits
from .values import Suggestion
from .words.passage import Passage

_LITTLE_TEXT = 2000
_MOST_PHRASES = 3


def _left_out(search: Search) -> Counter[Exclusion]:
    """The sentences that hold the word, by the reason why none was offered."""
    target, limit, exclusion = search.target, search.effort.skimmed, exclusions(search)
    hits = chain(corpus_hits(search, target.slots, limit), islice(starter_hits(search), limit))
    reasons: Counter[Exclusion] = Counter()
    other_word = (
        Exclusion.READING if target.sound and has_han(target.lemma) else Exclusion.HOMOGRAPH
    )
    for hit in {hit.text: hit for hit in hits}.values():
        passage = Passage(hit.sentence(), search.language)
        if places := target.find(passage):
            unfair = None if is_fair(passage, places, target) else Exclusion.UNFAIR
            if search.longer.takes(passage, places):
                unfair = Exclusion.IN_PHRASE
            reasons[exclusion(hit.text, hit.words) or unfair or other_word] += 1
    return reasons


def _about_sentences(search: Search, suggestions: list[Suggestion], typed: str) -> Notice | None:
    lemma = search.target.lemma
    if not suggestions:
        excluded = tuple(_left_out(search).most_common())
        if [reason for reason, _ in excluded] == [Exclusion.IN_PHRASE]:
            return Notice(Advice.ONLY_IN_PHRASES, lemma, search.longer.names[:_MOST_PHRASES])
        if excluded:
            return Notice(Advice.ALL_EXCLUDED, lemma, excluded=excluded)
        return Notice(Advice.NOT_FOUND, typed)
    if all(Problem.OTHER_MEANING in suggestion.problems for suggestion in suggestions):
        return Notice(Advice.MEANING_NOT_FOUND, lemma, (search.meaning,))
    if all(Problem.HARD_TO_GUESS in suggestion.problems for suggestion in suggestions):
        return Notice(Advice.HARD_TO_GUESS, lemma)
    return None


def _about_little_text(search: Search) -> Notice | None:
    count = search.language.library_sentences
    if count is None or count >= _LITTLE_TEXT or search.options.corpus:
        return None
    return Notice(Advice.LITTLE_TEXT, language_name(search.language.code), count=count)


def advise(
    search: Search, suggestions: list[Suggestion], typed: str, alternatives: tuple[str, ...]
) -> tuple[Notice, ...]:
    """The notices of a search. `alternatives` are the words that `typed` may have meant."""
    notices = [_about_sentences(search, suggestions, typed)]
    if suggestions:
        notices.append(_about_little_text(search))
    elif alternatives:
        notices.append(Notice(Advice.DID_YOU_MEAN, alternatives[0], alternatives[1:]))
    return (*filter(None, notices), *search.resources.damage)
