"""Fits each model's guessability to readers' answers, and writes calibrations.json.

The figures that it prints are cross-validated by sentence.
"""

import json
import zlib
from collections.abc import Iterator

import numpy as np
from scipy.special import expit

from cloze_ai.models.blend import with_lstm
from cloze_ai.models.calibrations import (
    CALIBRATIONS_FILE,
    LSTM,
    NO_MODEL,
    WITH_LSTM,
    share_beside_lstm,
)
from cloze_ai.models.interface import GapModel
from cloze_ai.models.no_model import NoModel
from cloze_ai.suggest.gap import guess_gaps
from cloze_ai.suggest.resources import Resources, load_resources
from cloze_ai.suggest.scoring.score import features
from cloze_ai.training.evaluation.norms import human_pairs

from .answers import Answered, Remembered, answered
from .installed import MODELS, transformer
from .reader import in_bands
from .solver import least_of
from .word_sample import bare_library

_FOLDS = 5
_ONLY_HARMS = ("log_cross_entropy", "thin_context")
_ONLY_HELPS = ("pmi", "strongest_pmi", "log_length", "written_for")
_SOURCES = {"written": "starter", "starter": "starter", "people": "people"}
_CHOSEN_BY_A_MODEL = ("best", "quick")


def _models(resources: Resources) -> Iterator[tuple[str, GapModel]]:
    code = resources.language.code
    yield NO_MODEL, NoModel(resources.language)
    yield LSTM, resources.quick_model
    for name in (name for name, offer in MODELS.items() if offer.serves(code)):
        large = Remembered(transformer(name, code).folder, code)
        yield large.name, large
        if (blend := with_lstm(large, resources.quick_model)) is not large:
            yield large.name + WITH_LSTM, blend


def _fit(
    names: list[str], values: np.ndarray, found: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    def loss(own: np.ndarray) -> tuple[float, np.ndarray]:
        odds = values @ own
        slope = values.T @ (weights * (expit(odds) - found))
        return weights @ (np.logaddexp(0, odds) - found * odds), slope

    bounds = [(0 if n in _ONLY_HELPS else None, 0 if n in _ONLY_HARMS else None) for n in names]
    return least_of(loss, len(names), bounds)


def _report(name: str, rows: list[Answered], said: np.ndarray, weights: np.ndarray) -> None:
    found = np.array([row.found for row in rows])
    sources = np.array([_SOURCES.get(row.kind, "blind") for row in rows])
    for source in sorted(set(sources)):
        print(f"| {name} | {source} | {in_bands(said, found, weights * (sources == source))} |")
    people = {(r.shown, r.word): i for i, r in enumerate(rows) if r.kind == "people"}
    if pairs := human_pairs({gap: found[i] for gap, i in people.items()}):
        right = np.mean([said[people[easy]] > said[people[hard]] for easy, hard in pairs])
        print(f"Human pair test, {len(pairs)} pairs: {right:.1%}")


def _table(name: str, model: GapModel, rows: list[Answered]) -> dict[str, float]:
    rows = [row for row in rows if name != NO_MODEL or row.kind not in _CHOSEN_BY_A_MODEL]
    tried = guess_gaps(model, [row.gap for row in rows])
    every = [features(one.gap, one.guess.cross_entropy) for one in tried]
    has_people = any(row.kind == "people" for row in rows)
    names = [n for n in every[0] if has_people or not n.startswith("last_word")]
    names = [n for n in names if name != NO_MODEL or "cross_entropy" not in n]
    if share_beside_lstm(name) == 1:  # it has no use for PMI either
        names = [n for n in names if "pmi" not in n]
    values = np.array([[row[n] for n in names] for row in every], float)
    found = np.array([row.found for row in rows])
    # A writer picks a word about as often as readers do.
    weights = np.array([row.found if row.kind == "people" else 1 for row in rows])
    folds = np.array([zlib.crc32(row.shown.encode()) % _FOLDS for row in rows])
    said = np.empty(len(rows))
    for held in (folds == fold for fold in range(_FOLDS)):
        said[held] = expit(values[held] @ _fit(names, values, found, weights * ~held))
    _report(name, rows, said, weights)
    fitted = zip(names, _fit(names, values, found, weights).round(3).tolist(), strict=True)
    return {n: weight for n, weight in fitted if weight}


def main() -> None:
    tables: dict[str, dict[str, dict[str, float]]] = {}
    for code in ("sv", "en"):
        print(f"\n{code}: said / found in per cent (gaps), in five bands", flush=True)
        resources = load_resources(bare_library(code, "dev"), code)
        rows = answered(resources.language)
        for name, model in _models(resources):
            tables.setdefault(name, {})[code] = _table(name, model, rows)
    CALIBRATIONS_FILE.write_text(json.dumps(tables, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
