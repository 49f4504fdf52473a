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

MAX_SENTENCES = 5
# Not fitted. The first is where the suggest window's bar turns green.
_LEAST_GUESSABILITY = 0.6
_LEAST_SCORE = -2.0
"""Under this score, a sentence that can be guessed has faults of form, or is like a better one."""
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
    if other.concerns:
        return Objection.WARNING
    if other.guessability < _LEAST_GUESSABILITY:
        return Objection.HARD_TO_GUESS
    return Objection.OTHER_SENSE if first and not _shares_sense(other, first) else None


def check_can_join(other: Suggestion, first: Suggestion | None = None) -> None:
    """Raise if a sentence that the learner has chosen meets an `objection`."""
    if kind := objection(other, first):
        reason = {
            Objection.OTHER_WORD: tr("It is about another word."),
            Objection.WARNING: tr("It has a warning: {text}.", text="; ".join(other.warnings)),
            Objection.HARD_TO_GUESS: tr(
                "It is less guessable than {n:.0%}.", n=_LEAST_GUESSABILITY
            ),
            Objection.OTHER_SENSE: tr("It has another sense."),
        }[kind]
        raise ClozeError("“{text}” cannot join the first. {why}", text=other.sentence, why=reason)


def companions(
    first: Suggestion, candidates: Iterable[Suggestion], sentences: int
) -> tuple[Suggestion, ...]:
    """The candidates that fill a new card up to so many sentences, as far as good ones go."""
    fit = (other for other in candidates if not objection(other, first))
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
    fit = (other for other in good if not objection(other, good[0]))
    if more := _varied(fit, sentences - len(word.sentences), word.sentences):
        return Card(word, more[0], more[1:], result, ticked=True)
    return Card(word, skip=Skip(SkipKind.NO_COMPANION))


def _shares_sense(other: Suggestion, first: Suggestion) -> bool:
    if other.sense_ids and first.sense_ids:
        return other.sense_ids <= first.sense_ids
    return _has_sense(other, first.definition)


def _has_sense(suggestion: Suggestion, definition: str | None) -> bool:
    """Whether a card's written definition covers a sense. One that shows two covers each."""
    return set((suggestion.definition or "").split("; ")) <= set((definition or "").split("; "))


def _answer(suggestion: Suggestion) -> tuple[str, ...]:
    return tuple(fold(suggestion.sentence[start:end]) for start, end in suggestion.gaps)


def _is_near_copy(sentence: str, sentences: Iterable[str]) -> bool:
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
    left, seen = [other for other in candidates if other.score >= _LEAST_SCORE], set(answers)
    chosen: list[Suggestion] = []
    while left and len(chosen) < count:
        best = max(left, key=lambda s: s.score if _answer(s) in seen else s.score + _NEW_FORM)
        left.remove(best)
        if not _is_near_copy(best.sentence, [*sentences, *(other.sentence for other in chosen)]):
            chosen.append(best)
            seen.add(_answer(best))
    return tuple(chosen)
