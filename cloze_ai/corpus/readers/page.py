"""The running text of a web page, without its menus, headings and lists of links."""

import re
from collections import Counter
from collections.abc import Iterator
from html.parser import HTMLParser
from typing import NamedTuple

from ...errors import ClozeError
from ...files.documents import Document
from ...language.rules import Rules
from ..seams import unwrapped
from ..sentence import Origin, Sentence, sentences_of
from .intake import Intake
from .origins import origin

MAX_DEPTH = 1000
MAX_TAGS = 500_000
_START = re.compile(r"<(?:!doctype html|html|body|head|p|div|article)[\s>]", re.IGNORECASE)
_INLINE = re.compile(
    "a|abbr|b|bdi|big|cite|code|data|dfn|em|font|i|img|ins|kbd|mark|nobr|q|r[pt]|ruby|s|samp|small"
    "|span|strong|su[bp]|time|tt|u|var|wbr"
)
_NEVER_CLOSED = re.compile("area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr")
_CLOSED_BY_THE_NEXT = ("p", "li", "dt", "dd", "td", "th", "tr", "option", "font", "a")
_NOT_PROSE = re.compile(
    "aside|button|dialog|figcaption|footer|h[1-6]|iframe|label|menu|nav|noscript|pre|r[pt]|script"
    "|select|style|svg|template|textarea|th|title"
)
_FURNITURE = re.compile(
    r"(?:^|\s)(?:(?:site|page|main|top|mw)[-_])?(?:nav(?:igation|bar|box|header|footer)?|menu|meny"
    r"|sidebar|footer|banner|cookies?|consent|breadcrumbs?|comments?|share|related|toc|ads?|advert"
    r"|newsletter|contentinfo|complementary|references?|noteref|editsection)(?![a-z])",
    re.IGNORECASE,
)
_ABOUT = {
    "og:title": "title",
    "og:url": "url",
    "canonical": "url",
    "article:published_time": "date",
    "datepublished": "date",
    "date": "date",
}


class _Open(NamedTuple):
    """An element, with what it inherits."""

    tag: str = ""
    in_article: bool = False
    in_link: bool = False
    not_prose: bool = False
    furniture: bool = False


class _Page(HTMLParser):
    def __init__(self, name: str, markup: str) -> None:
        super().__init__()
        self.about: dict[str, str] = {}
        self._name, self._open = name, [_Open()]
        self._depths: Counter[str] = Counter()
        self._blocks: list[tuple[str, bool]] = []
        self._parts: list[tuple[str, _Open]] = []
        if markup.count("<") > MAX_TAGS:
            raise ClozeError(f"{name}: a page with over {MAX_TAGS:,} tags is not read")
        try:
            # The last tag ends the last block, which `close` can take quadratic time to do.
            self.feed(markup + " <hr>")
        except AssertionError as error:
            raise ClozeError(f"{name}: broken HTML ({error})") from error

    def paragraphs(self) -> list[str]:
        """The article's, where the page marks one that holds a fair part of its text."""
        everything = [text for text, _ in self._blocks]
        article = [text for text, in_article in self._blocks if in_article]
        return article if 4 * sum(map(len, article)) > sum(map(len, everything)) else everything

    def _end_block(self) -> None:
        text = "".join(part for part, _ in self._parts).strip()
        if 2 * sum(len(part.strip()) for part, inside in self._parts if inside.in_link) < len(text):
            self._blocks.append((text, self._parts[-1][1].in_article))
        self._parts = []

    def _note(self, tag: str, given: dict[str, str]) -> None:
        key = next((given[k] for k in ("property", "name", "itemprop", "rel") if k in given), "")
        if tag in ("meta", "link") and key.lower() in _ABOUT:
            self.about[_ABOUT[key.lower()]] = given.get("content") or given.get("href", "")
        elif tag == "time" and "datetime" in given:
            self.about.setdefault("date", given["datetime"])

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {key: value or "" for key, value in attrs}
        self._note(tag, given)
        if tag == "br":
            self.handle_data("\n")
        elif not _INLINE.fullmatch(tag):
            self._end_block()
        if _NEVER_CLOSED.fullmatch(tag):
            return
        if tag in _CLOSED_BY_THE_NEXT and self._open[-1].tag == tag:
            self._close()
        if len(self._open) > MAX_DEPTH:
            raise ClozeError(f"{self._name}: HTML nested over {MAX_DEPTH:,} levels deep")
        outer = self._open[-1]
        marks = " ".join(given.get(key, "") for key in ("class", "id", "role", "epub:type"))
        is_main = tag in ("html", "body", "main") or given.get("role") == "main"
        is_article = tag in ("article", "main") or given.get("role") == "main"
        is_furniture = bool(_FURNITURE.search(marks)) or (tag == "header" and not outer.in_article)
        self._depths[tag] += 1
        self._open.append(
            _Open(
                tag,
                outer.in_article or is_article,
                outer.in_link or (tag == "a" and "href" in given),
                outer.not_prose or bool(_NOT_PROSE.fullmatch(tag)) or "hidden" in given,
                (outer.furniture or is_furniture) and not is_main,
            )
        )

    def handle_endtag(self, tag: str) -> None:
        if not _INLINE.fullmatch(tag) and tag != "br":
            self._end_block()
        while self._depths[tag] and self._close() != tag:
            pass

    def _close(self) -> str:
        tag = self._open.pop().tag
        self._depths[tag] -= 1
        return tag

    def handle_data(self, data: str) -> None:
        inside = self._open[-1]
        if inside.tag == "title":
            self.about.setdefault("title", data)
        elif not (inside.not_prose or inside.furniture):
            self._parts.append((data, inside))


def matches(document: Document) -> bool:
    looks_so = document.head.lstrip().startswith("<") and bool(_START.search(document.head))
    return looks_so or document.suffix in (".html", ".htm", ".xhtml")


def page_sentences(
    name: str, markup: str, rules: Rules, source: Origin | None = None
) -> Iterator[Sentence]:
    page = _Page(name, markup)
    source = source or origin(**page.about)
    for paragraph in page.paragraphs():
        yield from sentences_of(unwrapped(paragraph), rules, source)


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    return page_sentences(document.name, document.text(), intake.rules)
