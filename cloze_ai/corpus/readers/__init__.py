"""One reader per corpus format, chosen by what the file holds."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePath

from ...files.archives import bare_name, is_hidden
from ...files.documents import Document, documents
from ...files.drop_reasons import DropReason
from ...files.progress import Progress, no_progress, part_of
from ...files.read_errors import reading
from ..sentence import NO_ORIGIN, Sentence
from . import aozora, clippings, conllu, epub, feed, page, plain, sparv, subtitles, table, tatoeba
from .intake import Intake, NoText, without_cut_end
from .look_ups import DATABASE_NAMES, database_look_ups
from .origins import origin

__all__ = ["Intake", "read_corpus", "read_document"]

_FORMATS = (
    (feed.matches, feed.read),
    (sparv.is_vrt, sparv.read_vrt),
    (sparv.is_xml, sparv.read_xml),
    (plain.is_wiki, plain.read_wiki),
    (subtitles.matches, subtitles.read),
    (page.matches, page.read),
    (table.is_json, table.read_json),
    (clippings.matches, clippings.read),
    (conllu.matches, conllu.read),
    (tatoeba.matches, tatoeba.read),
    (table.is_leipzig, table.read_leipzig),
    (table.matches, table.read),
    (aozora.matches, aozora.read),
    (plain.is_printed, plain.read_printed),
)
_WITHOUT_END_MARK = (plain.read, subtitles.read, tatoeba.read, table.read_leipzig, table.read)
_MEDIA_AND_CODE = re.compile(
    r"\.(?:png|jpe?g|gif|svg|webp|ico|mp[34]|mkv|ogg|wav|doc|odt|rtf|xls|ttf|woff2?"
    r"|css|js|py|sh|sql|sqlite|db|ini|url|log)$"
)
# Notes about a corpus, and the lists that come with Leipzig's sentences.
_COMPANION = re.compile(
    r"(?:_about|readme|licen[cs]e|copying)(?:\.\w+)?$"
    r"|[a-z]{3}[-_].*-(?:words|sources|inv_so|inv_w|co_n|co_s|meta|words_pos_base)\.txt$"
)


def read_document(document: Document, intake: Intake) -> Iterator[Sentence]:
    with reading(document.name):
        document.check_is_text()
        read = next((read for matches, read in _FORMATS if matches(document)), plain.read)
        if read is plain.read and document.suffix == ".acsm":
            raise NoText(
                "{path}: this is no book, but the ticket for one that is copy-protected "
                "(Adobe DRM)",
                path=document.name,
            )
        if read is plain.read and (document.suffix == ".xml" or document.head.startswith("<?xml")):
            raise NoText(
                "{path}: this XML is neither a Språkbanken corpus nor a feed nor subtitles",
                path=document.name,
            )
        sentences = read(document, intake)
        if read in _WITHOUT_END_MARK:
            sentences = without_cut_end(sentences, document, intake)
        yield from intake.checked(document.name, sentences)


def _worth_opening(name: str, intake: Intake) -> bool:
    name = PurePath(name).name.lower()
    if _MEDIA_AND_CODE.search(name) and name not in DATABASE_NAMES:
        intake.skipped[DropReason.NOT_TEXT] += 1
        return False
    return not _COMPANION.match(name)


def _read_documents(
    path: Path, progress: Progress, intake: Intake, alone: bool
) -> Iterator[Sentence]:
    """The sentences of a file or archive. Among several files, one with no text is only counted."""
    for document in documents(path, progress, lambda name: _worth_opening(name, intake), "replace"):
        if alone and document.name == str(path):
            yield from read_document(document, intake)
        elif not document.head or document.is_binary:
            intake.skipped[DropReason.NOT_TEXT] += 1
        else:
            try:
                yield from read_document(document, intake)
            except NoText:
                intake.skipped[DropReason.NOT_TEXT] += 1


def _read_file(path: Path, progress: Progress, intake: Intake, alone: bool) -> Iterator[Sentence]:
    if epub.is_book(path):
        return intake.checked(str(path), epub.read_book(path, progress, intake))
    if (look_ups := database_look_ups(path, intake)) is None:
        return _read_documents(path, progress, intake, alone)
    if count := sum(not look_up.sentence for look_up in look_ups):
        intake.skipped[DropReason.NO_SENTENCE] += count
    return (Sentence(item.sentence, origin(item.book)) for item in look_ups if item.sentence)


def _files_and_books(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if is_hidden(path.name):
            continue
        if path.is_file() or (path.is_dir() and epub.is_book(path)):
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from _files_and_books(path)


def _read_folder(folder: Path, progress: Progress, intake: Intake) -> Iterator[Sentence]:
    """The sentences of all files below. One with no other source gets its file's name."""
    with reading(folder):
        left = (path for path in _files_and_books(folder) if path not in intake.taken)
        paths = [path for path in left if _worth_opening(path.name, intake)]
        sizes = [1 if path.is_dir() else path.stat().st_size for path in paths]
    done, total = 0, sum(sizes)
    for path, size in zip(paths, sizes, strict=True):
        if size:
            source = origin(bare_name(path))
            part = part_of(progress, done / total, (done + size) / total)
            for sentence in _read_file(path, part, intake, alone=False):
                yield replace(sentence, origin=source) if sentence.origin == NO_ORIGIN else sentence
            done += size


def read_corpus(
    path: Path, progress: Progress = no_progress, intake: Intake | None = None
) -> Iterator[Sentence]:
    """The sentences of a file, an archive or a folder."""
    with reading(path):
        is_folder = path.is_dir() and not epub.is_book(path)
    if is_folder:
        return _read_folder(path, progress, intake or Intake())
    return _read_file(path, progress, intake or Intake(), alone=True)
