"""Judging a typed answer in the reviewer.

The card's script shows a first verdict at once, and tells what was typed if its table is not
enough. The library's verdict follows from a thread. Nothing here grades the card.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from anki.cards import Card
from aqt.main import AnkiQt

from ..errors import ClozeError
from ..messages import tr_n
from ..notes.existing import StoredCard, stored_card
from ..notes.mix_ups import Pair, note_mix_up
from ..notes.rotation import script
from ..notes.settings import load_settings
from .window import unload_when_idle
from .work import short_thread_turns

if TYPE_CHECKING:
    from ..suggest import Suggester
    from ..suggest.answers.verdicts import Judgement

T = TypeVar("T")

_ASK = """<script>
if (clozeAIAnswers.asked) pycmd("cloze-ai:typed:" + JSON.stringify(clozeAIAnswers.asked));
</script>"""
_WORTH_AN_OFFER = 2
"""So often a pair is mixed up before the back offers contrast cards."""
_counted: dict[tuple[int, int], int] = {}
"""The pair's count for the review last judged, whose back is drawn again after an edit."""
offered: list[str | Pair] = []
"""The language and the words of the offer that the reviewer shows."""


def _stored(mw: AnkiQt, card: Card) -> StoredCard | None:
    with suppress(ClozeError):
        return stored_card(mw.col, card.nid, load_settings(mw.col))
    return None


def _in_background(mw: AnkiQt, task: Callable[[], T], done: Callable[[T], object]) -> None:
    """A library that cannot be read is no reason to interrupt a review: its windows will tell."""

    def finish(future: Future[T]) -> None:
        with suppress(ClozeError, OSError):
            done(future.result())

    mw.taskman.run_in_background(short_thread_turns()(task), finish, uses_collection=False)


def _suggester(language: str) -> Suggester:
    """Its imports take a while, so only a thread may ask for one."""
    from .session import suggester

    return suggester(language)


def _warm_up(mw: AnkiQt, language: str) -> None:
    _in_background(mw, lambda: _suggester(language).warm_up(), lambda _: unload_when_idle(mw))


def with_judge(mw: AnkiQt, side: str, card: Card) -> str:
    """A side that has a typing box or its comparison. The language loads while the learner types.

    The back of a template that lacks the script is lent it.
    """
    if not (stored := _stored(mw, card)):
        return side
    if mw.reviewer.state == "question":
        _warm_up(mw, stored.language)
        return side
    return side + ("" if "clozeAIAnswers" in side else script("answers")) + _ASK


def judge_typed(mw: AnkiQt, message: str) -> None:
    """Judge what the script has sent, and tell it the verdict if that back is still shown."""
    card = mw.reviewer.card
    if not (card and (stored := _stored(mw, card))):
        return
    review, asked = (card.id, card.reps), json.loads(message)

    def show(outcome: tuple[Judgement, str]) -> None:
        judgement, remark = outcome
        unload_when_idle(mw)
        if not mw.col:
            return
        offer = _offer(mw, review, stored, judgement)
        now = mw.reviewer.card
        if mw.state == "review" and now and (now.id, now.reps) == review:
            arguments = json.dumps([judgement.verdict, remark, offer])
            mw.web.eval(f"clozeAIAnswers.hear?.(...{arguments})")

    _in_background(mw, lambda: _judged(stored, asked), show)


def _judged(stored: StoredCard, asked: dict[str, Any]) -> tuple[Judgement, str]:
    suggester = _suggester(stored.language)
    from ..suggest.answers.gap_word import Question
    from ..suggest.given_gap import fill_blanks

    sentence, gaps = fill_blanks(asked["sentence"], asked["words"])
    facts = stored.word, stored.definition, asked["form"], stored.reading
    return suggester.judge(Question(sentence, tuple(gaps), *facts), asked["typed"])


def _offer(mw: AnkiQt, review: tuple[int, int], stored: StoredCard, judgement: Judgement) -> str:
    """Count a wrong word that a dictionary has. Returns any offer of contrast cards."""
    if not (judgement.verdict == "wrong" and judgement.note):
        return ""
    if review not in _counted:
        _counted.clear()
        _counted[review] = note_mix_up(mw.col.path, stored.language, stored.word, judgement.word)
    if _counted[review] < _WORTH_AN_OFFER:
        return ""
    offered[:] = stored.language, (stored.word, judgement.word)
    return tr_n(
        "You have mixed these up {count} time. Make contrast cards…",
        "You have mixed these up {count} times. Make contrast cards…",
        _counted[review],
    )
