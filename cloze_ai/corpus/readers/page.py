"""A web page: its article, with the title, date and link."""

import re
from collections.abc import Iterator

from ...errors import ClozeError
from ...files.documents import Document
from ...language.rules import Rules
from ...language.tokens import CLOSERS, ENDS
from ..sentence import Origin, Sentence, sentences_of
from .intake import Intake
from .markup import Page
from .origins import origin

_START = re.compile(r"<(?:!doctype html|html|body|head|p|div|article)[\s>]", re.IGNORECASE)
_OPENED, _CLOSED = (
    re.compile(rf"<{slash}(?:html|body)[\s>]", re.IGNORECASE) for slash in ("", "/")
)


def matches(document: Document) -> bool:
    looks_so = document.head.lstrip().startswith("<") and bool(_START.search(document.head))
    return looks_so or document.suffix in (".html", ".htm", ".xhtml")


def _sentences(page: Page, rules: Rules, source: Origin) -> Iterator[Sentence]:
    for paragraph in page.article():
        yield from sentences_of(paragraph, rules, source)


def page_sentences(name: str, markup: str, rules: Rules, source: Origin) -> Iterator[Sentence]:
    return _sentences(Page(name, markup), rules, source)


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    markup = document.text()
    page = Page(document.name, markup)
    # HTML may leave out its last end tags, but not stop in the middle of something.
    stops_short = page.is_unclosed or not markup.rstrip().endswith((">", *ENDS, *CLOSERS))
    if stops_short and _OPENED.search(markup) and not _CLOSED.search(markup):
        raise ClozeError(f"{document.name}: the page is cut short; fetch or save it again")
    return _sentences(page, intake.rules, origin(**page.about, is_own_address=True))
