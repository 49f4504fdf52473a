"""Samples as MP3, which every Anki client plays, and the name that a media file gets."""

from __future__ import annotations

import hashlib
import io
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

BIT_RATE = 40_000
"""5 kB for each second: clear for speech in mono, and a card stays under 100 kB."""
_SAMPLE_RATE = 22_050


def media_name(data: bytes, suffix: str) -> str:
    """A file name that follows from the content alone, such as "cloze-ai-5d41402a….mp3"."""
    return f"cloze-ai-{hashlib.sha256(data).hexdigest()[:20]}{suffix}"


def encode_mp3(samples: NDArray[np.float32], sample_rate: int) -> bytes:
    """Mono samples from -1 to 1, at any rate, as an MP3 file. It needs PyAV."""
    import av

    frame = av.AudioFrame.from_ndarray(samples.astype("float32")[None], "fltp", "mono")
    frame.sample_rate = sample_rate
    file = io.BytesIO()
    with av.open(file, "w", "mp3") as container:
        stream = container.add_stream("mp3", _SAMPLE_RATE, layout="mono", bit_rate=BIT_RATE)
        container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return file.getvalue()
