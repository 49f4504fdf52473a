"""Finding a batch's sentences and changing them. Nothing here writes to the collection."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from threading import Lock
from typing import TYPE_CHECKING

from anki.collection import Collection

from ...errors import ClozeError
from ...files.documents import Progress, no_progress
from ...language.readings import Reading, WordSet
from ...language.tokens import normalize, sentence_key
from ..adding import check_target
from ..companions import companions, to_search_for
from ..existing import words_with_cards
from ..known import search_options
from ..marks import Marks, marked_words
from ..settings import Settings
from .rows import ADDED, MARKED, Row
from .words import Word

if TYPE_CHECKING:
    from ...suggest import Options, Result, Suggester, Suggestion

HAS_CARD, SENTENCES_TAKEN = "Has a card already", "Other rows use its sentences"
_SPARES = {True: 4, False: 2}
"""By whether it is quick: a pretrained model takes long over each."""


@dataclass(frozen=True)
class Rules:
    sentences: int = 1
    least_guessability: float = 0
    again: bool = False
    """Also take words that have a card, or that the batch lists twice."""
    fill: str = ""
    """The field of the source notes that takes the sentences, or "" to add new notes."""
    quick: bool = False
    """Do without the pretrained model."""
    rotate: int = 1
    """The most sentences that take turns on each new card."""
    doubtful: bool = False
    """Also tick the cards that may teach something false."""


class Batch:
    """No sentence is used twice. `rows` only grows, so one thread may read it as another runs."""

    def __init__(
        self,
        words: Sequence[Word],
        suggester: Suggester,
        options: Options,
        rules: Rules,
        with_cards: frozenset[Reading],
    ) -> None:
        self.words, self.rules = words, rules
        self.rows: list[Row] = []
        self.searched = 0
        self.written: set[Reading] = set()
        """The words that have got a card from this batch."""
        self._suggester = suggester
        hurry = rules.quick or not suggester.has_pretrained_model()
        self._rotate = 1 if rules.fill else rules.rotate
        count = rules.sentences * (1 + to_search_for(self._rotate)) + _SPARES[hurry]
        self._options = replace(options, count=count, hurry=hurry, sound_first=True)
        self._with_cards = WordSet(with_cards) if with_cards and self.refuses_duplicates else None
        self._taken: set[tuple[str, bool]] = set()
        self._met: set[Reading] = set()
        self._running = Lock()
        self._marks: Marks = {}
        self._ticked_when_marked: set[int] = set()

    @property
    def left(self) -> int:
        """How many words are still to be searched for."""
        return len(self.words) - self.searched

    @property
    def refuses_duplicates(self) -> bool:
        return not (self.rules.again or self.rules.fill)

    @property
    def running(self) -> bool:
        return self._running.locked()

    def problems(self) -> str:
        """The damaged corpora and dictionaries that it has done without."""
        return " ".join(self._suggester.problems())

    def run(self, progress: Progress = no_progress) -> None:
        """If `progress` stops it, the rows so far stay, and another call goes on from there."""
        with self._running:
            for word in self.words[self.searched :]:
                self.rows += map(self._marked, self._rows_for(word, self.rules.sentences))
                self.searched += 1
                progress(self.searched / len(self.words))

    def tick(self, position: int, ticked: bool) -> None:
        row = self.rows[position]
        self.rows[position] = replace(row, ticked=ticked and (row.waiting or bool(row.suggestion)))

    def _marked(self, row: Row) -> Row:
        mark = row.key and self._marks.get(row.key)
        return (
            replace(row, ticked=False, remark=MARKED[mark]) if mark and row.remark != ADDED else row
        )

    def follow_marks(self, marks: Marks) -> None:
        """A row whose word was marked is unticked, and an undo ticks it again."""
        before, self._marks = self._marks, marks
        for position, row in enumerate(self.rows):
            if not row.key or marks.get(row.key) == before.get(row.key):
                continue
            if row.key in marks:
                self._ticked_when_marked.update([position] * row.ticked)
                self.rows[position] = self._marked(row)
            elif row.remark in MARKED.values():
                self.rows[position] = replace(row, remark="")
                self.tick(position, position in self._ticked_when_marked)

    def swap(self, position: int) -> bool:
        """Go round to the word's next free candidate; False if it has none."""
        row = self.rows[position]
        after = row.candidates.index(row.suggestion) + 1 if row.suggestion in row.candidates else 0
        return self._take_first_free(position, row.candidates[after:] + row.candidates[:after])

    def _take_first_free(self, position: int, candidates: Sequence[Suggestion]) -> bool:
        self._release(self.rows[position].others)
        if free := self._free(candidates):
            self._put(position, free[0], edited=False)
        self.rows[position] = self._accompanied(self.rows[position])
        return bool(free)

    def drop(self, position: int, other: int) -> None:
        """Take one of the sentences after the first off a row's card."""
        row = self.rows[position]
        self._release([row.others[other]])
        self.rows[position] = replace(row, others=row.others[:other] + row.others[other + 1 :])

    def define(self, position: int, definition: str) -> None:
        if old := self.rows[position].suggestion:
            self._put(position, old.with_definition(normalize(definition)), edited=True)

    def reword(self, position: int, sentence: str) -> None:
        """Runs the model. Raises if the sentence has lost its word."""
        if old := self.rows[position].suggestion:
            new = self._suggester.regap(old, normalize(sentence))
            if not new:
                raise ClozeError(f"The sentence must hold “{old.word}” in some form")
            self._put(position, new, edited=True)

    def respell(self, position: int, text: str) -> None:
        """Runs the model. The row becomes that of another word."""
        old = self.rows[position]
        if old.suggestion:
            self._release([old.suggestion, *old.others])
            self._met.discard(old.suggestion.key)
        self.rows[position] = self._rows_for(replace(old.word, text=text, marks=("", "")), 1)[0]

    def _put(self, position: int, suggestion: Suggestion, *, edited: bool) -> None:
        row = self.rows[position]
        if row.suggestion:
            self._release([row.suggestion])
        self._take([suggestion])
        ticked = edited or self._may_add(suggestion)
        self.rows[position] = replace(
            row, suggestion=suggestion, ticked=ticked, remark="", edited=edited
        )

    def _may_add(self, suggestion: Suggestion) -> bool:
        return self.rules.doubtful or not suggestion.is_doubtful

    def _claim(self, suggestion: Suggestion) -> tuple[str, bool]:
        """A row's hold on its sentence. That of a doubtful card does not keep out a sound one."""
        return sentence_key(suggestion.sentence), self._may_add(suggestion)

    def _take(self, suggestions: Sequence[Suggestion]) -> None:
        self._taken.update(map(self._claim, suggestions))

    def _release(self, suggestions: Sequence[Suggestion]) -> None:
        self._taken.difference_update(map(self._claim, suggestions))

    def _accompanied(self, row: Row) -> Row:
        if self._rotate < 2 or not row.suggestion:
            return row
        least = self.rules.least_guessability
        free = [found for found in self._free(row.candidates) if found.guessability >= least]
        others = companions(row.suggestion, free, self._rotate)
        self._take(others)
        return replace(row, others=others)

    def _free(self, candidates: Sequence[Suggestion]) -> list[Suggestion]:
        return [
            found
            for found in candidates
            if self._taken.isdisjoint([self._claim(found), (sentence_key(found.sentence), True)])
        ]

    def _rows_for(self, word: Word, count: int) -> list[Row]:
        if word.problem:
            return [Row(word, remark=word.problem)]
        if self._has_card(word):
            return [Row(word, remark=HAS_CARD)]
        result = self._search(word)
        if reason := self._why_skip(result):
            return [Row(word, remark=reason, alternatives=result.alternatives)]
        candidates = result.suggestions
        free, least = self._free(candidates), self.rules.least_guessability
        guessable = [found for found in free if found.guessability >= least]
        good = list(filter(self._may_add, guessable))[:count]
        chosen = good or guessable[:1] or [max(free, key=lambda found: found.guessability)]
        self._take(chosen)
        self._met.update(found.key for found in (candidates[0], *chosen))
        remark = "" if guessable else f"Less guessable than {least:.0%}"
        rows = (
            Row(word, found, candidates, bool(good), remark, False, result.alternatives)
            for found in chosen
        )
        return list(map(self._accompanied, rows))

    def _search(self, word: Word) -> Result:
        return self._suggester.suggest(
            word.text, self._options, meaning=word.meaning, reading=word.reading
        )

    def _has_card(self, word: Word) -> bool:
        """A word without its article can be any of its readings, so a second run adds none."""
        if not self._with_cards:
            return False
        readings = self._suggester.readings(word.text, meaning=word.meaning, reading=word.reading)
        return any(reading in self._with_cards for reading in readings)

    def _why_skip(self, result: Result) -> str:
        if not result.suggestions:
            return result.advice or "No sentence found"
        if self.refuses_duplicates and result.suggestions[0].key in self._met:
            return "Listed twice"
        return "" if self._free(result.suggestions) else SENTENCES_TAKEN


def new_batch(
    col: Collection, words: Sequence[Word], suggester: Suggester, settings: Settings, rules: Rules
) -> Batch:
    """Reads all that the batch needs from the collection, which may close while the batch runs."""
    if not rules.fill:
        check_target(col, replace(settings, rotate=rules.rotate))
    options = search_options(col, settings, suggester)
    batch = Batch(words, suggester, options, rules, words_with_cards(col, settings))
    batch.follow_marks({} if rules.fill else marked_words(col, settings.language))
    return batch
