"""Searches for a window, once the model is loaded and the learner's words are read."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from anki.collection import OpChanges
from aqt import gui_hooks
from aqt.qt import QObject, pyqtSignal

from ...cards.listing import Listing, list_next_words
from ...files.progress import Progress
from ...language.readings import Words
from ...notes.existing import sentence_keys
from ...notes.known import handled_words, search_options
from ...notes.settings import Settings
from .. import session
from ..widgets import ThinBar
from ..window import Window
from ..work import Worker

if TYPE_CHECKING:
    from ...suggest import Options, Suggester

    Search = Callable[[Suggester, Options, Progress], Listing]


class Searcher(QObject):
    """Only the newest search is answered, with `listed` or `failed`.

    With a pretrained model, that is the quick model's answer, and `refined` follows.
    """

    listed = pyqtSignal(Listing)
    refined = pyqtSignal(Listing)
    not_refined = pyqtSignal(str)
    library_read = pyqtSignal(session.LibrarySummary)
    failed = pyqtSignal(str)
    used_changed = pyqtSignal(frozenset)
    """Emitted with the `sentence_key` of each sentence in the collection."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.corpus, self.bar = "", ThinBar()
        self._mw = window.mw
        self._settings = Settings()
        self._options: Options | None = None
        self._waiting: Search | None = None
        self._refine = True
        self._preparing, self._searching, self._counting = (Worker(window) for _ in range(3))
        self._refining, self._has_model = Worker(window, self.not_refined.emit), False
        self._refining.busy.connect(self.bar.set_busy)
        for worker in (self._preparing, self._searching):
            worker.failed.connect(self._fail)
            worker.crashed.connect(self.cancel)
        self._searching.progressed.connect(self.bar.set_share)
        gui_hooks.operation_did_execute.append(self._follow_notes)
        window.finished.connect(lambda: gui_hooks.operation_did_execute.remove(self._follow_notes))

    @property
    def running(self) -> bool:
        return bool(self._waiting) or self._searching.running

    @property
    def refining(self) -> bool:
        return self._refining.running

    def prepare(self, settings: Settings) -> None:
        """Get ready to search. Call again when the settings or the library change."""
        self._settings, self._options = settings, None
        self.corpus = settings.corpus
        self._stop()
        self.bar.set_busy(self.running)
        self._read_library()

    def run(self, search: Search, *, refine: bool = True) -> None:
        self._stop()
        self._waiting, self._refine = search, refine
        self.bar.set_busy(True)
        if self._options:
            self._start()
        elif not self._preparing.running:
            self._read_library()

    def run_next_words(self) -> None:
        def search(handled: Words) -> None:
            self.run(partial(list_next_words, handled=handled), refine=False)

        self.cancel()
        col, settings = self._mw.col, self._settings
        self._searching.run(lambda _: handled_words(col, settings), search, uses_collection=True)

    def read_known_words(self) -> None:
        """Read the learner's words anew. The next search waits for them."""
        self._options = None
        self._read_library()

    def cancel(self) -> None:
        self._waiting = None
        self._stop()
        self.bar.set_busy(False)

    def _stop(self) -> None:
        self._searching.cancel()
        self._refining.cancel()

    def _read_library(self) -> None:
        col, settings = self._mw.col, self._settings

        def prepare(summary: session.LibrarySummary) -> None:
            self.corpus = self.corpus if self.corpus in summary.corpora else ""
            self._has_model = summary.has_pretrained_model
            self.library_read.emit(summary)
            read = partial(search_options, col, settings)
            session.prepare(self._preparing, settings.language, read, self._ready)

        self._preparing.run(
            lambda _: session.library_summary(settings.language, settings.own_language), prepare
        )

    def _ready(self, options: Options) -> None:
        self._options = options
        self.used_changed.emit(options.used)
        self._start()

    def _start(self) -> None:
        search, language = self._waiting, self._settings.language
        if not (search and self._options):
            return
        self._waiting, twice = None, self._has_model and self._refine
        options = replace(self._options, corpus=self.corpus or None)

        def answer(progress: Progress, hurry: bool = False) -> Listing:
            return search(session.suggester(language), replace(options, hurry=hurry), progress)

        def show(listing: Listing) -> None:
            self.bar.set_busy(False)
            self.listed.emit(listing)
            if twice:
                self._refining.run(answer, self.refined.emit)

        self._searching.run(lambda progress: answer(progress, hurry=twice), show)

    def _fail(self, problem: str) -> None:
        self.cancel()
        self.failed.emit(problem)

    def _follow_notes(self, changes: OpChanges, _: object) -> None:
        def show(used: frozenset[str]) -> None:
            self._options = self._options and replace(self._options, used=used)
            self.used_changed.emit(used)

        if changes.note_text:
            self._counting.run(lambda _: sentence_keys(self._mw.col), show, uses_collection=True)
