"""The lines of a PDF's pages, each with its place and its type."""

import io
import logging
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from .office import hangs_as_note_mark
from .progress import Progress
from .read_errors import FormatError

_KANA = re.compile(r"[\u3041-\u30ff\s]+")
_SHAPED_LETTER = re.compile("[\ufb00-\ufdff\ufe10-\ufe48\ufe70-\ufefc\u2f00-\u2fd5]")
"""Ligatures, Arabic letters by position, vertical signs, and radicals that look like kanji."""
_RIGHT_TO_LEFT = re.compile("[\u05d0-\u06ff]")
_RAISED_SIZE, _FURIGANA_SIZE = 0.85, 0.65
"""The largest share of the type's size that a note's mark, or furigana, has."""
_LETTER_WIDTH, _WIDEST_LETTERS = 0.5, 0.65
"""As shares of the type's size. pypdf tells where text starts, but not where it ends."""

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
    is_bold: bool = False


def text_width(text: str) -> int:
    """The length of a text, with two for each square letter of East Asia."""
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def usual_size(lines: list[Line]) -> float:
    """The size of type that most of the text has."""
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text.strip())
    return max(sizes, key=sizes.__getitem__, default=0)


def _pieces(page: Any) -> list[Line]:
    from pypdf import mult

    pieces: list[Line] = []

    def note(text: str, graphics: list[float], place: list[float], font: Any, size: float) -> None:
        a, b, c, d, x, y = mult(place, graphics)
        if text and (scale := math.hypot(a, b)):
            if font and str(font.get("/Encoding")).endswith("-V"):  # it is written downwards
                a, b = b, -a
            text = _SHAPED_LETTER.sub(lambda sign: unicodedata.normalize("NFKC", sign[0]), text)
            along, across = (x * a + y * b) / scale, (y * a - x * b) / scale
            size = round(abs(size) * math.hypot(c, d), 1)
            is_bold = bool(font) and "bold" in str(font.get("/BaseFont")).lower()
            pieces.append(Line(text, along, across, size, is_bold))

    page.extract_text(visitor_text=note)
    return _turned_if_vertical(pieces)


def _turned_if_vertical(pieces: list[Line]) -> list[Line]:
    """Vertical text may be set as upright letters, one below the other."""
    square = [it for it in pieces if text_width(it.text.strip()) == 2 * len(it.text.strip()) > 0]
    stacked = sum(
        abs(a.x - b.x) < 1 < a.y - b.y and len(a.text.strip()) == 1 for a, b in pairwise(square)
    )
    if 2 * stacked <= len(square):
        return pieces
    turned: list[Line] = []
    for piece in pieces:
        letter = piece._replace(text=piece.text.strip(), x=-piece.y, y=piece.x)
        is_in_column = turned and math.dist(turned[-1][1:3], letter[1:3]) < 2 * letter.size
        if piece.x < 0:  # Latin letters that lie on their side
            turned.append(piece)
        elif letter.text and (is_in_column or not letter.text[0].isascii()):  # no page number
            turned.append(letter)
    return turned


def _with_space(piece: Line, space: Line) -> Line:
    is_before = space.x > piece.x and _RIGHT_TO_LEFT.search(piece.text)
    return piece._replace(text=f" {piece.text}" if is_before else f"{piece.text} ")


def _printed_lines(pieces: list[Line]) -> Iterator[list[Line]]:
    """The pieces of each line, without furigana. Each has its following space."""
    furigana_size = _FURIGANA_SIZE * usual_size(pieces)
    line: list[Line] = []
    for piece in pieces:
        if not piece.text.strip():
            line[-1:] = [_with_space(last, piece) for last in line[-1:]]
        elif piece.size > furigana_size or not _KANA.fullmatch(piece.text):
            if line and abs(piece.y - line[-1].y) > 0.7 * max(piece.size, line[-1].size):
                yield line
                line = []
            line.append(piece)
    if line:
        yield line


def _gap(left: Line, right: Line, letter_width: float) -> float:
    """About how far two pieces are apart, in sizes of the type."""
    narrow = text_width(left.text.strip())
    return (right.x - left.x) / max(1, left.size) - letter_width * narrow


def _without_note_marks(line: list[Line]) -> list[Line]:
    size, kept = usual_size(line), list[Line]()
    for piece in line:
        before = "".join(it.text for it in kept[-3:]) or "."
        if piece.size >= _RAISED_SIZE * size or not hangs_as_note_mark(piece.text.strip(), before):
            kept.append(piece._replace(size=size))
        elif kept and piece.text[-1].isspace():
            kept[-1] = kept[-1]._replace(text=f"{kept[-1].text} ")
    return kept


def _lines(pieces: list[Line]) -> Iterator[Line]:
    """The lines, cut where a column starts: where text starts after a gap on several lines."""
    printed = list(map(_without_note_marks, _printed_lines(pieces)))
    pairs = (pair for line in printed for pair in pairwise(line))
    starts = Counter(round(b.x, 1) for a, b in pairs if _gap(a, b, _LETTER_WIDTH) > 1)
    columns = {x for x, count in starts.items() if count > 1}
    for line in filter(None, printed):
        cells = [[line[0]]]
        for left, piece in pairwise(line):
            if round(piece.x, 1) in columns or (columns and _gap(left, piece, _WIDEST_LETTERS) > 2):
                cells.append([])
            cells[-1].append(piece)
        for cell in cells:
            text = "".join(piece.text for piece in cell)
            if 3 * len(_RIGHT_TO_LEFT.findall(text)) > len(text):
                backwards = sorted(cell, key=lambda piece: round(piece.x))[::-1]
                text = re.sub(r"\s+(?=[.,?!،؟])", "", "".join(piece.text for piece in backwards))
            text = " ".join(text.split())
            yield min(cell, key=lambda piece: piece.x)._replace(
                text=text, is_bold=all(piece.is_bold for piece in cell)
            )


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
