"""Which chapter each paragraph of a book belongs to."""

from collections.abc import Iterator, Mapping
from html.parser import HTMLParser

from ...files.documents import Document
from ...language.tokens import normalize
from .markup import Anchor, Heading, HtmlPage, Paragraph, attribute_values, feed_html

_MAX_TITLE = 200


class _Contents(HTMLParser):
    """EPUB 3's `<nav>` and EPUB 2's NCX, which many books write as no XML parser would take it."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: list[tuple[str, str]] = []
        self._inside = self._in_label = False
        self._label = self._link = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag, attributes = tag.rpartition(":")[2], attribute_values(attrs)
        if tag in ("nav", "navmap"):
            self._inside = "toc" in attributes.get("epub:type", attributes.get("role", "toc"))
        elif tag in ("a", "navlabel"):
            self._in_label, self._label, self._link = True, "", attributes.get("href", "")
        elif tag == "content":
            self._add(attributes.get("src", ""))
        elif tag == "br":
            self._label += " "
        elif tag == "rt":
            self._in_label = False

    def handle_endtag(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        if tag in ("nav", "navmap"):
            self._inside = False
        elif tag in ("a", "navlabel", "rt"):
            self._in_label = tag == "rt"
            self._add(self._link if tag == "a" else "")

    def handle_data(self, data: str) -> None:
        if self._in_label:
            self._label += data

    def _add(self, link: str) -> None:
        if self._inside and link:
            self.entries.append((link, normalize(self._label)))


def contents_of(document: Document) -> list[tuple[str, str]]:
    """The link and the title of each entry of a table of contents."""
    contents = _Contents()
    feed_html(contents, document.text())
    return contents.entries


class Chapters:
    """Follows a book from file to file. A long chapter may be several, and a file hold many."""

    def __init__(self, titles: Mapping[tuple[str, str], str]) -> None:
        """`titles` are those of the table of contents, by file and anchor."""
        self._titles, self._listed = titles, {file for file, _ in titles}
        self._names: set[str] = set()
        self._title = self._name = ""

    def _open(self, title: str) -> None:
        self._title, self._name = title[:_MAX_TITLE], ""

    def _current(self) -> str:
        if not self._name:
            self._name = title = self._title or str(len(self._names) + 1)
            count = 1
            while self._name in self._names:
                count += 1
                self._name = f"{title} ({count})"
            self._names.add(self._name)
        return self._name

    def paragraphs(self, file: str, page: HtmlPage) -> Iterator[tuple[str, str]]:
        """The paragraphs of the next file, each with a chapter name that no other chapter has."""
        anchors = {part.name for part in page.parts if isinstance(part, Anchor)}
        lost = (t for (f, a), t in self._titles.items() if f == file and a not in anchors)
        # Where the contents are silent, the commonest of the high headings opens a chapter.
        levels = [p.level for p in page.parts if isinstance(p, Heading) and p.level < 4]
        level = 0 if file in self._listed else max(sorted(set(levels)), key=levels.count, default=0)
        if (title := self._titles.get((file, ""), next(lost, None))) is not None:
            self._open(title)
        elif not self._titles:
            self._open("")
        for part in page.parts:
            if isinstance(part, Paragraph):
                yield part.text, self._current()
            elif isinstance(part, Anchor):
                if (file, part.name) in self._titles:
                    self._open(self._titles[file, part.name])
            elif part.level <= level or not (self._title or self._name):
                self._open(part.text)
