"""Changes to the library, one after another, with progress and a report."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from aqt.qt import QWidget, pyqtSignal

from ...errors import Cancelled
from ...files.documents import Progress
from ...library.catalogue import Offer
from .. import session
from ..plain import label, question
from ..runtime import load_runtime
from ..segmenters import install_segmenter
from ..widgets import Button, Message, ThinBar, column, holding, row
from ..window import Window, tell_of_library
from ..work import Worker

_LINES = 4


@dataclass(frozen=True)
class Job:
    title: str
    """Empty for a change that is over at once."""
    task: Callable[[Progress], str | None]
    """Returns what to tell the learner."""


class Jobs(QWidget):
    ended = pyqtSignal(bool)
    """When the last is over, with whether all went well."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._queue: deque[Job] = deque()
        self._reports: list[str] = []
        self._problems: list[str] = []
        self._stopping = False
        self._window, self._worker = window, Worker(window)
        self._title, self._bar = label(), ThinBar()
        self.cancel_button = Button("Cancel", self.cancel)
        self.report, self.problem = Message(), Message()
        self.report.setMargin(8)
        self._doing = holding(line := row(column(self._title, self._bar), self.cancel_button))
        line.setStretch(0, 1)
        self._doing.hide()
        self.setLayout(layout := column(self.report, self.problem, self._doing))
        layout.setContentsMargins(0, 0, 0, 0)
        self._worker.progressed.connect(self._bar.set_share)
        self._worker.failed.connect(lambda problem: self._finish(problem=problem))
        self._worker.crashed.connect(self._finish)

    @property
    def running(self) -> bool:
        return bool(self._queue)

    def add(self, title: str, task: Callable[[Progress], str | None]) -> None:
        if title and any(job.title == title for job in self._queue):
            return
        self._queue.append(Job(title, task))
        if len(self._queue) == 1:
            self._problems = []
            self._start()
        else:
            self._show()

    def download(self, offer: Offer, folder: Path | None = None) -> None:
        """`folder` holds a model's files already."""

        def task(progress: Progress) -> str:
            from ...library.downloads import download  # with all the readers, which is slow

            if offer.kind == "segmenter":
                return install_segmenter(offer, progress)
            if offer.kind == "model":
                load_runtime()  # it is converted and tried out
            return download(session.library(), offer, progress, folder=folder).summary()

        self.add(f"{'Installing' if folder else 'Downloading'} {offer.title}…", task)

    def close_window(self) -> None:
        if self.running:
            text = "Closing this window stops the work in it. What is finished stays."
            asked = question(self._window, text, "Stop and close")
            asked.accepted.connect(lambda: self._window.done(0))
        else:
            self._window.done(0)

    def cancel(self) -> None:
        """The job is heard out: it may be past its last chance to stop."""
        while len(self._queue) > 1:
            self._queue.pop()
        self._stopping = True
        self._title.setText("Stopping…")

    def _start(self) -> None:
        task = self._queue[0].task

        def stoppable(progress: Progress) -> str | None:
            def report(share: float) -> None:
                if self._stopping:
                    raise Cancelled
                progress(share)

            return task(report)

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
        tell_of_library()
        if not self._queue:
            self.ended.emit(not (self._problems or self._stopping))

    def _show(self) -> None:
        title = self._queue[0].title if self._queue else ""
        waiting = f" ({len(self._queue) - 1} more waiting)" * (len(self._queue) > 1)
        self._title.setText(title + waiting)
        self._doing.setVisible(bool(title))
        self.report.say("\n".join(self._reports[-_LINES:]), "notice")
        self.problem.complain("\n".join(self._problems[: 2 * _LINES]))
