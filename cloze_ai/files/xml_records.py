"""XML of any size, one record at a time."""

from collections.abc import Collection, Iterator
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
        raise ClozeError(f"{document.name}: XML that declares entities is not read")

    started: list[str] = []
    prolog = expat.ParserCreate()
    prolog.EntityDeclHandler = refuse_entity
    prolog.StartElementHandler = lambda name, _: started.append(name)
    parser: XMLPullParser[Element] = XMLPullParser(("start", "end"))
    for piece in document.pieces():
        if not started:
            prolog.Parse(piece)
        parser.feed(piece)
        yield len(piece), parser.read_events()
    parser.close()
    yield 0, parser.read_events()


def xml_records(document: Document, names: Collection[str]) -> Iterator[list[Element]]:
    """The path from the root to each outermost element with one of these local names.

    Only the last of a path has its children. The list is reused.
    """
    path: list[Element] = []
    record = None
    held = 0
    for length, events in _events(document):
        held += length
        if held > MAX_RECORD:
            raise ClozeError(f"{document.name}: an element is over {MAX_RECORD:,} characters long")
        for event, element in events:
            if event == "start":
                path.append(element)
                if len(path) > MAX_DEPTH:
                    raise ClozeError(f"{document.name}: XML nested over {MAX_DEPTH} levels deep")
                if record is None and local_name(element) in names:
                    record = element
            elif record is None or element is record:
                if record is not None:
                    yield path
                record, held = None, 0
                path.pop()
                if path:
                    del path[-1][:]
            else:
                path.pop()
