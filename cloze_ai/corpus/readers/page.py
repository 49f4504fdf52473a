"""A web page: its article, with the title, date and link."""

import re
from collections.abc import Iterator

from ...files.documents import Document
from ...files.read_errors import FormatError
from ...language.rules import Rules
from ...language.tokens import CLOSERS, ENDS
from ..sentence import Origin, Sentence, sentences_of
from .intake import Intake
from .markup import HtmlPage
from .origins import origin

_START = re.compile(r"<(?:!doctype html|html|body|head|p|div|article)[\s>]", re.IGNORECASE)
_OPENED = re.compile(r"<(?:html|body)[\s>]", re.IGNORECASE)
_CLOSED = re.compile(r"</(?:html|body)[\s>]", re.IGNORECASE)


def matches(document: Document) -> bool:
    is_html = document.is_markup and bool(_START.search(document.head))
    return is_html or document.suffix in (".html", ".htm", ".xhtml")


def page_sentences(page: HtmlPage, rules: Rules, source: Origin) -> Iterator[Sentence]:
    for paragraph in page.article():
        yield from sentences_of(paragraph, rules, source)


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    markup = document.text()
    page = HtmlPage(markup)
    # HTML may leave out its last end tags, but not stop in the middle of something.
    stops_short = page.is_unclosed or not markup.rstrip().endswith((">", *ENDS, *CLOSERS))
    if stops_short and _OPENED.search(markup) and not _CLOSED.search(markup):
        raise FormatError("the page is cut short; fetch or save it again")
    return page_sentences(page, intake.rules, origin(**page.metadata, is_own_address=True))
