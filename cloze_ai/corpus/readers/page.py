"""A web page's running text, without its menus, notes, page numbers and lists of links."""

import re
from collections import Counter
from collections.abc import Iterator
from html.parser import HTMLParser
from typing import NamedTuple

from ...files.documents import Document, signature
from ...files.read_errors import FormatError
from ...language.rules import Rules
from ...language.tokens import CLOSERS, ENDS, normalize
from ..line_joining import STOPS, unwrapped
from ..sentence import Origin, Sentence, sentences_of
from .intake import Intake
from .origins import origin

_MAX_DEPTH = 1000
_MAX_TAGS = 500_000
_INLINE = re.compile(
    "a|abbr|b|bdi|big|cite|code|data|dfn|em|font|i|img|ins|kbd|mark|nobr|q|r[bpt]|r[bt]c|ruby|s|samp"
    "|small|span|strong|su[bp]|time|tt|u|var|wbr"
)
_NEVER_CLOSED = re.compile("area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr")
_END_IS_OPTIONAL = re.compile("html|head|body|p|li|d[dt]|option|t[dhr]|tbody")
_CLOSED_BY_THE_NEXT = ("p", "li", "dt", "dd", "option", "font", "a")
_RUBY_PARTS = ("rb", "rp", "rt")
"""Each closes the one before it."""
# A part of a table closes the open parts of its own rank and below.
_RANKS = {"td": 1, "th": 1, "caption": 1, "tr": 2, "thead": 3, "tbody": 3, "tfoot": 3, "table": 4}
_HEADING = re.compile("h[1-6]")
_NOTE = re.compile(r"(?:^|[\s:-])(?:noteref|pagebreak|backlink|(?:foot|end|rear)notes?)(?!\S)")
_MARK_CLASS = re.compile(r"page-?(?:num|no)|fn-?(?:anchor|ref)|note-?(?:ref|anchor)", re.IGNORECASE)
_MARK = re.compile(r"\[?\(?(?:\d{1,3}|[*†‡]+)\)?\]?|\[[a-z]\]")
_NOT_PROSE = re.compile(
    "aside|button|dialog|figcaption|footer|iframe|label|menu|nav|noscript|pre|r[pt]|rtc|script"
    "|select|style|svg|template|textarea|th|title"
)
_FURNITURE = re.compile(
    r"(?:^|\s)(?:(?:site|page|main|top|mw)[-_])?(?:nav(?:igation|bar|box|header|footer)?|menu|meny"
    r"|sidebar|footer|banner|cookies?|consent|breadcrumbs?|comments?|share|related|toc|ads?|advert"
    r"|newsletter|contentinfo|complementary|references?|noteref|editsection)(?![a-z])",
    re.IGNORECASE,
)
_METADATA = {
    "og:title": "title",
    "og:url": "url",
    "canonical": "url",
    "article:published_time": "date",
    "datepublished": "date",
    "date": "date",
}

_START = r"(?i)<(?:!doctype html|html|body|head|p|div|article)[\s>]"
_OPENED = re.compile(r"<(?:html|body)[\s>]", re.IGNORECASE)
_CLOSED = re.compile(r"</(?:html|body)[\s>]", re.IGNORECASE)

matches = signature(_START, ".html", ".htm", ".xhtml", markup=True)


class _Open(NamedTuple):
    """An element, with what it inherits."""

    tag: str = ""
    in_article: bool = False
    in_link: bool = False
    not_prose: bool = False
    furniture: bool = False
    heading: int = 0
    table_part: int = 0
    """The position of the innermost part of a table among the open elements."""
    start: int = 0
    """The element's first piece of the current block."""
    is_anchored: bool = False
    """Whether the element links to a place in a page."""


class Paragraph(NamedTuple):
    text: str
    in_article: bool


class Heading(NamedTuple):
    text: str
    level: int


class Anchor(NamedTuple):
    name: str


def attribute_values(attrs: list[tuple[str, str | None]]) -> dict[str, str]:
    return {key: value or "" for key, value in attrs}


def feed_html(parser: HTMLParser, markup: str) -> None:
    try:
        parser.feed(markup)
    except AssertionError as error:
        raise FormatError("broken HTML ({cause})", cause=error) from error


class HtmlPage(HTMLParser):
    def __init__(self, markup: str) -> None:
        super().__init__()
        self.metadata: dict[str, str] = {}
        self._open = [_Open()]
        self._depths: Counter[str] = Counter()
        self.parts: list[Paragraph | Heading | Anchor] = []
        self._pieces: list[tuple[str, _Open]] = []
        if markup.count("<") > _MAX_TAGS:
            raise FormatError("a page with over {limit:,} tags is not read", limit=_MAX_TAGS)
        # The last tag ends the last block, which `close` can take quadratic time to do.
        feed_html(self, markup + " <hr>")

    @property
    def is_unclosed(self) -> bool:
        """Whether the page ends inside an element that needs an end tag."""
        return any(not _END_IS_OPTIONAL.fullmatch(element.tag) for element in self._open[1:])

    def sentences(self, rules: Rules, source: Origin) -> Iterator[Sentence]:
        """The sentences of the marked article if that holds a fair part of the text, else all."""
        paragraphs = [part for part in self.parts if isinstance(part, Paragraph)]
        everything = [text for text, _ in paragraphs]
        article = [text for text, in_article in paragraphs if in_article]
        for text in article if 4 * len("".join(article)) > len("".join(everything)) else everything:
            yield from sentences_of(text, rules, source)

    def _end_block(self) -> None:
        text = unwrapped("".join(piece for piece, _ in self._pieces).strip())
        linked = sum(len(piece.strip()) for piece, inside in self._pieces if inside.in_link)
        if text and (level := self._pieces[-1][1].heading):
            self.parts.append(Heading(normalize(text), level))
        elif 2 * linked < len(text):
            self.parts.append(Paragraph(text, self._pieces[-1][1].in_article))
        self._pieces = []

    def _note_metadata(self, tag: str, values: dict[str, str]) -> None:
        key = next((values[k] for k in ("property", "name", "itemprop", "rel") if k in values), "")
        if tag in ("meta", "link") and key.lower() in _METADATA:
            self.metadata[_METADATA[key.lower()]] = values.get("content") or values.get("href", "")
        elif tag == "time" and "datetime" in values:
            self.metadata.setdefault("date", values["datetime"])

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = attribute_values(attrs)
        self._note_metadata(tag, values)
        if tag == "br":
            self.handle_data("\n")
        elif not _INLINE.fullmatch(tag):
            self._end_block()
        if anchor := values.get("id") or (tag == "a" and values.get("name")):
            self.parts.append(Anchor(anchor))
        if _NEVER_CLOSED.fullmatch(tag):
            return
        if tag in _CLOSED_BY_THE_NEXT and self._open[-1].tag == tag:
            self._close()
        if tag in _RUBY_PARTS and self._open[-1].tag in _RUBY_PARTS:
            self._close()
        if tag in _RANKS and tag != "table":
            self._close_table_parts(_RANKS[tag])
        if len(self._open) > _MAX_DEPTH:
            raise FormatError("HTML nested over {limit:,} levels deep", limit=_MAX_DEPTH)
        outer = self._open[-1]
        marks = " ".join(values.get(key, "") for key in ("class", "id", "role", "epub:type"))
        is_main = tag == "main" or values.get("role") == "main"
        is_furniture = bool(_FURNITURE.search(marks)) or (tag == "header" and not outer.in_article)
        is_note = _NOTE.search(f"{values.get('role', '')} {values.get('epub:type', '')}") or (
            _INLINE.fullmatch(tag) and _MARK_CLASS.search(values.get("class", ""))
        )
        is_hidden = values.get("hidden", "until-found").lower() != "until-found"
        level = int(tag[1]) if _HEADING.fullmatch(tag) else 0
        self._depths[tag] += 1
        self._open.append(
            _Open(
                tag,
                outer.in_article or is_main or tag == "article",
                outer.in_link or (tag == "a" and "href" in values),
                outer.not_prose or bool(_NOT_PROSE.fullmatch(tag) or is_note) or is_hidden,
                (outer.furniture or is_furniture) and not (is_main or tag in ("html", "body")),
                level or outer.heading,
                len(self._open) if tag in _RANKS else outer.table_part,
                len(self._pieces),
                tag == "a" and "#" in values.get("href", ""),
            )
        )

    def handle_endtag(self, tag: str) -> None:
        if not _INLINE.fullmatch(tag) and tag != "br":
            self._end_block()
        while self._depths[tag] and self._close() != tag:
            pass

    def _close_table_parts(self, rank: int) -> None:
        while (place := self._open[-1].table_part) and _RANKS[self._open[place].tag] <= rank:
            while len(self._open) > place:
                self._close()

    def _close(self) -> str:
        element = self._open.pop()
        self._depths[element.tag] -= 1
        may_be_mark = element.tag == "sup" or (element.is_anchored and not self._depths["sup"])
        if may_be_mark and self._is_note_mark(element):
            del self._pieces[element.start :]
        return element.tag

    def _is_note_mark(self, element: _Open) -> bool:
        """Whether an element is a raised link, or a number that hangs on a word or stop. Not m²."""
        pieces = self._pieces[element.start : element.start + 20]
        if element.tag == "sup" and any(inside.in_link for _, inside in pieces):
            return True
        mark = "".join(piece for piece, _ in pieces).strip()
        before = "".join(piece for piece, _ in self._pieces[element.start - 1 : element.start])
        if not _MARK.fullmatch(mark):
            return False
        if element.tag == "sup":
            return before.endswith((*STOPS, ",", ";")) or not mark.isdigit()
        return not (mark.isdigit() and before[-1:].isspace())

    def handle_data(self, data: str) -> None:
        inside = self._open[-1]
        if inside.tag == "title":
            self.metadata.setdefault("title", data)
        elif not inside.not_prose and (inside.heading or not inside.furniture):
            self._pieces.append((data, inside))


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    markup = document.text()
    page = HtmlPage(markup)
    # HTML may leave out its last end tags, but not stop in the middle of something.
    stops_short = page.is_unclosed or not markup.rstrip().endswith((">", *ENDS, *CLOSERS))
    if stops_short and _OPENED.search(markup) and not _CLOSED.search(markup):
        raise FormatError("the page is cut short; fetch or save it again")
    return page.sentences(intake.rules, origin(**page.metadata, is_own_address=True))
