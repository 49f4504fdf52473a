"""Giving the pretrained model's memory back once the windows have been closed a while."""

from collections.abc import Callable

from aqt.main import AnkiQt
from aqt.qt import QTimer

IDLE_MS = 120_000
_closings = 0


def unload_later(mw: AnkiQt, is_idle: Callable[[], bool]) -> None:
    """Call when a window closes. The wait starts anew each time."""
    from ..models.loaded import unload

    global _closings
    closing = _closings = _closings + 1

    def unload_if_idle() -> None:
        if closing == _closings and is_idle():
            mw.taskman.run_in_background(unload, uses_collection=False)

    QTimer.singleShot(IDLE_MS, unload_if_idle)
