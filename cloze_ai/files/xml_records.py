"""XML of any size, one record at a time."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import Element, XMLPullParser
from xml.parsers import expat

from .documents import Document, pasted_document
from .read_errors import FormatError

_MAX_DEPTH = 200
_MAX_RECORD = 5_000_000


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _refuse_entity(*declaration: object) -> None:
    raise FormatError("XML that declares entities is not read")


def _events(document: Document) -> Iterator[tuple[int, Iterator[Any]]]:
    """The length of each piece of text, and the starts and ends of elements in it."""
    started: list[str] = []
    prolog = expat.ParserCreate()
    prolog.EntityDeclHandler = _refuse_entity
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


def check_xml(text: str) -> None:
    """Refuse entities, and depth in the well-formed start, before a lenient parser reads XML."""
    if "<!ENTITY" in text:
        _refuse_entity()
    with suppress(expat.ExpatError, SyntaxError):
        for _ in xml_records(pasted_document("", text), ()):
            pass


def xml_records(document: Document, names: Collection[str]) -> Iterator[list[Element]]:
    """The path from the root to each outermost element with one of these local names.

    Only the last of a path has its children. The list is reused. Read inside `reading`.
    """
    path: list[Element] = []
    record = None
    record_length = 0
    for length, events in _events(document):
        record_length += length
        if record_length > _MAX_RECORD:
            raise FormatError("an element is over {limit:,} characters long", limit=_MAX_RECORD)
        for event, element in events:
            if event == "start":
                path.append(element)
                if len(path) > _MAX_DEPTH:
                    raise FormatError("XML nested over {limit} levels deep", limit=_MAX_DEPTH)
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
