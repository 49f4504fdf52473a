"""A Piper voice: text to phonemes by espeak-ng, and phonemes to sound by its network."""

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
from .mp3 import Sound

NETWORK, CONFIG = "voice.onnx", "voice.onnx.json"
_PEAK = 0.9
_PAUSE_SECONDS = 0.1
"""The silence before and after each sentence: a wireless earphone swallows the first moment."""
_LEAD_IN = "1 2"
"""Words that espeak-ng knows in every language."""
_CEIL, _OUTPUT_OF_NODE = b"\x22\x04Ceil", re.compile(rb"(?s)\x12.([\w/.]{1,99})(?:\x1a.[\w/.]*)?\Z")
_espeak_lock = Lock()


def check_can_speak() -> None:
    """Raise unless Piper and PyAV are installed."""
    if not (find_spec("piper") and find_spec("av")):
        raise ClozeError(
            "A voice needs Piper and PyAV. In Anki, fetch the voice again under Library → "
            "Downloads; otherwise add the extra: pip install 'cloze-ai[media]'"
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


def _with_lengths(network: bytes) -> bytes:
    """The network with a second output, each phoneme's length: that of its only Ceil node.

    Protobuf merges two messages that follow one another, so this needs no ONNX library.
    """
    end = network.find(_CEIL)
    if end < 0 or not (node := _OUTPUT_OF_NODE.search(network[max(0, end - 200) : end])):
        return network
    message = node[1]
    for tag in b"\x0a\x62\x3a":  # the name, of an output, of the graph
        message = bytes([tag, len(message)]) + message
    return network + message


class Voice:
    def __init__(self, folder: Path) -> None:
        check_can_speak()
        from piper import PiperConfig, PiperVoice

        try:
            config = PiperConfig.from_dict(json.loads((folder / CONFIG).read_bytes()))
            network = _with_lengths((folder / NETWORK).read_bytes())
            self._piper = PiperVoice(open_model(network), config)
        except Exception as error:  # onnxruntime's errors have no common class
            raise ClozeError("{path}: the voice is damaged; fetch it again", path=folder) from error
        self.accent = config.espeak_voice
        """The name of espeak-ng's rules that the voice was trained on."""

    def sentence(self, spoken: str) -> Sound | None:
        """The sound of `phonemes`, if they hold any."""
        lines = filter(re.compile(r"\w").search, spoken.splitlines())
        return self._joined([self._speak(self._ids(line))[0] for line in lines])

    def word(self, spoken: str) -> Sound | None:
        """The sound of a word's `phonemes`, said after a few other words that are then cut off.

        A voice has learnt from whole sentences, and slurs a word that stands alone.
        """
        if not re.search(r"\w", spoken):
            return None
        if len(self._piper.session.get_outputs()) == 1:  # it does not tell where to cut
            return self.sentence(f"{spoken}.")
        lead_in = phonemes(_LEAD_IN, self.accent) + ", "
        samples, lengths = self._speak(self._ids(f"{lead_in}{spoken}."))
        # The last two of the lead-in's ids are a filler and the mark of the end.
        return self._joined([samples[lengths[: len(self._ids(lead_in)) - 2].sum() :]])

    def _ids(self, line: str) -> list[int]:
        config = self._piper.config
        clusters = sorted(map("".join, config.vowel_clusters or ()), key=len, reverse=True)
        sounds = re.findall("|".join([*clusters, "."]), line)
        # Piper would log an unknown sound, which Anki shows as an error.
        return self._piper.phonemes_to_ids([s for s in sounds if s in config.phoneme_id_map])

    def _speak(self, ids: list[int]) -> Any:
        """The samples, and how many of them each id takes."""
        from piper import SynthesisConfig

        # Without noise, a deck that is made again has the very same files.
        steady = SynthesisConfig(noise_scale=0, noise_w_scale=0)
        return self._piper.phoneme_ids_to_audio(ids, steady, include_alignments=True)

    def _joined(self, parts: list[Any]) -> Sound | None:
        rate = self._piper.config.sample_rate
        pause = np.zeros(int(_PAUSE_SECONDS * rate), np.float32)
        samples = np.concatenate([pause, *(piece for part in parts for piece in (part, pause))])
        peak = np.abs(samples).max()
        return Sound(samples * (_PEAK / peak), rate) if peak > 0 else None


def open_voice(folder: Path) -> Voice:
    """The voice in a folder of the library. It stays in memory as the gap model does."""
    return loaded("voice", Voice, folder, folder / "manifest.json")
