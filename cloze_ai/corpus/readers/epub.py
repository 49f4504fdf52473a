"""EPUB, packed or as a folder: the text in reading order, each sentence with its chapter."""

import posixpath
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from ...errors import ClozeError
from ...files.archives import member_files, member_names
from ...files.documents import Document, open_document
from ...files.drop_reasons import DropReason
from ...files.progress import Progress
from ...files.read_errors import reading
from ...files.xml_records import local_name, xml_records
from ..sentence import Origin, Sentence, sentences_of
from .chapters import Chapters, contents_of
from .intake import Intake
from .markup import HtmlPage
from .origins import origin_in

_SCHEMES = {"rights.xml": "Adobe DRM", "sinf.xml": "Apple DRM", "license.lcpl": "LCP DRM"}


def is_book(path: Path) -> bool:
    return path.suffix.lower() == ".epub" or (path / "META-INF" / "container.xml").is_file()


def _key(name: str) -> str:
    """A file's name, folded: books from a Mac or from Windows spell one name in several ways."""
    return unicodedata.normalize("NFC", posixpath.normpath(name)).lower()


def _linked(member: str, link: str) -> str:
    return _key(posixpath.join(posixpath.dirname(member), unquote(link)))


class _Files:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.names = {_key(name): name for name in member_names(path)}

    def ending(self, ending: str) -> list[str]:
        return [key for key in self.names if f"/{key}".endswith(ending)]

    def read(self, keys: Sequence[str]) -> Iterator[tuple[str, Document]]:
        """Each of the named files that the book has, in the order given."""
        keys = [key for key in dict.fromkeys(keys) if key in self.names]
        files = member_files(self.path, [self.names[key] for key in keys])
        for key, file in zip(keys, files, strict=False):
            with reading(self.path):
                document = open_document(file, "replace")
            if document.is_binary:
                raise self.drm_error()
            yield key, document

    def drm_error(self) -> ClozeError:
        scheme = next((s for name, s in _SCHEMES.items() if self.ending(f"meta-inf/{name}")), "DRM")
        return ClozeError(
            "{path}: the book is copy-protected ({scheme}), so its text cannot be read",
            path=self.path,
            scheme=scheme,
        )


@dataclass(frozen=True)
class _Package:
    origin: Origin
    spine: list[str]
    contents: list[str]
    """The files of the tables of contents, EPUB 3's before EPUB 2's."""


def _package(files: _Files) -> _Package:
    metadata: dict[str, str] = {}
    pages, spine, contents = {}, [], list[str]()
    for key, document in files.read(files.ending(".opf")[:1]):
        with reading(document.name):
            for *_, element in xml_records(document, ("title", "date", "item", "itemref")):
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
        return _Package(origin_in(metadata), [pages[i] for i in spine if i in pages], contents)
    raise ClozeError("{path}: not an EPUB, as it has no package file (.opf)", path=files.path)


def _encrypted(files: _Files) -> Iterator[str]:
    """The files that are listed as encrypted. Obfuscated fonts are among them."""
    for key, document in files.read(files.ending("/meta-inf/encryption.xml")):
        with reading(document.name):
            for *_, element in xml_records(document, ("CipherReference",)):
                yield _linked(posixpath.dirname(key), element.get("URI", "").lstrip("/"))


def _titles(files: _Files, package: _Package) -> dict[tuple[str, str], str]:
    """Chapter titles by file and anchor. Of several for one place, the last is the most exact."""
    for key, document in files.read(package.contents):
        with reading(document.name):
            links = ((link.partition("#"), title) for link, title in contents_of(document))
            titles = {(_linked(key, file), unquote(id_)): title for (file, _, id_), title in links}
        if titles:
            return titles
    return {}


def read_book(path: Path, progress: Progress, intake: Intake) -> Iterator[Sentence]:
    files = _Files(path)
    package = _package(files)
    if not set(_encrypted(files)).isdisjoint(package.spine):
        raise files.drm_error()
    if missing := len(set(package.spine) - files.names.keys()):
        intake.skipped[DropReason.MISSING_CHAPTER] += missing
    chapters = Chapters(_titles(files, package))
    for number, (key, document) in enumerate(files.read(package.spine)):
        progress(number / len(package.spine))
        with reading(document.name):
            page = HtmlPage(document.text())
        for paragraph, chapter in chapters.paragraphs(key, page):
            for sentence in sentences_of(paragraph, intake.rules):
                yield Sentence(sentence.text, package.origin, chapter=chapter)
    progress(1)
