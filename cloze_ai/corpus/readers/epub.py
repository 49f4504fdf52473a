"""EPUB: the chapters that the book's spine lists."""

import posixpath
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from ...errors import ClozeError
from ...files.documents import Document, Progress, documents, reading
from ...files.xml_records import local_name, xml_records
from ...language.rules import Rules
from ..sentence import Origin, Sentence
from .origins import origin_in
from .page import page_sentences


def _package(document: Document, folder: str) -> tuple[Origin, set[str]]:
    about: dict[str, str] = {}
    files, spine = {}, []
    for *_, element in xml_records(document, ("title", "date", "item", "itemref")):
        name = local_name(element)
        if name == "itemref":
            spine.append(element.get("idref"))
        elif name != "item":
            about.setdefault(name, element.text or "")
        elif "html" in element.get("media-type", "") and "nav" not in element.get("properties", ""):
            member = posixpath.join(folder, unquote(element.get("href", "")))
            files[element.get("id")] = posixpath.normpath(member)
    return origin_in(about), {files[chapter] for chapter in spine if chapter in files}


def _contents(path: Path) -> tuple[Origin, set[str]]:
    for document in documents(path, wanted=lambda name: name.lower().endswith(".opf")):
        with reading(document.name):
            return _package(document, posixpath.dirname(document.name.removeprefix(f"{path}: ")))
    raise ClozeError(f"{path}: not an EPUB, as it has no package file (.opf)")


def read_book(path: Path, progress: Progress, rules: Rules) -> Iterator[Sentence]:
    book, chapters = _contents(path)
    for document in documents(path, progress, chapters.__contains__):
        if document.is_binary:
            raise ClozeError(f"{path}: the book is copy-protected, so its text cannot be read")
        with reading(document.name):
            yield from page_sentences(document.name, document.text(), rules, book)
