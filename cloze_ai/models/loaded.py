"""The one pretrained model that is in memory, and its sentence model. `unload` needs no numpy."""

from __future__ import annotations

import ctypes
import platform
from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from .interface import MaskedLM, MeaningModel

Model = TypeVar("Model")

_masked_lms: dict[tuple[Path, int], MaskedLM] = {}
_embedders: dict[tuple[Path, int], MeaningModel] = {}
_loading = Lock()


def _cached(
    models: dict[tuple[Path, int], Model], load: Callable[[Path], Model], folder: Path, dated: Path
) -> Model:
    """The folder's model, which replaces any other. It is loaded again when `dated` changes."""
    key = folder.absolute(), dated.stat().st_mtime_ns
    with _loading:
        if key not in models:
            models.clear()
            models[key] = load(folder)
        return models[key]


def masked_lm_in(folder: Path) -> MaskedLM:
    """The network of a downloaded model or of a large pack."""
    from .pretrained.networks import ConvertedLM, OneFileLM  # these import tokenizers

    is_one_file = (folder / "model.onnx").exists() and not (folder / "network.json").exists()
    load = OneFileLM if is_one_file else ConvertedLM
    return _cached(_masked_lms, load, folder, folder / "manifest.json")


def embedder_in(folder: Path) -> MeaningModel:
    from .pretrained.networks import Embedder

    return _cached(_embedders, Embedder, folder, folder)


def unload() -> None:
    """Free the models' memory. A search that is under way keeps its model until it ends."""
    with _loading:
        _masked_lms.clear()
        _embedders.clear()
    if platform.libc_ver()[0] == "glibc":  # which keeps freed memory unless it is asked
        ctypes.CDLL(None).malloc_trim(0)
