"""A web page: its article, with the title, date and link."""

import re
from collections.abc import Iterator

from ...files.documents import Document
from ...language.rules import Rules
from ..sentence import Origin, Sentence, sentences_of
from .intake import Intake
from .markup import Page
from .origins import origin

_START = re.compile(r"<(?:!doctype html|html|body|head|p|div|article)[\s>]", re.IGNORECASE)


def matches(document: Document) -> bool:
    looks_so = document.head.lstrip().startswith("<") and bool(_START.search(document.head))
    return looks_so or document.suffix in (".html", ".htm", ".xhtml")


def page_sentences(
    name: str, markup: str, rules: Rules, source: Origin | None = None
) -> Iterator[Sentence]:
    page = Page(name, markup)
    source = source or origin(**page.about)
    for paragraph in page.article():
        yield from sentences_of(paragraph, rules, source)


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    return page_sentences(document.name, document.text(), intake.rules)
