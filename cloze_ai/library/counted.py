"""The tables of a language that has no pack, counted from its corpora and kept until they change.

This needs numpy, so the first search does the counting, not the import.
"""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from ..corpus.search import CorpusFile
from ..errors import ClozeError
from ..files.pack_files import loading
from ..language.building.from_text import write_language
from ..language.building.lemmas import has_simplemma
from ..language.language import Language
from .disk import changing, put_in_place, work_folder
from .item import stamp
from .shelves import Shelves

MOST_SENTENCES = 200_000
_VERSION = 1
"""Raise it when the counting changes, and all is counted again."""
_counting = Lock()


def _texts(corpora: tuple[Path, ...]) -> Iterator[str]:
    for path in corpora:
        yield from islice(CorpusFile(path).texts(), MOST_SENTENCES // len(corpora))


def _read(code: str, folder: Path) -> Language:
    with loading(folder / "language.json") as path:
        return Language(code, folder, capital_nouns=json.loads(path.read_bytes())["capital_nouns"])


@lru_cache(2)
def _language(home: Path, code: str, corpora: tuple[Path, ...], state: str) -> Language:
    if not corpora:
        with TemporaryDirectory() as scratch:
            write_language(Path(scratch), code, ())
            return _read(code, Path(scratch))
    library = Shelves(home)
    folder = library.counted(code) / state
    with suppress(ClozeError):  # missing or damaged tables are counted again
        return _read(code, folder)
    with work_folder(home) as work:
        write_language(work, code, _texts(corpora))
        language = _read(code, work)
        with changing(home):
            library.forget_counts(code)
            folder.parent.mkdir(parents=True)
            put_in_place(work, folder)
    return language


def counted_language(library: Shelves, code: str) -> Language:
    items = library.items("corpus", code)
    corpora = tuple(item.path for item in items if item.usable)
    sources = [(path.parent.name, stamp(path)[1:]) for path in corpora]
    state = hashlib.sha256(repr((_VERSION, has_simplemma(), sources)).encode()).hexdigest()[:16]
    with _counting:
        return _language(library.home, code, corpora, state)
