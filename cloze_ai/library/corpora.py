"""Adding sentences to the library."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..corpus.build import DUPLICATE, Tally, build_corpus
from ..corpus.readers import Intake, read_corpus, read_document
from ..corpus.search import CorpusFile
from ..corpus.sentence import Sentence
from ..errors import ClozeError
from ..files.damage import Damaged, stamp
from ..files.documents import Progress, bare_name, no_progress, part_of, pasted_document
from .disk import changing, put_in_place, work_folder
from .item import Item, by_name, data_path
from .language_check import LanguageCheck
from .report import ImportReport, reasons
from .shelves import Shelves, clean_name

Read = Callable[[Progress, Intake], Iterable[Sentence]]
_READING_SHARE = 0.85


@dataclass(frozen=True)
class CorpusImport:
    """Into the corpus of this name, which is made if there is none."""

    library: Shelves
    name: str
    language: str
    licence: str = ""
    feed: str = ""

    def _fits(self, item: Item) -> bool:
        return (item.kind, item.language) == ("corpus", self.language)

    def _target(self) -> tuple[Item | None, object]:
        item = self.library.claim(self.name, self._fits)
        return item, item and (item.path, stamp(item.path))

    def _commit(self, built: Path, earlier: Item | None, tally: Tally) -> None:
        if not earlier:
            name = clean_name(self.name)
            draft = Item("corpus", name, self.language, built, licence=self.licence, feed=self.feed)
            self.library.shelve(draft)
        elif tally.kept:
            put_in_place(built, earlier.path)

    def _store(self, work: Path, sentences: Iterable[Sentence], progress: Progress) -> Tally:
        """Build with no lock held. If another import gets in first, add the result to its work."""
        built, tally = data_path("corpus", work), None
        while True:
            earlier, state = self._target()
            try:
                latest = build_corpus(built, sentences, earlier.path if earlier else None, progress)
            except Damaged as error:
                raise ClozeError(by_name(earlier, str(error)) if earlier else error) from error
            tally = tally.merged_as(latest) if tally else latest
            if not tally.kept and DUPLICATE not in tally.dropped:
                return tally
            progress(1)
            with changing(self.library.home):
                if self._target()[1] == state:
                    self._commit(built, earlier, tally)
                    return tally
            sentences = CorpusFile(built.replace(work.with_name("overtaken"))).sentences()

    def run(self, read: Read, source: str, progress: Progress = no_progress) -> ImportReport:
        """`source` is how a message names what was read."""
        name = clean_name(self.name)
        check = LanguageCheck(self.library, self.language)
        intake = Intake(self.language, check.fit)
        is_read, warning = False, ""

        def sentences() -> Iterator[Sentence]:
            nonlocal is_read, warning
            yield from check.sampling(read(part_of(progress, 0, _READING_SHARE), intake))
            is_read, warning = True, check.warning()

        def indexing(share: float) -> None:
            progress(_READING_SHARE + (1 - _READING_SHARE) * share if is_read else 0)

        with work_folder(self.library.home) as work:
            tally = self._store(work, sentences(), indexing)
        dropped = tally.dropped | intake.skipped
        if not tally.kept and DUPLICATE not in dropped:
            why = f" (dropped: {reasons(dropped)})" if dropped else ""
            raise ClozeError(f"{source}: no sentences found{why}")
        return ImportReport(name, tally.kept, tally.total, dropped, warning)

    def of_files(self, paths: Sequence[Path], progress: Progress) -> ImportReport:
        def read(reading: Progress, intake: Intake) -> Iterator[Sentence]:
            for i, path in enumerate(paths):
                part = part_of(reading, i / len(paths), (i + 1) / len(paths))
                yield from read_corpus(path, part, intake)

        return self.run(read, ", ".join(map(str, paths)), progress)

    def of_text(self, text: str) -> ImportReport:
        document = pasted_document("The pasted text", text)
        return self.run(lambda _, intake: read_document(document, intake), document.name)


def corpus_name(library: Shelves, paths: Sequence[Path], language: str) -> str:
    """For an import that the user did not name."""
    if not paths:
        raise ClozeError("No file was chosen")
    wish = paths[0].resolve().name if paths[0].is_dir() else bare_name(paths[0])
    return library.free_name(wish, lambda it: (it.kind, it.language) == ("corpus", language))
