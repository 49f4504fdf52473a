"""A text's new words as a source, and a plan that searches only for those that are wanted."""

from __future__ import annotations

from collections import deque
from collections.abc import Container
from dataclasses import replace
from typing import TYPE_CHECKING

from ..errors import ClozeError
from ..files.progress import Progress
from ..language.readings import Words
from .card import Card, State, Word
from .plan import Plan, PlanRules

if TYPE_CHECKING:
    from ..library.texts import Text
    from ..suggest import Options, Suggester
    from ..suggest.mining.new_words import Mined

TICKED_AT_FIRST = 20


def mine_text(
    text: Text,
    suggester: Suggester,
    options: Options,
    progress: Progress,
    *,
    handled: Words | None = None,
    done: Container[str] = (),
) -> Mined:
    """A text's new words. `handled` words have a card or a mark; `done` are keys of look-ups."""
    known = frozenset(handled or ()).union(options.known or ())
    return suggester.mine(text, replace(options, known=known), done, progress, handled=handled)


def words_in(mined: Mined) -> list[Word]:
    return [Word(new.word, reading=new.reading, in_text=new) for new in mined.words]


class TextPlan(Plan):
    """Lists a waiting card for each new word at once, and proposes the first twenty.

    A proposed card with a warning or no sentence gives way to one of the next twenty.
    """

    def __init__(
        self, mined: Mined, suggester: Suggester, options: Options, rules: PlanRules
    ) -> None:
        super().__init__(words_in(mined), suggester, options, replace(rules, sentences=1))
        self.mined = mined
        self.cards += (Card(word, ticked=i < TICKED_AT_FIRST) for i, word in enumerate(self.words))
        self.current = -1
        """The position that the learner is at, which is searched for though it is not ticked."""
        self._decided: set[int] = set()
        """The positions that the learner has ticked or unticked."""
        self._reserves = deque(range(TICKED_AT_FIRST, min(len(self.cards), 2 * TICKED_AT_FIRST)))
        """The positions to propose next. Cards with a harmless warning return as the last."""

    @property
    def left(self) -> int:
        return len(self._wanted())

    def _wanted(self) -> list[int]:
        """The positions that are still to be searched for, the learner's own first."""
        current = self.current
        wanted = (i for i, card in enumerate(self.cards) if card.ticked or i == current)
        return sorted((i for i in wanted if self.cards[i].is_waiting), key=lambda i: i != current)

    def tick(self, position: int, ticked: bool) -> None:
        self._decided.add(position)
        super().tick(position, ticked)

    def plan_next(self) -> None:
        for position in self._wanted()[:1]:
            (card,) = self._cards_for(self.words[position], 1)
            with self._assigning:
                self._place(position, self._marked(card))
            self.searched += 1

    def _place(self, position: int, card: Card) -> None:
        """Put a card in the place of the waiting one, which the learner may have unticked."""
        was_ticked = self.cards[position].ticked
        self.cards[position] = replace(card, ticked=was_ticked and card.ticked)
        if not was_ticked or position in self._decided or card.state is State.READY:
            return
        if card.state is State.CHECK:
            super().tick(position, False)
            self._reserves.append(position)
        while self._reserves:
            reserve = self._reserves.popleft()
            is_open = self.cards[reserve].state in (State.WAITING, State.UNTICKED)
            if is_open and reserve not in self._decided:
                super().tick(reserve, True)
                return

    def swap_source(self, position: int) -> bool:
        """Swap the text's own sentence for the library's best, or back. False if there is none."""
        card = self.cards[position]
        others = [s for s in card.candidates if s.in_place_of != card.own_line]
        return self._swap_for(position, others)

    def coverage(self) -> tuple[float, float]:
        """The share of the text that is known now, and with the ticked and added cards."""
        pairs = list(zip(self.mined.words, self.cards, strict=True))
        marked = (word for word, card in pairs if card.mark)
        chosen = (word for word, card in pairs if card.mark or card.ticked or card.added)
        return self.mined.coverage(marked), self.mined.coverage(chosen)


def plan_text(
    text: Text,
    suggester: Suggester,
    options: Options,
    rules: PlanRules,
    handled: Words,
    progress: Progress,
) -> TextPlan:
    """The plan for a text's new words. Raises if it has none."""
    mined = mine_text(text, suggester, options, progress, handled=handled)
    if not mined.words:
        raise ClozeError("{title}: it has no word that is new to you", title=text.title)
    return TextPlan(mined, suggester, options, rules)
