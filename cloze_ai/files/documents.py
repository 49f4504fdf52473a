"""The files inside what a user hands us, unpacked as they are read."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO, Any
from xml.parsers.expat import ExpatError

from ..errors import ClozeError

Progress = Callable[[float], None]
"""Told the share done, from 0 to 1. It may raise `Cancelled`."""

MAX_LINE = 20_000_000
MAX_GROWTH = 200
"""How many times its packed size an archive may hold. Annotated XML holds about 20."""
_FREE_GROWTH = 20_000_000
_TRIAL = 1 << 19
_HEAD = 1 << 20
_SHOWN = 1 << 16
_UNPACKERS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".tgz": gzip.open,
    ".dz": gzip.open,
}
_DAMAGED = (zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, lzma.LZMAError, zlib.error)


def no_progress(share: float) -> None:
    pass


def bare_name(path: PurePath) -> str:
    """Without the suffixes of format and compression."""
    return (path.with_suffix("") if path.suffix.lower() in _UNPACKERS else path).stem


def part_of(progress: Progress, start: float, end: float) -> Progress:
    return lambda share: progress(start + share * (end - start))


class _Watched(io.RawIOBase):
    """A stream that reports each read, so that any reader shows progress and can be stopped."""

    def __init__(self, stream: IO[bytes], head: bytes, on_read: Callable[[int], None]) -> None:
        self._stream, self._head, self._on_read = stream, io.BytesIO(head), on_read

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer))
        fresh = b"" if data else self._stream.read(len(buffer))
        self._on_read(len(fresh))
        data = data or fresh
        buffer[: len(data)] = data
        return len(data)


@dataclass(frozen=True)
class Document:
    """One unpacked file, to be read once: through `stream`, `lines`, `pieces` or `text`."""

    name: str
    """How messages name it."""
    suffix: str
    """Lower case, without the suffix of the compression."""
    stream: IO[bytes]
    encoding: str
    head: str
    """The start of the text, to tell the format by."""

    @property
    def is_binary(self) -> bool:
        return "\0" in self.head or self.head.startswith("%PDF-")

    def _decoded(self) -> IO[str]:
        if self.is_binary:
            raise ClozeError(f"{self.name}: this is a binary file, not text")
        return io.TextIOWrapper(self.stream, self.encoding)

    def lines(self) -> Iterator[str]:
        """Each line with its line feed."""
        text = self._decoded()
        line = text.readline(MAX_LINE).removeprefix("\ufeff")
        while line:
            if len(line) >= MAX_LINE - 1:
                raise ClozeError(f"{self.name}: a line is longer than {MAX_LINE:,} characters")
            yield line
            line = text.readline(MAX_LINE)

    def pieces(self) -> Iterator[str]:
        """For markup, which may stand on one line however long it is."""
        text = self._decoded()
        piece = text.read(1 << 15).lstrip("\ufeff \t\n")
        while piece:
            yield piece
            piece = text.read(1 << 15)

    def text(self) -> str:
        """For the formats that cannot be read bit by bit."""
        text = self._decoded().read(MAX_LINE + 1)
        if len(text) > MAX_LINE:
            raise ClozeError(f"{self.name}: longer than {MAX_LINE:,} characters; split it")
        return text.removeprefix("\ufeff")


@contextmanager
def reading(name: object) -> Iterator[None]:
    """Turn whatever goes wrong while a file is read into one message that names it."""
    try:
        yield
    except EOFError as error:
        raise ClozeError(f"{name}: the archive is cut short; fetch it again") from error
    except _DAMAGED as error:
        raise ClozeError(f"{name}: the archive is damaged or cut short ({error})") from error
    except NotImplementedError as error:
        raise ClozeError(f"{name}: {error}; unpack the archive first") from error
    except (ExpatError, SyntaxError) as error:
        raise ClozeError(f"{name}: broken XML ({error})") from error
    except UnicodeError as error:
        raise ClozeError(f"{name}: the text is not all in one encoding; save as UTF-8") from error
    except OSError as error:
        # bz2 has no error class of its own.
        cause = error.strerror or f"the archive is damaged ({error})"
        raise ClozeError(f"{name}: {cause}") from error


def _unpacked(name: str, packed: IO[bytes]) -> tuple[IO[bytes], str]:
    path = PurePath(name.lower())
    if path.suffix not in _UNPACKERS:
        return packed, path.suffix
    suffix = ".tar" if path.suffix == ".tgz" else path.with_suffix("").suffix
    return _UNPACKERS[path.suffix](packed), suffix


def _document(
    name: str, stream: IO[bytes], suffix: str, on_read: Callable[[int], None]
) -> Document:
    import chardet  # a search reads no documents

    head = stream.read(_HEAD)
    on_read(len(head))
    found = chardet.detect(head, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=_HEAD)[
        "encoding"
    ]
    encoding = "utf-8" if found in (None, "ascii") else str(found)  # ASCII may go on as UTF-8
    watched = io.BufferedReader(_Watched(stream, head, on_read), 1 << 16)
    start = head[: 4 * _SHOWN].decode(encoding, "replace").removeprefix("\ufeff")[:_SHOWN]
    return Document(name, suffix, watched, encoding, start)


def pasted_document(name: str, text: str) -> Document:
    text = text.removeprefix("\ufeff")
    return Document(name, "", io.BytesIO(text.encode(errors="replace")), "utf-8", text[:_SHOWN])


def is_hidden(member: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in PurePath(member).parts)


def _check_growth(path: Path, unpacked: int, packed: int) -> None:
    if unpacked > _FREE_GROWTH + MAX_GROWTH * packed:
        raise ClozeError(
            f"{path}: it unpacks to over {MAX_GROWTH} times its size; "
            "if it is real text, unpack it first"
        )


def _try_unpacking(path: Path, raw: IO[bytes]) -> None:
    """Refusing now spares the reader the time that tens of megabytes would take."""
    stream, unpacked = _unpacked(str(path), raw)[0], 0
    while stream is not raw and raw.tell() < _TRIAL and (data := stream.read(_HEAD)):
        unpacked += len(data)
        _check_growth(path, unpacked, raw.tell())
    raw.seek(0)


def _zipped(path: Path, raw: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    with zipfile.ZipFile(raw) as archive:
        _check_growth(path, sum(m.file_size for m in archive.infolist()), path.stat().st_size)
        for member in archive.infolist():
            if member.flag_bits & 1:
                raise ClozeError(f"{path}: the archive has a password; unpack it first")
            if not member.is_dir():
                with archive.open(member) as packed:
                    yield member.filename, packed


def _tarred(stream: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        for member in archive:
            if member.isfile() and (packed := archive.extractfile(member)):
                yield member.name, packed
    # The checksum comes last.
    while stream.read(_HEAD):
        pass


def documents(
    path: Path, progress: Progress = no_progress, wanted: Callable[[str], bool] = bool
) -> Iterator[Document]:
    """The file itself, or each file of a zip or tar whose name is `wanted`.

    Read each inside `reading(document.name)`.
    """
    with reading(path), path.open("rb") as raw:
        size = path.stat().st_size
        if not size and path.is_file():
            raise ClozeError(f"{path}: the file is empty")
        unpacked = reached = 0

        def on_read(count: int) -> None:
            nonlocal unpacked, reached
            unpacked += count
            reached = max(reached, raw.tell()) if size else unpacked
            _check_growth(path, unpacked, reached)
            progress(raw.tell() / size if size else 0)

        if size:
            _try_unpacking(path, raw)
        stream, suffix = _unpacked(str(path), raw)
        if suffix == ".tar":
            members = _tarred(io.BufferedReader(_Watched(stream, b"", on_read), 1 << 16))
        elif path.suffix.lower() in (".zip", ".epub"):
            members = _zipped(path, raw)
        else:
            yield _document(str(path), stream, suffix, on_read)
            return
        for member, packed in members:
            if not is_hidden(member) and wanted(member):
                yield _document(f"{path}: {member}", *_unpacked(member, packed), on_read)


def read_lines(path: Path) -> Iterator[str]:
    """The lines of a text file, packed or not, without their line ends."""
    for document in documents(path):
        with reading(document.name):
            for line in document.lines():
                yield line.rstrip("\n")
