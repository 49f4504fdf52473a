"""Contrast cards: for two words that the learner mixes up, sentences that only one of them fits."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from ..errors import ClozeError
from ..files.progress import Progress, no_progress
from ..language.tokens import fold, sentence_key
from .card import Draft, Word
from .rotation import is_near_copy
from .search import search

if TYPE_CHECKING:
    from ..suggest import Options, Suggester, Suggestion

SENTENCES = 2
"""The usual number of cards for each of the two words."""
_CANDIDATES = 20


def _in_one_class(pair: tuple[str, str], suggester: Suggester) -> list[Word]:
    """The words in a class that both can have: "tro" is the verb beside "tycka"."""
    ones, others = map(suggester.readings, pair)
    alike = ((a, b) for a in ones for b in others if a.word_class == b.word_class and a != b)
    readings = next(alike, (ones[0], others[0]))
    return [Word(text, reading=reading) for text, reading in zip(pair, readings, strict=True)]


def _sound(word: Word, suggester: Suggester, options: Options) -> list[Suggestion]:
    """The word's suggestions that teach nothing false: in the asked class, or else in any."""
    for asked in (word, Word(word.text)):
        result = search(asked, suggester, replace(options, count=_CANDIDATES))
        if sound := [one for one in result.suggestions if not one.is_doubtful]:
            return sound
    raise ClozeError("{word}: the library has no good sentence for it", word=word.text)


def _unlike(suggestions: Iterable[Suggestion]) -> Iterator[Suggestion]:
    sentences: list[str] = []
    for one in suggestions:
        if not is_near_copy(one.sentence, sentences):
            sentences.append(one.sentence)
            yield one


def _draft(one: Suggestion, rival: Suggestion) -> Draft:
    """The gap names both words, and the back says what the other one means."""
    choice = " / ".join(sorted([one.word, rival.word], key=fold))
    meaning = f"≠ {rival.word}: {rival.definition}" if rival.definition else ""
    return Draft(replace(one, hint=choice), meaning=meaning)


def contrast_cards(
    pair: tuple[str, str],
    suggester: Suggester,
    options: Options,
    count: int = SENTENCES,
    progress: Progress = no_progress,
) -> list[Draft]:
    """Up to `count` cards for each word, in an order that tells nothing. Raises if one has none."""

    def watched(suggestions: Iterable[Suggestion], share: float) -> Iterable[Suggestion]:
        for suggestion in suggestions:
            progress(share)
            yield suggestion

    sides: list[list[Suggestion]] = []
    for word in _in_one_class(pair, suggester):
        progress(len(sides) / 4)
        sides.append(_sound(word, suggester, options))
    if sides[0][0].key == sides[1][0].key:
        raise ClozeError("“{one}” and “{other}” are the same word", one=pair[0], other=pair[1])
    drafts = []
    for place, own in enumerate(sides):
        rival, share = sides[1 - place][0], (2 + place) / 4
        chosen = list(islice(_unlike(suggester.excluding(watched(own, share), rival)), count))
        if not chosen:
            raise ClozeError(
                "No sentence surely takes “{word}” and not “{other}”. They may mean the same, "
                "or it takes more sentences or the pretrained model to tell them apart.",
                word=own[0].word,
                other=rival.word,
            )
        drafts += [_draft(one, rival) for one in chosen]
    return sorted(drafts, key=lambda draft: sentence_key(draft.suggestion.sentence))
