"""A pack's manifest, and the model card that says the same to people, in English."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..files.atomic_write import written_aside
from ..files.manifest import read_manifest

_LIMITS = """\
- The model learns which words fit a gap, not what is true. Its rivals can be odd or offensive.
- It is weakest on words and styles that are rare in the text above. A word outside the
  vocabulary is judged by its spelling alone.
- It reads one sentence at a time, and word classes that no tagged source gave are guessed.
"""


def _rows(facts: Mapping[str, Any]) -> list[str]:
    def shown(value: Any) -> str:
        return f"{value:,}" if isinstance(value, int) else str(value)

    cells = (f"| {key.replace('_', ' ')} | {shown(value)} |" for key, value in facts.items())
    return ["| | |", "|---|---|", *cells, ""]


def _card(manifest: Mapping[str, Any]) -> str:
    lines = [f"# {manifest['name']}", ""]
    lines += [f"A Cloze AI language pack. Licence: {manifest['licence'] or 'not stated'}.", ""]
    lines += ["## Data", "", "| File | Weight |", "|---|---|"]
    lines += [f"| {source['file']} | {source['weight']:g} |" for source in manifest["sources"]]
    lines += ["", *(f"- {credit}" for credit in manifest["credits"]), ""]
    lines += ["## Model", ""]
    lines += _rows({"vocabulary": manifest["words"], **manifest["network"], **manifest["training"]})
    lines += ["## Scores", "", "Cross-entropy is in nats. Shares run from 0 to 1.", ""]
    for title, scores in manifest["scores"].items():
        lines += [f"### {title}", "", *_rows(scores)]
    return "\n".join([*lines, "## Limits", "", _LIMITS])


def write_manifest(folder: Path, manifest: Mapping[str, Any]) -> None:
    with written_aside(folder / "manifest.json") as partial:
        partial.write_bytes((json.dumps(manifest, ensure_ascii=False, indent=1) + "\n").encode())
    if manifest["kind"] == "gap":
        with written_aside(folder / "MODEL_CARD.md") as partial:
            partial.write_bytes(_card(manifest).encode())


def record_scores(folder: Path, scores: Mapping[str, Any]) -> None:
    manifest = read_manifest(folder)
    write_manifest(folder, {**manifest, "scores": {**manifest.get("scores", {}), **scores}})
