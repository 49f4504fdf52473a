"""Sound as MP3, which every Anki client plays, and the name that a media file gets."""

from __future__ import annotations

import hashlib
import io
from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_BIT_RATES = 40_000, 32_000, 24_000, 16_000
_SAMPLE_RATE = 22_050
_OVERHEAD = 600
"""The most bytes that a file's header and padding take."""


def media_name(data: bytes, suffix: str) -> str:
    """A file name that follows from the content alone, such as "cloze-ai-5d41402a….mp3"."""
    return f"cloze-ai-{hashlib.sha256(data).hexdigest()[:20]}{suffix}"


@dataclass(frozen=True, eq=False)
class Sound:
    samples: NDArray[np.float32]
    """Mono, from -1 to 1."""
    rate: int

    def mp3(self, bit_rate: int = _BIT_RATES[0]) -> bytes:
        import av

        frame = av.AudioFrame.from_ndarray(self.samples.astype("float32")[None], "fltp", "mono")
        frame.sample_rate = self.rate
        with av.open(file := io.BytesIO(), "w", "mp3") as container:
            stream = container.add_stream("mp3", _SAMPLE_RATE, layout="mono", bit_rate=bit_rate)
            container.mux(stream.encode(frame))
            container.mux(stream.encode(None))
        return file.getvalue()


def bit_rate_for(sounds: Collection[Sound], most_bytes: int) -> int:
    """The best bit rate at which the sounds together take no more bytes, or else the lowest."""
    seconds = sum(len(sound.samples) / sound.rate for sound in sounds)
    most_bits = 8 * (most_bytes - _OVERHEAD * len(sounds))
    return next((rate for rate in _BIT_RATES if rate * seconds <= most_bits), _BIT_RATES[-1])
