"""The items of a JSON array, which as a whole can be too large to parse."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import orjson

from ...files.documents import MAX_LINE, Document
from ...files.read_errors import FormatError

_BETWEEN = re.compile(r"[\s,]*")
_ROW_BREAK = '"],["'


def _whole_rows(text: str) -> tuple[list[Any], int]:
    """The rows up to what looks like the end of the last one, and where that is.

    Parsing many at once is several times quicker. A break inside a row leaves no valid JSON.
    """
    if (end := text.rfind(_ROW_BREAK) + 2) > 1:
        with suppress(orjson.JSONDecodeError):
            return orjson.loads(f"[{text[:end]}]"), end
    return [], 0


def json_items(document: Document) -> Iterator[list[Any]]:
    """The array's items, some at a time."""
    pieces = document.pieces()
    decode = json.JSONDecoder().raw_decode
    buffer, position = next(pieces, "").removeprefix("["), 0
    while True:
        position = between.end() if (between := _BETWEEN.match(buffer, position)) else position
        if buffer.startswith("]", position):
            return
        try:
            item, position = decode(buffer, position)
        except json.JSONDecodeError as error:
            rest = buffer[position:]
            if len(rest) > MAX_LINE:
                raise FormatError("a term is too long") from error
            # Doubling keeps a long item from being parsed again for each piece.
            if not (more := "".join(islice(pieces, 1 + len(rest) // 30_000))):
                raise FormatError("broken or cut JSON ({cause})", cause=error.msg) from error
            buffer = rest + more
            items, position = _whole_rows(buffer)
            yield items
        else:
            yield [item]
