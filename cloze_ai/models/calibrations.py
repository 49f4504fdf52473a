"""What each model's cross-entropy is worth, beside the clues and the rest of the sentence.

calibrations.json holds logistic regressions on whether a reader finds the word, by model and by
language. `python -m benchmarks.fit_weights` writes it.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

CALIBRATIONS_FILE = Path(__file__).with_suffix(".json")
LSTM, NO_MODEL, WITH_LSTM = "lstm", "none", " with lstm"
USUAL_MODEL, USUAL_LANGUAGE = "FacebookAI/xlm-roberta-base", "sv"
"""The model and the language whose calibration stands in where there is none."""

# Chosen by the cross-validated loss on the same readings.
_SHARES = {"FacebookAI/roberta-base": 1.0, "FacebookAI/xlm-roberta-large": 0.7}
_USUAL_SHARE = 0.5
FURTHER_PIECE = 3.0
"""Each piece past the first makes a reader's odds this many times the model's: it must share the
masks of a long word with every run of short ones."""
LOSS_IN_TURN = 0.3
"""The share of a later piece's loss that is usually left once the pieces before it are shown."""

# Chosen on 1,841 rivals in development text, model-labelled as fitting or not.
LEAST_RIVAL = 0.015
LIKENESS_A_NAT, LEAST_LIKENESS = 0.1, 0.35
"""A rival that the LSTM vouches for is like the answer, and the more so the less likely it is."""
SURE_RIVALS, USUAL_SURE_RIVAL = {"FacebookAI/roberta-base": 0.03}, 0.15
"""The probability from which a pretrained model alone vouches for a rival."""


def share_beside_lstm(model: str) -> float:
    return _SHARES.get(model, _USUAL_SHARE)


@cache
def _tables() -> dict[str, dict[str, dict[str, float]]]:
    return dict(json.loads(CALIBRATIONS_FILE.read_bytes()))


def calibration(model: str, language: str) -> Mapping[str, float]:
    usual = _tables()[USUAL_MODEL + WITH_LSTM if model.endswith(WITH_LSTM) else USUAL_MODEL]
    by_language = _tables().get(model) or usual
    fallback = by_language.get(USUAL_LANGUAGE) or usual.get(language, usual[USUAL_LANGUAGE])
    return by_language.get(language) or fallback
