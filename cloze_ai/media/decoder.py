"""All that reads a film with PyAV. It is a script, which `decoding` runs in a process of its own.

It imports nothing of Cloze AI, so that it starts quickly. It takes `request.json` from a folder,
and leaves `answer.json` and its other files there.
"""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from time import monotonic
from typing import Any

import av
from av.container import InputContainer
from av.stream import Disposition, Stream

# A playlist under a film's name must not lead to other files, or to the network.
_FORMATS = "matroska,mov,avi,mpegts,mpeg,asf,flv,ogg,mp3,aac,flac,wav"
_LENIENT: dict[str, Any] = {"metadata_errors": "replace"} if av.__version__ < "19" else {}
"""An old film's tags may not be UTF-8. PyAV 19 bears that unasked, and has no such argument."""
_PICTURE_SUBTITLES = ("dvdsub", "dvbsub", "pgssub", "xsub")
_PROTECTED_CODECS = ("drms", "drmi", "aavd", "enca", "encv")
_ASIDE = Disposition.comment | Disposition.visual_impaired
_SEEK_BACK = (0, 3, 15)
"""Seconds. A transport stream has no index, so that a seek may land after the wanted key frame."""
_WARM_UP = 0.3
"""Seconds of sound that a decoder needs before its output is right."""
_WIDTH, _HEIGHT, _MOST_BYTES = 480, 270, 12_000
_KEPT = 0.75
"""The share of a frame's height, from the top. Burnt-in subtitles would give the answer away."""
_ONE = Fraction(1)


class Unusable(Exception):
    """Its argument is a key of the messages in `decoding`."""


def _origin(film: InputContainer) -> float:
    """The time stamp that a player shows as 0:00."""
    return (film.start_time or 0) / av.time_base


def _packets(film: InputContainer, *streams: Stream) -> Iterator[Any]:
    for stream in film.streams:
        stream.discard = type(stream.discard)["default" if stream in streams else "all"]
    for packet in film.demux(*streams):
        if packet.has_sidedata("encryption_info"):
            raise Unusable("protected")
        yield packet


def _frames(film: InputContainer, stream: Stream, seek: float, by: float) -> Iterator[Any]:
    """The frames from before the time `seek` on. The first is not later than `by`, if possible."""
    for back in _SEEK_BACK:
        for other in film.streams:
            other.discard = type(other.discard)["default"]
        film.seek(int((max(0, seek - back) + _origin(film)) * av.time_base))
        frames = _decoded(_packets(film, stream))
        first = next(frames, None)
        if first and (first.time - _origin(film) <= by or back >= min(seek, _SEEK_BACK[-1])):
            yield first
            yield from frames
            return


def _decoded(packets: Iterator[Any]) -> Iterator[Any]:
    for packet in packets:
        try:
            yield from (frame for frame in packet.decode() if frame.time is not None)
        except av.InvalidDataError:  # such as the half packet after a seek
            continue


def _sound_track(film: InputContainer, request: dict[str, Any]) -> Any:
    """The main track in the language, or else one that names no language."""
    tracks = [track for track in film.streams.audio if track.codec_context]
    if any(track.codec_context.codec_tag in _PROTECTED_CODECS for track in tracks):
        raise Unusable("protected")

    def language(track: Stream) -> str:
        return str(request["tags"].get((track.language or "").lower().partition("-")[0], ""))

    def rank(track: Stream) -> tuple[bool, ...]:
        is_aside = track.disposition & _ASIDE or "comment" in str(track.metadata).lower()
        return bool(is_aside), not language(track), not track.disposition & Disposition.default

    if fitting := [track for track in tracks if language(track) in (request["language"], "")]:
        return min(fitting, key=rank)
    raise Unusable("other language" if tracks else "no sound")


def _sound(film: InputContainer, request: dict[str, Any], folder: Path) -> None:
    """Write the samples between two times: mono, in 16 bits."""
    (start, end), rate = request["sound"], request["rate"]
    resampler, samples = av.AudioResampler("s16", "mono", rate), bytearray()
    for frame in _frames(film, _sound_track(film, request), start - _WARM_UP, start):
        time = frame.time - _origin(film)
        if time >= end:
            break
        if time + frame.samples / frame.sample_rate > start:
            place = 2 * round((time - start) * rate)
            if place - len(samples) > rate // 10:  # the track starts late, or has a hole
                samples += bytes(place - len(samples))
            skip = -place if place < 0 else 0
            for part in resampler.resample(frame):
                samples += bytes(part.planes[0])[skip : 2 * part.samples]
    (folder / "sound").write_bytes(samples[: 2 * round((end - start) * rate)])


def _jpeg(frame: av.VideoFrame, pixel_shape: Fraction) -> bytes:
    wide, high = float(frame.width * pixel_shape), frame.height * _KEPT
    scale = min(1.0, _WIDTH / wide, _HEIGHT / high)
    width, height = (max(2, 2 * round(side * scale / 2)) for side in (wide, high))
    whole = frame.reformat(width, round(height / _KEPT), "rgb24", interpolation="AREA")
    graph = av.filter.Graph()
    source = graph.add_buffer(width=width, height=whole.height, format="rgb24", time_base=_ONE)
    steps = graph.add("crop", f"{width}:{height}:0:0"), graph.add("format", "yuvj420p")
    graph.link_nodes(source, *steps, graph.add("buffersink")).configure()
    graph.vpush(whole)
    small = graph.vpull()
    for coarseness in (4, 7, 12, 20, 31):
        encoder = av.CodecContext.create("mjpeg", "w")
        encoder.width, encoder.height, encoder.pix_fmt = width, height, "yuvj420p"
        encoder.time_base, encoder.qmin, encoder.qmax = _ONE, coarseness, coarseness
        data = b"".join(map(bytes, encoder.encode(small)))
        if len(data) <= _MOST_BYTES:
            break
    return data


def _picture(film: InputContainer, request: dict[str, Any], folder: Path) -> None:
    """Write the frame between two times that takes least decoding. A cover is no frame."""
    start, end = request["picture"]
    moving = (one for one in film.streams.video if not one.disposition & Disposition.attached_pic)
    if (video := next(moving, None)) and video.codec_context:
        video.thread_type = "AUTO"
        video.codec_context.skip_frame = "NONREF"
        shown = None
        for frame in _frames(film, video, end, end):
            time = frame.time - _origin(film)
            if time >= start:
                shown = shown if shown and time > end else frame  # a still may stand for long
                (folder / "picture").write_bytes(_jpeg(shown, video.sample_aspect_ratio or _ONE))
                return
            shown = frame


def cut(film: InputContainer, request: dict[str, Any], folder: Path) -> dict[str, Any]:
    """The sound and the picture of a line. Either may be missing."""
    problem = ""
    try:
        _sound(film, request, folder)
    except Unusable as error:
        if (problem := error.args[0]) == "protected":
            raise
    with suppress(av.FFmpegError):
        _picture(film, request, folder)
    return {"problem": problem}


def tracks(film: InputContainer, request: dict[str, Any], folder: Path) -> dict[str, Any]:
    """The subtitle tracks, and what is wrong with the sound."""
    subtitles = [
        {
            "index": track.index,
            "tag": track.language or "",
            "is_text": track.codec_context.name not in _PICTURE_SUBTITLES,
        }
        for track in film.streams.subtitles
        if track.codec_context
    ]
    try:
        next(_packets(film, _sound_track(film, request)), None)
    except Unusable as error:
        return {"subtitles": subtitles, "problem": error.args[0]}
    return {"subtitles": subtitles}


def _clock(seconds: float) -> str:
    minutes, rest = divmod(max(0, round(seconds * 1000)), 60_000)
    return f"{minutes // 60}:{minutes % 60:02}:{rest / 1000:06.3f}"


def subtitles(film: InputContainer, request: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Some text tracks, each as the lines of an ASS file. This reads the whole film."""
    lines: dict[int, list[str]] = {index: [] for index in request["indexes"]}
    length, reached, reported = (film.duration or 0) / av.time_base, 0.0, monotonic()
    clock = (*film.streams.audio, *film.streams.video)[:1]  # its packets tell how far the file goes
    for packet in _packets(film, *clock, *(film.streams[index] for index in lines)):
        if packet.pts is None:
            continue
        start = float(packet.pts * packet.time_base) - _origin(film)
        end = start + float((packet.duration or 0) * packet.time_base)
        reached = max(reached, start)
        if monotonic() - reported > 0.2:
            reported = monotonic()
            (folder / "progress").write_text(str(min(1, reached / length) if length else 0))
        if packet.stream.index in lines:
            try:
                events = [event.ass.decode(errors="replace") for event in packet.decode()]
            except av.InvalidDataError:
                continue
            for event in events:
                rest = "\\N".join(event.split(",", 2)[-1].splitlines())
                lines[packet.stream.index].append(
                    f"Dialogue: 0,{_clock(start)},{_clock(end)},{rest}"
                )
    texts = ["\n".join(track) + "\n" for track in lines.values()]
    return {"texts": texts, "problem": "cut short" if reached < 0.9 * length - 1 else ""}


_JOBS: dict[str, Callable[..., dict[str, Any]]] = {
    job.__name__: job for job in (cut, tracks, subtitles)
}


def main(folder: Path) -> None:
    request = json.loads((folder / "request.json").read_text("ascii"))
    options = {"protocol_whitelist": "file", "format_whitelist": _FORMATS}
    try:
        with av.open(f"file:{request['path']}", options=options, **_LENIENT) as film:
            answer = _JOBS[request["job"]](film, request, folder)
    except Unusable as error:
        answer = {"failure": error.args[0]}
    except av.FFmpegError:
        answer = {"failure": "damaged"}
    (folder / "answer.json").write_text(json.dumps(answer), "ascii")


if __name__ == "__main__":
    main(Path(os.environ["CLOZE_AI_JOB"]))
