"""EPUB, packed or as a folder: the text in reading order, each sentence with its chapter."""

import posixpath
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from html.parser import HTMLParser
from pathlib import Path
from typing import IO
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from ...files.archives import UnpackedFile, is_hidden, member_openers
from ...files.documents import Document, open_document
from ...files.drop_reasons import DropReason
from ...files.progress import Progress
from ...files.read_errors import FormatError, reading
from ...files.xml_records import local_name, xml_records
from ...language.tokens import normalize
from ..sentence import Origin, Sentence, sentences_of
from .intake import Intake
from .origins import origin_in
from .page import Anchor, Heading, HtmlPage, Paragraph, attribute_values, feed_html

_MAX_TITLE = 200

_SCHEMES = {"rights.xml": "Adobe DRM", "sinf.xml": "Apple DRM", "license.lcpl": "LCP DRM"}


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


class _Chapters:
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


def is_book(path: Path) -> bool:
    return path.suffix.lower() == ".epub" or (path / "META-INF" / "container.xml").is_file()


def _key(name: str) -> str:
    """A file's name, folded: books from a Mac or from Windows spell one name in several ways."""
    return unicodedata.normalize("NFC", posixpath.normpath(name)).lower()


def _linked(member: str, link: str) -> str:
    return _key(posixpath.join(posixpath.dirname(member), unquote(link)))


class _Files:
    def __init__(self, path: Path, openers: Mapping[str, Callable[[], IO[bytes]]]) -> None:
        self.path, self._openers = path, openers
        self.names = {_key(name): name for name in openers if not is_hidden(name)}

    def ending(self, ending: str) -> list[str]:
        return [key for key in self.names if f"/{key}".endswith(ending)]

    def read(self, keys: Sequence[str]) -> Iterator[tuple[str, Document]]:
        """Each of the named files that the book has, in the order given."""
        for key in dict.fromkeys(keys):
            if name := self.names.get(key):
                with self._openers[name]() as stream:
                    file = UnpackedFile(f"{self.path}: {name}", stream, Path(key).suffix)
                    if (document := open_document(file, "replace")).is_binary:
                        raise self.drm_error()
                    yield key, document

    def elements(self, keys: Sequence[str], *names: str) -> Iterator[tuple[str, Element]]:
        """The XML elements with these names, each with the key of its file."""
        for key, document in self.read(keys):
            with reading(document.name):
                yield from ((key, path[-1]) for path in xml_records(document, names))

    def drm_error(self) -> FormatError:
        scheme = next((s for name, s in _SCHEMES.items() if self.ending(f"meta-inf/{name}")), "DRM")
        return FormatError(
            "the book is copy-protected ({scheme}), so its text cannot be read", scheme=scheme
        )


def _package(files: _Files) -> tuple[Origin, list[str], list[str]]:
    """A book's origin, its pages in order, and its tables of contents, EPUB 3's first."""
    if not (packages := files.ending(".opf")):
        raise FormatError("not an EPUB, as it has no package file (.opf)")
    metadata: dict[str, str] = {}
    pages, spine, contents = {}, [], list[str]()
    for key, element in files.elements(packages[:1], "title", "date", "item", "itemref"):
        name, kind = local_name(element), element.get("media-type", "")
        member = _linked(key, element.get("href", ""))
        if name == "itemref":
            spine.append(element.get("idref"))
        elif name != "item":
            metadata.setdefault(name, element.text or "")
        elif "nav" in element.get("properties", "").split():
            contents.insert(0, member)
        elif "dtbncx" in kind:
            contents.append(member)
        elif "html" in kind:
            pages[element.get("id")] = member
    return origin_in(metadata), [pages[i] for i in spine if i in pages], contents


def _titles(files: _Files, contents: list[str]) -> dict[tuple[str, str], str]:
    """Chapter titles by file and anchor. Of several for one place, the last is the most exact."""
    for key, document in files.read(contents):
        with reading(document.name):
            feed_html(table := _Contents(), document.text())
        links = ((link.partition("#"), title) for link, title in table.entries)
        if table.entries:
            return {(_linked(key, file), unquote(id_)): title for (file, _, id_), title in links}
    return {}


def read_book(path: Path, progress: Progress, intake: Intake) -> Iterator[Sentence]:
    with reading(path), member_openers(path) as openers:
        files = _Files(path, openers)
        origin, spine, contents = _package(files)
        # Obfuscated fonts are listed as encrypted too.
        encrypted = files.ending("/meta-inf/encryption.xml")
        for key, cipher in files.elements(encrypted, "CipherReference"):
            if _linked(posixpath.dirname(key), cipher.get("URI", "").lstrip("/")) in spine:
                raise files.drm_error()
        if missing := len(set(spine) - files.names.keys()):
            intake.skipped[DropReason.MISSING_CHAPTER] += missing
        chapters = _Chapters(_titles(files, contents))
        for number, (key, document) in enumerate(files.read(spine)):
            progress(number / len(spine))
            with reading(document.name):
                page = HtmlPage(document.text())
            for paragraph, chapter in chapters.paragraphs(key, page):
                for sentence in sentences_of(paragraph, intake.rules):
                    yield Sentence(sentence.text, origin, chapter=chapter)
        progress(1)
