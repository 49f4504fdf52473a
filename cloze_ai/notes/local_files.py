"""Our JSON files beside a collection, in the profile's folder, which Anki does not sync."""

import hashlib
import json
import platform
import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..files.atomic_write import written_aside

SETTINGS_SUFFIX, MARKS_SUFFIX = ".cloze-ai.json", ".cloze-ai-marks.json"


def read_local(collection: str, suffix: str) -> dict[str, Any]:
    """The content of a local file, or nothing if it is missing or damaged."""
    try:
        return dict(json.loads(Path(collection).with_suffix(suffix).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def update_local(collection: str, suffix: str, changes: Mapping[str, Any]) -> None:
    """Set some keys of a local file, and keep its others."""
    stored = read_local(collection, suffix)
    if (new := stored | dict(changes)) != stored:
        with written_aside(Path(collection).with_suffix(suffix)) as partial:
            partial.write_text(json.dumps(new), "utf-8")


def computer_id(collection: str) -> str:
    """An id that differs even between computers of one name, and between copies of a profile."""
    salt = read_local(collection, MARKS_SUFFIX).get("computer") or secrets.token_hex(8)
    update_local(collection, MARKS_SUFFIX, {"computer": salt})
    facts = f"{salt} {platform.node()} {collection}"
    return hashlib.sha256(facts.encode(errors="replace")).hexdigest()[:6]
