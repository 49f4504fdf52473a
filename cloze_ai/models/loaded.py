"""The one pretrained model in memory, its sentence model and a voice; and giving memory back."""

import ctypes
import gc
import platform
from collections.abc import Callable
from functools import _lru_cache_wrapper
from pathlib import Path
from threading import Lock
from typing import Any, Literal, TypeVar

Model = TypeVar("Model")
Role = Literal["gaps", "meanings", "voice"]

_models: dict[Role, dict[tuple[Path, int], Any]] = {}
_loading = Lock()
_ROOT = __name__.removesuffix("models.loaded")
_WITH_TABLES = "corpus", "dictionary", "language", "library", "models", "starter", "suggest"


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
    trim()


def forget_tables() -> None:
    """Empty the caches that hold languages, packs and segmenters. They refill as they are used.

    Much of it is freed only by the next garbage collection.
    """
    packages = (*(_ROOT + package for package in _WITH_TABLES), "simplemma")
    for cached in gc.get_referrers(_lru_cache_wrapper):
        if isinstance(cached, _lru_cache_wrapper) and str(cached.__module__).startswith(packages):
            cached.cache_clear()


def trim() -> None:
    """Give freed memory back to the system."""
    if platform.libc_ver()[0] == "glibc":  # which keeps freed memory unless it is asked
        ctypes.CDLL(None).malloc_trim(0)
