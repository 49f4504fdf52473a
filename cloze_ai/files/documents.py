"""The text of the files that a user hands us, in whatever encoding."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import IO

from .archives import UnpackedFile, WatchedStream, unpacked_files
from .conversion import MAX_BYTES, converted, needs_conversion
from .progress import Progress, no_progress
from .read_errors import FormatError, reading

MAX_LINE = 20_000_000
_SAMPLE_BYTES, _HEAD_CHARACTERS = 1 << 20, 1 << 16
_PLAINLY_UTF_8 = 50
"""So many letters beyond ASCII are not valid UTF-8 by chance, which spares chardet's 0.1 s."""
_KINDLE = (".azw", ".azw3", ".azw4", ".azw8", ".kfx", ".kfx-zip", ".mobi", ".prc")


@dataclass(frozen=True)
class Document:
    """An unpacked file, read once and inside `reading` by `stream`, `lines`, `pieces` or `text`."""

    name: str
    """How messages name the file."""
    suffix: str
    """The suffix in lower case, without the suffix of the compression."""
    stream: IO[bytes]
    encoding: str
    head: str
    """The start of the text, to tell the format by."""
    errors: str = "strict"
    """The handler of decoding errors. A reader that drops garbled sentences takes "replace"."""
    watched: WatchedStream | None = None
    refusal: FormatError | None = None
    """Why a Word, Excel or PDF file gave no text. It then counts as binary."""

    @cached_property
    def head_lines(self) -> list[str]:
        """The lines of `head` that are not empty, stripped."""
        return [line for line in map(str.strip, self.head.splitlines()) if line]

    @property
    def is_markup(self) -> bool:
        return self.head.lstrip().startswith("<")

    @property
    def is_binary(self) -> bool:
        return "\0" in self.head or bool(self.refusal) or self.suffix in _KINDLE

    @property
    def ends_in_mid_line(self) -> bool:
        """Whether a file that has been read ends in neither a line end nor a tag."""
        watched = self.watched
        return watched is not None and not watched.tail.rstrip(b"\0").endswith((b"\n", b"\r", b">"))

    def check_is_text(self) -> None:
        if self.refusal:
            raise self.refusal
        if self.suffix in _KINDLE or "BOOKMOBI" in self.head[:68]:
            raise FormatError(
                "Kindle books are not read, and most have DRM; "
                "use an EPUB, or the Kindle's vocab.db or My Clippings.txt"
            )
        if self.is_binary:
            raise FormatError("this is a binary file, not text")

    def _decoded(self) -> IO[str]:
        self.check_is_text()
        return io.TextIOWrapper(self.stream, self.encoding, self.errors)

    def lines(self) -> Iterator[str]:
        """Each line with its line feed."""
        text = self._decoded()
        line = text.readline(MAX_LINE).removeprefix("\ufeff")
        while line:
            if len(line) >= MAX_LINE - 1:
                raise FormatError("a line is longer than {limit:,} characters", limit=MAX_LINE)
            yield line
            line = text.readline(MAX_LINE)

    def pieces(self) -> Iterator[str]:
        """The text in pieces of even length, for markup, which may all stand on one line."""
        text = self._decoded()
        piece = text.read(1 << 15).lstrip("\ufeff \t\n")
        while piece:
            yield piece
            piece = text.read(1 << 15)

    def text(self) -> str:
        """The whole text, for the formats that cannot be read bit by bit."""
        text = self._decoded().read(MAX_LINE + 1)
        if len(text) > MAX_LINE:
            raise FormatError("longer than {limit:,} characters; split it", limit=MAX_LINE)
        return text.removeprefix("\ufeff")


def signature(pattern: str, *suffixes: str, markup: bool = False) -> Callable[[Document], bool]:
    """A test for a format: one of its suffixes, or its pattern in the head of a text or markup."""
    return lambda document: (
        document.suffix in suffixes
        or ((document.is_markup or not markup) and bool(re.search(pattern, document.head)))
    )


def detect_encoding(sample: bytes, charset: str = "") -> str:
    """The encoding of a file's first bytes. A web server's `charset` outranks a declaration."""
    # chardet takes UTF-8 with one stray byte for another encoding, which garbles every letter.
    text = sample.decode(errors="ignore")
    stray_bytes = len(sample) - len(text.encode())
    if len(text) - len(text.encode("ascii", "ignore")) >= (3 * stray_bytes or _PLAINLY_UTF_8):
        return "utf-8"
    import chardet  # it takes longer to load than a short text to import

    if charset:
        with suppress(ValueError):  # no known encoding
            allowed = [charset, "utf-8", "utf-8-sig", "utf-16"]
            guess = chardet.detect(sample, include_encodings=allowed, no_match_encoding=charset)
            # On the web, Latin-1 is a name for Windows-1252.
            encoding = guess["encoding"] or "utf-8"
            return "cp1252" if encoding in ("ISO-8859-1", "ascii") else encoding
    # chardet follows the declaration of XML or HTML, if that names an encoding of these eras.
    era = chardet.EncodingEra.MODERN_WEB
    if sample.lstrip().startswith(b"<"):
        era |= chardet.EncodingEra.LEGACY_ISO
    detected = chardet.detect(sample, encoding_era=era, max_bytes=_SAMPLE_BYTES)["encoding"]
    return "utf-8" if detected in (None, "ascii") else str(detected)  # ASCII may go on as UTF-8


def open_document(file: UnpackedFile, errors: str, start: bytes = b"") -> Document:
    """A text file, of which `start` has been read."""
    sample = start or file.stream.read(_SAMPLE_BYTES)
    file.on_read(len(sample))
    encoding, watched = detect_encoding(sample), WatchedStream(file.stream, sample, file.on_read)
    head = sample[: 4 * _HEAD_CHARACTERS].decode(encoding, "replace").removeprefix("\ufeff")
    stream = io.BufferedReader(watched, 1 << 16)
    return Document(
        file.name, file.suffix, stream, encoding, head[:_HEAD_CHARACTERS], errors, watched
    )


def pasted_document(name: str, text: str, suffix: str = "") -> Document:
    text = text.removeprefix("\ufeff")
    stream = io.BytesIO(text.encode(errors="replace"))
    return Document(name, suffix, stream, "utf-8", text[:_HEAD_CHARACTERS])


def _still_reading(file: UnpackedFile, _share: float) -> None:
    file.on_read(0)


def _converted_documents(file: UnpackedFile, start: bytes, progress: Progress) -> list[Document]:
    try:
        texts = converted(start + file.stream.read(MAX_BYTES), progress, MAX_LINE)
    except FormatError as error:
        return [Document(file.name, file.suffix, io.BytesIO(), "utf-8", "", refusal=error)]
    return [
        pasted_document(f"{file.name}: {sheet}" if len(texts) > 1 else file.name, text, suffix)
        for text, suffix, sheet in texts
    ]


def documents(
    path: Path,
    progress: Progress = no_progress,
    wanted: Callable[[str], bool] = bool,
    errors: str = "strict",
) -> Iterator[Document]:
    """The file itself, or each file of a zip or tar whose name is `wanted`.

    A Word file or a PDF gives its text, and an Excel file each of its sheets.
    Read each inside `reading(document.name)`.
    """
    for file in unpacked_files(path, progress, wanted):
        with reading(path):
            start = file.stream.read(_SAMPLE_BYTES)
            if not needs_conversion(start, file.suffix):
                yield open_document(file, errors, start)
            elif file.name == str(path):
                yield from _converted_documents(file, start, progress)
            else:
                yield from _converted_documents(file, start, partial(_still_reading, file))


def read_lines(path: Path, progress: Progress = no_progress) -> Iterator[str]:
    """The lines of a text file, packed or not, without their line ends."""
    for document in documents(path, progress):
        with reading(document.name):
            for line in document.lines():
                yield line.rstrip("\n")
