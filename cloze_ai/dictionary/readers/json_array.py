"""The items of a JSON array, which as a whole can be too large to parse."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import orjson

from ...files.documents import MAX_LINE
from ...files.read_errors import FormatError

_BREAK = re.compile(
    rb'(?s).*(?:["}\d]\s*+\](?=\s*+,\s*+\[\s*+")|\}(?=\s*+,\s*+\{\s*+"(?!tag|type)))'
)
"""All up to the last place that looks like the end of a Yomitan row or a Migaku object."""


def _parsed(text: bytearray) -> Any:
    with suppress(orjson.JSONDecodeError):
        return orjson.loads(text)
    return json.loads(text.decode())  # which also takes half of a surrogate pair


def json_items(pieces: Iterable[bytes]) -> Iterator[list[Any]]:
    """The items of an array in UTF-8, some at a time. A cut inside an item leaves no valid JSON."""
    buffer, tried = bytearray(), 0
    for piece in pieces:
        buffer += piece if buffer else piece.removeprefix(BOM_UTF8)
        # Doubling keeps a long item from being parsed again for each piece.
        if len(buffer) < min(2 * tried, MAX_LINE):
            continue
        tried = len(buffer)
        if whole := _BREAK.match(buffer):
            with suppress(json.JSONDecodeError):
                items = _parsed(buffer[: whole.end()] + b"]")
                buffer[: buffer.index(b",", whole.end()) + 1], tried = b"[", 0
                yield items
        if tried > MAX_LINE:
            raise FormatError("a term is too long, or the JSON is broken")
    try:
        yield _parsed(buffer)
    except json.JSONDecodeError as error:
        raise FormatError("broken or cut JSON ({cause})", cause=error.msg) from error
