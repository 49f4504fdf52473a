"""Films in the windows: fetching their decoder, and playing, shifting and finding a line."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from anki.utils import tmpdir
from aqt.qt import QDoubleSpinBox, QFileDialog, QLabel, QPixmap, Qt, QTimer, QWidget
from aqt.sound import av_player

from ..corpus.clip import Clip
from ..files.progress import Progress
from ..library.films import MOST_SHIFT, Films
from ..media.film_files import holds_film
from ..media.mp3 import media_name
from ..messages import tr
from . import session
from .layout import STRETCH, column, flush, row
from .native_parts import CODECS, fetch_part, has_part, load_parts, part_offer
from .plain import question
from .runtime import load_runtime
from .widgets import Button, Message, bind_keys, shortcut_text, size_text
from .window import Window
from .work import Task, Worker

if TYPE_CHECKING:
    from ..media.clips import Cut

_PAUSE_MS = 250
"""How long a line must stay chosen, or a shift unchanged, before it is cut."""
_FRAME_HEIGHT = 54
_PLAY_KEY = "Ctrl+P"


def load_decoder(_: Progress) -> None:
    load_parts(CODECS)


def _offer_decoder(window: Window, go_on: Callable[[Task[None]], object]) -> None:
    if not (offer := part_offer(CODECS, "codecs")):
        go_on(load_decoder)
        return
    text = tr(
        "Sound and pictures are cut from films by PyAV ({size}; {licence}). It is fetched once.",
        size=size_text(offer.size),
        licence=offer.licence,
    )
    box = question(window, text, tr("Download"))
    box.accepted.connect(lambda: go_on(partial(fetch_part, CODECS)))
    box.rejected.connect(lambda: go_on(load_decoder))


def with_decoder(
    window: Window, paths: Sequence[Path], go_on: Callable[[Task[None]], object]
) -> None:
    """Offer the decoder if some files need it. `go_on` gets the task to run before reading them."""

    def decide(is_needed: bool) -> None:
        _offer_decoder(window, go_on) if is_needed else go_on(load_decoder)

    if has_part(CODECS):
        decide(False)
    elif not any(path.is_dir() for path in paths):
        decide(any(map(holds_film, paths)))
    else:  # a folder can be deep
        looking = Worker(window, lambda _: decide(False))
        looking.run(lambda _: any(map(holds_film, paths)), decide)


class ClipBar(QWidget):
    """The frame and sound of a film's line. It is hidden for any other sentence."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window, self._films = window, Films(session.library())
        self._clip: Clip | None = None
        self.frame, self.problem, self.shift = QLabel(), Message(), QDoubleSpinBox()
        self.play = Button(tr("Play"), self._play, tip=shortcut_text(_PLAY_KEY))
        self.locate = Button(tr("Find the film…"), self._choose_film)
        self.cutting, self._saving = (Worker(window, self.problem.complain) for _ in range(2))
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self.shift.setRange(-MOST_SHIFT, MOST_SHIFT)
        self.shift.setSingleStep(0.1)
        self.shift.setSuffix(tr(" s"))
        self.shift.setKeyboardTracking(False)
        self.shift.setToolTip(tr("For all of this film. Raise it if a clip starts too early."))
        self.frame.setMinimumHeight(_FRAME_HEIGHT)
        buttons = row(self.frame, self.play, tr("Shift"), self.shift, self.locate, STRETCH)
        self.setLayout(flush(column(buttons, self.problem)))
        self._pause.timeout.connect(self._cut)
        self.shift.valueChanged.connect(self._save_shift)
        self.cutting.progressed.connect(self._show_download)
        bind_keys(window, {_PLAY_KEY: self._play})
        self.show_clip(None)

    def show_clip(self, clip: Clip | None) -> None:
        self.setVisible(bool(clip))
        if clip != self._clip:
            self._clip = clip
            self.cutting.cancel()
            self._pause.start(_PAUSE_MS)
            self.frame.setPixmap(QPixmap())
            self.problem.say()
            self.shift.setEnabled(False)
        if not clip:
            self.locate.hide()

    def _show_download(self, share: float) -> None:
        if share:
            self.problem.say(tr("Downloading: {share:.0%}", share=share), "muted")

    def _play(self) -> None:
        if self._clip and has_part(CODECS):
            self._cut(play=True)
        elif self._clip:
            _offer_decoder(self._window, partial(self._cut, play=True))

    def _cut(self, prepare: Task[object] = load_decoder, *, play: bool = False) -> None:
        self._pause.stop()
        if not (clip := self._clip):
            return

        def cut(progress: Progress) -> tuple[Cut, float, bool]:
            prepare(progress)
            load_runtime()
            films = self._films
            return films.cut(clip, progress), films.shift(clip.film), not films.path(clip.film)

        self.cutting.run(cut, lambda outcome: self._show(*outcome, play=play))

    def _show(self, cut: Cut, shift: float, is_missing: bool, *, play: bool) -> None:
        frame = QPixmap()
        if frame.loadFromData(cut.frame):
            frame = frame.scaledToHeight(_FRAME_HEIGHT, Qt.TransformationMode.SmoothTransformation)
        self.frame.setPixmap(frame)
        self.shift.blockSignals(True)
        self.shift.setValue(shift)
        self.shift.blockSignals(False)
        self.shift.setEnabled(not is_missing)
        self.locate.setVisible(is_missing)
        self.problem.complain(cut.problem)
        if play and cut.sound:
            file = Path(tmpdir(), media_name(mp3 := cut.sound.mp3(), ".mp3"))
            if not file.exists():  # Windows cannot write to one that is playing
                file.write_bytes(mp3)
            av_player.play_file(str(file))

    def _save_shift(self) -> None:
        """Store the shift and play the line."""
        if clip := self._clip:
            seconds = self.shift.value()
            self.cutting.cancel()
            self._saving.run(
                lambda _: self._films.set_shift(clip.film, seconds), lambda _: self._cut(play=True)
            )

    def _choose_film(self) -> None:
        title = tr("Where is {name} now?", name=self._clip.film.name if self._clip else "")
        if name := QFileDialog.getOpenFileName(self, title)[0]:
            self.take_film(Path(name))

    def take_film(self, path: Path) -> None:
        """Take a file for the missing film. Its neighbours are found with it."""
        if not (clip := self._clip):
            return

        def locate(progress: Progress) -> None:
            load_decoder(progress)
            self._films.point_to(clip.film, path)

        self._cut(locate)
