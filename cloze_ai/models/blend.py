"""A pretrained model and an LSTM that guess as one: a word is likely if either finds it so."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from .calibrations import WITH_LSTM, calibration, share_beside_lstm
from .interface import RIVALS, Blank, GapModel, Guess
from .lstm import Lstm
from .transformer import Transformer


@dataclass(frozen=True)
class Blend:
    pretrained: GapModel
    lstm: Lstm
    share: float
    """The pretrained model's part of each probability."""
    calibration: Mapping[str, float]

    def _mixed(self, main: float, other: float) -> float:
        """The log of the blended probability, from the two models' log-probabilities."""
        return float(np.logaddexp(main + math.log(self.share), other + math.log(1 - self.share)))

    def _rivals(self, main: Mapping[str, float], other: Mapping[str, float]) -> dict[str, float]:
        mixed = {
            word: self.share * main.get(word, 0) + (1 - self.share) * other.get(word, 0)
            for word in (*main, *other)
        }
        return dict(sorted(mixed.items(), key=lambda rival: -rival[1])[:RIVALS])

    def guess(self, blanks: Sequence[Blank], *, quick: bool = False) -> list[Guess]:
        main, other = (model.guess(blanks, quick=quick) for model in (self.pretrained, self.lstm))
        guesses = [
            Guess(
                max(0, -self._mixed(-first.cross_entropy, -second.cross_entropy)),
                tuple(map(self._rivals, first.rivals, second.rivals)),
            )
            for first, second in zip(main, other, strict=True)
        ]
        return guesses if quick else list(map(self.lstm.with_sure_rivals, blanks, guesses))

    def fits(self, blank: Blank, words: Sequence[str]) -> list[float]:
        pairs = zip(self.pretrained.fits(blank, words), self.lstm.fits(blank, words), strict=True)
        return [self.share * main + (1 - self.share) * other for main, other in pairs]


def with_lstm(large: Transformer, lstm: Lstm) -> GapModel:
    """The blend of both models, or the pretrained one alone if the LSTM adds nothing to it."""
    share = share_beside_lstm(large.name)
    if share == 1:
        return large
    return Blend(large, lstm, share, calibration(large.name + WITH_LSTM, large.language))
