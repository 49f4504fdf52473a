"""The settings that hold on one computer only: a path, and the name of a corpus.

They lie in the profile's folder, which Anki does not sync.
"""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..files.room import written_aside

LOCAL = "corpus", "known_list"


def _path(collection: str) -> Path:
    return Path(collection).with_suffix(".cloze-ai.json")


def _read(collection: str) -> dict[str, Any]:
    try:
        return dict(json.loads(_path(collection).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def local_values(collection: str, language: str, synced: Mapping[str, Any]) -> dict[str, Any]:
    """Until this computer has its own, those that an earlier version synced do, if they can."""
    if isinstance(own := _read(collection).get(language), dict):
        return {name: str(own.get(name, "")) for name in LOCAL}
    path = synced.get("known_list", "")
    is_here = isinstance(path, str) and path and os.path.isfile(path)  # noqa: PTH113 - it never raises
    return {"corpus": synced.get("corpus", ""), "known_list": path if is_here else ""}


def save_local(collection: str, languages: Mapping[str, Mapping[str, Any]]) -> None:
    held = _read(collection)
    new = {code: {name: own.get(name, "") for name in LOCAL} for code, own in languages.items()}
    if held | new != held:
        with written_aside(_path(collection)) as partial:
            partial.write_text(json.dumps(held | new), "utf-8")
