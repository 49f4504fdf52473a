"""A pack's LSTM as a gap model."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from ..files.pack_files import Floats
from ..language.tokens import model_form, token_spans
from .calibrations import LSTM
from .interface import RIVALS, Blank, Guess
from .lstm_network import Network, TokenGap

_NEGLIGIBLE = 0.001
"""A word less likely than this is no rival, which spares sorting the whole vocabulary."""


def _token_gaps(blank: Blank) -> list[TokenGap]:
    """By the tokens that it was trained on, whatever the language's are."""
    spans = token_spans(blank.text)
    tokens = [blank.text[start:end] for start, end in spans]
    places = [next(i for i, span in enumerate(spans) if span[1] > at) for at, _ in blank.spans]
    return [TokenGap(tokens, place, places[i + 1 :]) for i, place in enumerate(places)]


class Lstm:
    calibration = LSTM

    def __init__(self, network: Network) -> None:
        self._network = network

    def _rivals(self, shares: Floats, answer: str) -> dict[str, float]:
        likely = np.flatnonzero(shares > _NEGLIGIBLE)
        rows = likely[np.argsort(-shares[likely])[:RIVALS]]
        words = map(self._network.words.__getitem__, rows.tolist())
        found = zip(words, shares[rows].tolist(), strict=True)
        return {word: share for word, share in found if word != answer and word.isalpha()}

    def guess(self, blanks: Sequence[Blank], *, quick: bool = False) -> list[Guess]:
        gaps = [gap for blank in blanks for gap in _token_gaps(blank)]
        rows = (
            row
            for found in self._network.softmaxes(gaps, quick=quick)
            for row in zip(found.cross_entropies.tolist(), found.shares, strict=True)
        )
        words = (
            (loss, self._rivals(shares, gap.answer))
            for gap, (loss, shares) in zip(gaps, rows, strict=True)
        )
        by_blank = (zip(*islice(words, len(blank.spans)), strict=True) for blank in blanks)
        return [Guess(sum(losses), rivals) for losses, rivals in by_blank]

    def fits(self, blank: Blank, words: Sequence[str]) -> list[float]:
        network, forms = self._network, list(map(model_form, words))
        lifts = network.lifts(network.read(_token_gaps(blank)[:1]), forms)[0].tolist()
        return [lift + network.word_log_prior(w) for lift, w in zip(lifts, forms, strict=True)]
