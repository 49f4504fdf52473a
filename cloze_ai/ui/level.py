"""Finding how many of the commonest words the learner knows, in four questions at most."""

from collections.abc import Callable
from itertools import pairwise

from aqt.main import AnkiQt
from aqt.qt import Qt, pyqtSignal

from ..messages import tr
from ..notes.settings import load_settings
from . import session
from .layout import STRETCH, column, container, row
from .plain import label
from .widgets import Button, Message, bind_keys
from .window import Window, notify_settings_changed
from .work import Worker

_LEVELS = 0, 150, 300, 500, 750, 1000, 1500, 2000, 3000, 4000, 6000, 9000, 13_000, 20_000
_SHOWN = 8
_TOO_LITTLE = tr("There is too little text to tell the common words. Add some in the Library.")
_WHY = tr(
    "Your level helps to choose sentences that you can read. You are asked only this once; "
    "the settings can change it."
)


def _samples(language: str) -> list[list[str]]:
    """Some of the words that each level adds, for as many levels as have enough."""
    suggester = session.suggester(language)
    samples = (suggester.samples(start, end, _SHOWN) for start, end in pairwise(_LEVELS))
    return [words for words in samples if len(words) == _SHOWN]


def ask_level_once(window: Window, chosen: Callable[[], object]) -> None:
    """Show the level test, unless it was shown before or the library has too little text for it.

    `chosen` is called if the answers make any words known while the window is still open.
    """
    mw, settings = window.mw, load_settings(window.mw.col)

    def follow(level: int) -> None:
        if level and not window.closed:
            chosen()

    def ask(samples: list[list[str]]) -> None:
        now = load_settings(mw.col)
        if samples and now.language == settings.language and not now.level_asked:
            test = LevelWindow.present_one(mw, samples)
            test.why.say(_WHY, "muted")
            test.cancel.setText(tr("Skip"))
            test.chosen.connect(follow)

    if not settings.level_asked:
        Worker(window).run(lambda _: _samples(settings.language), ask)


class LevelWindow(Window):
    chosen = pyqtSignal(int)

    def __init__(self, mw: AnkiQt, samples: list[list[str]] | None = None) -> None:
        super().__init__(mw, tr("Your Level"), (520, 240))
        self._samples: list[list[str]] = []
        self._least = self._most = 0
        self.words, self.why, self.message = label(), Message(), Message()
        self.words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.words.setStyleSheet("font-size: 18pt")
        self.yes = Button(tr("&Yes, nearly all"), lambda: self._answer(True), "primary")
        self.no = Button(tr("&No"), lambda: self._answer(False))
        self._answers = container(row(self.yes, self.no))
        self.cancel = Button(tr("Cancel"), self.reject)
        self._answers.setEnabled(False)
        buttons = row(self.message, STRETCH, self._answers, self.cancel, grow=self.message)
        question = label(tr("Do you know these words?"))
        self.setLayout(column(self.why, question, STRETCH, self.words, STRETCH, buttons))
        bind_keys(self, {"Y": self.yes.click, "N": self.no.click})
        language = load_settings(mw.col).language
        if samples:
            self._start(samples)
        else:
            Worker(self, self.message.complain).run(lambda _: _samples(language), self._start)

    @property
    def _asked(self) -> int:
        return (self._least + self._most + 1) // 2

    def _start(self, samples: list[list[str]]) -> None:
        self._samples, self._most = samples, len(samples)
        if not samples:
            self.message.complain(_TOO_LITTLE)
            return
        session.remember(self.mw.col, level_asked=True)
        self._answers.setEnabled(True)
        self.yes.setFocus()
        self.message.say(tr("Press Y or N. It takes three or four answers."), "muted")
        self._ask()

    def _ask(self) -> None:
        self.words.setText("  ·  ".join(self._samples[self._asked - 1]))

    def _answer(self, is_known: bool) -> None:
        if is_known:
            self._least = self._asked
        else:
            self._most = self._asked - 1
        if self._least < self._most:
            self._ask()
            return
        level = _LEVELS[self._least]
        session.remember(self.mw.col, known_commonest=level)
        self.chosen.emit(level)
        self.accept()
        notify_settings_changed()
