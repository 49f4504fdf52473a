"""wikiextractor's `<doc>` files. Its JSON is read as any JSON Lines."""

import html
import re
from collections.abc import Iterator

from ...files.documents import Document
from ..sentence import NO_ORIGIN, Sentence, sentences_of
from .intake import Intake
from .origins import origin

_DOC = re.compile(r'<doc id="[^"]*"(?: revid="[^"]*")? url="([^"]*)" title="(.*)">')
_LINK = re.compile(r"</?a\b[^<>]*>")


def matches(document: Document) -> bool:
    return bool(_DOC.match(document.head.lstrip()))


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    article = NO_ORIGIN
    for line in document.lines():
        text = html.unescape(line).strip()
        if opening := _DOC.match(text):
            article = origin(opening[2], url=opening[1])
        elif text not in (article.title, "</doc>"):
            yield from sentences_of(_LINK.sub("", text), intake.rules, article)
