"""What the add-on's windows share: the library, and the steps before a search and round a write."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from anki.collection import Collection
from aqt.main import AnkiQt
from aqt.operations import CollectionOp
from aqt.qt import QObject, pyqtSignal

from ..errors import ClozeError
from ..library import Library
from ..library.catalogue import Offer
from ..library.choice import packs_for
from ..library.first_run import wishes
from ..messages import tr
from ..notes.rotation import EditedNoteType
from ..notes.settings import Settings, in_language, load_settings, save_settings
from .downloads import first_offers
from .native_parts import CODECS, SPEECH, load_parts
from .plain import question, warn
from .runtime import load_runtime
from .widgets import OpenChoice, deck_names, language_names
from .window import Window
from .work import Worker, short_thread_turns, show_failure

if TYPE_CHECKING:
    from ..suggest import Suggester

T = TypeVar("T")


def library() -> Library:
    return Library(Path(__file__).parents[2] / "user_files")


@dataclass(frozen=True)
class LibrarySummary:
    """What the library has for one language, and what it lacks."""

    language: str
    languages: dict[str, str]
    corpora: dict[str, str]
    """The label of each corpus that can be searched, by its name. An empty one stands for all."""
    offers: tuple[Offer, ...]
    """Of each kind, the first download that the learner lacks and has not asked for."""
    has_pretrained_model: bool


def library_summary(language: str, own_language: str = "") -> LibrarySummary:
    items = library().items(None, language)
    corpora = (item.name for item in items if item.usable and item.kind in ("corpus", "starter"))
    wished = {wish.name for wish in wishes(library().home)}
    lacking: dict[str, Offer] = {}
    for offer in first_offers(items, language, own_language):
        if offer.name not in wished and offer.kind != "voice":  # it makes no search better
            lacking.setdefault(offer.kind, offer)
    return LibrarySummary(
        language,
        language_names({language, *library().languages()}),
        {"": tr("All")} | {name: name for name in corpora},
        tuple(lacking.values()),
        packs_for(items, language)[1] is not None,
    )


def suggester(language: str) -> Suggester:
    """A suggester for the add-on's library. It loads numpy, so keep it off the UI thread."""
    load_runtime()
    load_parts(language, CODECS, SPEECH)
    from ..suggest import Suggester

    return Suggester(library(), language)


def prepare(
    worker: Worker, language: str, read: Callable[[Suggester], T], done: Callable[[T], object]
) -> None:
    """Load a language, then call `read`, which alone holds the collection, then call `done`."""

    def load(_: object) -> Suggester:
        (loaded := suggester(language)).warm_up()
        return loaded

    worker.run(load, lambda loaded: worker.run(lambda _: read(loaded), done, uses_collection=True))


class Writer(QObject):
    """Changes the collection for a window, and asks first if that edits the learner's note type."""

    ended = pyqtSignal()

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self.running = window, False

    def run(
        self, change: Callable[..., Any], done: Callable[[Any], object], *, may_edit: bool = False
    ) -> None:
        """Call `change(col, may_edit_template=...)`, and `done` if the window is still open."""

        def succeed(outcome: object) -> None:
            if not self._window.closed:
                self._end()
                done(outcome)

        def fail(error: Exception) -> None:
            if isinstance(error, EditedNoteType) and not self._window.closed:
                box = question(self._window, str(error), tr("Add the script"))
                box.accepted.connect(lambda: self.run(change, done, may_edit=True))
                box.rejected.connect(self._end)
            else:
                self._end()
                show_failure(self._window, error)

        self.running = True
        write = short_thread_turns()(partial(change, may_edit_template=may_edit))
        operation = CollectionOp(self._window, write)
        operation.success(succeed).failure(fail).run_in_background()

    def _end(self) -> None:
        self.running = False
        if not self._window.closed:
            self.ended.emit()


def open_anew(window_class: type[Window], mw: AnkiQt, *notes: Any) -> None:
    """Open a window for some notes in the place of an earlier one, or say why they will not do."""
    earlier = window_class.opened()
    try:
        window = window_class(mw, *notes)
    except ClozeError as error:
        warn(mw.app.activeWindow() or mw, str(error))
        return
    if earlier:
        earlier.reject()
    window.present()


class DeckChoice(OpenChoice):
    """The deck for new cards. Each language has its own."""

    def __init__(self, window: Window) -> None:
        super().__init__(tr("Deck"))
        self._mw, self._language = window.mw, ""
        self.setToolTip(tr("Choose a deck, or type the name of a new one."))
        window.settings_changed.connect(self._follow_language)
        self._follow_language()

    def _follow_language(self) -> None:
        settings = load_settings(self._mw.col)
        if settings.language != self._language:
            self._language = settings.language
            self.offer(deck_names(self._mw.col), settings.deck)

    def remember(self) -> Settings:
        return remember(self._mw.col, deck=self.currentText().strip())


def remember(col: Collection, **changes: Any) -> Settings:
    """Save these settings alone: another window may have changed the others."""
    settings = load_settings(col)
    settings = replace(in_language(settings, changes.get("language", settings.language)), **changes)
    save_settings(col, settings)
    return settings
