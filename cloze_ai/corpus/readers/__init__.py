"""One reader per corpus format, chosen by what the file holds."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePath

from ...errors import ClozeError
from ...files.documents import (
    Document,
    Progress,
    bare_name,
    documents,
    is_hidden,
    no_progress,
    part_of,
    reading,
)
from ..sentence import NO_ORIGIN, Sentence
from . import (
    conllu,
    epub,
    feed,
    json_lines,
    leipzig,
    page,
    plain,
    sparv,
    subtitles,
    table,
    tatoeba,
    vrt,
    wiki,
)
from .intake import Intake
from .origins import origin

__all__ = ["Intake", "read_corpus", "read_document"]

_FORMATS = (feed, vrt, sparv, wiki, page, json_lines, subtitles, conllu, tatoeba, leipzig, table)
_NOT_TEXT = "files that are not text"
_MEDIA_AND_CODE = re.compile(
    r"\.(?:png|jpe?g|gif|svg|webp|ico|mp[34]|mkv|ogg|wav|pdf|docx?|odt|rtf|xlsx?|ttf|woff2?"
    r"|css|js|py|sh|sql|sqlite|db|ini|url|log)$"
)
# Notes about a corpus, and the lists that come with Leipzig's sentences.
_COMPANION = re.compile(
    r"(?:_about|readme|licen[cs]e|copying)(?:\.\w+)?$"
    r"|[a-z]{3}[-_].*-(?:words|sources|inv_so|inv_w|co_n|co_s|meta|words_pos_base)\.txt$"
)


def read_document(document: Document, intake: Intake) -> Iterator[Sentence]:
    with reading(document.name):
        reader = next((reader for reader in _FORMATS if reader.matches(document)), plain)
        if reader is plain and (document.suffix == ".xml" or document.head.startswith("<?xml")):
            raise ClozeError(
                f"{document.name}: this XML is neither a Språkbanken corpus nor a feed"
            )
        yield from reader.read(document, intake)


def _worth_opening(name: str, intake: Intake) -> bool:
    name = PurePath(name).name.lower()
    if _MEDIA_AND_CODE.search(name):
        intake.skipped[_NOT_TEXT] += 1
        return False
    return not _COMPANION.match(name)


def _read_file(path: Path, progress: Progress, intake: Intake, alone: bool) -> Iterator[Sentence]:
    if path.suffix.lower() == ".epub":
        yield from epub.read_book(path, progress, intake.rules)
        return
    for document in documents(path, progress, lambda name: _worth_opening(name, intake)):
        if (alone and document.name == str(path)) or (document.head and not document.is_binary):
            yield from read_document(document, intake)
        else:
            intake.skipped[_NOT_TEXT] += 1


def _read_folder(folder: Path, progress: Progress, intake: Intake) -> Iterator[Sentence]:
    """A sentence with no other source gets its file's name."""
    with reading(folder):
        shown = (p for p in sorted(folder.rglob("*")) if not is_hidden(str(p.relative_to(folder))))
        paths = [p for p in shown if p.is_file() and _worth_opening(p.name, intake)]
        sizes = [path.stat().st_size for path in paths]
    done, total = 0, sum(sizes)
    for path, size in zip(paths, sizes, strict=True):
        if size:
            file = origin(bare_name(path))
            part = part_of(progress, done / total, (done + size) / total)
            for found in _read_file(path, part, intake, alone=False):
                yield replace(found, origin=file) if found.origin == NO_ORIGIN else found
            done += size


def read_corpus(
    path: Path, progress: Progress = no_progress, intake: Intake | None = None
) -> Iterator[Sentence]:
    """A file, an archive or a folder."""
    if path.is_dir():
        return _read_folder(path, progress, intake or Intake())
    return _read_file(path, progress, intake or Intake(), alone=True)
