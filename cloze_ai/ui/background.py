"""The downloads of a first run that no search waits for, and the strip that shows their progress.

They are listed in a file until all are there, so that they go on when Anki starts again.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from aqt.main import AnkiQt
from aqt.qt import QFrame, QObject, pyqtSignal

from ..errors import ClozeError
from ..files.progress import Progress
from ..language.codes import language_name
from ..library.catalogue import Offer
from ..library.first_run import Wish, save_wishes, wishes
from ..messages import tr
from . import session
from .downloads import install, is_installed, offers
from .layout import column, row
from .library.jobs import Jobs
from .plain import label
from .runtime import load_runtime
from .widgets import Button, ThinBar
from .window import Window, notify_library_changed


class _Status(QObject):
    changed = pyqtSignal()
    title, share, problem = "", 0.0, ""

    def show(self, title: str, share: float = 0, problem: str = "") -> None:
        self.title, self.share, self.problem = title, share, problem
        self.changed.emit()


_status = _Status()


def download_later(mw: AnkiQt, chosen: Sequence[Offer], language: str, own_language: str) -> None:
    if chosen:
        home = session.library().home
        save_wishes(home, [*wishes(home), *(Wish(o.name, language, own_language) for o in chosen)])
        resume(mw)


def resume(mw: AnkiQt) -> None:
    """Fetch what is wished for and not yet in the library."""
    wished = wishes(session.library().home)
    background = Background.opened() or Background(mw)
    for pair in dict.fromkeys((wish.language, wish.own_language) for wish in wished):
        chosen = [offer for offer in offers(*pair) if Wish(offer.name, *pair) in wished]
        background.fetch(chosen, pair[0])
    if not background.jobs.running:
        background.jobs.ended.emit(True)


def _stop() -> None:
    save_wishes(session.library().home, [])
    if background := Background.opened():
        background.jobs.cancel()
    else:
        _status.show("")
        notify_library_changed()


def _install(offer: Offer, progress: Progress) -> None:
    if not is_installed(offer, session.library().items()):
        install(session.library(), offer, None, progress)


class Background(Window):
    """Holds the jobs and is never shown. As a window, it ends with the profile or for an update."""

    def __init__(self, mw: AnkiQt) -> None:
        super().__init__(mw, "", (0, 0))
        self.painted.set()
        # Each notice makes the suggest window search again, under the learner's hands.
        self.jobs = Jobs(self, notify_each=False)
        self.setLayout(column(self.jobs))
        # Not the method itself: Qt would call that in the thread that imported this module.
        self.jobs.advanced.connect(lambda title, share: _status.show(title, share))
        self.jobs.ended.connect(self._end)
        self.finished.connect(self._release)
        self._kept_languages: list[str] = []

    def fetch(self, chosen: Sequence[Offer], language: str) -> None:
        """Queue the dictionaries, the corpora, one counting of them all, and then the rest."""
        texts = [o for kind in ("dictionary", "corpus") for o in chosen if o.kind == kind]
        name = language_name(language)
        if texts:
            self.jobs.add(tr("Loading {language}…", language=name), partial(self._keep, language))
            self._queue(texts)
            counting = tr("Counting the words of {language}…", language=name)
            self.jobs.add(counting, partial(self._count, language))
        self._queue([offer for offer in chosen if offer not in texts])

    def _queue(self, chosen: Sequence[Offer]) -> None:
        for offer in chosen:
            self.jobs.add(tr("Downloading {name}…", name=offer.title), partial(_install, offer))

    def _keep(self, language: str, _: Progress) -> None:
        load_runtime()
        from ..library.counted import keep_counts  # it imports numpy

        self._kept_languages.append(language)
        keep_counts(session.library(), language, keep=True)
        with suppress(ClozeError):  # a search will tell of it
            session.suggester(language).warm_up()

    def _count(self, language: str, progress: Progress) -> None:
        load_runtime()
        from ..library.counted import renew_counts

        renew_counts(session.library(), language, progress)

    def _end(self) -> None:
        problem = self.jobs.problem.text()
        if not problem:
            save_wishes(session.library().home, [])
        self.done(0)
        _status.show("", problem=problem if wishes(session.library().home) else "")
        notify_library_changed()

    def _release(self) -> None:
        _status.show("")
        for language in self._kept_languages:
            from ..library.counted import keep_counts

            keep_counts(session.library(), language, keep=False)


class DownloadStrip(QFrame):
    """Shows how the background downloads stand. It is hidden while there are none."""

    advanced = pyqtSignal()
    """Tells that another download has begun, so the library may have grown."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.setObjectName("notice")
        self.text, self._bar = label(), ThinBar()
        self.retry_button = Button(tr("Try again"), lambda: resume(window.mw))
        later = tr("What is finished stays. The rest stays on offer in the Library.")
        self.stop_button = Button(tr("Stop"), _stop, tip=later)
        progress = column(self.text, self._bar)
        progress.setSpacing(2)
        parts = row(progress, self.retry_button, self.stop_button, grow=progress)
        parts.setContentsMargins(12, 6, 6, 6)
        self.setLayout(parts)
        _status.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        text = _status.title or _status.problem.partition("\n")[0]
        if text != self.text.text():
            self.text.setText(text)
            self.advanced.emit()
        self._bar.setVisible(bool(_status.title))
        self._bar.set_share(_status.share)
        self.retry_button.setVisible(not _status.title)
        self.setVisible(bool(text))
