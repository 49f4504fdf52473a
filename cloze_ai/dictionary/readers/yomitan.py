"""Yomitan's dictionaries: an index and numbered banks, read from their zip or folder."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from io import FileIO
from itertools import count
from pathlib import Path, PurePosixPath
from typing import IO

from ...files.archives import is_hidden, member_openers
from ...files.documents import MAX_LINE, Document, signature
from ...files.progress import Progress, in_steps
from ...files.read_errors import FormatError, reading
from ...language.codes import wiktionary_codes
from ..entry import Entry
from .json_array import json_items
from .yomitan_terms import TermReader

PART = re.compile(r"(?:term|tag|kanji)(?:_meta)?_bank_\d+\.json|index\.json")

_BANK = re.compile(r"term_bank_(\d+)\.json")
_META_BANK = re.compile(r"term_meta_bank_\d+\.json")
_PIECE_BYTES = 1 << 15

_Files = Mapping[str, tuple[str, Callable[[], IO[bytes]]]]
"""By each file's own name, what messages call it, and a function that opens it."""

matches = signature(r'\A\ufeff?\s*\[\s*\[\s*"')


def read(document: Document, language: str) -> Iterator[Entry]:
    terms = TermReader(monolingual=False)
    yield from terms.bank(json_items(map(str.encode, document.pieces())))
    yield from terms.waiting()


def _bank_names(files: _Files) -> list[str]:
    banks = {int(number[1]): name for name in files if (number := _BANK.fullmatch(name))}
    first_absent = next(number for number in count(1) if number not in banks)
    if first_absent < max(banks, default=0):
        raise FormatError("term_bank_{number}.json is missing; fetch it again", number=first_absent)
    return [banks[number] for number in sorted(banks)] + sorted(filter(_META_BANK.fullmatch, files))


def _read(files: _Files, language: str, progress: Progress) -> Iterator[Entry]:
    name, open_file = files["index.json"]
    with reading(name), open_file() as stream:
        about = json.loads(stream.read(MAX_LINE))
    if (source := about.get("sourceLanguage") or language) not in wiktionary_codes(language):
        raise FormatError(
            "this dictionary is for the language {source}, not {code}", source=source, code=language
        )
    terms = TermReader(monolingual=about.get("targetLanguage") in wiktionary_codes(language))
    for bank, share in in_steps(_bank_names(files), progress):
        name, open_file = files[bank]
        with reading(name), open_file() as stream:
            yield from terms.bank(json_items(_pieces(stream, share)))
    yield from terms.waiting()
    progress(1)


def _pieces(stream: IO[bytes], progress: Progress) -> Iterator[bytes]:
    while piece := stream.read(_PIECE_BYTES):
        progress(0)
        yield piece


def read_folder(folder: Path, language: str, progress: Progress) -> Iterator[Entry]:
    files = {path.name: (str(path), partial(FileIO, path)) for path in folder.iterdir()}
    return _read(files, language, progress)


def is_zip(path: Path) -> bool:
    """Whether a file is a zip that holds one Yomitan dictionary."""
    if path.suffix.lower() != ".zip" or not path.is_file():
        return False
    with reading(path), member_openers(path) as openers:
        names = [PurePosixPath(member).name for member in openers if not is_hidden(member)]
    return names.count("index.json") == 1 and len(list(filter(PART.fullmatch, names))) > 1


def read_zip(path: Path, language: str, progress: Progress) -> Iterator[Entry]:
    with member_openers(path) as openers:
        files = {
            PurePosixPath(member).name: (f"{path}: {member}", opener)
            for member, opener in openers.items()
            if not is_hidden(member)
        }
        yield from _read(files, language, progress)
