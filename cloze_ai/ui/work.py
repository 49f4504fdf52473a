"""Slow work, off the UI thread."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from threading import Event, Lock
from time import monotonic
from typing import Any, TypeVar

from aqt.errors import show_exception
from aqt.qt import QObject, pyqtSignal

from ..errors import Cancelled, ClozeError, in_words
from ..files.progress import Progress
from .plain import warn
from .window import Window

T = TypeVar("T")
Task = Callable[[Progress], T]

_REPORT_SECONDS = 0.1
_FIRST_PAINT_SECONDS = 0.3
_PATIENCE_SECONDS = 30
_SHORT_TURN_SECONDS = 0.00005
_running: dict[Event, Future[Any]] = {}
_turns_lock = Lock()
_earlier_intervals: list[float] = []


@contextmanager
def short_thread_turns() -> Iterator[None]:
    """Make Python's threads take short turns, until the last task that asks for that ends.

    Anki filters every Qt event in Python. So each of the hundreds of events that one repaint takes
    waits for the interpreter's lock, which a busy thread keeps for 5 ms at a time.
    """
    with _turns_lock:
        _earlier_intervals.append(sys.getswitchinterval())
        sys.setswitchinterval(_SHORT_TURN_SECONDS)
    try:
        yield
    finally:
        with _turns_lock:
            sys.setswitchinterval(_earlier_intervals.pop())


class Worker(QObject):
    """Runs a window's tasks of one kind. A new task, `cancel` or closing the window stops the
    last one at its next progress report, and its outcome is never delivered."""

    busy = pyqtSignal(bool)
    progressed = pyqtSignal(float)
    failed = pyqtSignal(str)
    """Carries the plain text of a `ClozeError` or `OSError`."""
    crashed = pyqtSignal()
    """Tells of any other error, which Anki's own box shows."""

    def __init__(self, window: Window, failed: Callable[[str], object] | None = None) -> None:
        super().__init__(window)
        if failed:
            self.failed.connect(failed)
        self._window = window
        self._stop = Event()
        self._stop.set()
        window.finished.connect(self.cancel)

    @property
    def running(self) -> bool:
        return not self._stop.is_set()

    def run(
        self, task: Task[T], done: Callable[[T], object], *, uses_collection: bool = False
    ) -> None:
        """Start `task`, which must neither touch a widget nor write to the collection."""
        if self._window.closed:
            return
        self._stop.set()
        stop = self._stop = Event()
        painted, taskman, reported = self._window.painted, self._window.mw.taskman, 0.0

        def progress(share: float) -> None:
            nonlocal reported
            if stop.is_set():
                raise Cancelled
            if monotonic() - reported > _REPORT_SECONDS:
                reported = monotonic()
                taskman.run_on_main(lambda: None if stop.is_set() else self.progressed.emit(share))

        @short_thread_turns()
        def start() -> T:
            painted.wait(_FIRST_PAINT_SECONDS)  # which a busy thread would slow down
            if stop.is_set():
                raise Cancelled
            return task(progress)

        self.busy.emit(True)
        _running[stop] = taskman.run_in_background(
            start, lambda future: self._finish(stop, future, done), uses_collection=uses_collection
        )
        _running[stop].add_done_callback(lambda _: _running.pop(stop))

    def cancel(self) -> None:
        if self.running:
            self._stop.set()
            self.busy.emit(False)

    def _finish(self, stop: Event, future: Future[T], done: Callable[[T], object]) -> None:
        if stop.is_set():
            return
        self.cancel()
        try:
            outcome = future.result()
        except (ClozeError, OSError) as error:
            self.failed.emit(in_words(error))
        except Exception as error:
            self.crashed.emit()
            show_exception(parent=self._window, exception=error)
        else:
            done(outcome)


def show_failure(window: Window, error: Exception) -> None:
    """Show the error of a `CollectionOp`: ours in a plain box, any other in Anki's."""
    parent = window.mw if window.closed else window
    if isinstance(error, ClozeError | OSError):
        warn(parent, in_words(error))
    else:
        show_exception(parent=parent, exception=error)


def stop_all() -> None:
    """Stop every task, and wait until none has a file open. Safe on any thread."""
    tasks = _running.copy()
    for stop in tasks:
        stop.set()
    wait(tasks.values(), _PATIENCE_SECONDS)
