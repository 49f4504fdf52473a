"""A sentence with its gap, and all that is found out about it on the way to a rank."""

import math
from dataclasses import dataclass, field

from ..models.lstm import Blank
from .homographs import Analysis
from .passage import Passage
from .weights import FAULTS, GUESSING, PREFILTER_PMI


@dataclass(eq=False)
class Candidate:
    passage: Passage
    gaps: tuple[int, ...]
    source: str = ""
    written_for: bool = False
    """The starter wrote it for this very word."""
    faults: dict[str, float] = field(default_factory=dict)
    clues: dict[int, float] = field(default_factory=dict)
    unknown: tuple[int, ...] = ()
    cross_entropy: float = math.inf
    log_prior: float = 0
    analysis: Analysis | None = None
    rivals: dict[str, float] = field(default_factory=dict)
    """Other words that fit, with their probabilities."""
    ruled_out: float = 0
    """The probability of the rivals that the card's definition excludes."""
    synonyms: float = 0
    """That of the rivals that it allows."""

    @property
    def blanks(self) -> list[Blank]:
        """A phrase is guessed from left to right."""
        tokens = self.passage.tokens
        return [Blank(tokens, gap, self.gaps[i + 1 :]) for i, gap in enumerate(self.gaps)]

    @property
    def pmi(self) -> float:
        return sum(self.clues.values())

    @property
    def cost(self) -> float:
        return sum(FAULTS[fault] * amount for fault, amount in self.faults.items())

    @property
    def promise(self) -> float:
        """A guess at the score that needs no model."""
        return PREFILTER_PMI * math.sqrt(self.pmi) - self.cost

    def features(self, cross_entropy: float) -> dict[str, float]:
        return {
            "constant": 1,
            "cross_entropy": cross_entropy,
            "log_cross_entropy": math.log(cross_entropy + 0.3),
            "pmi": math.sqrt(self.pmi),
            "strongest_pmi": math.sqrt(max(self.clues.values(), default=0)),
            "log_prior": self.log_prior + 10,
            "log_length": math.log(max(1, len(self.passage.words))),
            "first_word": self.gaps[0] == self.passage.first,
        }

    def _log_odds(self, cross_entropy: float) -> float:
        return sum(GUESSING[name] * value for name, value in self.features(cross_entropy).items())

    @property
    def guessability(self) -> float:
        """The chance that the sentence alone leads to the word."""
        return 0.5 + 0.5 * math.tanh(self._log_odds(self.cross_entropy) / 2)

    @property
    def score(self) -> float:
        """With a definition on the card, the word competes with its synonyms but not the rest."""
        own = math.exp(-self.cross_entropy)
        helped = max(0, self.cross_entropy + math.log(max(1 - self.ruled_out, 0.05)))
        unfair = self.synonyms / (self.synonyms + own) if self.synonyms else 0
        return self._log_odds(helped) - unfair - self.cost
