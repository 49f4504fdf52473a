"""Word, Excel and PDF files, told by their content and turned into text."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..errors import ClozeError
from .office import sheet_texts, word_text
from .page_layout import page_text
from .pdf import pdf_pages
from .progress import Progress
from .read_errors import FormatError

MAX_BYTES = 300_000_000
SLOW_SUFFIXES = (".docx", ".xlsx", ".pdf")
"""Such a file is converted whole when it is opened, so a glance at it takes long."""
_PDF, _ZIP, _OLD_OFFICE = b"%PDF-", b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_OFFICE_SUFFIXES = (".docx", ".docm", ".xlsx", ".xlsm", ".odt", ".ods")
_LETTERS_OF_A_PAGE = 10
"""A scan has fewer letters a page than this: at most a stamp, or the name of the scanning app."""


class ConvertedText(NamedTuple):
    text: str
    suffix: str
    sheet: str = ""


def needs_conversion(start: bytes, suffix: str) -> bool:
    if start.startswith(_ZIP):
        return suffix in _OFFICE_SUFFIXES or b"[Content_Types].xml" in start
    return start.lstrip().startswith((_PDF, _OLD_OFFICE))


@contextmanager
def _parsing() -> Iterator[None]:
    try:
        yield
    except (ClozeError, ImportError):
        raise
    except Exception as error:  # the libraries fail on a damaged file with errors of any class
        cause = " ".join(str(error).split())[:80] or type(error).__name__
        raise FormatError("the document is damaged or cut short ({cause})", cause=cause) from error


def _pdf(data: bytes, progress: Progress, limit: int) -> ConvertedText:
    pages = pdf_pages(data, progress, limit)
    text = page_text(pages)
    if sum(map(str.isalpha, text)) < _LETTERS_OF_A_PAGE * max(1, len(pages)):
        raise FormatError(
            "the PDF is scanned: its pages are pictures, with no text; "
            "run text recognition (OCR) on it first"
        )
    return ConvertedText(text, ".pdf")


def _office(data: bytes, progress: Progress, limit: int) -> list[ConvertedText]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        folders = {name.partition("/")[0] for name in archive.namelist()}
        if "word" in folders:
            return [ConvertedText(word_text(archive), ".docx")]
        if "xl" in folders:
            return [
                ConvertedText(text, ".tsv" if has_columns else ".txt", name)
                for name, text, has_columns in sheet_texts(archive, progress, limit)
            ]
    raise FormatError("this kind of document is not read; save it as .docx, .xlsx or PDF")


def converted(data: bytes, progress: Progress, limit: int) -> list[ConvertedText]:
    """The text of a document, or of each sheet that has any, of at most `limit` characters."""
    if len(data) > MAX_BYTES:
        raise FormatError("larger than {limit} MB; split it", limit=MAX_BYTES // 10**6)
    if data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise FormatError("the document has a password; save a copy that has none")
        raise FormatError("Office's old formats are not read; save it as .docx or .xlsx")
    with _parsing():
        texts = (
            _office(data, progress, limit)
            if data.startswith(_ZIP)
            else [_pdf(data, progress, limit)]
        )
    if not (texts := [it for it in texts if it.text.strip()]):
        raise FormatError("there is no text in it")
    return texts
