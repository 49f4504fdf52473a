"""A voice of a few hundred bytes, which hums a note for each phoneme, published as Piper's are."""

import hashlib
import json
from dataclasses import replace

import pytest

from cloze_ai.library.voices import voice_named


def publish(folder):
    """Write the voice's files, and return the offer of English with their checksums."""
    pytest.importorskip("av", reason="needs the extra `media`")
    ids = pytest.importorskip("piper.phoneme_ids", reason="needs the extra `media`")
    graph = """<ir_version: 9, opset_import: ["" : 20]>
    hum (int64[1, n] input, int64[1] input_lengths, float[3] scales) => (float[1, m] output)
    <int64[2] column = {-1, 1}, int64[2] row = {1, -1}, float zero = {0}, float end = {2},
     float step = {0.0078125}, float half = {0.5}, float least = {0.25}> {
        notes = Cast <to = 1> (input)
        each = Reshape(notes, column)
        times = Range(zero, end, step)
        phases = Mul(each, times)
        waves = Sin(phases)
        output = Reshape(waves, row)
        frames = Clip(notes, least, half)
        lengths = Ceil(frames)
    }"""
    config = {"num_symbols": 256, "num_speakers": 1, "audio": {"sample_rate": 22_050}}
    config |= {"espeak": {"voice": "en"}, "phoneme_id_map": ids.DEFAULT_PHONEME_ID_MAP}
    network = pytest.importorskip("onnx.parser").parse_model(graph).SerializeToString()
    files = {"hum.onnx": network, "hum.onnx.json": json.dumps(config).encode()}
    folder.mkdir(parents=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)
    sums = {name: hashlib.md5(data).hexdigest() for name, data in files.items()}
    return replace(voice_named("voice-en"), files=sums, size=10**6)
