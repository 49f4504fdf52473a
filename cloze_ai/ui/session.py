"""What the add-on's windows share: the library, and the steps before a search and round a write."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from anki.collection import Collection
from aqt.operations import CollectionOp, ResultWithChanges

from ..library import Library
from ..library.catalogue import Offer
from ..library.choice import packs_for
from ..messages import tr
from ..notes.rotation import EditedNoteType
from ..notes.settings import Settings, in_language, load_settings, save_settings
from .available_downloads import first_offers
from .plain import question
from .runtime import load_runtime
from .segmenters import load_segmenter
from .window import Window
from .work import Worker, show_failure

if TYPE_CHECKING:
    from ..suggest import Suggester

T = TypeVar("T")


def library() -> Library:
    return Library(Path(__file__).parents[2] / "user_files")


@dataclass(frozen=True)
class LibrarySummary:
    """What the library has for one language, and what it lacks."""

    language: str
    languages: tuple[str, ...]
    corpora: tuple[str, ...]
    """The names of the corpora that can be searched."""
    offers: tuple[Offer, ...]
    """A download of each kind that the learner lacks."""
    has_pretrained_model: bool


def library_summary(language: str, own_language: str = "") -> LibrarySummary:
    items = library().items(None, language)
    return LibrarySummary(
        language,
        tuple(sorted({language, *library().languages()})),
        tuple(item.name for item in items if item.usable and item.kind in ("corpus", "starter")),
        tuple(first_offers(items, language, own_language)),
        packs_for(items, language)[1] is not None,
    )


def suggester(language: str) -> Suggester:
    """A suggester for the add-on's library. It loads numpy, so keep it off the UI thread."""
    load_runtime()
    load_segmenter(language)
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


def write(
    window: Window,
    change: Callable[..., ResultWithChanges],
    done: Callable[[ResultWithChanges], object],
    not_done: Callable[[], object],
    may_edit_template: bool = False,
) -> None:
    """Change the collection, and ask first if that edits the learner's note type.

    `change` takes the collection and `may_edit_template`. A failure is shown after `not_done`.
    """

    def fail(error: Exception) -> None:
        if isinstance(error, EditedNoteType) and not window.closed:
            box = question(window, str(error), tr("Add the script"))
            box.accepted.connect(
                lambda: write(window, change, done, not_done, may_edit_template=True)
            )
            box.rejected.connect(not_done)
        else:
            not_done()
            show_failure(window, error)

    operation = CollectionOp(window, partial(change, may_edit_template=may_edit_template))
    operation.success(done).failure(fail).run_in_background()


def remember(col: Collection, **changes: Any) -> Settings:
    """Save these settings alone: another window may have changed the others."""
    settings = load_settings(col)
    settings = replace(in_language(settings, changes.get("language", settings.language)), **changes)
    save_settings(col, settings)
    return settings
