"""One system's wheels, trimmed and packed as the archive that cloze_ai/ui/runtime.py unpacks."""

import hashlib
import io
import lzma
import os
import re
import tarfile
import zipfile
from pathlib import Path

from wheels import PYTHON, Wheel

# numpy.f2py and numpy.testing stay: `from numpy import *` loads them, and another add-on may
# come to use this numpy.
_UNUSED = re.compile(
    r"""/tests/ | \.(pyi|pxd|a|lib)$ | ^numpy/(_core/include|random/_examples|_pyinstaller)/
    | ^onnxruntime/(backend|datasets|quantization|tools|transformers)/
    | /(lib)?onnxruntime\.(dll|so[.\d]*|[.\d]*dylib)$  # the Python module has its own copy
    | ^simplemma/.*/(ast|enm|grc)\.plzma$  # languages with no two-letter code
    | \.dist-info/RECORD$""",
    re.VERBOSE,
)
_LICENCE = re.compile(
    r"\.dist-info/(licenses/|sboms/|LICENCE)|^onnxruntime/(LICENSE|ThirdPartyNotices)"
)


def _contents(wheels: list[Wheel], cache: Path) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for wheel in wheels:
        with zipfile.ZipFile(wheel.fetch(cache / "wheels")) as archive:
            files |= {e.filename: archive.read(e) for e in archive.infolist() if not e.is_dir()}
    return dict(sorted(files.items()))


def trimmed(wheels: list[Wheel], cache: Path) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """The files needed to run, and the licences."""
    files = _contents(wheels, cache)
    licences = {name: data for name, data in files.items() if _LICENCE.search(name)}
    # The wheel of tokenizers names this licence but lacks the text.
    licences["tokenizers/LICENSE"] = Path(__file__).with_name("Apache-2.0.txt").read_bytes()
    needed = {name: data for name, data in files.items() if not _UNUSED.search(name)}
    return {name: data for name, data in needed.items() if name not in licences}, licences


def runtime_files(system: str, wheels: list[Wheel], cache: Path) -> dict[str, bytes]:
    """What one system adds to the add-on, by path."""
    needed, licences = trimmed(wheels, cache)
    tar = _tar(needed)
    name = f"runtimes/cp{PYTHON}-{system}-{hashlib.sha256(tar).hexdigest()[:10]}.tar.xz"
    if not (cache / name).exists():
        _compress(tar, cache / name, x86=system.endswith("x86_64"))
    return {
        name: (cache / name).read_bytes(),
        **{f"licences/{system}/{path}": text for path, text in licences.items()},
    }


def vendored_files(wheels: list[Wheel], cache: Path) -> dict[str, bytes]:
    """What the pure-Python wheels add to the add-on, by path."""
    return {
        f"licences/any/{name}" if _LICENCE.search(name) else f"vendor/{name}": data
        for name, data in _contents(wheels, cache).items()
        if not _UNUSED.search(name)
    }


def _tar(files: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.GNU_FORMAT) as tar:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)  # has no date and no owner
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    return packed.getvalue()


def _compress(tar: bytes, path: Path, *, x86: bool) -> None:
    filters = [{"id": lzma.FILTER_X86}] if x86 else []
    filters.append({"id": lzma.FILTER_LZMA2, "preset": 6})
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{os.getpid()}.partial")  # two test workers may build at once
    partial.write_bytes(lzma.compress(tar, filters=filters))
    partial.replace(path)
