"""Recording cards before they are written, in a thread, with a small dialog for its progress."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from threading import Event

from aqt.qt import QDialog

from ..cards.card import Draft
from ..cards.recording import Recorder
from ..files.progress import Progress, in_steps
from ..messages import tr, tr_n
from ..notes.settings import Settings
from . import session
from .layout import STRETCH, column, row
from .native_parts import CODECS, SPEECH, load_parts
from .plain import label, toast, warn
from .runtime import load_runtime
from .widgets import Button, ThinBar
from .window import Window
from .work import Worker

_MOST_PROBLEMS = 3


def recorder(settings: Settings) -> Recorder:
    """A recorder for the settings' language. Call `load_recorder` in the thread that uses it."""
    has_field = "Audio" in settings.field_map or not (settings.note_type and settings.field_map)
    sound, people = settings.record and has_field, settings.people_recordings
    return Recorder(session.library(), settings.language, sound=sound, people=people)


def load_recorder() -> None:
    load_runtime()
    load_parts(CODECS, SPEECH)


def record(
    window: Window,
    drafts: Sequence[Draft],
    settings: Settings,
    done: Callable[[list[Draft]], object],
    *,
    with_word: bool = True,
    languages: Sequence[str] = (),
) -> None:
    """Hand the drafts to `done` with their sounds and frames, unless the learner stops that.

    `languages` has each draft's, where that may differ from the settings'.
    """
    codes = languages or [settings.language] * len(drafts)
    recorders = {code: recorder(replace(settings, language=code)) for code in set(codes)}
    if not any(one.has_work(drafts) for one in recorders.values()):
        done(list(drafts))
        return
    dialog = RecordingDialog(window, len(drafts))
    skipping = dialog.skipping

    def run(progress: Progress) -> list[Draft]:
        load_recorder()
        return [
            recorders[code].record(draft, share, with_word=with_word)
            if not skipping.is_set()
            else draft
            for code, (draft, share) in zip(codes, in_steps(drafts, progress), strict=True)
        ]

    def finish(recorded: list[Draft]) -> None:
        if problems := [problem for one in recorders.values() for problem in one.problems]:
            toast(window.mw, " ".join(problems[:_MOST_PROBLEMS]), seconds=10)
        done(recorded)

    dialog.open()
    dialog.worker.run(run, finish)


class RecordingDialog(QDialog):
    """It is modal to its window, which could else be closed on a card that is not added yet."""

    def __init__(self, window: Window, count: int) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Recording"))
        self.skipping, self.worker, bar = Event(), Worker(window, partial(warn, window)), ThinBar()
        text = tr_n("Recording {count} card…", "Recording {count} cards…", count)
        tip = tr("Notes → Add sound in the browser records them later.")
        self.skip_button = Button(tr("Add the rest &without sound"), self.skipping.set, tip=tip)
        self.stop_button = Button(tr("&Stop"), self.reject, tip=tr("Nothing is added."))
        self.setLayout(column(label(text), bar, row(STRETCH, self.skip_button, self.stop_button)))
        self.setFocus()  # so that what is typed ahead presses no button
        self.worker.busy.connect(bar.set_busy)
        self.worker.progressed.connect(bar.set_share)
        self.worker.busy.connect(lambda busy: None if busy else self.accept())
        self.rejected.connect(self.worker.cancel)
        self.finished.connect(self.deleteLater)
