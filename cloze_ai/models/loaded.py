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
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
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


def _glibc(function: str, *arguments: int) -> None:
    """Steer glibc's allocator, which keeps freed memory unless it is asked."""
    if platform.libc_ver()[0] == "glibc":
        getattr(ctypes.CDLL(None), function)(*arguments)


def unload() -> None:
    """Free the models' memory. A search that is under way keeps its model until it ends."""
    with _loading:
        _models.clear()
    _glibc("malloc_trim", 0)


def release_all() -> None:
    """Unload the models, and empty the caches that hold languages, packs and segmenters.

    Collect garbage afterwards, and then call `end_release`.
    """
    _glibc("mallopt", _M_TRIM_THRESHOLD, 0)  # `malloc_trim` spares the top of each thread's heap
    packages = (*(_ROOT + package for package in _WITH_TABLES), "simplemma")
    for cached in gc.get_referrers(_lru_cache_wrapper):
        if isinstance(cached, _lru_cache_wrapper) and str(cached.__module__).startswith(packages):
            cached.cache_clear()
    unload()


def end_release() -> None:
    """`mallopt` stops glibc from adapting its limits, so set those at which it would arrive."""
    _glibc("malloc_trim", 0)
    _glibc("mallopt", _M_MMAP_THRESHOLD, 32 << 20)
    _glibc("mallopt", _M_TRIM_THRESHOLD, 64 << 20)
