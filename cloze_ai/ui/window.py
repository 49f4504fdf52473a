"""What all the add-on's windows do alike."""

from threading import Event
from typing import Any, Self

from aqt import gui_hooks
from aqt.main import AnkiQt
from aqt.qt import QDialog, QPaintEvent, Qt, QTimer, pyqtSignal
from aqt.utils import restoreGeom, saveGeom

from .look import style_sheet

IDLE_MS = 120_000
"""How long after the last window closes the models' and languages' memory is given back."""
open_windows: list["Window"] = []
_closings = 0


class Window(QDialog):
    """A modeless dialog that remembers its size, and closes with the profile or for an update."""

    library_changed = pyqtSignal()
    settings_changed = pyqtSignal()
    restyled = pyqtSignal()

    def __init__(self, mw: AnkiQt, title: str, size: tuple[int, int]) -> None:
        # Without a parent, it does not sit on top of Anki's main window for good.
        super().__init__(None, Qt.WindowType.Window)
        _pause_event_filter(mw)
        self.mw, self.painted = mw, Event()
        self._geometry_key = f"ClozeAI{type(self).__name__}"
        self.setWindowTitle(title)
        restoreGeom(self, self._geometry_key, default_size=size)
        # Anki's own way also collects garbage, which would stall the windows that stay open.
        self.finished.connect(self.deleteLater)
        self._restyle()
        gui_hooks.theme_did_change.append(self._restyle)
        open_windows.append(self)
        self.finished.connect(self._forget)

    @classmethod
    def opened(cls) -> Self | None:
        return next((window for window in open_windows if isinstance(window, cls)), None)

    @classmethod
    def present_one(cls, *arguments: Any) -> Self:
        """Bring the open window of this class to the front, or else one made of `arguments`."""
        return (cls.opened() or cls(*arguments)).present()

    @property
    def closed(self) -> bool:
        """Whether the window's widgets are deleted. A `CollectionOp` may still call back then."""
        return self not in open_windows

    def present(self) -> Self:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()
        return self

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        if not self.painted.is_set():
            QTimer.singleShot(0, self.painted.set)  # its children are painted next

    def _restyle(self) -> None:
        self.setStyleSheet(style_sheet())
        self.restyled.emit()

    def _forget(self) -> None:
        if not self.closed:
            open_windows.remove(self)
            gui_hooks.theme_did_change.remove(self._restyle)
            saveGeom(self, self._geometry_key)
            unload_when_idle(self.mw)


def _pause_event_filter(mw: AnkiQt) -> None:
    """Spare the thousands of events of building a window Anki's filter, which is in Python.

    It would take two thirds of the time. It is back at the event loop's next turn.
    """
    mw.app.removeEventFilter(mw.app)
    QTimer.singleShot(0, lambda: mw.app.installEventFilter(mw.app))


def unload_when_idle(mw: AnkiQt) -> None:
    from ..models.loaded import end_release, release_all

    global _closings
    closing = _closings = _closings + 1

    def collect(_: object) -> None:
        mw.garbage_collect_now()  # here, as it may delete widgets
        mw.taskman.run_in_background(end_release, uses_collection=False)

    def unload_if_idle() -> None:
        if closing == _closings and not open_windows:
            mw.taskman.run_in_background(release_all, collect, uses_collection=False)

    QTimer.singleShot(IDLE_MS, unload_if_idle)


def notify_library_changed() -> None:
    for window in open_windows.copy():
        window.library_changed.emit()


def notify_settings_changed() -> None:
    for window in open_windows.copy():
        window.settings_changed.emit()


def close_all() -> None:
    """Close every window without calling `reject`, where a window may ask first."""
    for window in open_windows.copy():
        window.done(QDialog.DialogCode.Rejected)
