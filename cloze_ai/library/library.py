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
        progress: Progress = no_progress,
    ) -> ImportReport:
        """Files and folders. The name of a corpus that exists adds to that corpus."""
        from .corpora import CorpusImport, corpus_name

        language = language_code(language)
        name = name or corpus_name(self, paths, language)
        return CorpusImport(self, name, language, licence).of_files(paths, progress)

    def import_text(self, text: str, language: str, *, name: str) -> ImportReport:
        from .corpora import CorpusImport

        return CorpusImport(self, name, language_code(language)).of_text(text)

    def import_dictionary(
        self,
        path: Path,
        language: str,
        *,
        name: str | None = None,
        licence: str = "",
        progress: Progress = no_progress,
    ) -> ImportReport:
        """The same file again, or the name of a dictionary that exists, replaces it."""
        from .dictionaries import import_dictionary

        return import_dictionary(
            self, path, language_code(language), name or None, licence, progress
        )

    def install_pack(self, zip_or_folder: Path) -> Item:
        from .packs import install_pack

        return install_pack(self, zip_or_folder)
