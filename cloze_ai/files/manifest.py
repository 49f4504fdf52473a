"""What a language pack says about itself. Reading it loads no model."""

import json
from pathlib import Path
from typing import Any

from ..errors import ClozeError

FORMAT = 1
_PACKAGE = Path(__file__).parents[1]
# A wheel keeps the packs inside the package; the add-on and a checkout keep them beside it.
BUNDLED = _PACKAGE / "packs" if (_PACKAGE / "packs").is_dir() else _PACKAGE.parent / "models"
_KEYS = {"format": int, "kind": str, "language": str, "name": str, "licence": str, "words": int}


def read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / "manifest.json"
    try:
        manifest: dict[str, Any] = dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, NotADirectoryError) as error:
        raise ClozeError(
            "{path}: not a language pack's folder: no manifest.json", path=folder
        ) from error
    except (OSError, ValueError, TypeError) as error:
        raise ClozeError("{path}: the pack is damaged ({cause})", path=path, cause=error) from error
    if isinstance(manifest.get("format"), int) and manifest["format"] > FORMAT:
        raise ClozeError("{path}: made by a newer Cloze AI; update to use it", path=folder)
    for key, kind in _KEYS.items():
        if not isinstance(manifest.get(key), kind):
            raise ClozeError("{path}: the pack is damaged (no {key})", path=path, key=key)
    return manifest
