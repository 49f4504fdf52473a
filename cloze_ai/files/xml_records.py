"""XML of any size, one record at a time."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import Element, XMLPullParser
from xml.parsers import expat

from ..errors import ClozeError
from .documents import Document

MAX_DEPTH = 200
MAX_RECORD = 5_000_000


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _events(document: Document) -> Iterator[tuple[int, Iterator[Any]]]:
    """The length of each piece of text, and the starts and ends of elements in it."""

    def refuse_entity(*declaration: object) -> None:
        raise ClozeError("{path}: XML that declares entities is not read", path=document.name)

    started: list[str] = []
    prolog = expat.ParserCreate()
    prolog.EntityDeclHandler = refuse_entity
    prolog.StartElementHandler = lambda name, _: started.append(name)
    parser: XMLPullParser[Element] = XMLPullParser(("start", "end"))
    waiting: list[str] = []
    for piece in document.pieces():
        waiting.append(piece)
        # From 2.6 on, expat may put off parsing a piece. So none goes on before the prolog is over.
        if not started:
            prolog.Parse(piece)
        while started and waiting:
            parser.feed(waiting.pop(0))
        yield len(piece), parser.read_events()
    if not started:
        prolog.Parse("", True)
        parser.feed("".join(waiting))
    parser.close()
    yield 0, parser.read_events()


def check_depth(name: str, text: str) -> None:
    """Refuse deep XML before a lenient parser reads it. Only its well-formed start is checked."""
    depth = 0

    def step(by: int) -> None:
        nonlocal depth
        if (depth := depth + by) > MAX_DEPTH:
            raise _too_deep(name)

    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda *_: step(1)
    parser.EndElementHandler = lambda _: step(-1)
    with suppress(expat.ExpatError):
        parser.Parse(text, True)


def _too_deep(name: str) -> ClozeError:
    return ClozeError("{path}: XML nested over {limit} levels deep", path=name, limit=MAX_DEPTH)


def xml_records(document: Document, names: Collection[str]) -> Iterator[list[Element]]:
    """The path from the root to each outermost element with one of these local names.

    Only the last of a path has its children. The list is reused.
    """
    path: list[Element] = []
    record = None
    record_length = 0
    for length, events in _events(document):
        record_length += length
        if record_length > MAX_RECORD:
            raise ClozeError(
                "{path}: an element is over {limit:,} characters long",
                path=document.name,
                limit=MAX_RECORD,
            )
        for event, element in events:
            if event == "start":
                path.append(element)
                if len(path) > MAX_DEPTH:
                    raise _too_deep(document.name)
                if record is None and local_name(element) in names:
                    record = element
            elif record is None or element is record:
                if record is not None:
                    yield path
                record, record_length = None, 0
                path.pop()
                if path:
                    del path[-1][:]
            else:
                path.pop()
