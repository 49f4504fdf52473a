"""Dictionaries come as several files that point into each other, so archives are unpacked."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from shutil import copyfileobj
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from ..errors import Cancelled, ClozeError
from ..files.documents import documents
from ..files.progress import Progress
from ..files.read_errors import reading

_MAX_FILES = 10_000
_ARCHIVE = re.compile(r"\.(?:zip|tar|tgz|tar\.(?:gz|bz2|xz))$", re.IGNORECASE)
_PACKED = re.compile(r"\.(?:[dgx]z|bz2)$", re.IGNORECASE)


def is_archive(path: Path) -> bool:
    return bool(_ARCHIVE.search(path.name)) and not path.is_dir()


def _unpack(path: Path, folder: Path, wanted: Callable[[str], bool], progress: Progress) -> None:
    places: dict[PureWindowsPath, int] = {}
    members = documents(path, progress, lambda member: wanted(PureWindowsPath(member).name))
    for count, document in enumerate(members):
        if count == _MAX_FILES:
            raise ClozeError("{path}: holds more than {limit:,} files", path=path, limit=_MAX_FILES)
        inside = PureWindowsPath(document.name.removeprefix(f"{path}: "))
        # Folders get numbers for names, so that no file can land outside ours.
        place = folder / str(places.setdefault(inside.parent, len(places)))
        with reading(document.name):
            place.mkdir(exist_ok=True)
            with (place / _PACKED.sub("", inside.name).replace(":", "_")).open("wb") as target:
                copyfileobj(document.stream, target)


@contextmanager
def unpacked(path: Path, wanted: Callable[[str], bool], progress: Progress) -> Iterator[Path]:
    """A temporary folder with the wanted files. Messages about them name the archive."""
    with TemporaryDirectory(prefix="cloze-ai-") as folder:
        _unpack(path, Path(folder), wanted, progress)
        try:
            yield Path(folder)
        except Cancelled:
            raise
        except ClozeError as error:
            place = re.compile(rf"{re.escape(folder + os.sep)}\d+[\\/]?")
            message = place.sub(lambda _: f"{path}: ", str(error))
            raise ClozeError("{message}", message=message.replace(": : ", ": ")) from error


@contextmanager
def inflated(path: Path, progress: Progress) -> Iterator[IO[bytes]]:
    """A file to seek in, also where it is packed."""
    is_packed = _PACKED.search(path.name)
    with reading(path), TemporaryFile() if is_packed else path.open("rb") as stream:
        if is_packed:
            for document in documents(path, progress):
                copyfileobj(document.stream, stream)
            stream.seek(0)
        yield stream
