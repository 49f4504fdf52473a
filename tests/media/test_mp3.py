import io

import numpy as np
import pytest

from cloze_ai.media.mp3 import Sound, media_name

av = pytest.importorskip("av", reason="needs the extra `media`")


@pytest.mark.parametrize("rate", [16_000, 22_050, 48_000])
def test_a_tone_keeps_its_pitch_and_length(rate):
    tone = 0.5 * np.sin(2 * np.pi * 440 * np.arange(2 * rate) / rate)
    data = Sound(tone, rate).mp3()
    with av.open(io.BytesIO(data)) as file:
        heard = np.concatenate([frame.to_ndarray()[0] for frame in file.decode(audio=0)])
        seconds = len(heard) / file.streams.audio[0].codec_context.rate
        assert file.format.name == "mp3"
    assert seconds == pytest.approx(2, abs=0.03) and len(data) < 11_000
    assert np.abs(np.fft.rfft(heard)).argmax() / seconds == pytest.approx(440, abs=1)


def test_a_name_follows_from_the_content():
    assert media_name(b"a", ".mp3") == media_name(b"a", ".mp3") != media_name(b"b", ".mp3")
