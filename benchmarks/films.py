"""Clips of films: the time and size of a cut, and whether a shared cue is parted rightly."""

import io
import random
import resource
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import av
import click
import numpy as np

from cloze_ai.corpus.clip import Timing
from cloze_ai.corpus.readers import Intake, subtitles
from cloze_ai.files.documents import pasted_document
from cloze_ai.media.clips import cut, line_within
from cloze_ai.starter import __file__ as starter_file

_FRAME_RATE, _PIECE_SECONDS, _RATE = 24, 10, 22_050
_SLACK = 0.03
"""Seconds of speech that may be lost, or taken from the neighbour: less than any sound lasts."""


def _piece(height: int) -> bytes:
    """Ten seconds of a pan over a coarse pattern in H.264, with B-frames and one key frame."""
    width, chance, file = height * 16 // 9, np.random.default_rng(1), io.BytesIO()
    coarse = chance.integers(0, 256, (height // 20, width // 10, 3), np.uint8)
    scene = av.VideoFrame.from_ndarray(coarse).reformat(2 * width, height).to_ndarray()
    with av.open(file, "w", "mp4") as piece:
        options = {"preset": "superfast", "g": "250", "sc_threshold": "0", "b": "3M"}
        video = piece.add_stream("libx264", _FRAME_RATE, options, width=width, height=height)
        sound = piece.add_stream("aac", 48_000, layout="stereo")
        for number in range(_FRAME_RATE * _PIECE_SECONDS):
            pixels = np.ascontiguousarray(scene[:, 3 * number : 3 * number + width])
            piece.mux(video.encode(av.VideoFrame.from_ndarray(pixels)))
        noise = chance.normal(0, 0.1, (2, 48_000 * _PIECE_SECONDS)).astype(np.float32)
        frame = av.AudioFrame.from_ndarray(noise, "fltp", "stereo")
        frame.sample_rate, frame.pts = 48_000, 0
        piece.mux([*video.encode(None), *sound.encode(frame), *sound.encode(None)])
    return file.getvalue()


def _two_hours(path: Path, piece: bytes) -> None:
    with av.open(str(path), "w") as film:
        for turn in range(7200 // _PIECE_SECONDS):
            with av.open(io.BytesIO(piece)) as source:
                if not turn:
                    for stream in source.streams:
                        film.add_stream_from_template(stream)
                for packet in source.demux():
                    if packet.size and 0 <= packet.pts * packet.time_base < _PIECE_SECONDS:
                        later = int(turn * _PIECE_SECONDS / packet.time_base)
                        packet.pts, packet.dts = packet.pts + later, packet.dts + later
                        packet.stream = film.streams[packet.stream.index]
                        film.mux(packet)


def _cpu_seconds() -> float:
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


@click.group()
def main() -> None:
    pass


@main.command()
@click.option("--height", default=1080)
@click.option("--cuts", default=20)
def speed(height: int, cuts: int) -> None:
    """Cut lines of 2 to 7 seconds from random places in a two-hour film."""
    chance, rows = random.Random(1), []
    with TemporaryDirectory() as folder:
        _two_hours(film := Path(folder, "film.mkv"), _piece(height))
        click.echo(f"{height}p, {film.stat().st_size / 1e9:.1f} GB")
        for _ in range(cuts):
            end = (start := chance.uniform(1, 7190)) + chance.uniform(2, 7)
            cpu, clock = _cpu_seconds(), time.perf_counter()
            piece = cut(film, Timing(start, end, start - 0.15, end + 0.4), "sv")
            assert piece.sound and piece.frame, piece.problem
            size = len(piece.sound.mp3() + piece.frame) / 1000
            rows.append((_cpu_seconds() - cpu, time.perf_counter() - clock, size))
    for name, values in zip(("CPU s", "clock s", "kB"), zip(*rows, strict=True), strict=True):
        click.echo(f"{name}: median {statistics.median(values):.2f}, most {max(values):.2f}")


def _spoken(voice: Path, texts: list[str]) -> list[np.ndarray]:
    from piper import PiperVoice, SynthesisConfig

    piper, steady = PiperVoice.load(voice), SynthesisConfig(noise_scale=0, noise_w_scale=0)
    recordings = []
    for text in texts:
        samples = np.concatenate([one.audio_float_array for one in piper.synthesize(text, steady)])
        loud = np.flatnonzero(np.abs(samples) > 0.03)
        recordings.append(samples[loud[0] : loud[-1]])
    return recordings


@main.command()
@click.argument("voice", type=click.Path(path_type=Path))
@click.option("--topic", default="home", help="The file of the English starter to speak.")
def shared_cues(voice: Path, topic: str) -> None:
    """Part 200 cues of two sentences, which a Piper VOICE says 0.15 to 0.7 seconds apart."""
    lines = (Path(starter_file).with_name("en") / f"{topic}.txt").read_text("utf-8").splitlines()
    texts = [line.strip() for line in lines if line.startswith("  ")]
    texts = [text for text in texts if len(text) < 50 and "[" not in text][:24]
    said = list(zip(texts, _spoken(voice, texts), strict=True))
    for decibels in (40, 15, 5):
        chance, noise = random.Random(1), np.random.default_rng(1)
        counts = {way: np.zeros(3) for way in ("letters alone", "nearest pause")}
        for _ in range(200):
            (first, a), (second, b) = chance.sample(said, 2)
            pause, linger = chance.uniform(0.15, 0.7), chance.uniform(0, 0.8)
            gaps = [np.zeros(round(time * _RATE)) for time in (0.15, pause, linger + 0.4)]
            samples = np.concatenate([gaps[0], a, gaps[1], b, gaps[2]])
            samples += noise.normal(0, a.std() / 10 ** (decibels / 20), len(samples))
            one = 0.15, 0.15 + len(a) / _RATE
            two = one[1] + pause, one[1] + pause + len(b) / _RATE
            cue = f"00:00:00.150 --> 00:00:{two[1] + linger:06.3f}\n- {first}\n- {second}\n"
            timed = subtitles.timed(pasted_document("", cue), Intake("en"))
            for (_, timing), own, other in zip(timed, (one, two), (two, one), strict=False):
                spans = (timing.start, timing.end), line_within(samples, timing)
                for count, (start, end) in zip(counts.values(), spans, strict=True):
                    is_whole = start <= own[0] + _SLACK and end >= own[1] - _SLACK
                    is_alone = min(end, other[1]) - max(start, other[0]) <= _SLACK
                    count += is_whole, is_whole and is_alone, 1
        for way, (whole, exact, total) in counts.items():
            shares = f"whole {whole / total:.1%}, whole and alone {exact / total:.1%}"
            click.echo(f"noise {decibels} dB below the speech, {way}: {shares}")


if __name__ == "__main__":
    main()
