"""Compressed files, zips and tars, unpacked as they are read, with a limit on their growth."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path, PurePath
from typing import IO, Any, NamedTuple, Self

from .progress import Progress, no_progress
from .read_errors import FormatError, reading

MAX_GROWTH = 200
"""How many times its packed size an archive may hold. Annotated XML holds about 20."""
_FREE_GROWTH = 20_000_000
_TRIAL_BYTES, _CHUNK = 1 << 19, 1 << 20
_UNPACKERS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".tgz": gzip.open,
    ".dz": gzip.open,
}


class UnpackedFile(NamedTuple):
    name: str
    stream: IO[bytes]
    suffix: str
    on_read: Callable[[int], None] = no_progress
    """A callback for the size of each read, which reports progress and checks the growth."""


class WatchedStream(io.RawIOBase):
    """A stream that reports each read, so that any reader shows progress and can be stopped."""

    def __init__(self, stream: IO[bytes], head: bytes, on_read: Callable[[int], None]) -> None:
        self._stream, self._head, self._on_read = stream, io.BytesIO(head), on_read
        self.tail = b""
        """The last bytes that were read."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer))
        fresh = b"" if data else self._stream.read(len(buffer))
        self._on_read(len(fresh))
        data = data or fresh
        self.tail = (self.tail + data[-4:])[-4:]
        buffer[: len(data)] = data
        return len(data)


def bare_name(path: PurePath) -> str:
    """A file's name without the suffixes of its format and compression."""
    return (path.with_suffix("") if path.suffix.lower() in _UNPACKERS else path).stem


def _decompressed(name: str, packed: IO[bytes]) -> tuple[IO[bytes], str]:
    """A stream of the content, and the suffix that is left without that of the compression."""
    path = PurePath(name.lower())
    if path.suffix not in _UNPACKERS:
        return packed, path.suffix
    suffix = ".tar" if path.suffix == ".tgz" else path.with_suffix("").suffix
    return _UNPACKERS[path.suffix](packed), suffix


def is_hidden(member: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in PurePath(member).parts)


def _check_growth(unpacked: int, packed: int) -> None:
    if unpacked > _FREE_GROWTH + MAX_GROWTH * packed:
        raise FormatError(
            "it unpacks to over {limit} times its size; if it is real text, unpack it first",
            limit=MAX_GROWTH,
        )


def _check_early_growth(path: Path, raw: IO[bytes]) -> None:
    """Refuse a file whose start grows too much, before a reader spends time on it."""
    stream, unpacked = _decompressed(str(path), raw)[0], 0
    while stream is not raw and raw.tell() < _TRIAL_BYTES and (data := stream.read(_CHUNK)):
        unpacked += len(data)
        _check_growth(unpacked, raw.tell())
    raw.seek(0)


def _member_name(member: zipfile.ZipInfo) -> str:
    """A member's name. Many programs write UTF-8 and do not set the flag that says so."""
    with suppress(UnicodeError):
        if not member.flag_bits & 0x800:
            return member.filename.encode("cp437").decode()
    return member.filename


def _files_in(path: Path, archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    _check_growth(sum(m.file_size for m in archive.infolist()), path.stat().st_size)
    if any(member.flag_bits & 1 for member in archive.infolist()):
        raise FormatError("the archive has a password; unpack it first")
    return [member for member in archive.infolist() if not member.is_dir()]


def _zipped(path: Path, raw: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    with zipfile.ZipFile(raw) as archive:
        for member in _files_in(path, archive):
            with archive.open(member) as packed:
                yield _member_name(member), packed


class _WholeHeader(tarfile.TarInfo):
    """An archive ends in a block of zeros, but `tarfile` takes any cut header for its end."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if type(error).__name__ == "EOFHeaderError":
                raise
            raise tarfile.ReadError(str(error)) from error


def _tarred(stream: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    with tarfile.open(fileobj=stream, mode="r|", tarinfo=_WholeHeader) as archive:
        for member in archive:
            if member.isfile() and (packed := archive.extractfile(member)):
                yield member.name, packed
    # The checksum comes last.
    while stream.read(_CHUNK):
        pass


def unpacked_files(
    path: Path, progress: Progress, wanted: Callable[[str], bool]
) -> Iterator[UnpackedFile]:
    """The file itself, or each file of a zip or tar whose name is `wanted`."""
    with reading(path), path.open("rb") as raw:
        size = path.stat().st_size
        if not size and path.is_file():
            raise FormatError("the file is empty")
        unpacked = reached = 0

        def on_read(count: int) -> None:
            nonlocal unpacked, reached
            unpacked += count
            reached = max(reached, raw.tell()) if size else unpacked
            _check_growth(unpacked, reached)
            progress(raw.tell() / size if size else 0)

        if size:
            _check_early_growth(path, raw)
        stream, suffix = _decompressed(str(path), raw)
        if suffix == ".tar":
            inside = _tarred(io.BufferedReader(WatchedStream(stream, b"", on_read), 1 << 16))
        elif path.suffix.lower() in (".zip", ".epub"):
            inside = _zipped(path, raw)
        else:
            yield UnpackedFile(str(path), stream, suffix, on_read)
            return
        for member, packed in inside:
            if not is_hidden(member) and wanted(member):
                yield UnpackedFile(f"{path}: {member}", *_decompressed(member, packed), on_read)


@contextmanager
def member_openers(path: Path) -> Iterator[dict[str, Callable[[], IO[bytes]]]]:
    """A function to open each file of a zip, or of the folder that it was unpacked to, by name."""
    if path.is_dir():
        files = filter(Path.is_file, sorted(path.rglob("*")))
        yield {file.relative_to(path).as_posix(): partial(io.FileIO, file) for file in files}
    elif not path.stat().st_size:
        raise FormatError("the file is empty")
    else:
        with zipfile.ZipFile(path) as archive:
            yield {_member_name(m): partial(archive.open, m) for m in _files_in(path, archive)}
