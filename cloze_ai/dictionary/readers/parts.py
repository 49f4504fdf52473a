"""Dictionaries of several files: unpacking, finding and reading them."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from shutil import copyfileobj
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from ...errors import Cancelled, ClozeError
from ...files.documents import documents
from ...files.progress import Progress, part_of
from ...files.read_errors import FormatError, reading

_MAX_FILES = 10_000
_ARCHIVE = re.compile(r"\.(?:zip|tar|tgz|tar\.(?:gz|bz2|xz))$", re.IGNORECASE)
_PACKED = re.compile(r"\.(?:[dgx]z|bz2)$", re.IGNORECASE)
MAX_ARTICLE = 5_000_000
_PADDING, _MOST_UNLISTED = 4, 0.002
INDEXED_PART = re.compile(r"\.(ifo|idx|syn|index|dict)(?:\.[dg]z)?$", re.IGNORECASE)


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


def find_part(sibling: Path, suffix: str) -> Path | None:
    name = INDEXED_PART.sub("", sibling.name) + suffix
    spellings = (name + packing for packing in ("", ".dz", ".gz"))
    return next((path for path in map(sibling.with_name, spellings) if path.is_file()), None)


def required_part(sibling: Path, suffix: str) -> Path:
    if path := find_part(sibling, suffix):
        return path
    raise ClozeError(
        "{path}: its {suffix} file is missing; keep the files in one folder",
        path=sibling,
        suffix=suffix,
    )


def mismatch(path: Path, other: str) -> ClozeError:
    """The error for a file that does not agree with another of its dictionary."""
    return ClozeError(
        "{path}: cut short, or not the file of {other}; fetch it again", path=path, other=other
    )


def check_article_size(size: int) -> None:
    if size > MAX_ARTICLE:
        raise FormatError("an article is longer than {limit:,} bytes", limit=MAX_ARTICLE)


def _unlisted_bytes(spans: Sequence[tuple[int, int]], end: int) -> int:
    """How much lies between and after these articles, apart from padding."""
    ordered = sorted(spans)
    unlisted, reached = 0, ordered[0][0]
    for offset, size in [*ordered, (end, 0)]:
        if offset - reached > _PADDING:
            unlisted += offset - reached
        reached = max(reached, offset + size)
    return unlisted


def read_articles(
    index: Path,
    spans: Sequence[tuple[int, int]],
    progress: Progress,
    every_span: Sequence[tuple[int, int]] = (),
) -> Iterator[bytes]:
    """The bytes at each offset and size.

    An index that does not state its own length gives `every_span`, which must cover the articles.
    """
    path = required_part(index, ".dict")
    with inflated(path, part_of(progress, 0, 0.1)) as body:
        end = body.seek(0, 2)
        if any(offset + size > end for offset, size in spans):
            raise mismatch(path, index.name)
        if every_span and _unlisted_bytes(every_span, end) > _MOST_UNLISTED * end:
            raise mismatch(index, path.name)
        check_article_size(max((size for _, size in spans), default=0))
        for count, (offset, size) in enumerate(spans):
            if count % 200 == 0:
                progress(0.1 + 0.9 * count / len(spans))
            body.seek(offset)
            yield body.read(size)
