"""A pretrained model and an LSTM that guess as one: a word is likely if either finds it so."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from .calibrations import WITH_LSTM, calibration, share_beside_lstm
from .interface import RIVALS, Blank, GapModel, Guess
from .lstm import Lstm
from .transformer import Transformer


class Blend:
    def __init__(self, pretrained: Transformer, lstm: Lstm) -> None:
        self.pretrained, self.lstm = pretrained, lstm
        self.share = share_beside_lstm(pretrained.name)
        """The pretrained model's part of each probability."""
        self.calibration = calibration(pretrained.name + WITH_LSTM, pretrained.language)

    def _mixed(self, main: Guess, other: Guess) -> Guess:
        main_part = math.log(self.share) - main.cross_entropy
        other_part = math.log(1 - self.share) - other.cross_entropy
        rivals = tuple(map(self._rivals, main.rivals, other.rivals))
        return Guess(max(0, -float(np.logaddexp(main_part, other_part))), rivals)

    def _rivals(self, main: Mapping[str, float], other: Mapping[str, float]) -> dict[str, float]:
        mixed = {
            word: self.share * main.get(word, 0) + (1 - self.share) * other.get(word, 0)
            for word in (*main, *other)
        }
        return dict(sorted(mixed.items(), key=lambda rival: -rival[1])[:RIVALS])

    def guess(self, blanks: Sequence[Blank], *, quick: bool = False) -> list[Guess]:
        guesses = map(
            self._mixed, self.pretrained.guess(blanks, quick=quick), self.lstm.guess(blanks)
        )
        return list(map(self.lstm.with_sure_rivals, blanks, guesses))

    def fits(self, blank: Blank, words: Sequence[str]) -> list[float]:
        pairs = zip(self.pretrained.fits(blank, words), self.lstm.fits(blank, words), strict=True)
        return [self.share * main + (1 - self.share) * other for main, other in pairs]


def with_lstm(large: Transformer, lstm: Lstm) -> GapModel:
    """The blend of both models, or the pretrained one alone if the LSTM adds nothing to it."""
    return large if share_beside_lstm(large.name) == 1 else Blend(large, lstm)
