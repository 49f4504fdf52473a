"""Opening the files of a pack. None stays open, and none is unpickled."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import ClozeError

Floats = NDArray[np.float32]


@contextmanager
def loading(path: Path) -> Iterator[Path]:
    """Report any failure to load a pack's file as damage to it."""
    try:
        yield path
    except (ClozeError, ImportError):
        raise
    except Exception as error:  # onnxruntime's errors share no narrower base
        cause = " ".join(str(error).split())[:120]
        raise ClozeError(
            "{path}: the pack is damaged ({cause}); install it again", path=path, cause=cause
        ) from error


def read_arrays(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        return dict(np.load(file, allow_pickle=False))
