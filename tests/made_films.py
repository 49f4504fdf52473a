"""Films with known tones and colours at known times, and ways to tell what a cut holds."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import av
import numpy as np

RATE = 16_000
COLOURS = {"red": (220, 20, 20), "green": (20, 220, 20), "blue": (20, 20, 220), "black": (0, 0, 0)}
TONES = (400, 600, 800, 1000, 1200, 1400, 1600, 1800, 2000)


class Said(NamedTuple):
    """A tone that stands for speech, and the picture's colour meanwhile."""

    start: float
    end: float
    tone: int
    colour: str = "black"


Cue = tuple[float, float, str]


def srt(cues: Sequence[Cue]) -> str:
    def clock(seconds: float) -> str:
        minutes, rest = divmod(round(seconds * 1000), 60_000)
        return f"{minutes // 60:02}:{minutes % 60:02}:{rest // 1000:02},{rest % 1000:03}"

    return "".join(
        f"{n}\n{clock(start)} --> {clock(end)}\n{text}\n\n"
        for n, (start, end, text) in enumerate(cues, 1)
    )


def _samples(said: Sequence[Said], seconds: float) -> np.ndarray:
    samples = np.zeros(round(seconds * RATE), np.float32)
    for start, end, tone, _ in said:
        places = np.arange(round(start * RATE), round(end * RATE))
        samples[places] = 0.4 * np.sin(2 * np.pi * tone * places / RATE)
    return samples


def make_film(
    path: Path,
    said: Sequence[Said],
    *,
    sound: Mapping[str, int] = {"": 0},
    subtitles: Mapping[str, Sequence[Cue]] = {},
    video: str = "libx264",
    audio: str = "aac",
    **options: str,
) -> Path:
    """`sound` has each track's language tag, and the Hertz by which its tones are higher."""
    seconds = max(one.end for one in said) + 1.5
    path.parent.mkdir(parents=True, exist_ok=True)
    with av.open(str(path), "w", options=options) as film:
        packets: list[Any] = []
        if video:
            rate, key_frames = 25 if video == "mpeg2video" else 10, {"g": "50"}
            key_frames |= {"sc_threshold": "0"} if video == "libx264" else {}
            picture = film.add_stream(video, rate, key_frames, width=96, height=64)
            for number in range(round(seconds * rate)):
                now = (one.colour for one in said if one.start <= number / rate < one.end)
                pixels = np.full((64, 96, 3), COLOURS[next(now, "black")], np.uint8)
                pixels[50:60] = 255  # burnt-in subtitles, which would spoil `colour_of`
                packets += picture.encode(av.VideoFrame.from_ndarray(pixels))
            packets += picture.encode(None)
        for tag, higher in sound.items():
            # The usual AAC coder of PyAV 19 never ends on a pure tone.
            rate = 48_000 if audio in ("ac3", "mp2") else RATE
            coder = {"aac_coder": "fast"} if audio == "aac" else {}
            track = film.add_stream(audio, rate, coder, layout="mono")
            track.metadata.update({"language": tag} if tag else {})
            samples = _samples([one._replace(tone=one.tone + higher) for one in said], seconds)
            frame = av.AudioFrame.from_ndarray(samples[None], "fltp", "mono")
            frame.sample_rate, frame.pts = RATE, 0
            packets += [*track.encode(frame), *track.encode(None)]
        for tag, cues in subtitles.items():
            with av.open(io.BytesIO(srt(cues).encode()), format="srt") as source:
                track = film.add_stream_from_template(source.streams[0])
                track.metadata.update({"language": tag} if tag else {})
                for packet in (packet for packet in source.demux() if packet.size):
                    packet.stream = track
                    packets.append(packet)
        film.mux(sorted(packets, key=lambda packet: packet.dts * packet.time_base))
    return path


def tones_in(mp3: bytes) -> dict[int, float]:
    """The seconds for which each tone sounds in a clip, in their order."""
    with av.open(io.BytesIO(mp3)) as clip:
        rate = clip.streams.audio[0].codec_context.rate
        samples = np.concatenate([frame.to_ndarray()[0] for frame in clip.decode(audio=0)])
    step, heard = rate // 100, dict[int, float]()
    waves = np.exp(2j * np.pi * np.outer(np.arange(step), TONES) / rate)
    for levels in np.abs(samples[: len(samples) // step * step].reshape(-1, step) @ waves) / step:
        if levels.max() > 0.1:
            tone = TONES[levels.argmax()]
            heard[tone] = round(heard.get(tone, 0) + step / rate, 3)
    # An MP3 that PyAV 19 writes is 25 ms late.
    return {tone: seconds for tone, seconds in heard.items() if seconds > 0.035}


def colour_of(jpeg: bytes) -> str:
    with av.open(io.BytesIO(jpeg)) as picture:
        mean = next(picture.decode(video=0)).to_ndarray(format="rgb24").mean(axis=(0, 1))
    return next((name for name, rgb in COLOURS.items() if np.abs(mean - rgb).max() < 25), str(mean))


SAID = (
    Said(1.0, 3.0, 400, "red"),
    Said(3.05, 6.5, 600, "green"),
    Said(8.0, 9.2, 800, "blue"),
    Said(9.6, 11.5, 1000, "red"),
)
SWEDISH = (
    (1.0, 3.0, "Det regnar, så ta med ett paraply."),
    (3.05, 4.5, "Hon gick till biblioteket"),
    (4.6, 6.3, "för att låna en bok."),
    (8.0, 11.5, "- Var är min cykel?\n- Den står i garaget."),
)
ENGLISH = (
    (1.1, 3.0, "It is raining, so bring an umbrella."),
    (3.1, 6.4, "She went to the library to borrow a book."),
    (8.0, 11.4, "- Where is my bicycle?\n- It is in the garage."),
)
