"""The library window."""

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from aqt.main import AnkiQt
from aqt.qt import QLineEdit, QTabWidget

from ...language.codes import all_languages
from ...library import Item
from ...library.catalogue import Offer
from ...messages import tr
from ...notes.settings import load_settings
from .. import session
from ..plain import label
from ..widgets import STRETCH, Button, Choice, Drops, caption, column, language_names, row
from ..window import Window
from ..work import Worker
from .imports import Imports
from .jobs import Jobs
from .tabs import DownloadsTab, ItemsTab


def open_library(mw: AnkiQt) -> "LibraryWindow":
    window = (LibraryWindow.opened() or LibraryWindow(mw)).present()
    window.show_language(load_settings(mw.col).language)
    return window


def command_for(home: Path) -> str:
    """The command that lists this library. Windows's shells take only double quotes."""
    quoted = f'"{home}"' if sys.platform == "win32" else shlex.quote(str(home))
    return f"cloze-ai --home {quoted} library"


class LibraryWindow(Window):
    def __init__(self, mw: AnkiQt) -> None:
        super().__init__(mw, tr("Cloze AI Library"), (860, 540))
        self.listing = Worker(self)
        self.language = Choice(tr("Language"), 8)
        self.jobs = Jobs(self)
        self.imports, self.items_tab = Imports(self.jobs), ItemsTab(self.jobs)
        self.offers = DownloadsTab(self.jobs.download)
        self.tabs = QTabWidget()
        self.command = QLineEdit(command_for(session.library().home))
        self._lay_out()
        Drops(self, self.imports.ask_what)
        self.language.activated.connect(lambda: self.show_language(self.language.value))
        self.library_changed.connect(self._reload)
        self.listing.failed.connect(self.jobs.problem.complain)

    def _lay_out(self) -> None:
        self.tabs.addTab(self.items_tab, tr("&Your library"))
        self.tabs.addTab(self.offers, tr("&Downloads"))
        self.command.setReadOnly(True)
        self.command.setCursorPosition(0)
        self.command.setToolTip(tr("Points the command-line tool at this library."))
        hint = label(tr("Drop files here, or"), wrap=False, style="muted")
        top = row(
            caption(tr("&Language"), self.language), self.language, STRETCH, hint, self.imports
        )
        copy = Button(tr("&Copy"), self._copy_command)
        close = Button(tr("Close"), self.reject)
        bottom = row(label(tr("Command line"), wrap=False), self.command, copy, close)
        self.setLayout(layout := column(top, self.tabs, self.jobs, bottom))
        layout.setStretch(1, 1)
        self.items_tab.table.setFocus()

    def show_language(self, language: str) -> None:
        self.imports.language = language
        self._reload()

    def download(self, offer: Offer, folder: Path | None = None) -> None:
        self.jobs.download(offer, folder)

    def reject(self) -> None:
        self.jobs.close_window()

    def _reload(self) -> None:
        self.listing.run(lambda _: session.library().items(), self._fill)

    def _fill(self, items: Sequence[Item]) -> None:
        language = self.imports.language
        languages = sorted({language, *(item.language for item in items)} - {""})
        others = [code for code in all_languages() if code not in languages]
        self.language.offer(language_names(languages) | language_names(others), language)
        self.language.insertSeparator(len(languages))
        shown = [item for item in items if item.language in (language, "")]
        self.items_tab.fill(shown, language)
        self.offers.fill(shown, language, load_settings(self.mw.col).own_language)

    def _copy_command(self) -> None:
        self.command.selectAll()
        self.command.copy()
