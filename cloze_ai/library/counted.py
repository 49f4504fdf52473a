"""The tables of a language: those of a tagged pack, or else counted from the library.

This needs numpy, so the first search does the counting, not the import. The counts lag while the
library grows a little, and only the lexicon takes in the new sentences' forms.
"""

import json
from collections.abc import Iterator
from contextlib import nullcontext, suppress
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
from ..files.damage import despite_damage
from ..files.database import kept_open
from ..files.pack_files import loading
from ..files.progress import Progress, no_progress
from ..language.building.candidates import Headword
from ..language.building.from_text import write_language
from ..language.building.new_forms import rewrite_lexicon, with_new_forms
from ..language.codes import UNSUPPORTED, language_name
from ..language.language import Language
from ..language.rules import rules_of
from ..models.pack import Pack
from .counted_sources import Ledger, Paths, Sources
from .disk import put_in_place, work_folder, write_lock
from .library import Library

MOST_SENTENCES = 300_000
_MOST_SPELLINGS = 500_000
_MOST_LAG = 0.1
"""The counts are made again once this share of their sentences has been added."""
_counting = Lock()
_kept: set[Path] = set()
"""The `counts_folder` of each language whose counts may lag any distance."""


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


def _write(library: Library, code: str, sources: Sources, progress: Progress) -> _Counted:
    def texts() -> Iterator[str]:
        for done, text in enumerate(_texts(sources.corpora)):
            if done % 1000 == 0:
                progress(0)
            yield text

    folder = library.counts_folder(code) / sources.state
    with work_folder(library.home) as work:
        Ledger.of(sources).write(work)
        others = () if rules_of(code).segmenter else _uncounted_spellings(sources.corpora)
        rows = (row for path in sources.dictionaries for row in DictionaryFile(path).grammar())
        write_language(work, code, texts(), map(Headword._make, rows), others)
        counted = _read(code, work)
        with write_lock(library.home):
            library.forget_counts(code)
            folder.parent.mkdir(parents=True)
            put_in_place(work, folder)
    return counted


@kept_open()
def _caught_up(library: Library, code: str, folder: Path, sources: Sources) -> _Counted | None:
    """The folder's tables, with the forms of any later sentences. None if a counting is due."""
    ledger = Ledger.read(folder)
    if sources.state in (folder.name, ledger.state):
        return _read(code, folder)
    now = Ledger.of(sources)  # first, so that it has no sentence that comes meanwhile
    if (later := ledger.later_texts(sources)) is None:
        return None
    counted, files = _read(code, folder), list(map(DictionaryFile, sources.dictionaries))
    lag = ledger.lag + len(later)
    if lag > _MOST_LAG * (counted.language.library_sentences or 0):
        return None
    words = with_new_forms(
        later, counted.language, lambda form: (w for file in files for w in file.headwords(form))
    )
    with work_folder(library.home) as work:
        if words:
            with loading(folder / "lexicon.zip") as path:
                rewrite_lexicon(path, work / path.name, words)
        with write_lock(library.home):
            if Ledger.read(folder) == ledger:  # else another process has been quicker
                for path in work.iterdir():
                    put_in_place(path, folder / path.name)
                now._replace(lag=lag).write(folder)
    return _read(code, folder) if words else counted


def _stored(library: Library, code: str, sources: Sources, *, any_lag: bool) -> _Counted | None:
    """The tables on disk, unless they are damaged or lag further than they may."""
    for folder in library.counts_folder(code).glob("*"):
        with suppress(ClozeError):
            counted = _caught_up(library, code, folder, sources)
            return counted or (_read(code, folder) if any_lag else None)
    return None


@lru_cache(2)
def _tables(home: Path, code: str, sources: Sources, *, any_lag: bool) -> _Counted:
    if not (sources.corpora or (sources.dictionaries and rules_of(code).segmenter)):
        with TemporaryDirectory() as scratch, writing(scratch):  # a segmenter keeps to their words
            write_language(Path(scratch), code, ())
            return _read(code, Path(scratch))
    library = Library(home)
    stored = _stored(library, code, sources, any_lag=any_lag)
    return stored or _write(library, code, sources, no_progress)


@despite_damage
def _counted(library: Library, code: str) -> _Counted:
    sources, folder = Sources.of(library, code), library.counts_folder(code)
    any_lag = folder in _kept and folder.exists()
    with nullcontext() if any_lag else _counting:
        return _tables(library.home, code, sources, any_lag=any_lag)


def keep_counts(library: Library, code: str, *, keep: bool) -> None:
    """Let the counts of this process's searches lag however far the library grows."""
    (_kept.add if keep else _kept.discard)(library.counts_folder(code))


def renew_counts(library: Library, code: str, progress: Progress) -> None:
    """Count a language again if its counts lag too far, and then stop keeping the earlier ones."""
    sources = Sources.of(library, code)
    with _counting:
        is_counted = library.counts_folder(code).exists()
        if is_counted and not _stored(library, code, sources, any_lag=False):
            _write(library, code, sources, progress)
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
