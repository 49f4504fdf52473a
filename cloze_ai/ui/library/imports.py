"""The ways of putting something of one's own into the library."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from aqt.qt import QCursor, QFileDialog, QInputDialog, QMenu, QWidget

from ...files.documents import Progress
from ...library.feeds import add_feed
from .. import session
from ..runtime import load_runtime
from ..widgets import Button, language_names, row
from .jobs import Jobs


class Imports(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.language = ""
        self._jobs, self._library = jobs, session.library()
        texts = Button("Add &texts", lambda: None)
        menu = self.menu = QMenu(texts)
        texts.setMenu(menu)
        menu.addAction("&Files…", lambda: self.texts(self._files("Add texts")))
        menu.addAction("F&older…", self._choose_folder)
        menu.addAction("&Pasted text…", self._paste)
        menu.addAction("&News feed…", self._feed)
        dictionary = Button(
            "Add d&ictionary…", lambda: self.dictionaries(self._files("Dictionary"))
        )
        pack = Button("Install &pack…", lambda: self.packs(self._files("Pack", "Packs (*.zip)")))
        self.setLayout(layout := row(texts, dictionary, pack))
        layout.setContentsMargins(0, 0, 0, 0)

    def texts(self, paths: Sequence[Path]) -> None:
        """They become one corpus."""
        if paths:
            what = paths[0].name + f" and {len(paths) - 1} more" * (len(paths) > 1)
            task = partial(self._library.import_corpus, paths, self.language)
            self._jobs.add_import(f"Importing {what}…", task)

    def dictionaries(self, paths: Sequence[Path]) -> None:
        for path in paths:
            task = partial(self._library.import_dictionary, path, self.language)
            self._jobs.add_import(f"Importing {path.name}…", task)

    def packs(self, paths: Sequence[Path]) -> None:
        def task(path: Path, _: Progress) -> str:
            load_runtime()  # a pack is tried out before it is accepted
            pack = self._library.install_pack(path)
            return f"{pack.name}: installed for {language_names([pack.language])[pack.language]}."

        for path in paths:
            self._jobs.add(f"Installing {path.name}…", partial(task, path))

    def ask_what(self, paths: Sequence[Path]) -> None:
        """A file's name does not tell: a TSV or a zip can be any of the three."""
        menu = QMenu(self)
        menu.addAction("Add as &texts", lambda: self.texts(paths))
        menu.addAction("Add as a &dictionary", lambda: self.dictionaries(paths))
        menu.addAction("Install as a language &pack", lambda: self.packs(paths))
        menu.popup(QCursor.pos())

    def _files(self, title: str, kinds: str = "") -> list[Path]:
        return list(map(Path, QFileDialog.getOpenFileNames(self, title, filter=kinds)[0]))

    def _choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Add every text in a folder"):
            self.texts([Path(folder)])

    def _paste(self) -> None:
        prompt, language = "Paste an article, a chapter or some sentences.", self.language
        text, given = QInputDialog.getMultiLineText(self, "Add Pasted Text", prompt)
        if given:
            name = f"Pasted text ({language})"
            self._jobs.add_import(
                f"Importing {len(text):,} pasted characters…",
                lambda progress, force: self._library.import_text(
                    text, language, name=name, force=force
                ),
            )

    def _feed(self) -> None:
        prompt, language = "The address of an RSS or Atom feed", self.language
        url, given = QInputDialog.getText(self, "Add a News Feed", prompt)
        if given:
            task = partial(add_feed, self._library, url.strip(), language)
            self._jobs.add_import(f"Fetching {url}…", task)
