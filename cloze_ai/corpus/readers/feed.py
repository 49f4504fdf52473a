"""RSS and Atom: the text that the feed itself carries."""

import html
import io
import re
import time
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from ...files.documents import Document
from ...files.drop_reasons import DropReason
from ...files.read_errors import FormatError, reading
from ...files.xml_records import check_xml
from ...language.tokens import ENDS, normalize
from ..sentence import Sentence
from .intake import Intake
from .origins import origin
from .page import HtmlPage

MAX_BYTES = 50 * 10**6
_ROOT = re.compile(r"\s*(?:<[?!][^>]*>\s*)*<(?:rss|(?:\w+:)?feed|rdf:RDF)[\s>]")
_END = re.compile(r"</(?:rss|(?:\w+:)?feed|rdf:RDF)\s*>")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_TAG = re.compile(r"<[^<>]*>")
_LINK = re.compile(r"<a\s[^<>]*>(.{1,400}?)</a>")
_CUT = re.compile(r"[\[(](?:…|\.\.\.)[\])]$")
_DOTS = re.compile(r"(?:…|\.\.\.)$")
_READ_ON = re.compile(
    r"((?:…|\.\.\.|&hellip;|&#8230;)\]?|[.!?])\s{,9}<a\s[^<>]*>(?:(?!</a>).){,400}</a>(?=\s*(?:</p>\s*)?$)",
    re.DOTALL,
)


def matches(document: Document) -> bool:
    return bool(_ROOT.match(_COMMENT.sub("", document.head[:4000])))


def _parsed(document: Document) -> Any:
    import feedparser  # slow to import

    data = document.stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise FormatError("a feed of over {limit} MB is not read", limit=MAX_BYTES // 10**6)
    text = data.decode(document.encoding, "replace").lstrip("\ufeff \t\r\n")
    check_xml(text)
    if not _END.search(text):
        raise FormatError("broken XML (the feed is cut short); fetch it again")
    # As a stream: feedparser would open bytes as a file's name. Only text leaves the markup.
    feed = feedparser.parse(
        io.BytesIO(text.encode()),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if feed.bozo and not feed.entries:
        raise FormatError("broken XML ({cause})", cause=feed.bozo_exception)
    return feed


def _markup(text: Mapping[str, str]) -> str:
    return text["value"] if "html" in text["type"] else html.escape(text["value"])


def _plain(markup: str) -> str:
    return normalize(html.unescape(_TAG.sub("", markup)))


def _title(part: Any) -> str:
    return _plain(_markup(part.title_detail)) if "title_detail" in part else ""


def _without_footer(body: str, title: str, site: str) -> str:
    """A body less WordPress's "The post TITLE appeared first on SITE.", in any language."""
    start = body.rfind("<p>")
    text, links = _plain(body[start:]), [_plain(link) for link in _LINK.findall(body, start)]
    names_both = (site and site in text) or (len(links) == 2 and links[0] == title)
    is_footer = start > 0 and title and text.find(title) > 0 and len(text) < len(title) + 120
    return body[:start] if is_footer and names_both else body


def _without_cut_sentence(sentences: list[Sentence], is_summary: bool) -> list[Sentence]:
    """The sentences, less the last if the text was cut off in it."""
    last = sentences[-1].text if sentences else ""
    cut = _CUT.search(last) or (is_summary and _DOTS.search(last))
    if cut and (start := last[: cut.start()].rstrip()).endswith(tuple(ENDS)):
        return [*sentences[:-1], replace(sentences[-1], text=start)]
    return sentences[:-1] if cut else sentences


def feed_title(document: Document) -> str:
    with reading(document.name):
        return _title(_parsed(document).feed)


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    feed = _parsed(document)
    site = _title(feed.feed)
    for entry in feed.entries:
        # Asked for as keys, a missing date of update warns.
        dates = (dict.get(entry, key) for key in ("published_parsed", "updated_parsed"))
        date = next((time.strftime("%Y-%m-%d", date) for date in dates if date), "")
        source = origin(_title(entry), date, entry.get("link", ""))
        texts = filter(None, [*entry.get("content", ()), entry.get("summary_detail")])
        if body := next(filter(None, map(_markup, texts)), ""):
            body = _READ_ON.sub(r"\1", _without_footer(body, source.title, site))
            sentences = list(HtmlPage(body).sentences(intake.rules, source))
            yield from _without_cut_sentence(sentences, is_summary="content" not in entry)
        else:
            intake.skipped[DropReason.ONLY_HEADLINE] += 1
