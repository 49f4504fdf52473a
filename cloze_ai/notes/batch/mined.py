"""A batch of a text's new words. All are listed at once, and searched for when they are wanted."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from anki.collection import Collection

from ...files.documents import Progress, no_progress
from ...language.readings import Reading, Words
from ...language.tokens import sentence_key
from ..adding import check_target
from ..existing import words_with_cards
from ..known import search_options
from ..marks import marked_words
from ..settings import Settings
from .preview import Batch, Rules
from .rows import Row
from .words import Word

if TYPE_CHECKING:
    from ...suggest import Options, Result, Suggester
    from ...suggest.mining.new_words import Mined, NewWord

TICKED_AT_FIRST = 20


class MinedBatch(Batch):
    """Row, word and `mined.words` run in step."""

    def __init__(self, mined: Mined, suggester: Suggester, options: Options, rules: Rules) -> None:
        self.mined = mined
        self._new = {Word(w.word, key=w.reading, count=w.count): w for w in mined.words}
        super().__init__(list(self._new), suggester, options, rules, frozenset())
        self.rows = [
            Row(word, ticked=i < TICKED_AT_FIRST, waiting=True) for i, word in enumerate(self.words)
        ]
        self.looked_at = -1
        """The row that the learner is on, which is searched for though it is not ticked."""
        self._proposed = set(range(TICKED_AT_FIRST))
        """The rows that are ticked by us and not by the learner."""
        self._spares = iter(range(TICKED_AT_FIRST, min(len(self.rows), 2 * TICKED_AT_FIRST)))
        self._weak: list[int] = []
        """Our rows that gave way for a harmless warning, and come back if too few are clean."""
        self._owed = 0

    @property
    def left(self) -> int:
        return len(self._wanted())

    def _wanted(self) -> list[int]:
        ticked = (i for i, row in enumerate(self.rows) if row.waiting and row.ticked)
        is_current = self.looked_at >= 0 and self.rows[self.looked_at].waiting
        return list(dict.fromkeys([*[self.looked_at] * is_current, *ticked]))

    def _search(self, word: Word) -> Result:
        if word in self._new:
            return self._suggester.suggest_new(self._new[word], self._options)
        return super()._search(word)

    def tick(self, position: int, ticked: bool) -> None:
        self._proposed.discard(position)
        super().tick(position, ticked)

    def _propose_another(self) -> None:
        """In place of one with no sentence, or with a warning."""
        for position in self._spares:
            if self.rows[position].waiting and not self.rows[position].remark:
                super().tick(position, True)
                self._proposed.add(position)
                return
        self._owed += 1

    def run(self, progress: Progress = no_progress) -> None:
        with self._running:
            while wanted := self._wanted():
                found = self._rows_for(self.rows[position := wanted[0]].word, 1)[0]
                was = self.rows[position]  # the learner may have been at it meanwhile
                is_ours = was.ticked and position in self._proposed
                is_weak = is_ours and found.ticked and bool(found.warnings)
                ticked = was.ticked and found.ticked and not is_weak
                if is_weak:
                    self._weak.append(position)
                self.rows[position] = replace(
                    found, ticked=ticked, remark=was.remark or found.remark
                )
                if is_ours and not ticked:
                    self._propose_another()
                self.searched += 1
                progress(self.searched / (self.searched + len(wanted) - 1))
            for position in self._weak[: self._owed]:
                row = self.rows[position]
                if position in self._proposed and not (row.remark or row.is_held_back):
                    super().tick(position, True)
            self._owed, self._weak = 0, []

    def swap_source(self, position: int) -> bool:
        """From the text's own sentence to the library's best, or back. False if there is none."""
        row, places = self.rows[position], self.mined.words[position].met.places
        own = {sentence_key(sentence.text) for sentence, _ in places}
        is_own = bool(row.suggestion and sentence_key(row.suggestion.sentence) in own)
        others = [one for one in row.candidates if (sentence_key(one.sentence) in own) != is_own]
        return self._take_first_free(position, others)

    def learnt(self, remarks: tuple[str, ...], *, ticked: bool = False) -> list[NewWord]:
        pairs = zip(self.mined.words, self.rows, strict=True)
        return [word for word, row in pairs if row.remark in remarks or (ticked and row.ticked)]


def mining_options(
    col: Collection, suggester: Suggester, settings: Settings, rules: Rules
) -> tuple[Options, Words]:
    """Those of the searches, and the words that are marked or have a card."""
    check_target(col, replace(settings, rotate=rules.rotate))
    options = search_options(col, settings, suggester)
    seen_to: set[Reading | str] = {*marked_words(col, settings.language)}
    seen_to.update(() if rules.again else words_with_cards(col, settings))
    return options, frozenset(seen_to)
