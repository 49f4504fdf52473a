"""A Piper voice: text to phonemes by espeak-ng, and phonemes to an MP3 by its network."""

import ctypes
import json
import re
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np

from ..errors import ClozeError
from ..models.loaded import loaded
from ..models.onnx_models import open_model
from .mp3 import encode_mp3

NETWORK, CONFIG = "voice.onnx", "voice.onnx.json"
_PEAK = 0.9
_PAUSE_SECONDS = 0.1
"""The silence before and after each sentence: a wireless earphone swallows the first moment."""
_espeak_lock = Lock()


def check_can_speak() -> None:
    """Raise unless Piper and PyAV are installed."""
    if not (find_spec("piper") and find_spec("av")):
        raise ClozeError(
            "A voice needs Piper and PyAV. In Anki, fetch the voice again under Library → "
            "Downloads; otherwise add the extra: pip install '.[media]'"
        )


@cache
def _espeak() -> Any:
    from piper.phonemize_espeak import ESPEAK_DATA_DIR, EspeakPhonemizer

    folder = str(ESPEAK_DATA_DIR)
    # espeak-ng ends the process if it cannot open its data, and on Windows misreads UTF-8 paths.
    if sys.platform == "win32" and not folder.isascii():
        short = ctypes.create_unicode_buffer(260)
        ctypes.windll.kernel32.GetShortPathNameW(folder, short, len(short))
        folder = short.value
    if not Path(folder, "phontab").is_file() or (sys.platform == "win32" and not folder.isascii()):
        raise ClozeError(
            "{path}: the voice cannot read this folder: it is damaged, or its path has letters "
            "other than A to Z",
            path=ESPEAK_DATA_DIR,
        )
    return EspeakPhonemizer(folder)


def phonemes(text: str, accent: str) -> str:
    """What espeak-ng makes of a text: IPA with spaces and punctuation, a line for each sentence."""
    plain = re.sub(r"[\[\]<>*_♪\x00-\x1f\ud800-\udfff]", " ", text)  # it would obey or name these
    with _espeak_lock:
        return "\n".join(map("".join, _espeak().phonemize(accent, plain)))


class Voice:
    def __init__(self, folder: Path) -> None:
        check_can_speak()
        from piper import PiperConfig, PiperVoice

        try:
            config = PiperConfig.from_dict(json.loads((folder / CONFIG).read_bytes()))
            self._piper = PiperVoice(open_model(folder / NETWORK), config)
        except Exception as error:  # onnxruntime's errors have no common class
            raise ClozeError("{path}: the voice is damaged; fetch it again", path=folder) from error
        self.accent = config.espeak_voice
        """The name of espeak-ng's rules that the voice was trained on."""

    def mp3(self, spoken: str) -> bytes:
        """A recording of `phonemes`, or nothing if they hold no sound."""
        from piper import SynthesisConfig

        config = self._piper.config
        # Without noise, a deck that is made again has the very same files.
        steady = SynthesisConfig(noise_scale=0, noise_w_scale=0)
        pause = np.zeros(int(_PAUSE_SECONDS * config.sample_rate), np.float32)
        parts = [pause]
        for line in filter(re.compile(r"\w").search, spoken.splitlines()):
            pairs = ["".join(cluster) for cluster in config.vowel_clusters or ()]
            sounds = re.findall("|".join([*sorted(pairs, key=len, reverse=True), "."]), line)
            # Piper would log an unknown sound, which Anki shows as an error.
            ids = self._piper.phonemes_to_ids([s for s in sounds if s in config.phoneme_id_map])
            parts += [np.asarray(self._piper.phoneme_ids_to_audio(ids, steady)), pause]
        samples = np.concatenate(parts)
        peak = np.abs(samples).max()
        return encode_mp3(samples * (_PEAK / peak), config.sample_rate) if peak > 0 else b""


def open_voice(folder: Path) -> Voice:
    """The voice in a folder of the library. It stays in memory as the gap model does."""
    return loaded("voice", Voice, folder, folder / "manifest.json")
