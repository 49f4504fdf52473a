"""The tables of a language that has no pack, counted from the library and kept until it changes.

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
from ..dictionary.store import DictionaryFile
from ..errors import ClozeError
from ..files.atomic_write import writing
from ..files.damage import despite_damage, noted_damage, stamp
from ..files.pack_files import loading
from ..language.building.candidates import Headword
from ..language.building.from_text import write_language
from ..language.language import Language
from ..language.rules import rules_of
from .disk import changing, put_in_place, work_folder
from .shelves import Shelves

MOST_SENTENCES = 300_000
_MOST_SPELLINGS = 500_000
_VERSION = 2
"""Raise it when the counting changes, and all is counted again."""
_counting = Lock()


Paths = tuple[Path, ...]


def _texts(corpora: Paths) -> Iterator[str]:
    """What a small corpus leaves of its share goes to the larger ones."""
    left = MOST_SENTENCES
    for done, file in enumerate(sorted(map(CorpusFile, corpora), key=CorpusFile.count)):
        share = min(file.count(), left // (len(corpora) - done))
        left -= share
        yield from islice(file.texts(), share)


def _uncounted_spellings(corpora: Paths) -> Iterator[str]:
    files = list(map(CorpusFile, corpora))
    for file in files if sum(file.count() for file in files) > MOST_SENTENCES else ():
        yield from file.commonest_words(_MOST_SPELLINGS)


def _headwords(dictionaries: Paths) -> Iterator[Headword]:
    return (Headword(*row) for path in dictionaries for row in DictionaryFile(path).grammar())


def _read(code: str, folder: Path) -> Language:
    with loading(folder / "language.json") as path:
        return Language(code, folder, capital_nouns=json.loads(path.read_bytes())["capital_nouns"])


@lru_cache(2)
def _language(home: Path, code: str, corpora: Paths, dictionaries: Paths, state: str) -> Language:
    if not corpora:
        with TemporaryDirectory() as scratch, writing(scratch):
            write_language(Path(scratch), code, ())
            return _read(code, Path(scratch))
    library = Shelves(home)
    folder = library.counted(code) / state
    with suppress(ClozeError):  # missing or damaged tables are counted again
        return _read(code, folder)
    with work_folder(home) as work:
        others = () if rules_of(code).segmenter else _uncounted_spellings(corpora)
        write_language(work, code, _texts(corpora), _headwords(dictionaries), others)
        language = _read(code, work)
        with changing(home):
            library.forget_counts(code)
            folder.parent.mkdir(parents=True)
            put_in_place(work, folder)
    return language


@despite_damage
def counted_language(library: Shelves, code: str) -> Language:
    kinds = "corpus", "dictionary"
    items = [item for kind in kinds for item in library.items(kind, code) if item.enabled]
    corpora, dictionaries = (
        tuple(item.path for item in items if item.usable and item.kind == kind) for kind in kinds
    )
    # With those found damaged: the next run has yet to find them, and would count again.
    paths = (item.path for item in items if item.usable or noted_damage(item.path))
    sources = sorted((path.parent.name, stamp(path)[1:]) for path in paths)
    state = hashlib.sha256(repr((_VERSION, sources)).encode()).hexdigest()[:16]
    with _counting:
        return _language(library.home, code, corpora, dictionaries, state)
