"""The one pretrained model that is in memory, and its sentence model. Letting go needs no numpy."""

from __future__ import annotations

import ctypes
import platform
from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, TypeVar

from ..files.manifest import read_manifest

if TYPE_CHECKING:
    from .filler import Filler
    from .interface import MeaningModel

Model = TypeVar("Model")

_loaded: dict[tuple[Path, int], Filler] = {}
_embedders: dict[tuple[Path, int], MeaningModel] = {}
_loading = Lock()


def _held(
    models: dict[tuple[Path, int], Model], load: Callable[[Path], Model], folder: Path, dated: Path
) -> Model:
    """The one that `models` holds, unless it is another folder's or `dated` has changed."""
    key = folder.absolute(), dated.stat().st_mtime_ns
    with _loading:
        if key not in models:
            models.clear()
            models[key] = load(folder)
        return models[key]


def filler_in(folder: Path) -> Filler:
    """The folder is a downloaded model's or a large pack's."""
    from .large_pack import LargePack  # these import tokenizers
    from .pretrained.network import Network

    kind = LargePack if read_manifest(folder)["kind"] == "large" else Network
    return _held(_loaded, kind, folder, folder / "manifest.json")


def embedder_in(folder: Path) -> MeaningModel:
    from .pretrained.embedder import Embedder

    return _held(_embedders, Embedder, folder, folder)


def unload() -> None:
    """A search that is under way keeps it until it ends."""
    with _loading:
        _loaded.clear()
        _embedders.clear()
    if platform.libc_ver()[0] == "glibc":  # which keeps freed memory unless it is asked
        ctypes.CDLL(None).malloc_trim(0)
