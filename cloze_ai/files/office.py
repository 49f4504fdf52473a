"""Word and Excel files as text: a paragraph a line, and a table's row as tab-separated cells."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from .progress import Progress
from .read_errors import FormatError

MAX_WORD_XML, MAX_EXCEL_XML = 20_000_000, 200_000_000
"""mammoth needs some 60 times a document's XML in memory. openpyxl reads row by row."""
_MAX_COLUMNS = 256
_XML = (".xml", ".rels")
# mammoth drops these elements with their text: a word with furigana, and text that was moved.
_WRAPPER = re.compile(rb"</?w:(?:ruby|rubyBase|moveTo)(?: [^<>]*)?>")
_NOTE_MARK = re.compile(r"[\d,*†‡ ]+")
_BEFORE_NOTE_MARK = re.compile(r"(?:[^\w\s]|[^\W\d_]{3})\Z")


def hangs_as_note_mark(raised: str, before: str) -> bool:
    """Whether raised text is the mark of a note, to judge by the text before it. Not m²."""
    return bool(_NOTE_MARK.fullmatch(raised) and _BEFORE_NOTE_MARK.search(before[-3:]))


def _xml_parts(archive: zipfile.ZipFile, limit: int) -> Iterator[tuple[str, bytes]]:
    parts = [part for part in archive.infolist() if part.filename.endswith(_XML)]
    if sum(part.file_size for part in parts) > limit:
        raise FormatError("it unpacks to over {limit} MB; split it", limit=limit // 10**6)
    for part in parts:
        if b"<!ENTITY" in (xml := archive.read(part)):
            raise FormatError("XML that declares entities is not read")
        yield part.filename, xml


def _inline_text(element: Any, before: str = "") -> str:
    from mammoth import documents

    if isinstance(element, documents.Text):
        return str(element.value)
    if isinstance(element, documents.Tab):
        return "\t"
    if isinstance(element, documents.Break):
        return "\n"
    text = ""
    for child in getattr(element, "children", ()):
        text += _inline_text(child, text or before)
    if isinstance(element, documents.Run) and element.vertical_alignment == "superscript":
        return "" if hangs_as_note_mark(text, before) else text
    return f"{text}\n" if isinstance(element, documents.Paragraph) else text


def _word_lines(blocks: list[Any]) -> Iterator[str]:
    from mammoth import documents

    for block in blocks:
        if not isinstance(block, documents.Table):
            # People line up a list with as many tabs as it takes.
            lines = _inline_text(block).splitlines()
            yield from (re.sub(r"\t[\t ]*", "\t", line.strip()) for line in lines)
            continue
        for row in block.children:
            cells = (
                [cell for cell in row.children if isinstance(cell, documents.TableCell)]
                if isinstance(row, documents.TableRow)
                else []
            )
            if len(cells) == 1:  # a frame around text
                yield from _word_lines(cells[0].children)
            else:
                yield "".join(
                    " ".join(_inline_text(cell).split()) + "\t" * cell.colspan for cell in cells
                )[:-1]


def word_text(archive: zipfile.ZipFile) -> str:
    """The body of a .docx, without headers, footers, notes, comments and furigana."""
    from mammoth import docx

    with zipfile.ZipFile(plain := io.BytesIO(), "w") as copy:
        for name, xml in _xml_parts(archive, MAX_WORD_XML):
            copy.writestr(name, _WRAPPER.sub(b"", xml))
    return "".join(f"{line}\n" for line in _word_lines(docx.read(plain).value.children))


def _cell_text(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    # Excel turns the words "true" and "false" into values, and escapes a carriage return.
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value).replace("_x000D_", "").strip()


def _sheet_text(sheet: Any, progress: Progress, share: float, limit: int) -> tuple[str, bool]:
    sheet.reset_dimensions()  # programs other than Excel declare wrong ones
    rows: list[list[str]] = []
    size = 0
    for number, values in enumerate(sheet.iter_rows(values_only=True)):
        if number % 1000 == 0:
            progress(share)
        rows.append(cells := list(map(_cell_text, values[:_MAX_COLUMNS])))
        if (size := size + 1 + len(cells) + sum(map(len, cells))) > limit:
            raise FormatError("longer than {limit:,} characters; split it", limit=limit)
    used = sorted({i for row in rows for i, cell in enumerate(row) if cell})
    if len(used) < 2:
        return "".join(f"{''.join(row)}\n" for row in rows), False
    text = io.StringIO()
    padded = (
        row[: used[-1] + 1] + [""] * (used[-1] + 1 - len(row)) if any(row) else [] for row in rows
    )
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(padded)
    return text.getvalue(), True


def sheet_texts(
    archive: zipfile.ZipFile, progress: Progress, limit: int
) -> Iterator[tuple[str, str, bool]]:
    """The name and text of each visible sheet of an .xlsx, and whether it has several columns."""
    import openpyxl

    with zipfile.ZipFile(plain := io.BytesIO(), "w") as copy:
        for name, xml in _xml_parts(archive, MAX_EXCEL_XML):
            copy.writestr(name, xml)
    with warnings.catch_warnings(
        action="ignore"
    ):  # of styles and extensions that it would not save
        book = openpyxl.load_workbook(plain, read_only=True, data_only=True, keep_links=False)
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        sheets = [
            (s.title, *_sheet_text(s, progress, i / len(shown), limit)) for i, s in enumerate(shown)
        ]
    return iter(sheets)
