"""Opening the files of a pack. None stays open, and none is unpickled."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import ClozeError

Floats = NDArray[np.float32]
_MOST_THREADS = 4


@contextmanager
def loading(path: Path) -> Iterator[Path]:
    try:
        yield path
    except (ClozeError, ImportError):
        raise
    except Exception as error:  # onnxruntime's errors share no narrower base
        cause = " ".join(str(error).split())[:120]
        raise ClozeError(f"{path}: the pack is damaged ({cause}); install it again") from error


def read_arrays(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        return dict(np.load(file, allow_pickle=False))


def open_model(path: Path) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4  # Anki shows anything on standard error as a crash
    options.intra_op_num_threads = min(_MOST_THREADS, os.cpu_count() or 1)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # From bytes, a model cannot name other files as its weights.
    return onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
