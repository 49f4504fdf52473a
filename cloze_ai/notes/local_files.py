"""What we keep beside a collection, in the profile's folder, which Anki does not sync."""

import hashlib
import json
import platform
import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..files.atomic_write import written_aside

SETTINGS, MARKS = ".cloze-ai.json", ".cloze-ai-marks.json"


def read_local(collection: str, suffix: str) -> dict[str, Any]:
    """Empty if the file is missing or damaged."""
    try:
        return dict(json.loads(Path(collection).with_suffix(suffix).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def update_local(collection: str, suffix: str, changes: Mapping[str, Any]) -> None:
    """Set these keys of the file, and keep its others."""
    held = read_local(collection, suffix)
    if (new := held | dict(changes)) != held:
        with written_aside(Path(collection).with_suffix(suffix)) as partial:
            partial.write_text(json.dumps(new), "utf-8")


def computer_id(collection: str) -> str:
    """It differs between computers of one name, and between copies of one profile's folder."""
    salt = read_local(collection, MARKS).get("computer") or secrets.token_hex(8)
    update_local(collection, MARKS, {"computer": salt})
    facts = f"{salt} {platform.node()} {collection}"
    return hashlib.sha256(facts.encode(errors="replace")).hexdigest()[:6]
