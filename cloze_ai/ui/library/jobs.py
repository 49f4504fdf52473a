"""Changes to the library, one after another, with progress and a report."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from aqt.qt import QWidget, pyqtSignal

from ...errors import Cancelled, Refused
from ...files.progress import Progress
from ...library.catalogue import Offer
from ...library.report import ImportReport
from ...messages import tr
from .. import session
from ..plain import label, question
from ..runtime import load_runtime
from ..segmenters import install_segmenter
from ..widgets import Button, Message, ThinBar, column, container, row
from ..window import Window, notify_library_changed
from ..work import Worker

_LINES = 4


@dataclass(frozen=True)
class Job:
    title: str
    """What is shown while the job runs; empty for a change that is over at once."""
    task: Callable[[Progress], str | None]
    """The work, which returns what to tell the learner."""
    forced: Callable[[Progress], str | None] | None = None
    """The same work without the checks that may refuse it."""


class Jobs(QWidget):
    ended = pyqtSignal(bool)
    """Tells, when the last job is over, whether all went well."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._queue: deque[Job] = deque()
        self._reports: list[str] = []
        self._problems: list[str] = []
        self._to_force: list[Job] = []
        self._stopping = False
        self._window, self._worker = window, Worker(window)
        self._title, self._bar = label(), ThinBar()
        self.cancel_button = Button(tr("Cancel"), self.cancel)
        self.force_button = Button(tr("Import anyway"), self._force)
        self.force_button.hide()
        self.report, self.problem = Message(), Message()
        self.report.setMargin(8)
        self._progress_row = container(
            line := row(column(self._title, self._bar), self.cancel_button)
        )
        line.setStretch(0, 1)
        self._progress_row.hide()
        problem = row(self.problem, self.force_button)
        problem.setStretch(0, 1)
        self.setLayout(layout := column(self.report, problem, self._progress_row))
        layout.setContentsMargins(0, 0, 0, 0)
        self._worker.progressed.connect(self._bar.set_share)
        self._worker.failed.connect(lambda problem: self._finish(problem=problem))
        self._worker.crashed.connect(self._finish)

    @property
    def running(self) -> bool:
        return bool(self._queue)

    def add(self, title: str, task: Callable[[Progress], str | None]) -> None:
        self._add(Job(title, task))

    def add_import(self, title: str, task: Callable[..., ImportReport]) -> None:
        """Queue a task that takes `progress` and `force`. A button can force a refused one."""

        def run(force: bool, progress: Progress) -> str:
            return task(progress=progress, force=force).summary()

        self._add(Job(title, partial(run, False), partial(run, True)))

    def _force(self) -> None:
        to_force, self._to_force = self._to_force, []
        for job in to_force:
            self._add(job)

    def _add(self, job: Job) -> None:
        if job.title and any(queued.title == job.title for queued in self._queue):
            return
        self._queue.append(job)
        if len(self._queue) == 1:
            self._problems, self._to_force = [], []
            self._start()
        else:
            self._show()

    def download(self, offer: Offer, folder: Path | None = None) -> None:
        """Queue a download, or the installation of a model whose files lie in `folder`."""

        def task(progress: Progress) -> str:
            from ...library.downloads import download  # with all the readers, which is slow

            if offer.kind == "segmenter":
                return install_segmenter(offer, progress)
            if offer.kind == "model":
                load_runtime()  # it is converted and tried out
            return download(session.library(), offer, progress, folder=folder).summary()

        if folder:
            self.add(tr("Installing {name}…", name=offer.title), task)
        else:
            self.add(tr("Downloading {name}…", name=offer.title), task)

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

    def _start(self) -> None:
        job = self._queue[0]

        def stoppable(progress: Progress) -> str | None:
            def report(share: float) -> None:
                if self._stopping:
                    raise Cancelled
                progress(share)

            try:
                return job.task(report)
            except Refused:
                if job.forced:
                    self._to_force.append(Job(job.title, job.forced))
                raise

        self._stopping = False
        self._bar.set_busy(True)
        self._show()
        self._worker.run(stoppable, self._finish)

    def _finish(self, report: str | None = None, problem: str = "") -> None:
        self._queue.popleft()
        self._reports += filter(None, [report])
        (self._reports if self._stopping else self._problems).extend(filter(None, [problem]))
        self._show()
        if self._queue:
            self._start()
        notify_library_changed()
        if not self._queue:
            self.ended.emit(not (self._problems or self._stopping))

    def _show(self) -> None:
        title = self._queue[0].title if self._queue else ""
        queued = tr("{job} ({more} more waiting)", job=title, more=len(self._queue) - 1)
        self._title.setText(queued if len(self._queue) > 1 else title)
        self._progress_row.setVisible(bool(title))
        self.report.say("\n".join(self._reports[-_LINES:]), "notice")
        self.force_button.setVisible(bool(self._to_force) and not self._queue)
        self.problem.complain("\n".join(self._problems[: 2 * _LINES]))
