"""The one door to the library. Each change is all or nothing.

The readers are imported when they are needed, as every search passes through here.
"""

from collections.abc import Sequence
from pathlib import Path

from ..files.documents import Progress, no_progress
from ..language.codes import language_code
from .item import Item
from .report import ImportReport
from .shelves import Shelves


class Library(Shelves):
    def import_corpus(
        self,
        paths: Sequence[Path],
        language: str,
        *,
        name: str | None = None,
        licence: str = "",
        force: bool = False,
        progress: Progress = no_progress,
    ) -> ImportReport:
        """Files and folders. The name of a corpus that exists adds to that corpus.

        `force` takes text in another language, and adds text under another licence.
        """
        from .corpora import CorpusImport, corpus_name

        work = CorpusImport(
            self,
            name or corpus_name(paths),
            language_code(language),
            licence,
            force=force,
            is_named=bool(name),
        )
        return work.of_files(paths, progress)

    def import_text(
        self, text: str, language: str, *, name: str, force: bool = False
    ) -> ImportReport:
        from .corpora import CorpusImport

        return CorpusImport(self, name, language_code(language), force=force).of_text(text)

    def import_dictionary(
        self,
        path: Path,
        language: str,
        *,
        name: str | None = None,
        licence: str = "",
        force: bool = False,
        progress: Progress = no_progress,
    ) -> ImportReport:
        """The same file again, or the name of a dictionary that exists, replaces it.

        `force` takes words of another language, and another file under the same path.
        """
        from .dictionaries import import_dictionary

        return import_dictionary(
            self, path, language_code(language), name or None, licence, progress, force=force
        )

    def install_pack(self, zip_or_folder: Path) -> Item:
        from .packs import install_pack

        return install_pack(self, zip_or_folder)
