"""RSS and Atom: the text that the feed itself carries."""

import html
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, tostring

from ...files.documents import Document
from ...files.xml_records import local_name, xml_records
from ...language.tokens import normalize
from ..sentence import Sentence
from .intake import Intake
from .origins import origin
from .page import page_sentences

_ROOT = re.compile(r"\s*(?:<[?!][^>]*>\s*)*<(?:rss|(?:\w+:)?feed|rdf:RDF)[\s>]")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_MEDIA = "{http://search.yahoo.com/mrss"
_BODIES = ("encoded", "content", "description", "summary")
_DATES = ("pubDate", "published", "date", "updated")


def matches(document: Document) -> bool:
    return bool(_ROOT.match(_COMMENT.sub("", document.head[:4000])))


def _markup(element: Element) -> str:
    if len(element):
        for inner in element.iter():
            inner.tag = local_name(inner)
        return tostring(element, "unicode")
    is_atom = element.tag.startswith("{http://www.w3.org/2005/Atom}")
    is_plain = is_atom and "html" not in element.get("type", "")
    return html.escape(element.text or "") if is_plain else element.text or ""


def _fields(item: Element) -> dict[str, str]:
    fields: dict[str, str] = {}
    for child in item:
        name = local_name(child)
        if child.get("rel", "alternate") == "alternate" and not child.tag.startswith(_MEDIA):
            value = _markup(child) if name in _BODIES else "".join(child.itertext())
            fields[name] = fields.get(name) or child.get("href") or value.strip()
    return fields


def feed_title(document: Document) -> str:
    for path in xml_records(document, ("title", "item", "entry", "image")):
        if local_name(path[-1]) == "title":
            return normalize("".join(path[-1].itertext()))
    return ""


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    for path in xml_records(document, ("item", "entry")):
        fields = _fields(path[-1])
        date = next((fields[name] for name in _DATES if fields.get(name)), "")
        link = fields.get("link") or fields.get("guid", "")
        source = origin(html.unescape(fields.get("title", "")), date, link)
        if body := next((fields[name] for name in _BODIES if fields.get(name)), ""):
            yield from page_sentences(document.name, body, source)
        else:
            intake.skipped["articles with only a headline"] += 1
