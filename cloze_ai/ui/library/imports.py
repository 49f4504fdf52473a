"""The ways of putting something of one's own into the library."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from aqt.qt import QCursor, QFileDialog, QInputDialog, QMenu, QWidget

from ...files.progress import Progress
from ...language.codes import language_name
from ...library.feeds import add_feed
from ...messages import tr, tr_n
from .. import session
from ..runtime import load_runtime
from ..widgets import Button, row
from .jobs import Jobs


class Imports(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.language = ""
        self._jobs, self._library = jobs, session.library()
        texts = Button(tr("Add &texts"), lambda: None)
        menu = self.menu = QMenu(texts)
        texts.setMenu(menu)
        menu.addAction(tr("&Files…"), lambda: self.texts(self._files(tr("Add texts"))))
        menu.addAction(tr("F&older…"), self._choose_folder)
        menu.addAction(tr("&Pasted text…"), self._paste)
        menu.addAction(tr("&News feed…"), self._feed)
        dictionary = Button(
            tr("Add d&ictionary…"), lambda: self.dictionaries(self._files(tr("Dictionary")))
        )
        pack = Button(
            tr("Install &pack…"), lambda: self.packs(self._files(tr("Pack"), tr("Packs (*.zip)")))
        )
        self.setLayout(layout := row(texts, dictionary, pack))
        layout.setContentsMargins(0, 0, 0, 0)

    def texts(self, paths: Sequence[Path]) -> None:
        """Import files and folders as one corpus."""
        if paths:
            name, more = paths[0].name, len(paths) - 1
            title = tr("Importing {name}…", name=name)
            if more:
                title = tr("Importing {name} and {more} more…", name=name, more=more)
            self._jobs.add_import(title, partial(self._library.import_corpus, paths, self.language))

    def dictionaries(self, paths: Sequence[Path]) -> None:
        for path in paths:
            task = partial(self._library.import_dictionary, path, self.language)
            self._jobs.add_import(tr("Importing {name}…", name=path.name), task)

    def packs(self, paths: Sequence[Path]) -> None:
        def task(path: Path, _: Progress) -> str:
            load_runtime()  # a pack is tried out before it is accepted
            pack = self._library.install_pack(path)
            language = language_name(pack.language)
            return tr("{name}: installed for {language}.", name=pack.name, language=language)

        for path in paths:
            self._jobs.add(tr("Installing {name}…", name=path.name), partial(task, path))

    def ask_what(self, paths: Sequence[Path]) -> None:
        """Ask what dropped files are, as a TSV or a zip can be a text, a dictionary or a pack."""
        menu = QMenu(self)
        menu.addAction(tr("Add as &texts"), lambda: self.texts(paths))
        menu.addAction(tr("Add as a &dictionary"), lambda: self.dictionaries(paths))
        menu.addAction(tr("Install as a language &pack"), lambda: self.packs(paths))
        menu.popup(QCursor.pos())

    def _files(self, title: str, kinds: str = "") -> list[Path]:
        return list(map(Path, QFileDialog.getOpenFileNames(self, title, filter=kinds)[0]))

    def _choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("Add every text in a folder")):
            self.texts([Path(folder)])

    def _paste(self) -> None:
        prompt, language = tr("Paste an article, a chapter or some sentences."), self.language
        text, given = QInputDialog.getMultiLineText(self, tr("Add Pasted Text"), prompt)
        if given:
            name = f"Pasted text ({language})"
            self._jobs.add_import(
                tr_n(
                    "Importing {count} pasted character…",
                    "Importing {count} pasted characters…",
                    len(text),
                ),
                lambda progress, force: self._library.import_text(
                    text, language, name=name, force=force
                ),
            )

    def _feed(self) -> None:
        prompt, language = tr("The address of an RSS or Atom feed"), self.language
        url, given = QInputDialog.getText(self, tr("Add a News Feed"), prompt)
        if given:
            task = partial(add_feed, self._library, url.strip(), language)
            self._jobs.add_import(tr("Fetching {url}…", url=url), task)
