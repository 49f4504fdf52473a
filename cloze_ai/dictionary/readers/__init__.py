"""One reader per dictionary format, chosen by the names of the files and by what they hold."""

import re
import struct
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from ...errors import ClozeError
from ...files.documents import Document, documents
from ...files.drop_reasons import DropCounts
from ...files.progress import Progress, in_steps, no_progress, part_of
from ...files.read_errors import FormatError, reading
from ..entry import Entry
from ..tidy import tidy
from ..wiktionary_entries import fit_for_cards
from . import (
    cedict,
    dictd,
    dsl,
    edict,
    folkets,
    kaikki,
    mdx,
    migaku,
    stardict,
    table,
    wordnet,
    yomitan,
)
from .parts import INDEXED_PART, find_part, is_archive, required_part, unpacked

_Reader = Callable[[Path, str, Progress], Iterator[Entry]]
_TableReader = Callable[[Document, str], Iterator[Entry]]

_ONE_FILE = (
    ("DSL", dsl.matches, dsl.read),
    ("CC-CEDICT", cedict.matches, cedict.read),
    ("EDICT", edict.matches, edict.read),
    ("Migaku", migaku.matches, migaku.read),
    ("kaikki.org", kaikki.matches, kaikki.read),
    ("Yomitan", yomitan.matches, yomitan.read),
    ("WN-LMF", wordnet.matches, wordnet.read),
    ("Folkets lexikon", folkets.is_xml, folkets.read_xml),
    ("Folkets lexikon", folkets.is_tsv, folkets.read_tsv),
    ("dict.cc", table.is_dictcc, table.read_dictcc),
    ("Tabfile", table.is_tabfile, table.read_tabfile),
    ("Google Translate", table.is_google, table.read_google),
    ("table", table.matches, table.read),
)
_MAY_BE_WIKTIONARY = ("kaikki.org", "MDX", "StarDict", "Yomitan")
_ONE_FILE_NAME = re.compile(
    r"(?!readme|licen[cs]e|copying|.*_abrv\.dsl"
    r"|header\.csv|(?:frequency|conjugations)\.json)"  # these lie beside Migaku's dictionaries
    r"(?:edict2?u?|.*\.(?:xml|jsonl?|[ct]sv|tab|txt|dsl|u8|mdx|xlsx|docx))(?:\.(?:[dgx]z|bz2))?",
    re.IGNORECASE,
)


@contextmanager
def _parsing(name: object, format_name: str) -> Iterator[None]:
    """Report the errors with which a reader fails where a file breaks the shape of its format."""
    try:
        with reading(name):
            yield
    except RecursionError as error:
        raise ClozeError("{path}: an entry is nested too deeply", path=name) from error
    except (ValueError, LookupError, TypeError, AttributeError, struct.error) as error:
        raise ClozeError(
            "{path}: damaged, or not in the {format} format", path=name, format=format_name
        ) from error


def _several_files(path: Path) -> tuple[str, _Reader, Path] | None:
    """The format of which this file is a part, and the path that its reader starts from."""
    if path.suffix.lower() == ".mdx":
        return "MDX", mdx.read, path
    if path.suffix.lower() == ".mdd":
        raise FormatError("this holds a dictionary's pictures and sounds; import its .mdx file")
    if path.suffix.lower() == ".lsd":
        raise FormatError("Lingvo's compiled dictionaries are not read; import the .dsl file")
    if wordnet.PART.fullmatch(path.name):
        return "WordNet", wordnet.read_folder, path.parent
    if yomitan.PART.fullmatch(path.name) and path.with_name("index.json").is_file():
        return "Yomitan", yomitan.read_folder, path.parent
    if not (part := INDEXED_PART.search(path.name)):
        return None
    if part[1].lower() in ("index", "dict") and (index := find_part(path, ".index")):
        return "dictd", dictd.read, index
    if part[1].lower() == "dict" and not find_part(path, ".ifo"):
        raise ClozeError(
            "{path}: its .ifo or .index file is missing; keep the files in one folder", path=path
        )
    return "StarDict", stardict.read, required_part(path, ".ifo")


def _is_wanted(name: str) -> bool:
    in_format = INDEXED_PART.search(name) or wordnet.PART.fullmatch(name)
    return not name.startswith(".") and bool(in_format or _ONE_FILE_NAME.fullmatch(name))


def _cleaned(entries: Iterator[Entry], format_name: str, dropped: DropCounts) -> Iterator[Entry]:
    return tidy(fit_for_cards(entries) if format_name in _MAY_BE_WIKTIONARY else entries, dropped)


def _read(
    path: Path, language: str, progress: Progress, dropped: DropCounts, read_table: _TableReader
) -> Iterator[Entry]:
    if yomitan.is_zip(path):
        with _parsing(path, "Yomitan"):
            yield from _cleaned(yomitan.read_zip(path, language, progress), "Yomitan", dropped)
        return
    if is_archive(path):
        with unpacked(path, _is_wanted, part_of(progress, 0, 0.15)) as folder:
            yield from _read(folder, language, part_of(progress, 0.15, 1), dropped, read_table)
        return
    with reading(path):
        path.stat()
        inside = (file for file in path.rglob("*") if _is_wanted(file.name) and file.is_file())
        files = sorted(inside) if path.is_dir() else [path]
        several = list(dict.fromkeys(filter(None, map(_several_files, files))))
    for (format_name, reader, start), share in in_steps(several, progress):
        with _parsing(start, format_name):
            yield from _cleaned(reader(start, language, share), format_name, dropped)
    # What lies beside a dictionary of several files is its documentation.
    for file, share in in_steps([] if several else files, progress):
        for document in documents(file, share):
            formats = ((name, read) for name, matches, read in _ONE_FILE if matches(document))
            format_name, read = next(formats, ("", None))
            with _parsing(document.name, format_name):
                if not read:
                    raise FormatError("this XML or HTML is neither Folkets nor WN-LMF")
                entries = (read_table if read is table.read else read)(document, language)
                yield from _cleaned(entries, format_name, dropped)


def read_dictionary(
    path: Path,
    language: str,
    progress: Progress = no_progress,
    dropped: DropCounts | None = None,
    notes: list[str] | None = None,
    own_language: str = "",
) -> Iterator[Entry]:
    """The entries of a dictionary, given any one of its files, its folder or its archive.

    An entry without senses gives a word's further forms or sound, for `build_dictionary` to attach.
    `dropped` counts the entries that are left out, by reason, and `notes` gets a sentence on the
    columns of each table. Of a table's columns of meanings, that in `own_language` is taken.
    """
    has_senses, share = False, 0.0

    def report(now: float) -> None:
        nonlocal share
        progress(share := max(share, now))

    dropped = Counter() if dropped is None else dropped
    read_table = partial(table.read, dropped=dropped, notes=notes, own_language=own_language)
    entries = _read(path, language, report, dropped, read_table)
    for count, entry in enumerate(entries, 1):
        has_senses = has_senses or bool(entry.senses or entry.pronunciation)
        # Some readers still have entries to give when they have read their file.
        if count % 1000 == 0:
            report(share)
        yield entry
    if not has_senses:
        raise ClozeError(
            "{path}: no words with meanings for the language {language}; "
            "check the language, and that this is a dictionary",
            path=path,
            language=language,
        )
