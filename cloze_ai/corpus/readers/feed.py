"""RSS and Atom: the text that the feed itself carries."""

import html
import io
import re
import time
from collections.abc import Iterator, Mapping
from typing import Any

from ...errors import ClozeError
from ...files.documents import Document
from ...language.tokens import normalize
from ..sentence import Sentence
from .intake import Intake
from .origins import origin
from .page import page_sentences

MAX_BYTES = 50 * 10**6
_ROOT = re.compile(r"\s*(?:<[?!][^>]*>\s*)*<(?:rss|(?:\w+:)?feed|rdf:RDF)[\s>]")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_TAG = re.compile(r"<[^<>]*>")


def matches(document: Document) -> bool:
    return bool(_ROOT.match(_COMMENT.sub("", document.head[:4000])))


def _parsed(document: Document) -> Any:
    import feedparser  # slow to import

    data = document.stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ClozeError(f"{document.name}: a feed of over {MAX_BYTES // 10**6} MB is not read")
    if "<!ENTITY" in data.decode(document.encoding, "replace"):
        raise ClozeError(f"{document.name}: XML that declares entities is not read")
    # As a stream: feedparser would open bytes as a file's name. Only text leaves the markup.
    feed = feedparser.parse(
        io.BytesIO(data),
        response_headers={"content-type": f"application/xml; charset={document.encoding}"},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if feed.bozo and not feed.entries:
        raise ClozeError(f"{document.name}: broken XML ({feed.bozo_exception})")
    return feed


def _markup(text: Mapping[str, str]) -> str:
    return text["value"] if "html" in text["type"] else html.escape(text["value"])


def _title(part: Any) -> str:
    markup = _markup(part.title_detail) if "title_detail" in part else ""
    return normalize(html.unescape(_TAG.sub("", markup)))


def feed_title(document: Document) -> str:
    return _title(_parsed(document).feed)


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    for entry in _parsed(document).entries:
        # Asked for as keys, a missing date of update warns.
        dates = (dict.get(entry, key) for key in ("published_parsed", "updated_parsed"))
        date = next((time.strftime("%Y-%m-%d", date) for date in dates if date), "")
        source = origin(_title(entry), date, entry.get("link", ""))
        texts = filter(None, [*entry.get("content", ()), entry.get("summary_detail")])
        if body := next(filter(None, map(_markup, texts)), ""):
            yield from page_sentences(document.name, body, intake.rules, source)
        else:
            intake.skipped["articles with only a headline"] += 1
