"""The one pretrained model that is in memory, and its sentence model. Letting go needs no numpy."""

from __future__ import annotations

import ctypes
import platform
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from ..files.manifest import read_manifest

if TYPE_CHECKING:
    from .filler import Filler
    from .interface import MeaningModel

_loaded: dict[tuple[Path, int], Filler] = {}
_embedders: dict[tuple[Path, int], MeaningModel] = {}
_loading = Lock()


def filler_in(folder: Path) -> Filler:
    """The folder is a downloaded model's or a large pack's."""
    from .large_pack import LargePack  # these import tokenizers
    from .pretrained.network import Network

    kind = LargePack if read_manifest(folder)["kind"] == "large" else Network
    key = folder.absolute(), (folder / "manifest.json").stat().st_mtime_ns
    with _loading:
        if key not in _loaded:
            _loaded.clear()
            _loaded[key] = kind(folder)
        return _loaded[key]


def embedder_in(folder: Path) -> MeaningModel:
    from .pretrained.embedder import Embedder

    key = folder.absolute(), folder.stat().st_mtime_ns
    with _loading:
        if key not in _embedders:
            _embedders.clear()
            _embedders[key] = Embedder(folder)
        return _embedders[key]


def unload() -> None:
    """A search that is under way keeps it until it ends."""
    with _loading:
        _loaded.clear()
        _embedders.clear()
    if platform.libc_ver()[0] == "glibc":  # which keeps freed memory unless it is asked
        ctypes.CDLL(None).malloc_trim(0)
