"""Running `decoder` in a process of its own, so that its crash or hang costs only that film."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any

from ..errors import ClozeError
from ..files.progress import Progress
from ..files.read_errors import reading
from ..language.codes import TATOEBA_CODES, all_languages, language_name
from ..messages import tr

_PATIENCE = 60
"""Seconds without progress after which the decoder counts as hung. A sleeping disk needs 20."""
_PROTECTED_SUFFIXES = (".aa", ".aax", ".aaxc", ".m4p")
_OTHER_TAGS = """alb:sq arm:hy baq:eu chi:zh cze:cs dut:nl fas:fa fil:tl fre:fr geo:ka ger:de
gre:el ice:is lav:lv mac:mk may:ms msa:ms nor:no per:fa rum:ro slo:sk swa:sw wel:cy
yue:yue zho:zh"""
"""The codes of ISO 639-2 that are not Tatoeba's, and Cantonese, which is not Mandarin."""
_NORWEGIAN = ("no", "nb", "nn")
_START = (
    "import json, os, runpy, sys; sys.path[:] = json.loads(os.environ['CLOZE_AI_PATH']); "
    "runpy.run_path(sys.path.pop(), run_name='__main__'); os._exit(0)"
)


class NoDecoder(ClozeError):
    """PyAV is not installed."""


class Undecodable(ClozeError):
    """A film gives neither sound, picture nor subtitles."""


def has_decoder() -> bool:
    return find_spec("av") is not None


@cache
def language_tags(wanted: str) -> dict[str, str]:
    """The language of each tag that a track may have. Kinds of Norwegian count as `wanted`."""
    tags = {code: code for code in all_languages()}
    tags |= {tag: code for code, tag in TATOEBA_CODES.items()}
    tags |= dict(pair.split(":") for pair in _OTHER_TAGS.split())
    same = _NORWEGIAN if wanted in _NORWEGIAN else ()
    return {tag: wanted if code in same else code for tag, code in tags.items()}


def problem_text(film: Path, problem: str, language: str = "") -> str:
    """The message for a key that the decoder answers with."""
    cause = {
        "protected": tr("it is copy-protected (DRM), and cannot be read"),
        "damaged": tr("it is damaged, cut short, or no video or sound file"),
        "crashed": tr("the decoder failed on it; it may be damaged"),
        "cut short": tr("it is cut short, so its last lines are missing"),
        "too short": tr("it ends before the line; it is cut short, or has other subtitles"),
        "wrong times": tr("the line's times are wrong; shift or mend the subtitles"),
        "no sound": tr("it has no sound track, so its cards get no sound from it"),
        "other language": tr(
            "it has no sound track in {language}, so its cards get no sound from it",
            language=language_name(language),
        ),
    }[problem]
    return tr("{path}: {cause}", path=film.name, cause=cause)


def _start(folder: Path) -> subprocess.Popen[bytes]:
    """Start the decoder in the program that runs us, which may be Anki and not a Python.

    Anki's installers are made with Briefcase, whose program takes no `-c`, but runs the module that
    BRIEFCASE_MAIN_MODULE names. That must be on its fixed path, and `timeit` is, and runs any code.
    """
    is_python = Path(sys.executable).name.lower().startswith("python")
    paths = [*map(str, sys.path), str(Path(__file__).with_name("decoder.py"))]
    return subprocess.Popen(
        [sys.executable, *(["-I", "-m", "timeit"] if is_python else []), "-s", _START],
        env=os.environ
        | {
            "BRIEFCASE_MAIN_MODULE": "timeit",
            "CLOZE_AI_PATH": json.dumps(paths),
            "CLOZE_AI_JOB": str(folder),
        },
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _wait(process: subprocess.Popen[bytes], folder: Path, progress: Progress) -> None:
    share, since = 0.0, monotonic()
    while monotonic() - since < _PATIENCE:
        progress(share)
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.02)
            return
        with suppress(OSError, ValueError):  # it is not there yet, or half written
            if (latest := float((folder / "progress").read_text())) > share:
                share, since = latest, monotonic()


def decode(film: Path, job: str, progress: Progress, **request: Any) -> dict[str, Any]:
    """The answer of a function of `decoder`, with the bytes of its "sound" and "picture".

    They talk through files, as Anki on Windows sends its standard output to a log.
    """
    with reading(film), film.open("rb"):
        if film.suffix.lower() in _PROTECTED_SUFFIXES:
            raise Undecodable(problem_text(film, "protected"))
    if not has_decoder():
        raise NoDecoder(
            "{path}: films need the decoder PyAV; in Anki press Play or choose the film again, "
            "and else add the extra: pip install 'cloze-ai[media]'",
            path=film.name,
        )
    request |= {"job": job, "path": str(film.absolute())}
    request["tags"] = language_tags(request.get("language", ""))
    with TemporaryDirectory(prefix="cloze-ai-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "request.json").write_text(json.dumps(request), "ascii")
        with _start(folder) as process:
            try:
                _wait(process, folder, progress)
            finally:
                process.kill()
        try:
            answer: dict[str, Any] = json.loads((folder / "answer.json").read_text("ascii"))
        except (OSError, ValueError):
            answer = {"failure": "crashed"}
        if "failure" in answer:
            raise Undecodable(problem_text(film, answer["failure"]))
        parts = (folder / "sound", folder / "picture")
        return answer | {part.name: part.read_bytes() for part in parts if part.exists()}
