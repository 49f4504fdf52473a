"""Changes to the library, one after another, with progress and a report."""

from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ParamSpec

from aqt.qt import QWidget, pyqtSignal

from ...errors import Cancelled, Refused
from ...files.progress import Progress
from ...library.catalogue import Offer
from ...library.report import ImportReport
from ...messages import tr
from .. import session
from ..downloads import install
from ..layout import column, container, flush, row
from ..plain import label, question
from ..widgets import Button, Message, ThinBar
from ..window import Window, notify_library_changed
from ..work import Task, Worker

P = ParamSpec("P")
_LINES = 4
_Job = tuple[str, Task[str | None]]
"""What is shown while a job runs, and its work, which returns what to tell the learner."""


class Jobs(QWidget):
    ended = pyqtSignal(bool)
    """Tells, when the last job is over, whether all went well."""
    advanced = pyqtSignal(str, float)
    """Carries the words for the running job, and the share of it that is done."""

    def __init__(self, window: Window, *, notify_each: bool = True) -> None:
        super().__init__()
        self._notify_each = notify_each
        self._queue: deque[_Job] = deque()
        self._refused: list[_Job] = []
        self._reports: list[str] = []
        self._problems: list[str] = []
        self._stopping = False
        self._window, self._worker = window, Worker(window, lambda text: self._finish(problem=text))
        self._title, self._bar, self.report, self.problem = label(), ThinBar(), Message(), Message()
        self.report.setMargin(8)
        self.cancel_button = Button(tr("Cancel"), self.cancel)
        self.force_button = Button(tr("Import anyway"), self._force)
        progress = column(self._title, self._bar)
        self._progress_row = container(row(progress, self.cancel_button, grow=progress))
        problem = row(self.problem, self.force_button, grow=self.problem)
        self.setLayout(flush(column(self.report, problem, self._progress_row)))
        self._worker.progressed.connect(self._bar.set_share)
        self._worker.progressed.connect(lambda share: self.advanced.emit(self._title.text(), share))
        self._worker.crashed.connect(self._finish)
        self._show()

    @property
    def running(self) -> bool:
        return bool(self._queue)

    def add(self, title: str, task: Task[str | None]) -> None:
        if title and any(title == queued for queued, _ in self._queue):
            return
        self._queue.append((title, task))
        if len(self._queue) == 1:
            self._problems, self._refused = [], []
            self._start()
        self._show()

    def add_change(self, change: Callable[P, None], *args: P.args, **kwargs: P.kwargs) -> None:
        """Queue a change that is over at once, and so shows no progress."""
        self.add("", lambda _: change(*args, **kwargs))

    def add_import(self, title: str, task: Callable[..., ImportReport]) -> None:
        """Queue a task that takes `progress` and `force`. A button can force a refused one."""

        def run(progress: Progress, force: bool = False) -> str:
            try:
                return task(progress=progress, force=force).summary()
            except Refused:
                self._refused.append((title, partial(run, force=True)))
                raise

        self.add(title, run)

    def _force(self) -> None:
        for title, task in self._refused.copy():
            self.add(title, task)

    def download(self, offer: Offer, folder: Path | None = None) -> None:
        """Queue a download, or the installation of a model whose files lie in `folder`."""
        task = partial(install, session.library(), offer, folder)
        installing = tr("Installing {name}…", name=offer.title)
        self.add(installing if folder else tr("Downloading {name}…", name=offer.title), task)

    def close_window(self) -> None:
        if self.running:
            text = tr("Closing this window stops the work in it. What is finished stays.")
            asked = question(self._window, text, tr("Stop and close"))
            asked.accepted.connect(lambda: self._window.done(0))
        else:
            self._window.done(0)

    def cancel(self) -> None:
        """Drop the waiting jobs, and ask the running one to stop. It may finish all the same."""
        while len(self._queue) > 1:
            self._queue.pop()
        self._stopping = True
        self._title.setText(tr("Stopping…"))
        self.advanced.emit(self._title.text(), 0)

    def _start(self) -> None:
        _, task = self._queue[0]

        def report(progress: Progress, share: float) -> None:
            if self._stopping:
                raise Cancelled
            progress(share)

        self._stopping = False
        self._bar.set_busy(True)
        self._worker.run(lambda progress: task(partial(report, progress)), self._finish)

    def _finish(self, report: str | None = None, problem: str = "") -> None:
        self._queue.popleft()
        self._reports += filter(None, [report])
        (self._reports if self._stopping else self._problems).extend(filter(None, [problem]))
        self._show()
        if self._queue:
            self._start()
        if self._notify_each:
            notify_library_changed()
        if not self._queue:
            self.ended.emit(not (self._problems or self._stopping))

    def _show(self) -> None:
        title, _ = self._queue[0] if self._queue else ("", None)
        queued = tr("{job} ({more} more waiting)", job=title, more=len(self._queue) - 1)
        self._title.setText(queued if len(self._queue) > 1 else title)
        self.advanced.emit(self._title.text(), 0)
        self._progress_row.setVisible(bool(title))
        self.report.say("\n".join(self._reports[-_LINES:]), "notice")
        self.force_button.setVisible(bool(self._refused) and not self._queue)
        self.problem.complain("\n".join(self._problems[: 2 * _LINES]))
