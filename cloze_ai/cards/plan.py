"""Cards for many words: which sentence goes to which card, and the learner's changes to that."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from threading import Lock, RLock
from typing import TYPE_CHECKING

from ..files.progress import Progress, no_progress
from ..language.readings import Reading, WordSet, mark_of
from ..language.tokens import normalize, sentence_key
from .card import ANY_READING, Card, Draft, Skip, SkipKind, State, Word, enrich, in_sense, reworded
from .rotation import companions, topped_up
from .search import search

if TYPE_CHECKING:
    from ..suggest import Options, Result, Suggester, Suggestion

_SPARES = 4
"""Suggestions beyond those that a word's cards need, to swap for or in place of taken ones."""


@dataclass(frozen=True)
class PlanRules:
    sentences: int = 1
    """Cards for each word."""
    least_guessability: float = 0
    again: bool = False
    """Also take words that have a card, or that are listed twice."""
    fill: str = ""
    """The field of the source notes that takes the sentences, or "" to add new notes."""
    quick: bool = False
    """Do without the pretrained model."""
    rotate: int = 1
    """The most sentences that take turns on each card."""
    doubtful: bool = False
    """Also tick the cards that may teach something false."""

    @property
    def refuses_duplicates(self) -> bool:
        return not (self.again or self.fill)


class Plan:
    """Gives each word its cards, with no sentence twice but the lines of a mined text.

    A card keeps its position in `cards`, so one thread may read and edit while another runs.
    """

    def __init__(
        self,
        words: Sequence[Word],
        suggester: Suggester,
        options: Options,
        rules: PlanRules,
        with_cards: frozenset[Reading] = frozenset(),
    ) -> None:
        self.words, self.suggester, self.rules = words, suggester, rules
        self.cards: list[Card] = []
        self.searched = 0
        self._rotate = 1 if rules.fill else rules.rotate
        count = (rules.sentences - 1) * self._rotate + 1 + _SPARES
        self.options = replace(options, count=count, hurry=rules.quick)
        if self._rotate > 1:
            self.options = replace(self.options, is_enough=self._fills_a_card)
        self._without_spares: set[Word] = set()
        self._with_cards = WordSet(with_cards) if with_cards and rules.refuses_duplicates else None
        self._claimed: set[str] = set()
        self._planned_words: set[Reading] = set()
        self._added_words: set[Reading] = set()
        self._marks: Mapping[Reading, str] = {}
        self._ticked_when_marked: set[int] = set()
        self._running, self._assigning = Lock(), RLock()

    @property
    def left(self) -> int:
        """How many words are still to be searched for."""
        return len(self.words) - self.searched

    @property
    def share_done(self) -> float:
        return self.searched / max(1, self.searched + self.left)

    @property
    def running(self) -> bool:
        return self._running.locked()

    def run(self, progress: Progress = no_progress) -> None:
        """Plan the words that are left. If `progress` raises, another call goes on from there."""
        with self._running:
            while self.left:
                self.plan_next()
                progress(self.share_done)

    def plan_next(self) -> None:
        self.cards += self._cards_for(self.words[self.searched], self.rules.sentences)
        self.searched += 1

    def _cards_for(self, word: Word, count: int) -> list[Card]:
        if skip := word.skip or self._why_not_search(word):
            return [Card(word, skip=skip)]
        options = self.options
        if word.reading and not (word.in_text or word.sentences):
            options = replace(options, count=1, is_enough=self._has_what_it_needs)
        result = search(word, self.suggester, options)
        with self._assigning:
            if options is not self.options and 0 < len(result.suggestions) < self.options.count:
                self._without_spares.add(word)
            return list(map(self._marked, self._assign(word, result, count)))

    def _has_what_it_needs(self, found: Sequence[Suggestion]) -> bool:
        """Whether a new word's search may stop. Spares are found when they are asked for."""
        least = self.rules.least_guessability
        good = [s for s in self._free(found) if s.guessability >= least]
        if all(s.lacks_entry for s in found):  # such a card takes no further sentences
            return len(good) >= self.rules.sentences or len(found) >= self.options.count
        good = list(filter(self._may_add, good))
        if len(found) >= self.options.count:
            return self._rotate == 1 or self._fills_a_card(found)
        return len(good) >= self.rules.sentences * self._rotate and self._fills_a_card(good)

    def _fills_a_card(self, found: Sequence[Suggestion]) -> bool:
        free = self._free(found)
        return bool(free) and len(companions(free[0], free, self._rotate)) == self._rotate - 1

    def _why_not_search(self, word: Word) -> Skip | None:
        if len(word.sentences) >= self._rotate:
            return Skip(SkipKind.CARD_FULL)
        if not self._with_cards:
            return None
        # A word without its article can be any of its readings, so a second run adds none.
        readings = self.suggester.readings(word.text, meaning=word.meaning, reading=word.reading)
        return Skip(SkipKind.HAS_CARD) if any(r in self._with_cards for r in readings) else None

    def _assign(self, word: Word, result: Result, count: int) -> list[Card]:
        free, least = self._free(result.suggestions), self.rules.least_guessability
        if word.sentences:
            card = topped_up(word, result, free, self._rotate)
            self._claim(card.sentences)
            return [card]
        if not result.suggestions:
            return [Card(word, result=result, skip=Skip(SkipKind.NO_SENTENCE))]
        if self.rules.refuses_duplicates and self._is_planned(result.suggestions[0].key):
            return [Card(word, result=result, skip=Skip(SkipKind.LISTED_TWICE))]
        if not free:
            return [Card(word, result=result, skip=Skip(SkipKind.SENTENCES_TAKEN))]
        guessable = [candidate for candidate in free if candidate.guessability >= least]
        good = list(filter(self._may_add, guessable))[:count]
        chosen = good or guessable[:1] or [max(free, key=lambda candidate: candidate.guessability)]
        self._claim(chosen)
        self._planned_words.update(first.key for first in (result.suggestions[0], *chosen))
        skip = None if guessable else Skip(SkipKind.HARD_TO_GUESS, limit=least)
        cards = (Card(word, first, result=result, ticked=bool(good), skip=skip) for first in chosen)
        return list(map(self._accompanied, cards))

    def _is_planned(self, word: Reading) -> bool:
        """Whether the word has a card in this plan, in any of its spellings."""
        planned = self._planned_words
        return word in planned or (bool(word.spellings) and word in WordSet(planned))

    def _accompanied(self, card: Card) -> Card:
        if self._rotate < 2 or not card.suggestion:
            return card
        least = self.rules.least_guessability
        free = [other for other in self._free(card.candidates) if other.guessability >= least]
        others = companions(card.suggestion, free, self._rotate)
        self._claim(others)
        return replace(card, others=others)

    def _may_add(self, suggestion: Suggestion) -> bool:
        return self.rules.doubtful or not suggestion.is_doubtful

    def _claim(self, suggestions: Iterable[Suggestion]) -> None:
        """Keep sentences from other cards. A doubtful card is not added, so keeps out none."""
        self._claimed.update(sentence_key(s.sentence) for s in suggestions if self._may_add(s))

    def _release(self, suggestions: Iterable[Suggestion]) -> None:
        self._claimed -= {sentence_key(s.sentence) for s in suggestions if self._may_add(s)}

    def _free(self, candidates: Iterable[Suggestion]) -> list[Suggestion]:
        return [s for s in candidates if self._is_free(s)]

    def _is_free(self, candidate: Suggestion) -> bool:
        key = sentence_key(candidate.sentence)
        if candidate.is_own_line:  # only a word's second card could be the same as its first
            return self.rules.refuses_duplicates or key not in self.options.used
        return key not in self._claimed

    def tick(self, position: int, ticked: bool) -> None:
        with self._assigning:
            card = self.cards[position]
            can_be_ticked = card.is_waiting or bool(card.suggestion)
            self.cards[position] = replace(card, ticked=ticked and can_be_ticked)

    def _marked(self, card: Card) -> Card:
        mark = mark_of(card.key, self._marks)
        return replace(card, ticked=False, mark=State(mark)) if mark else card

    def follow_marks(self, marks: Mapping[Reading, str]) -> None:
        """Untick the cards whose word was marked known or ignored. An undo ticks them again."""
        with self._assigning:
            before, self._marks = self._marks, marks
            for position, card in enumerate(self.cards):
                if mark_of(card.key, marks) == mark_of(card.key, before):
                    continue
                if mark_of(card.key, marks):
                    if card.ticked:
                        self._ticked_when_marked.add(position)
                    self.cards[position] = self._marked(card)
                else:
                    self.cards[position] = replace(card, mark=None)
                    if position in self._ticked_when_marked and not card.added:
                        self.tick(position, True)
                    self._ticked_when_marked.discard(position)

    def lacks_spares(self, position: int) -> bool:
        """Whether `swap` would first have to search."""
        card = self.cards[position]
        return card.word in self._without_spares and card.state is not State.ADDED

    def find_spares(self, position: int) -> None:
        """Give the cards of a word their other candidates. Runs the model, once for each word."""
        word = self.cards[position].word
        if self.lacks_spares(position):
            result = search(word, self.suggester, self.options)
            with self._assigning:
                self._without_spares.discard(word)
                for i, card in enumerate(self.cards):
                    if card.word == word and card.state is not State.ADDED:
                        self.cards[i] = replace(card, result=result)

    def swap(self, position: int) -> bool:
        """Go round to the word's next free candidate. False if it has none."""
        self.find_spares(position)
        card = self.cards[position]
        candidates = card.candidates
        after = candidates.index(card.suggestion) + 1 if card.suggestion in candidates else 0
        return self._swap_for(position, candidates[after:] + candidates[:after])

    def _swap_for(self, position: int, candidates: Sequence[Suggestion]) -> bool:
        """Take the first free candidate. An added card stays, and a marked one stays unticked."""
        with self._assigning:
            card = self.cards[position]
            if card.state is State.ADDED:
                return False
            self._release(card.others)
            if free := self._free(other for other in candidates if other != card.suggestion):
                ticked = self._may_add(free[0]) and (card.ticked or not card.mark)
                self._put(position, free[0], ticked=ticked, edited=False)
            self.cards[position] = self._accompanied(self.cards[position])
            return bool(free)

    def _put(self, position: int, first: Suggestion, *, ticked: bool, edited: bool) -> None:
        with self._assigning:
            card = replace(self.cards[position], ticked=ticked, edited=edited)
            self._release(card.sentences[:1])
            self._claim([first])
            self.cards[position] = replace(card, suggestion=first, added=False, skip=None)

    def define(self, position: int, definition: str) -> None:
        if old := self.cards[position].suggestion:
            self._put(
                position, old.with_definition(normalize(definition)), ticked=True, edited=True
            )

    def take_sense(self, position: int, sense: str) -> None:
        """Give a card another of its word's senses, and a sentence of that. Runs the model."""
        card = self.cards[position]
        if not card.suggestion or card.state is State.ADDED:
            return
        word = replace(card.word, meaning=sense, reading=card.suggestion.reading)
        result = search(word, self.suggester, self.options)
        with self._assigning:
            card = self.cards[position]  # the learner may have changed it meanwhile
            assert card.suggestion
            self._release(card.sentences)
            first = in_sense(sense, self._free(result.suggestions), card.suggestion)
            self.cards[position] = replace(card, word=word, result=result, others=())
            ticked = self._may_add(first) and (card.ticked or not card.mark)
            self._put(position, first, ticked=ticked, edited=True)
            self.cards[position] = self._accompanied(self.cards[position])

    def reword(self, position: int, sentence: str) -> None:
        """Put the learner's sentence on a card. Runs the model; raises if the word is gone."""
        if old := self.cards[position].suggestion:
            self._put(position, reworded(old, sentence, self.suggester), ticked=True, edited=True)

    def drop(self, position: int, other: int) -> None:
        """Take one of the sentences after the first off a card."""
        with self._assigning:
            card = self.cards[position]
            self._release([card.others[other]])
            others = card.others[:other] + card.others[other + 1 :]
            self.cards[position] = replace(card, others=others)

    def respell(self, position: int, text: str) -> None:
        """Plan a card anew, for another word. Runs the model."""
        with self._assigning:
            old = self.cards[position]
            self._release(old.sentences)
            self._planned_words.difference_update(first.key for first in old.sentences[:1])
        word = replace(old.word, text=text, reading=ANY_READING)
        (self.cards[position],) = self._cards_for(word, 1)

    def drafts(self) -> dict[int, Draft]:
        """The ticked cards, enriched, by position. Each word's lie evenly over the whole order."""
        cards = {i: card for i, card in enumerate(self.cards) if card.ticked and card.suggestion}
        siblings: dict[Word, list[int]] = {}
        for position, card in cards.items():
            siblings.setdefault(card.word, []).append(position)
        places = {
            position: (turn + number / len(siblings)) / len(group)
            for number, group in enumerate(siblings.values())
            for turn, position in enumerate(group)
        }
        return {i: enrich(cards[i]) for i in sorted(places, key=places.__getitem__)}

    def check_again(
        self, drafts: Mapping[int, Draft], used: frozenset[str], with_cards: frozenset[Reading]
    ) -> tuple[list[Draft], dict[int, Skip]]:
        """The drafts that may still join these sentences and words, and why the others may not."""
        words = WordSet(with_cards - self._added_words if self.rules.refuses_duplicates else ())
        taken, new, skips = set(used), [], {}
        for position, draft in drafts.items():
            key = sentence_key(draft.suggestion.sentence)
            is_own_line = draft.suggestion.is_own_line
            if (key in used and not is_own_line) or draft.suggestion.key in words:
                skips[position] = Skip(SkipKind.HAS_CARD)
            elif key in taken and not is_own_line:  # a ticked, doubtful card may share a sentence
                skips[position] = Skip(SkipKind.SENTENCES_TAKEN)
            else:
                taken.add(key)
                others = [s for s in draft.others if sentence_key(s.sentence) not in taken]
                taken.update(sentence_key(other.sentence) for other in others)
                new.append(replace(draft, others=tuple(others)))
        return new, skips

    def settle(self, drafts: Mapping[int, Draft], skips: Mapping[int, Skip]) -> None:
        """Record that the drafts were written, but for the skipped ones."""
        with self._assigning:
            for position, draft in drafts.items():
                card, skip = self.cards[position], skips.get(position)
                card = replace(card, suggestion=draft.suggestion, ticked=False, edited=False)
                self.cards[position] = replace(card, added=not skip, skip=skip)
                if not skip:
                    self._added_words.add(draft.suggestion.key)
