"""The lines of a PDF's pages, each with its place and the size of its type."""

import io
import logging
import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from .office import hangs_as_note_mark
from .progress import Progress
from .read_errors import FormatError

_KANA = re.compile(r"[\u3041-\u30ff\s]+")
_ROWS_OF_A_TABLE = 2
"""On so many lines of a page a text must start at one place, for a column to stand there."""
_RAISED_SIZE, _FURIGANA_SIZE = 0.85, 0.65
"""The largest share of the type's size that a note's mark, or furigana, has."""

# pypdf logs each flaw that it reads past, and Anki shows standard error as a crash.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


class Line(NamedTuple):
    """A printed line, a table cell's part of it, or a piece of it in one font."""

    text: str
    x: float
    """Where it starts, in points along the line."""
    y: float
    """Its baseline, which falls from line to line."""
    size: float


def usual_size(lines: list[Line]) -> float:
    """The size of type that most of the text has."""
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)


def _pieces(page: Any) -> list[Line]:
    from pypdf import mult

    pieces: list[Line] = []

    def note(text: str, graphics: list[float], place: list[float], _: object, size: float) -> None:
        a, b, c, d, x, y = mult(place, graphics)
        if text and (scale := math.hypot(a, b)):
            along, across = (x * a + y * b) / scale, (y * a - x * b) / scale
            pieces.append(Line(text, along, across, round(abs(size) * math.hypot(c, d), 1)))

    page.extract_text(visitor_text=note)
    return pieces


def _printed_lines(pieces: list[Line]) -> Iterator[list[Line]]:
    """The pieces of each line, without furigana. Each has its following space."""
    furigana_size = _FURIGANA_SIZE * usual_size(pieces)
    line: list[Line] = []
    for piece in pieces:
        if not piece.text.strip():
            line[-1:] = [last._replace(text=f"{last.text} ") for last in line[-1:]]
        elif piece.size > furigana_size or not _KANA.fullmatch(piece.text):
            if line and abs(piece.y - line[-1].y) > 0.7 * max(piece.size, line[-1].size):
                yield line
                line = []
            line.append(piece)
    if line:
        yield line


def _lines(pieces: list[Line]) -> Iterator[Line]:
    printed = list(_printed_lines(pieces))
    starts = Counter(round(piece.x, 1) for line in printed for piece in line)
    for line in printed:
        size, cells = usual_size(line), list[Line]()
        for piece in line:
            before = cells[-1].text if cells else "."
            if piece.size < _RAISED_SIZE * size and hangs_as_note_mark(piece.text.strip(), before):
                cells[-1:] = [
                    c._replace(text=c.text + " " * piece.text[-1].isspace()) for c in cells[-1:]
                ]
                continue
            is_parted = before[-1].isspace() or piece.text[0].isspace()
            if not cells or (is_parted and starts[round(piece.x, 1)] >= _ROWS_OF_A_TABLE):
                cells.append(piece._replace(size=size))
            else:
                cells[-1] = cells[-1]._replace(text=before + piece.text)
        yield from (cell._replace(text=" ".join(cell.text.split())) for cell in cells)


def pdf_pages(data: bytes, progress: Progress, limit: int) -> list[list[Line]]:
    """The lines of each page, in the order in which they were written."""
    import pypdf
    from pypdf.errors import DependencyError, FileNotDecryptedError

    pages, size = [], 0
    try:
        reader = pypdf.PdfReader(io.BytesIO(data))
        for number, page in enumerate(reader.pages):
            progress(number / len(reader.pages))
            pages.append(lines := list(_lines(_pieces(page))))
            if (size := size + sum(len(line.text) for line in lines)) > limit:
                raise FormatError("longer than {limit:,} characters; split it", limit=limit)
    except (FileNotDecryptedError, DependencyError) as error:  # AES needs a native module
        raise FormatError("the PDF is encrypted; save or print a copy that is not") from error
    return pages
