"""Which sentences may take turns on one card."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from enum import Enum, auto
from typing import TYPE_CHECKING

from ..errors import ClozeError
from ..language.tokens import fold, sentence_key
from ..messages import tr
from .card import Card, Skip, SkipKind, Word

if TYPE_CHECKING:
    from ..suggest import Result, Suggestion

USUAL_SENTENCES, MAX_SENTENCES = 3, 5
# Set by reading the cards of the development words.
_LEAST_GUESSABILITY, _LEAST_WITH_WEAK_DEFINITION = 0.3, 0.6
_LEAST_SCORE, _MOST_BELOW_FIRST = -4.0, 3.0
"""A sentence that is under the score and so far below the first has faults that this one lacks."""
_NEW_FORM = 1.5
"""What a form of the word that the card lacks is worth, in points of the score."""
_SAME_WORDING = 0.6


class Objection(Enum):
    OTHER_WORD = auto()
    WARNING = auto()
    HARD_TO_GUESS = auto()
    OTHER_SENSE = auto()


def objection(other: Suggestion, first: Suggestion | None = None) -> Objection | None:
    """Why a sentence cannot join the card of `first`, or without `first` any card."""
    if first and other.key != first.key:
        return Objection.OTHER_WORD
    if any(problem != "weak-definition" for problem in other.problems):
        return Objection.WARNING
    if other.guessability < _least_guessability(other):
        return Objection.HARD_TO_GUESS
    return Objection.OTHER_SENSE if first and not _shares_sense(other, first) else None


def _least_guessability(other: Suggestion) -> float:
    """What the sentence itself must tell. A definition that tells little leaves it more."""
    return _LEAST_WITH_WEAK_DEFINITION if other.problems else _LEAST_GUESSABILITY


def check_can_join(other: Suggestion, first: Suggestion | None = None) -> None:
    """Raise if a sentence that the learner has chosen meets an `objection`."""
    if kind := objection(other, first):
        reason = {
            Objection.OTHER_WORD: tr("It is about another word."),
            Objection.WARNING: tr("It has a warning: {text}.", text="; ".join(other.warnings)),
            Objection.HARD_TO_GUESS: tr(
                "It is less guessable than {n:.0%}.", n=_least_guessability(other)
            ),
            Objection.OTHER_SENSE: tr("It has another sense."),
        }[kind]
        raise ClozeError("“{text}” cannot join the first. {why}", text=other.sentence, why=reason)


def companions(
    first: Suggestion, candidates: Iterable[Suggestion], sentences: int
) -> tuple[Suggestion, ...]:
    """The candidates that fill a new card up to so many sentences, as far as good ones go."""
    fit = _joining(first, candidates)
    return _varied(fit, min(sentences, MAX_SENTENCES) - 1, [first.sentence], [_answer(first)])


def topped_up(word: Word, result: Result, free: Iterable[Suggestion], sentences: int) -> Card:
    """The free suggestions that fill a stored card up to so many sentences.

    The card's definition names the sense, also where the learner has reworded it.
    """
    good = [other for other in free if not objection(other)]
    if result.senses or len({other.key for other in result.suggestions}) > 1:
        if not word.meaning:
            return Card(word, skip=Skip(SkipKind.NO_DEFINITION))
        if any(_has_sense(other, word.meaning) for other in result.suggestions):
            good = [other for other in good if _has_sense(other, word.meaning)]
    fit = _joining(good[0], good) if good else []
    if more := _varied(fit, sentences - len(word.sentences), word.sentences):
        return Card(word, more[0], more[1:], result, ticked=True)
    return Card(word, skip=Skip(SkipKind.NO_COMPANION))


def easiest(sentences: Sequence[Suggestion]) -> Suggestion:
    """The one that a card shows when it is new or has lapsed: a mined or filmed line, if any."""
    if sentences[0].is_own_line or sentences[0].clip:
        return sentences[0]
    return max(sentences, key=lambda one: one.guessability)


def _joining(first: Suggestion, candidates: Iterable[Suggestion]) -> list[Suggestion]:
    least = min(_LEAST_SCORE, first.score - _MOST_BELOW_FIRST)
    return [other for other in candidates if other.score >= least and not objection(other, first)]


def _shares_sense(other: Suggestion, first: Suggestion) -> bool:
    if other.sense_ids and first.sense_ids:
        return other.sense_ids <= first.sense_ids
    return _has_sense(other, first.definition)


def _has_sense(suggestion: Suggestion, definition: str | None) -> bool:
    """Whether a card's written definition covers a sense. One that shows two covers each."""
    return set((suggestion.definition or "").split("; ")) <= set((definition or "").split("; "))


def _answer(suggestion: Suggestion) -> tuple[str, ...]:
    return tuple(fold(suggestion.sentence[start:end]) for start, end in suggestion.gaps)


def is_near_copy(sentence: str, sentences: Iterable[str]) -> bool:
    key = sentence_key(sentence)
    return any(
        SequenceMatcher(None, key, sentence_key(other), autojunk=False).ratio() > _SAME_WORDING
        for other in sentences
    )


def _varied(
    candidates: Iterable[Suggestion],
    count: int,
    sentences: Sequence[str],
    answers: Iterable[tuple[str, ...]] = (),
) -> tuple[Suggestion, ...]:
    """The best few for a card that has these sentences and answers, in new words and forms."""
    left, seen = list(candidates), set(answers)
    chosen: list[Suggestion] = []
    while left and len(chosen) < count:
        best = max(left, key=lambda s: s.score if _answer(s) in seen else s.score + _NEW_FORM)
        left.remove(best)
        if not is_near_copy(best.sentence, [*sentences, *(other.sentence for other in chosen)]):
            chosen.append(best)
            seen.add(_answer(best))
    return tuple(chosen)
