"""A pack's LSTM as a gap model."""

import math
from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, islice
from operator import itemgetter

import numpy as np

from ..files.pack_files import Floats
from ..language.tokenizers import Tokenizer
from ..language.tokens import model_form
from .calibrations import LEAST_LIKENESS, LEAST_RIVAL, LIKENESS_A_NAT, LSTM, calibration
from .interface import RIVALS, Blank, Guess
from .lstm_network import LstmNetwork, TokenGap

_AT_A_TIME = 96
_NEGLIGIBLE = 0.001
"""A word less likely than this is no rival, which spares sorting the whole vocabulary."""


def _token_gaps(blank: Blank, tokenizer: Tokenizer) -> list[TokenGap]:
    """A blank's gaps in the tokens that the LSTM was trained on, whatever the language's are."""
    spans = tokenizer.spans(blank.text)
    tokens = [blank.text[start:end] for start, end in spans]
    places = [bisect(spans, at, key=itemgetter(1)) for at, _ in blank.spans]
    return [TokenGap(tokens, place, places[i + 1 :]) for i, place in enumerate(places)]


class Lstm:
    """A `GapModel` that caches the queries of one search."""

    def __init__(self, network: LstmNetwork, language: str, tokenizer: Tokenizer) -> None:
        self._network, self._tokenizer = network, tokenizer
        self.calibration = calibration(LSTM, language)
        self._quick_queries: dict[Blank, Floats] = {}
        """Kept because the best few gaps of a quick guess come back for a full one."""

    def _queries(self, blanks: Sequence[Blank]) -> list[Floats]:
        """For each blank, a query for each of its spans."""
        new = [blank for blank in dict.fromkeys(blanks) if blank not in self._quick_queries]
        gaps = [gap for blank in new for gap in _token_gaps(blank, self._tokenizer)]
        rows = self._network.queries(gaps)
        ends = accumulate(len(blank.spans) for blank in new)
        fresh = {b: rows[end - len(b.spans) : end] for b, end in zip(new, ends, strict=True)}
        return [fresh[blank] if blank in fresh else self._quick_queries[blank] for blank in blanks]

    def _rivals(self, shares: Floats, answer: str) -> dict[str, float]:
        likely = (shares > _NEGLIGIBLE).nonzero()[0]
        rows = likely[(-shares[likely]).argsort()[:RIVALS]]
        rows = rows[self._network.is_plain[rows]]
        words = self._network.spellings[rows].tolist()
        rivals = dict(zip(words, shares[rows].tolist(), strict=True))
        rivals.pop(answer, None)
        return rivals

    def with_sure_rivals(self, blank: Blank, guess: Guess) -> Guess:
        """Mark the rivals that resemble the answer: a small model's others are often nonsense."""
        likely = {word: share for word, share in guess.rivals[0].items() if share > LEAST_RIVAL}
        vectors = self._network.vectors([model_form(blank.first_word), *likely])
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
        sure = (
            word
            for word, likeness in zip(likely, vectors[1:] @ vectors[0], strict=True)
            if likeness + LIKENESS_A_NAT * math.log(likely[word]) > LEAST_LIKENESS
        )
        return replace(guess, sure_rivals=tuple(sure))

    def _guess(self, blanks: Sequence[Blank], quick: bool) -> list[Guess]:
        queries = self._queries(blanks)
        if quick:
            self._quick_queries.update(zip(blanks, queries, strict=True))
        answers = [model_form(b.text[start:end]) for b in blanks for start, end in b.spans]
        softmax = self._network.softmax(np.concatenate(queries), answers, quick=quick)
        losses = iter(softmax.cross_entropies.tolist())
        rivals = map(self._rivals, softmax.shares, answers)
        sizes = (len(blank.spans) for blank in blanks)
        return [Guess(sum(islice(losses, size)), tuple(islice(rivals, size))) for size in sizes]

    def guess(self, blanks: Sequence[Blank], *, quick: bool = False) -> list[Guess]:
        batches = (blanks[at : at + _AT_A_TIME] for at in range(0, len(blanks), _AT_A_TIME))
        guesses = [guess for batch in batches for guess in self._guess(batch, quick)]
        return guesses if quick else list(map(self.with_sure_rivals, blanks, guesses))

    def fits(self, blank: Blank, words: Sequence[str]) -> list[float]:
        network, forms = self._network, list(map(model_form, words))
        lifts = network.lifts(self._queries([blank])[0], forms)[0].tolist()
        return [lift + network.word_log_prior(w) for lift, w in zip(lifts, forms, strict=True)]
