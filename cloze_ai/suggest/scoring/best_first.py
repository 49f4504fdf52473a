"""Ranking that reads a sentence more closely only while it may still get the next place.

A sentence goes through steps, each dearer and surer than the one before. Its hope is its score so
far, plus what the steps ahead have added to this word's other scores, plus a margin for doubt.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import hypot, inf
from statistics import median

from ..gap import GuessedGap
from .order import Candidate, Ranked
from .weights import CAUTION, LATER_CAUTION, POOR_SCORE, RULES_SPREAD, STARTER_PLACES

_CHECKED_AT_A_TIME = 4


@dataclass(eq=False)
class Step:
    read: Callable[[list[GuessedGap]], Sequence[GuessedGap | None]]
    """Each gap as it is after a closer reading, or None where it is dropped."""
    spread: float
    """How far apart the step usually moves the scores of two sentences."""
    batch: int
    """How many sentences it reads at a time."""
    most: float = inf
    """How many sentences it reads for a top five, unless it has found none."""
    waiting: list[Candidate] = field(default_factory=list)
    gains: list[float] = field(default_factory=list)
    count: int = 0


@dataclass(eq=False)
class Supply:
    """One source's gaps, each with its score in the skim, the best first."""

    gaps: Iterator[tuple[GuessedGap, float]]
    least: int
    most: int
    is_starter: bool = False
    skimmed: float = inf
    """The skim's score of the last one taken, which none of the rest exceeds."""
    count: int = 0


class BestFirst:
    """Gives the gaps in order. No place depends on how many more will be asked for."""

    def __init__(self, supplies: list[Supply], steps: list[Step], above: list[Candidate]) -> None:
        self._supplies, self._steps, self._above = supplies, steps, above
        self._rule_gains: list[float] = []
        self._read: list[Candidate] = []
        self._queues = [*(step.waiting for step in steps), self._read]

    def __iter__(self) -> Iterator[Ranked]:
        while best := self._best(self._starter_has_room) or self._best(with_starter=True):
            self._read.remove(best)
            worth = self._worth(best)
            self._above.append(best)
            yield best.guessed, worth

    @property
    def _starter_has_room(self) -> bool:
        of_these_five = self._above[len(self._above) // 5 * 5 :]
        return sum(one.guessed.gap.is_starter for one in of_these_five) < STARTER_PLACES

    def _is_spent(self, reader: Step | Supply) -> bool:
        return reader.count >= reader.most * max(1, (len(self._above) + 1) / 5)

    def _worth(self, candidate: Candidate) -> float:
        return candidate.worth(self._above)

    def _lift(self, steps: Sequence[Step], spread: float = 0) -> float:
        """What a sentence may hope to gain in these steps."""
        doubt = hypot(spread, *(step.spread for step in steps))
        usual = sum(median(step.gains or [0]) for step in steps)
        return usual + (LATER_CAUTION if self._above else CAUTION) * doubt

    def _leaders(self, candidates: list[Candidate], with_starter: bool) -> list[Candidate]:
        allowed = (one for one in candidates if with_starter or not one.guessed.gap.is_starter)
        unlike = (one for one in allowed if self._worth(one) > -inf)
        return sorted(unlike, key=self._worth, reverse=True)

    def _hopes(self, best: Candidate | None, with_starter: bool) -> dict[Step | Supply, float]:
        """The highest hope among the sentences that wait for each step or source."""
        hopes: dict[Step | Supply, float] = {}
        for number, step in enumerate(self._steps):
            ahead = self._steps[number:]
            if best and any(map(self._is_spent, ahead)):
                continue
            if leaders := self._leaders(step.waiting, with_starter):
                hopes[step] = self._worth(leaders[0]) + self._lift(ahead)
        if not (best and any(map(self._is_spent, self._steps))):
            lift = median(self._rule_gains or [0]) + self._lift(self._steps, RULES_SPREAD)
            lift -= best.score - self._worth(best) if best else 0  # it is as likely to be alike
            for supply in self._supplies:
                if not self._is_spent(supply) and (with_starter or not supply.is_starter):
                    is_begun = supply.count >= supply.least
                    hopes[supply] = supply.skimmed + lift if is_begun else inf
        return hopes

    def _best(self, with_starter: bool) -> Candidate | None:
        """Read on, where the hope is highest, until no sentence hopes to beat the best one."""
        while True:
            best = next(iter(self._leaders(self._read, with_starter)), None)
            hopes = self._hopes(best, with_starter)
            reader = max(hopes, key=hopes.__getitem__, default=None)
            is_poor = best and not self._above and best.score < POOR_SCORE
            if not reader or (best and not is_poor and self._worth(best) >= hopes[reader]):
                return best
            if isinstance(reader, Supply):
                self._check(reader)
            else:
                self._advance(reader, self._leaders(reader.waiting, with_starter)[: reader.batch])

    def _check(self, supply: Supply) -> None:
        taken = list(islice(supply.gaps, min(_CHECKED_AT_A_TIME, supply.most)))
        if not taken:
            self._supplies.remove(supply)
        supply.count += len(taken)
        for guessed, supply.skimmed in taken:
            self._steps[0].waiting.append(candidate := Candidate(guessed))
            self._rule_gains.append(candidate.score - supply.skimmed)

    def _advance(self, step: Step, batch: list[Candidate]) -> None:
        step.count += len(batch)
        for before, guessed in zip(batch, step.read([one.guessed for one in batch]), strict=True):
            step.waiting.remove(before)
            if guessed:
                self._queues[self._steps.index(step) + 1].append(after := Candidate(guessed))
                step.gains.append(after.score - before.score)

    def read_through(self, gaps: list[GuessedGap]) -> None:
        """Take these gaps through the first two steps, whatever their hopes."""
        for step in self._steps[:2]:
            gaps = list(filter(None, step.read(gaps)))
        self._queues[2].extend(map(Candidate, gaps))
