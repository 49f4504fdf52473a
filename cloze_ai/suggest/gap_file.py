"""Scoring a JSON Lines file of gapped sentences."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..errors import ClozeError
from ..files.documents import read_lines
from ..library import Library
from .resources import load_resources
from .scoring.gap import guessed
from .scoring.given_gap import BLANK, filled, written_out
from .scoring.score import guessability

_LONGEST_LINE = 100_000
_AT_A_TIME = 500


def _record(line: str) -> dict[str, Any]:
    if len(line) > _LONGEST_LINE:
        raise ClozeError(f"longer than {_LONGEST_LINE:,} characters")
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise ClozeError(f"not JSON ({error})") from error
    if not isinstance(record, dict) or not all(
        isinstance(record.get(key), str) for key in ("sentence", "word")
    ):
        raise ClozeError('it needs a "sentence" and a "word", both text')
    return record


def _asked(record: dict[str, Any]) -> tuple[str, list[str]]:
    """Several blanks take a word each, as in "Hon ___ inte ___ fisk." and "tycker om"."""
    sentence, word = record["sentence"], record["word"]
    return sentence, word.split() if len(BLANK.findall(sentence)) > 1 else [word]


def score_file(
    path: Path, library: Library, language: str, pack_folder: Path | None
) -> Iterator[dict[str, Any]]:
    """Every line is checked before the first is scored."""
    resources = load_resources(library, language, pack_folder)
    records = []
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            try:
                records.append(_record(line))
                written_out(*_asked(records[-1]))
            except ClozeError as error:
                raise ClozeError(f"{path}: line {number}: {error}") from error
    for start in range(0, len(records), _AT_A_TIME):
        some = records[start : start + _AT_A_TIME]
        gaps = [filled(resources.language, *_asked(record)) for record in some]
        tried = guessed(resources.best_model, gaps)
        for record, found in zip(some, tried, strict=True):
            yield record | {
                "cross_entropy": round(found.guess.cross_entropy, 3),
                "pmi": round(found.gap.pmi, 2),
                "guessability": round(guessability(found), 4),
            }
