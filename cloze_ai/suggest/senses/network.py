"""The small network that turns the evidence for a word's senses into probabilities."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ...files.pack_files import Floats

WEIGHTS = Path(__file__).with_suffix(".json")
"""Written by `python -m benchmarks.fit_senses`."""

Evidence = Mapping[str, Sequence[float] | Floats]
"""For each kind of evidence, a value for each sense. One more value is for an unlisted sense."""


def rows_of(evidence: Evidence, kinds: Sequence[str]) -> Floats:
    """The network's input: a row for each sense, and a last one for a sense that is not listed.

    A row has each value, and how far that is behind the best sense's. Missing kinds count as 0.
    """
    count = len(evidence["rank"])
    values = np.zeros((count + 1, len(kinds)), np.float32)
    for column, kind in enumerate(kinds):
        if kind in evidence:
            values[:, column] = max(evidence[kind])
            values[: len(evidence[kind]), column] = evidence[kind]
    is_unlisted = np.arange(count + 1) == count
    return np.column_stack([values, values - values[:count].max(0), is_unlisted]).astype(np.float32)


@dataclass(frozen=True)
class SenseNetwork:
    """A linear score for each sense, and one hidden layer beside it."""

    kinds: Sequence[str]
    linear: Floats
    hidden: Floats
    bias: Floats
    output: Floats

    def scores(self, evidence: Evidence) -> Floats:
        """The log-odds of each sense, and last of none of them."""
        rows = rows_of(evidence, self.kinds)
        scores: Floats = rows @ self.linear + np.tanh(rows @ self.hidden + self.bias) @ self.output
        return scores


@cache
def sense_network() -> SenseNetwork:
    stored = json.loads(WEIGHTS.read_bytes())
    kinds = stored.pop("kinds")
    return SenseNetwork(kinds, **{name: np.array(stored[name], np.float32) for name in stored})
