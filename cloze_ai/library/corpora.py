"""Adding sentences to the library."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ..corpus.build import Tally, build_corpus, grow_corpus
from ..corpus.readers import Intake, read_document
from ..corpus.search import CorpusFile
from ..corpus.sentence import Sentence
from ..errors import ClozeError, Refused
from ..files.archives import bare_name
from ..files.damage import Damaged
from ..files.documents import pasted_document
from ..files.drop_reasons import DropReason, list_reasons
from ..files.progress import Progress, in_steps, no_progress, part_of
from ..language.tokens import sentence_key
from ..media.film_lines import FilmReader
from ..messages import tr
from .disk import check_not_in_use, in_use_as, put_in_place, work_folder, write_lock
from .item import Item, data_path, item_label, with_item_label, write_item
from .language_check import checked_text
from .library import Library, clean_name, suggested_name
from .report import ImportReport

Read = Callable[[Progress, Intake], Iterable[Sentence]]
_READING_SHARE = 0.85
_NOT_STATED = "not stated"


def _lists_licence(item: Item, licence: str) -> bool:
    return f"; {licence or _NOT_STATED}; " in f"; {item.licence or _NOT_STATED}; "


def _sentence_hashes(path: Path) -> set[int]:
    return {hash(sentence_key(text)) for text in CorpusFile(path).texts()}


def _has_word(corpus: CorpusFile, word: str) -> bool:
    with closing(corpus.find([[word]])) as sentences:
        return any(sentences)


def _delete_merged(corpus: CorpusFile) -> None:
    """Delete the small file if the main one has taken it in. Until then it is ignored."""
    if corpus.added_path not in corpus.parts():
        with suppress(OSError):
            corpus.added_path.unlink()


@dataclass(frozen=True)
class CorpusImport:
    """An import into the corpus of this name, which is made if there is none."""

    library: Library
    name: str
    language: str
    licence: str = ""
    feed: str = ""
    force: bool = False
    """Also take text in another language, or under another licence than the corpus has."""
    is_named: bool = True
    """Whether the user chose the name. If not, another file of that name gets another corpus."""

    def _target(self) -> tuple[Item | None, object]:
        """The corpus to add to, and a value that changes whenever its file does."""
        wanted = "corpus", self.language
        item = self.library.item_to_change(self.name, lambda it: (it.kind, it.language) == wanted)
        return item, item and (item.path, CorpusFile(item.path).stamp())

    def _check_target(self, earlier: Item) -> None:
        name, old, new = earlier.name, earlier.licence, self.licence
        if old and new and not (self.force or _lists_licence(earlier, new)):
            cause = tr("its licence is “{old}”, not “{new}”; choose another name", old=old, new=new)
            raise Refused("{name}: {cause}", name=name, cause=cause)
        check_not_in_use(earlier.path, item_label(earlier))

    def _add_new(self, built: Path, name: str) -> None:
        draft = Item("corpus", name, self.language, built, licence=self.licence, feed=self.feed)
        self.library.add_item(draft)

    def _commit(self, built: Path, earlier: Item | None, tally: Tally) -> None:
        """A corpus lists the licence of each of its files, so that none passes to another."""
        is_all_of_it = tally.dropped[DropReason.REPEATED] >= tally.total
        if not earlier:
            self._add_new(built, clean_name(self.name))
        elif tally.kept or tally.translated or tally.filmed:
            if not _lists_licence(earlier, self.licence):
                both = f"{earlier.licence or _NOT_STATED}; {self.licence or _NOT_STATED}"
                write_item(replace(earlier, licence=both))
            added = CorpusFile(earlier.path).added_path
            with in_use_as(item_label(earlier)):
                put_in_place(built, added if tally.is_addition else earlier.path)
        elif self.licence and not _lists_licence(earlier, self.licence) and is_all_of_it:
            write_item(replace(earlier, licence=self.licence))
        if earlier:
            _delete_merged(CorpusFile(earlier.path))

    def _store(
        self, built: Path, sentences: Iterable[Sentence], progress: Progress, tally: Tally | None
    ) -> Tally:
        """Build with no lock held. If another import gets in first, add the result to its work."""
        while True:
            earlier, state = self._target()
            if earlier:
                self._check_target(earlier)
            try:
                if earlier:
                    latest = grow_corpus(built, sentences, earlier.path, progress)
                else:
                    latest = build_corpus(built, sentences, None, progress)
            except Damaged as error:
                message = with_item_label(earlier, str(error)) if earlier else str(error)
                raise ClozeError(message) from error
            tally = tally.merged_as(latest) if tally else latest
            if not tally.kept and DropReason.REPEATED not in tally.dropped:
                return tally
            progress(1)
            with write_lock(self.library.home):
                if self._target()[1] == state:
                    self._commit(built, earlier, tally)
                    return tally
            sentences = _move_aside(built)

    def _earlier_version(self, built: Path) -> Item | None:
        """The corpus that was made of this same file, perhaps before the file was edited.

        It has all of the file's sentences, or else the same licence and most sentences in common.
        """
        name = re.compile(rf"{re.escape(self.name)}(?: \d+)?", re.IGNORECASE)
        corpora = self.library.items("corpus", self.language)
        namesakes = [item for item in corpora if name.fullmatch(item.name) and not item.problem]
        new = _sentence_hashes(built) if namesakes else set()
        for item in namesakes:
            with suppress(Damaged):
                shared = len(new & _sentence_hashes(item.path))
                is_alike = 2 * shared >= max(len(new), item.count)
                if shared == len(new) or (is_alike and _lists_licence(item, self.licence)):
                    return item
        return None

    def _store_unnamed(
        self, built: Path, sentences: Iterable[Sentence], progress: Progress
    ) -> tuple[str, Tally]:
        tally = build_corpus(built, sentences, None, progress)
        if not tally.kept:
            return self.name, tally
        if earlier := self._earlier_version(built):
            adding = replace(self, name=earlier.name)
            return earlier.name, adding._store(built, _move_aside(built), progress, tally)
        progress(1)
        with write_lock(self.library.home):
            name = self.library.free_name(self.name)
            self._add_new(built, name)
        return name, tally

    def run(self, read: Read, source: str, progress: Progress = no_progress) -> ImportReport:
        """Import what `read` yields. `source` is how a message names it."""
        intake = Intake(self.language)
        if not self.force:
            checked = partial(checked_text, language=self.language, only_plain=True)
            intake = replace(intake, checked=checked)
        is_read = False

        def sentences() -> Iterator[Sentence]:
            nonlocal is_read
            unchecked = read(part_of(progress, 0, _READING_SHARE), intake)
            if self.force:
                yield from unchecked
            else:
                earlier = self._target()[0] if self.is_named else None
                is_known = partial(_has_word, CorpusFile(earlier.path)) if earlier else None
                yield from checked_text(source, unchecked, self.language, is_known=is_known)
            is_read = True

        def indexing(share: float) -> None:
            progress(_READING_SHARE + (1 - _READING_SHARE) * share if is_read else 0)

        with work_folder(self.library.home) as work:
            built = data_path("corpus", work)
            if self.is_named:
                name, tally = clean_name(self.name), self._store(built, sentences(), indexing, None)
            else:
                name, tally = self._store_unnamed(built, sentences(), indexing)
        dropped = tally.dropped | intake.skipped
        if tally.kept or DropReason.REPEATED in dropped:
            report = ImportReport(
                name, tally.kept, tally.total, dropped, translated=tally.translated
            )
            filmed = tr("Clips for sentences that were there: {n:,}.", n=tally.filmed)
            report = report.with_warning(" ".join(dict.fromkeys(intake.notes)))
            return report.with_warning(filmed if tally.filmed else "")
        if not dropped:
            raise ClozeError("{path}: no sentences found", path=source)
        reasons = list_reasons(dropped)
        raise ClozeError("{path}: no sentences found (dropped: {why})", path=source, why=reasons)

    def of_files(self, paths: Sequence[Path], progress: Progress, own: str = "") -> ImportReport:
        """`own` is the learner's language, in which a film's subtitles are translations."""
        films = FilmReader(own)

        def read(reading: Progress, intake: Intake) -> Iterator[Sentence]:
            for path, part in in_steps(paths, reading):
                yield from films.read(path, part, intake)

        return self.run(read, ", ".join(map(str, paths)), progress).with_warning(films.warning)

    def of_text(self, text: str) -> ImportReport:
        document = pasted_document(tr("The pasted text"), text)
        return self.run(lambda _, intake: read_document(document, intake), document.name)


def _move_aside(built: Path) -> Iterator[Sentence]:
    """Free the path of a corpus that is to be built again, and return its sentences."""
    return CorpusFile(built.replace(built.parent.with_name("set-aside"))).sentences()


def corpus_name(paths: Sequence[Path]) -> str:
    """The name for an import that the user did not name."""
    if not paths:
        raise ClozeError("No file was chosen")
    return suggested_name(paths[0].resolve().name if paths[0].is_dir() else bare_name(paths[0]))
