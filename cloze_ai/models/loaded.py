"""The one pretrained model in memory, its sentence model and a voice. `unload` needs no numpy."""

import ctypes
import platform
from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import Any, Literal, TypeVar

Model = TypeVar("Model")
Role = Literal["gaps", "meanings", "voice"]

_models: dict[Role, dict[tuple[Path, int], Any]] = {}
_loading = Lock()


def loaded(role: Role, load: Callable[[Path], Model], folder: Path, dated: Path) -> Model:
    """The folder's model, in place of any other of its role. A change of `dated` reloads it."""
    key = folder.absolute(), dated.stat().st_mtime_ns
    with _loading:
        models: dict[tuple[Path, int], Model] = _models.setdefault(role, {})
        if key not in models:
            models.clear()
            models[key] = load(folder)
        return models[key]


def unload() -> None:
    """Free the models' memory. A search that is under way keeps its model until it ends."""
    with _loading:
        _models.clear()
    if platform.libc_ver()[0] == "glibc":  # which keeps freed memory unless it is asked
        ctypes.CDLL(None).malloc_trim(0)
