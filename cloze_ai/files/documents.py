"""The files inside what a user hands us, unpacked as they are read."""

import bz2
import errno
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO, Any, Self
from xml.parsers.expat import ExpatError

from ..errors import ClozeError, cause_of
from .progress import Progress as Progress  # REHOME
from .progress import no_progress as no_progress  # REHOME
from .progress import part_of as part_of  # REHOME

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
_KINDLE = (".azw", ".azw3", ".azw4", ".azw8", ".kfx", ".kfx-zip", ".mobi", ".prc")
_DAMAGED = (zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, lzma.LZMAError, zlib.error)


def bare_name(path: PurePath) -> str:
    """Without the suffixes of format and compression."""
    return (path.with_suffix("") if path.suffix.lower() in _UNPACKERS else path).stem


class _Watched(io.RawIOBase):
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
    errors: str = "strict"
    """Or "replace", for a reader that drops what a stray byte has garbled."""
    watched: _Watched | None = None

    @property
    def is_binary(self) -> bool:
        return "\0" in self.head or self.head.startswith("%PDF-") or self.suffix in _KINDLE

    @property
    def ends_in_mid_line(self) -> bool:
        """Ask when it has been read. Pasted text never does, nor does a file that ends in a tag."""
        watched = self.watched
        return watched is not None and not watched.tail.rstrip(b"\0").endswith((b"\n", b"\r", b">"))

    def check_is_text(self) -> None:
        if self.head.startswith("%PDF-"):
            raise ClozeError(f"{self.name}: a PDF is not read; copy its text, or save it as text")
        if self.suffix in _KINDLE or "BOOKMOBI" in self.head[:68]:
            raise ClozeError(
                f"{self.name}: Kindle books are not read, and most have DRM; "
                "use an EPUB, or the Kindle's vocab.db or My Clippings.txt"
            )
        if self.is_binary:
            raise ClozeError(f"{self.name}: this is a binary file, not text")

    def _decoded(self) -> IO[str]:
        self.check_is_text()
        return io.TextIOWrapper(self.stream, self.encoding, self.errors)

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
        if error.errno == errno.ENOSPC:
            raise ClozeError(f"{name}: the disk that it is written to is full") from error
        # bz2 has no error class of its own.
        cause = cause_of(error) if error.strerror else f"the archive is damaged ({error})"
        raise ClozeError(f"{name}: {cause}") from error


def _unpacked(name: str, packed: IO[bytes]) -> tuple[IO[bytes], str]:
    path = PurePath(name.lower())
    if path.suffix not in _UNPACKERS:
        return packed, path.suffix
    suffix = ".tar" if path.suffix == ".tgz" else path.with_suffix("").suffix
    return _UNPACKERS[path.suffix](packed), suffix


def _encoding(head: bytes) -> str:
    import chardet  # a search reads no documents

    # chardet takes UTF-8 with one stray byte for another encoding, which garbles every letter.
    text = head.decode(errors="ignore")
    if len(text) - len(text.encode("ascii", "ignore")) >= 3 * (len(head) - len(text.encode())) > 0:
        return "utf-8"
    # It follows the declaration of XML or HTML, if that names an encoding of these eras.
    era = chardet.EncodingEra.MODERN_WEB
    if head.lstrip().startswith(b"<"):
        era |= chardet.EncodingEra.LEGACY_ISO
    found = chardet.detect(head, encoding_era=era, max_bytes=_HEAD)["encoding"]
    return "utf-8" if found in (None, "ascii") else str(found)  # ASCII may go on as UTF-8


def _document(
    name: str, stream: IO[bytes], suffix: str, on_read: Callable[[int], None], errors: str
) -> Document:
    head = stream.read(_HEAD)
    on_read(len(head))
    encoding = _encoding(head)
    watched = _Watched(stream, head, on_read)
    start = head[: 4 * _SHOWN].decode(encoding, "replace").removeprefix("\ufeff")[:_SHOWN]
    return Document(
        name, suffix, io.BufferedReader(watched, 1 << 16), encoding, start, errors, watched
    )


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


def _name(member: zipfile.ZipInfo) -> str:
    """Many programs write UTF-8 and do not set the flag that says so."""
    with suppress(UnicodeError):
        if not member.flag_bits & 0x800:
            return member.filename.encode("cp437").decode()
    return member.filename


def _files_in(path: Path, archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    _check_growth(path, sum(m.file_size for m in archive.infolist()), path.stat().st_size)
    if any(member.flag_bits & 1 for member in archive.infolist()):
        raise ClozeError(f"{path}: the archive has a password; unpack it first")
    return [member for member in archive.infolist() if not member.is_dir()]


def _zipped(path: Path, raw: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    with zipfile.ZipFile(raw) as archive:
        for member in _files_in(path, archive):
            with archive.open(member) as packed:
                yield _name(member), packed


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
    while stream.read(_HEAD):
        pass


def documents(
    path: Path,
    progress: Progress = no_progress,
    wanted: Callable[[str], bool] = bool,
    errors: str = "strict",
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
            inside = _tarred(io.BufferedReader(_Watched(stream, b"", on_read), 1 << 16))
        elif path.suffix.lower() in (".zip", ".epub"):
            inside = _zipped(path, raw)
        else:
            yield _document(str(path), stream, suffix, on_read, errors)
            return
        for member, packed in inside:
            if not is_hidden(member) and wanted(member):
                yield _document(f"{path}: {member}", *_unpacked(member, packed), on_read, errors)


def member_names(path: Path) -> list[str]:
    """The files of a zip, or of the folder that it was unpacked to."""
    with reading(path):
        if path.is_dir():
            names = [p.relative_to(path).as_posix() for p in sorted(path.rglob("*")) if p.is_file()]
        elif not path.stat().st_size:
            raise ClozeError(f"{path}: the file is empty")
        else:
            with zipfile.ZipFile(path) as archive:
                names = list(map(_name, _files_in(path, archive)))
    return [name for name in names if not is_hidden(name)]


def members(path: Path, names: Iterable[str]) -> Iterator[Document]:
    """Some of `member_names`, in the order given. A stray byte in them is replaced."""
    with reading(path), nullcontext() if path.is_dir() else zipfile.ZipFile(path) as archive:
        listed = {_name(member): member for member in archive.infolist()} if archive else {}
        for name in names:
            with archive.open(listed[name]) if archive else (path / name).open("rb") as stream:
                suffix = PurePath(name).suffix.lower()
                yield _document(f"{path}: {name}", stream, suffix, no_progress, "replace")


def read_lines(path: Path, progress: Progress = no_progress) -> Iterator[str]:
    """The lines of a text file, packed or not, without their line ends."""
    for document in documents(path, progress):
        with reading(document.name):
            for line in document.lines():
                yield line.rstrip("\n")
