"""Opening an ONNX model, quietly and with no telemetry."""

import os
from pathlib import Path
from typing import Any

THREADS = min(4, os.cpu_count() or 1)


def open_model(model: bytes | Path, threads: int = THREADS) -> Any:
    """Give a stranger's model as bytes: it then cannot name other files as its weights."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4  # Anki shows anything on standard error as a crash
    options.enable_mem_pattern = False  # no two batches have the same shape
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
