"""Whatever goes wrong while a user's file is read, as one message that names the file."""

import errno
import gzip
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from xml.parsers.expat import ExpatError

from ..errors import ClozeError, cause_of
from ..messages import tr

_DAMAGED = (zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, lzma.LZMAError, zlib.error)


class FormatError(ClozeError):
    """A fault in a file's content. `reading` puts the file's name in front of the message."""


def _cause(error: Exception) -> str:
    """The message for an error that the file is to blame for; else nothing."""
    if isinstance(error, FormatError):
        return str(error)
    if isinstance(error, EOFError):
        return tr("the archive is cut short; fetch it again")
    if isinstance(error, _DAMAGED):
        return tr("the archive is damaged or cut short ({cause})", cause=error)
    if isinstance(error, NotImplementedError):
        return tr("{cause}; unpack the archive first", cause=error)
    if isinstance(error, ExpatError | SyntaxError):
        return tr("broken XML ({cause})", cause=error)
    if isinstance(error, UnicodeError):
        return tr("the text is not all in one encoding; save as UTF-8")
    if not isinstance(error, OSError):
        return ""
    if error.errno == errno.ENOSPC:
        return tr("the disk that it is written to is full")
    if not error.strerror:  # bz2 has no error class of its own
        return tr("the archive is damaged ({cause})", cause=error)
    return cause_of(error)


@contextmanager
def reading(name: object) -> Iterator[None]:
    """Turn each failure to read the named file into a `ClozeError`."""
    try:
        yield
    except Exception as error:
        if cause := _cause(error):
            raise ClozeError("{path}: {cause}", path=name, cause=cause) from error
        raise


@contextmanager
def at_line(path: object, line: int) -> Iterator[None]:
    """Put a file's name and a line's number in front of a failure's message."""
    try:
        yield
    except ClozeError as error:
        raise ClozeError("{path}: line {n}: {why}", path=path, n=line, why=error) from error
