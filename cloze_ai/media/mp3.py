"""Samples as MP3, which every Anki client plays, and the name that a media file gets."""

from __future__ import annotations

import hashlib
import io
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_BIT_RATES, _MOST_BITS = (40_000, 32_000, 24_000), 8 * 28_000
"""A long sentence gets a lower rate, so that three and a word stay under 100 kB."""
_SAMPLE_RATE = 22_050


def media_name(data: bytes, suffix: str) -> str:
    """A file name that follows from the content alone, such as "cloze-ai-5d41402a….mp3"."""
    return f"cloze-ai-{hashlib.sha256(data).hexdigest()[:20]}{suffix}"


def encode_mp3(samples: NDArray[np.float32], sample_rate: int) -> bytes:
    """Mono samples from -1 to 1, at any rate, as an MP3 file. It needs PyAV."""
    import av

    frame = av.AudioFrame.from_ndarray(samples.astype("float32")[None], "fltp", "mono")
    frame.sample_rate = sample_rate
    seconds, file = len(samples) / sample_rate, io.BytesIO()
    rate = next((one for one in _BIT_RATES if one * seconds <= _MOST_BITS), _BIT_RATES[-1])
    with av.open(file, "w", "mp3") as container:
        stream = container.add_stream("mp3", _SAMPLE_RATE, layout="mono", bit_rate=rate)
        container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return file.getvalue()
