"""Which sentences may share a card with another."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import TYPE_CHECKING

from ..language.tokens import fold, sentence_key
from .more_sentences import MOST

if TYPE_CHECKING:
    from ..suggest import Suggestion

# Not fitted. The first is where the dialog's bar turns green.
_LEAST_GUESSABILITY = 0.6
_LEAST_SCORE = -1.0
"""Under this, a sentence that can be guessed has faults of form, or is like a better one."""
_NEW_FORM = 1.5
"""What a form of the word that the card lacks is worth, in points of the score."""
_SAME_WORDING = 0.6


def to_search_for(sentences: int) -> int:
    """How many more suggestions it takes to fill a card, as some will not do."""
    return 2 * (sentences - 1)


def has_sense(found: Suggestion, definition: str | None) -> bool:
    """A definition in doubt between two glosses shows both, and covers each."""
    return set((found.definition or "").split("; ")) <= set((definition or "").split("; "))


def weakness(found: Suggestion) -> str:
    """Why it can join no card, to follow the sentence in a message; "" if it can."""
    if found.warnings:
        return f"has a warning ({found.warnings[0]})"
    is_hard = found.guessability < _LEAST_GUESSABILITY
    return f"is less guessable than {_LEAST_GUESSABILITY:.0%}" * is_hard


def objection(first: Suggestion, other: Suggestion) -> str:
    """Why the other cannot join the first, in the same manner."""
    if other.key != first.key:
        return "is about another word"
    return weakness(other) or "has another sense" * (not has_sense(other, first.definition))


def _answer(found: Suggestion) -> tuple[str, ...]:
    return tuple(fold(found.sentence[start:end]) for start, end in found.gaps)


def _is_like(found: Suggestion, sentences: Iterable[str]) -> bool:
    own = sentence_key(found.sentence)
    return any(
        SequenceMatcher(None, own, sentence_key(other), autojunk=False).ratio() > _SAME_WORDING
        for other in sentences
    )


def varied(
    candidates: Iterable[Suggestion],
    count: int,
    sentences: Sequence[str],
    answers: Iterable[tuple[str, ...]] = (),
) -> tuple[Suggestion, ...]:
    """The best few for a card that has these sentences and answers, in new words and forms."""
    left, seen = [found for found in candidates if found.score >= _LEAST_SCORE], set(answers)
    chosen: list[Suggestion] = []
    while left and len(chosen) < count:
        best = max(left, key=lambda found: found.score + _NEW_FORM * (_answer(found) not in seen))
        left.remove(best)
        if not _is_like(best, [*sentences, *(found.sentence for found in chosen)]):
            chosen.append(best)
            seen.add(_answer(best))
    return tuple(chosen)


def companions(
    first: Suggestion, candidates: Iterable[Suggestion], sentences: int
) -> tuple[Suggestion, ...]:
    """Those that fill the first's card up to so many sentences, as far as good ones go."""
    fit = (found for found in candidates if not objection(first, found))
    return varied(fit, min(sentences, MOST) - 1, [first.sentence], [_answer(first)])
