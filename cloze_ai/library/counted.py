"""The tables of a language: those of a tagged pack, or else counted from the library.

The counts are kept until the library changes. This needs numpy, so the first search does the
counting, not the import.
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
from typing import NamedTuple

from ..corpus.search import CorpusFile
from ..dictionary.store import DictionaryFile
from ..errors import ClozeError
from ..files.atomic_write import writing
from ..files.damage import despite_damage, noted_damage, stamp
from ..files.pack_files import loading
from ..files.progress import Progress, no_progress
from ..language.building.candidates import Headword
from ..language.building.from_text import write_language
from ..language.codes import UNSUPPORTED, language_name
from ..language.language import Language
from ..language.rules import rules_of
from ..models.pack import Pack
from .disk import put_in_place, work_folder, write_lock
from .library import Library

MOST_SENTENCES = 300_000
_MOST_SPELLINGS = 500_000
_VERSION = 4
"""Raise the version when the counting changes, and every language is counted again."""
_counting = Lock()
_kept: set[Path] = set()
"""The `counts_folder` of each language whose searches use its earlier counts."""

Paths = tuple[Path, ...]


class _Counted(NamedTuple):
    language: Language
    tokens: int


def _texts(corpora: Paths) -> Iterator[str]:
    """An equal share of each corpus. What a small one leaves goes to the larger ones."""
    left = MOST_SENTENCES
    for done, file in enumerate(sorted(map(CorpusFile, corpora), key=CorpusFile.count)):
        share = min(file.count(), left // (len(corpora) - done))
        left -= share
        yield from islice(file.texts(), share)


def _uncounted_spellings(corpora: Paths) -> Iterator[str]:
    files = list(map(CorpusFile, corpora))
    for file in files if sum(file.count() for file in files) > MOST_SENTENCES else ():
        yield from file.commonest_words(_MOST_SPELLINGS)


def _read(code: str, folder: Path) -> _Counted:
    with loading(folder / "language.json") as path:
        about = json.loads(path.read_bytes())
        language = Language(code, folder, capital_nouns=about["capital_nouns"])
        language.library_sentences = about["sentences"]
        return _Counted(language, about["tokens"])


_read_earlier = lru_cache(1)(_read)


def _write(
    library: Library, code: str, corpora: Paths, dictionaries: Paths, state: str, progress: Progress
) -> _Counted:
    def texts() -> Iterator[str]:
        for done, text in enumerate(_texts(corpora)):
            if done % 1000 == 0:
                progress(0)
            yield text

    folder = library.counts_folder(code) / state
    with work_folder(library.home) as work:
        others = () if rules_of(code).segmenter else _uncounted_spellings(corpora)
        rows = (row for path in dictionaries for row in DictionaryFile(path).grammar())
        write_language(work, code, texts(), map(Headword._make, rows), others)
        counted = _read(code, work)
        with write_lock(library.home):
            library.forget_counts(code)
            folder.parent.mkdir(parents=True)
            put_in_place(work, folder)
    return counted


@lru_cache(2)
def _count(home: Path, code: str, corpora: Paths, dictionaries: Paths, state: str) -> _Counted:
    if not (corpora or (dictionaries and rules_of(code).segmenter)):  # it keeps to their words
        with TemporaryDirectory() as scratch, writing(scratch):
            write_language(Path(scratch), code, ())
            return _read(code, Path(scratch))
    library = Library(home)
    folder = library.counts_folder(code) / state
    with suppress(ClozeError):  # missing or damaged tables are counted again
        return _read(code, folder)
    return _write(library, code, corpora, dictionaries, state, no_progress)


def _sources(library: Library, code: str) -> tuple[Paths, Paths, str]:
    """The corpora and dictionaries to count, and a name that changes whenever they do."""
    kinds = "corpus", "dictionary"
    items = [item for kind in kinds for item in library.items(kind, code) if item.enabled]
    corpora, dictionaries = (
        tuple(item.path for item in items if item.usable and item.kind == kind) for kind in kinds
    )
    # The files found damaged count too: the next run has yet to find them, and would count again.
    paths = (item.path for item in items if item.usable or noted_damage(item.path))
    sources = sorted((path.parent.name, stamp(path)[1:]) for path in paths)
    state = hashlib.sha256(repr((_VERSION, sources)).encode()).hexdigest()[:16]
    return corpora, dictionaries, state


@despite_damage
def _counted(library: Library, code: str) -> _Counted:
    corpora, dictionaries, state = _sources(library, code)
    if (folder := library.counts_folder(code)) in _kept:
        earlier = next((path for path in folder.glob("*") if path.name != state), None)
        with suppress(ClozeError):
            if earlier:
                return _read_earlier(code, earlier)
    with _counting:
        return _count(library.home, code, corpora, dictionaries, state)


def keep_counts(library: Library, code: str, *, keep: bool) -> None:
    """Make this process's searches go on with the counts that there are, as the library grows."""
    (_kept.add if keep else _kept.discard)(library.counts_folder(code))


def renew_counts(library: Library, code: str, progress: Progress) -> None:
    """Count a language again if its counts are outdated, and then stop keeping the earlier ones."""
    corpora, dictionaries, state = _sources(library, code)
    with _counting:
        if any(path.name != state for path in library.counts_folder(code).glob("*")):
            _write(library, code, corpora, dictionaries, state, progress)
    keep_counts(library, code, keep=False)


@lru_cache(2)
def _with_pack(counted: _Counted, pack: Pack) -> Language:
    """Counts of other tokens are of no use, however many: "l'hôtel" is one word in some packs."""
    rules = counted.language.rules
    same_tokens = pack.has_language_tokens or not (rules.segmenter or rules.elisions)
    is_larger = pack.manifest.get("training", {}).get("text_tokens", 0) > counted.tokens
    return counted.language.with_pack(pack.language, its_counts=same_tokens and is_larger)


def load_language(library: Library, code: str, pack: Pack | None = None) -> Language:
    """The language that searches use. A segmenter is itself a tagger, and needs no pack's tags."""
    if pack and (code in UNSUPPORTED or (pack.language.is_tagged and not rules_of(code).segmenter)):
        return pack.language  # one for Thai was trained on text into which someone had put spaces
    if code in UNSUPPORTED:
        raise ClozeError(
            "{code}: {name} is written without spaces, and there is no segmenter",
            code=code,
            name=language_name(code),
        )
    counted = _counted(library, code)
    return _with_pack(counted, pack) if pack else counted.language
