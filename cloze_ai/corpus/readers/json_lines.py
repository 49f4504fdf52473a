"""JSON Lines, or one JSON list, of objects with a text field."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ...files.documents import Document
from ...files.drop_reasons import DropReason
from ...files.read_errors import FormatError
from ...language.spacing import is_tokenised
from ..sentence import Sentence
from .intake import Intake, NoText
from .origins import origin_in
from .table import TEXT_HEADINGS, row_sentences

_START = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_ONE_A_LINE = re.compile(r'\s*\{[^\r\n]*"')


def matches(document: Document) -> bool:
    return document.suffix in (".json", ".jsonl", ".ndjson") or bool(_START.match(document.head))


def _parsed(text: str, line: int = 0) -> Any:
    """The value of one numbered line, or of the whole file."""
    try:
        return json.loads(text, strict=False)
    except ValueError as error:
        line = line or getattr(error, "lineno", 1)
        raise FormatError(
            "line {line} is not valid JSON ({cause})", line=line, cause=error
        ) from error
    except RecursionError as error:
        raise FormatError("line {line} is nested too deeply", line=line or 1) from error


def _records(document: Document) -> Iterator[Any]:
    if _ONE_A_LINE.match(document.head):
        for number, line in enumerate(document.lines(), 1):
            if not line.isspace():
                yield _parsed(line, number)
    else:
        whole = _parsed(document.text())
        yield from whole if isinstance(whole, list) else [whole]


def _fields(record: Any) -> dict[str, str]:
    # JSON can spell half a character, which cannot be stored.
    return {
        key.strip().lower().replace("_", " "): str(value).encode(errors="replace").decode()
        for key, value in (record if isinstance(record, dict) else {"text": record}).items()
        if isinstance(value, str | int)
    }


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    tokenised = is_tokenised(document.head)
    has_text, empty_rows = False, 0
    for fields in map(_fields, _records(document)):
        text = next((fields[n] for n in (*TEXT_HEADINGS, intake.language) if n in fields), None)
        if text is None:
            empty_rows += 1
        else:
            has_text = True
            translation = fields.get("translation", "")
            yield from row_sentences(text, intake.rules, origin_in(fields), translation, tokenised)
    if not has_text:
        raise NoText('{path}: no object in this JSON has a field named "text"', path=document.name)
    if empty_rows:
        intake.skipped[DropReason.EMPTY_ROW] += empty_rows
