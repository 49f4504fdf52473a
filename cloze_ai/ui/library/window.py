"""The library window."""

import shlex
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from aqt.main import AnkiQt
from aqt.qt import QCursor, QFileDialog, QInputDialog, QLineEdit, QMenu, QTabWidget, QWidget

from ...files.progress import Progress
from ...language.codes import all_languages, language_name
from ...library import Item
from ...library.feeds import add_feed
from ...library.report import ImportReport
from ...messages import tr, tr_n
from ...notes.settings import load_settings
from .. import session
from ..background import DownloadStrip
from ..downloads import offers
from ..films import with_decoder
from ..layout import STRETCH, column, flush, row
from ..plain import label
from ..runtime import load_runtime
from ..widgets import Button, Choice, Drops, language_names
from ..window import Window
from ..work import Task, Worker
from .jobs import Jobs
from .tabs import DownloadsTab, ItemsTab


def open_library(mw: AnkiQt) -> "LibraryWindow":
    window = LibraryWindow.present_one(mw)
    window.show_language(load_settings(mw.col).language)
    return window


def _add_entry(menu: QMenu, text: str, run: Callable[[], object]) -> None:
    # PyQt can lose a slot that is given to `addAction`, and the entry then does nothing.
    action = menu.addAction(text)
    assert action
    action.triggered.connect(lambda: run())


class LibraryWindow(Window):
    def __init__(self, mw: AnkiQt) -> None:
        super().__init__(mw, tr("Cloze AI Library"), (860, 540))
        self.language, self.jobs, self.tabs = Choice(tr("Language"), 8), Jobs(self), QTabWidget()
        self.listing, self.imports = (
            Worker(self, self.jobs.problem.complain),
            Imports(self, self.jobs),
        )
        self.items_tab, self.offers = ItemsTab(self.jobs), DownloadsTab(self.jobs)
        self.tabs.addTab(self.items_tab, tr("&Your library"))
        self.tabs.addTab(self.offers, tr("&Downloads"))
        self.command = QLineEdit(f"cloze-ai --home {_quoted(session.library().home)} library")
        self.command.setReadOnly(True)
        self.command.setCursorPosition(0)
        self.command.setToolTip(tr("Points the command-line tool at this library."))
        hint = label(tr("Drop files here, or"), wrap=False, style="muted")
        top = row(tr("&Language"), self.language, STRETCH, hint, self.imports)
        copy, close = Button(tr("&Copy"), self._copy_command), Button(tr("Close"), self.reject)
        bottom = row(tr("Command line"), self.command, copy, close)
        strip = DownloadStrip(self)
        self.setLayout(column(top, self.tabs, strip, self.jobs, bottom, grow=self.tabs))
        self.items_tab.table.setFocus()
        Drops(self, self.imports.ask_what)
        self.language.activated.connect(lambda: self.show_language(self.language.value))
        for signal in (self.library_changed, strip.advanced):
            signal.connect(lambda: self.show_language(self.imports.language))

    def show_language(self, language: str) -> None:
        self.imports.language = language
        self.listing.run(lambda _: session.library().items(), partial(self._fill, language))

    def reject(self) -> None:
        self.jobs.close_window()

    def _fill(self, language: str, items: Sequence[Item]) -> None:
        languages = {language, *(item.language for item in items)} - {""}
        others = set(all_languages()) - languages
        self.language.offer(language_names(languages) | language_names(others), language)
        self.language.insertSeparator(len(languages))
        shown = [item for item in items if item.language in (language, "")]
        self.items_tab.fill(shown, language)
        self.offers.fill(shown, offers(language, load_settings(self.mw.col).own_language))

    def _copy_command(self) -> None:
        self.command.selectAll()
        self.command.copy()


def _quoted(path: Path) -> str:
    """A path for this system's shell. Windows's shells take only double quotes."""
    return f'"{path}"' if sys.platform == "win32" else shlex.quote(str(path))


class Imports(QWidget):
    """The ways of putting something of one's own into the library."""

    def __init__(self, window: Window, jobs: Jobs) -> None:
        super().__init__()
        self._window = window
        self._jobs, self._library, self.language = jobs, session.library(), ""
        texts = Button(tr("Add &texts"), lambda: None)
        menu = self.menu = QMenu(texts)
        texts.setMenu(menu)
        _add_entry(menu, tr("&Files or films…"), lambda: self._choose(self.texts, tr("Add texts")))
        _add_entry(menu, tr("F&older…"), self._choose_folder)
        _add_entry(menu, tr("&Pasted text…"), self._paste)
        _add_entry(menu, tr("&News feed…"), self._feed)
        dictionary = partial(self._choose, self.dictionaries, tr("Dictionary"))
        pack = partial(self._choose, self.packs, tr("Pack"), tr("Packs (*.zip)"))
        others = Button(tr("Add d&ictionary…"), dictionary), Button(tr("Install &pack…"), pack)
        self.setLayout(flush(row(texts, *others)))

    def texts(self, paths: Sequence[Path]) -> None:
        """Import files and folders as one corpus."""
        if paths:
            with_decoder(self._window, paths, partial(self._import_texts, paths, self.language))

    def _import_texts(self, paths: Sequence[Path], language: str, prepare: Task[None]) -> None:
        name, more = paths[0].name, len(paths) - 1
        title = tr("Importing {name}…", name=name)
        if more:
            title = tr("Importing {name} and {more} more…", name=name, more=more)
        own = load_settings(self._window.mw.col).own_language or "en"

        def task(progress: Progress, force: bool) -> ImportReport:
            prepare(progress)
            return self._library.import_corpus(
                paths, language, force=force, own_language=own, progress=progress
            )

        self._jobs.add_import(title, task)

    def dictionaries(self, paths: Sequence[Path]) -> None:
        own = load_settings(self._window.mw.col).own_language
        for path in paths:
            task = partial(self._library.import_dictionary, path, self.language, own_language=own)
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
        _add_entry(menu, tr("Add as &texts or films"), lambda: self.texts(paths))
        _add_entry(menu, tr("Add as a &dictionary"), lambda: self.dictionaries(paths))
        _add_entry(menu, tr("Install as a language &pack"), lambda: self.packs(paths))
        menu.popup(QCursor.pos())

    def _choose(self, take: Callable[[list[Path]], None], title: str, kinds: str = "") -> None:
        take(list(map(Path, QFileDialog.getOpenFileNames(self, title, filter=kinds)[0])))

    def _choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("Add every text in a folder")):
            self.texts([Path(folder)])

    def _paste(self) -> None:
        prompt = tr("Paste an article, a chapter or some sentences.")
        text, given = QInputDialog.getMultiLineText(self, tr("Add Pasted Text"), prompt)
        if given:
            size, name = len(text), f"Pasted text ({self.language})"
            title = tr_n("Importing {count} character…", "Importing {count} characters…", size)
            task = partial(self._library.import_text, text, self.language, name=name)
            self._jobs.add_import(title, lambda progress, force: task(force=force))

    def _feed(self) -> None:
        prompt = tr("The address of an RSS or Atom feed")
        url, given = QInputDialog.getText(self, tr("Add a News Feed"), prompt)
        if given:
            task = partial(add_feed, self._library, url.strip(), self.language)
            self._jobs.add_import(tr("Fetching {url}…", url=url), task)
