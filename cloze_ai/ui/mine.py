"""Tools → Make cloze cards from a text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from aqt.main import AnkiQt
from aqt.qt import QCheckBox, QFileDialog, QFormLayout, QPlainTextEdit

from ..cards.mining import TextPlan, plan_text
from ..cards.plan import Plan, PlanRules
from ..files.progress import Progress
from ..library.texts import Text, TextReader, is_address, keep_text
from ..messages import tr, tr_n
from ..notes.known import handled_words
from ..notes.plans import plan_options
from ..notes.settings import Settings
from . import session
from .batch.preview_window import PreviewWindow
from .batch.rules_form import add_heading
from .films import load_decoder, with_decoder
from .layout import STRETCH, row
from .level import LevelWindow
from .start import greet
from .widgets import Button, Choice, Drops, Message, bind_keys
from .window import notify_library_changed
from .work import Task, Worker

if TYPE_CHECKING:
    from ..suggest import Suggester

_PASTE = tr("Paste a text and press Ctrl+Enter.")
_NO_LEVEL = tr("Most of these are not new to you? Press “Set my level”.")


def open_mine(mw: AnkiQt) -> None:
    MineWindow.present_one(mw).source.pasted.setFocus()
    greet(mw)


class MineWindow(PreviewWindow):
    preview_label = tr("Find ne&w words")
    welcome = tr("Paste a text and press Ctrl+Enter. Nothing is written until you add the cards.")
    _share_read = 0.0
    keys = tr("Space ticks, K: known, I: ignore, S: your line, 1 to 9: sense, Ctrl+Enter adds.")

    def __init__(self, mw: AnkiQt) -> None:
        super().__init__(mw, tr("Make Cloze Cards from a Text"))
        self._keeping = Worker(self, self.message.complain)
        self._worker.progressed.connect(self._note_progress)
        self.rules.only_new_cards()
        self.table.currentItemChanged.connect(self._search_the_wanted)
        self.table.ticked.connect(self._search_the_wanted)
        bind_keys(self.table, {"S": self._swap_source})
        Drops(self, self.source.take)

    def _add_source(self, choices: QFormLayout) -> None:
        add_heading(choices, tr("Text"))
        self.source = TextForm(self, choices)
        choices.addRow(row(Button(tr("Set my le&vel…"), self._set_level), STRETCH))

    def _set_level(self) -> None:
        LevelWindow.present_one(self.mw).chosen.connect(self._list_again)

    def _list_again(self, level: int) -> None:
        text = tr_n(
            "Your level: the {count} commonest word.",
            "Your level: the {count} commonest words.",
            level,
        )
        text = text if level else tr("Your level: a beginner.")
        self.message.say(f"✓ {text} {_PASTE}", "success")
        if self.plan:
            self.preview()

    def _note_progress(self, share: float) -> None:
        self._share_read = share

    def _show_progress(self, plan: Plan | None, busy: bool) -> None:
        super()._show_progress(plan, busy)
        if not plan:  # a season takes minutes to read
            self._bar.set_share(self._share_read if busy else 0)

    def _go_on(self) -> None:
        if self.source.pasted.hasFocus():
            self.preview()
        else:
            super()._go_on()

    def _make_plan(self, settings: Settings, rules: PlanRules) -> None:
        def prepare(whole: Text) -> None:
            self.source.show_text(whole)
            chapter, col = self.source.chapter.value, self.mw.col
            text = whole.chapter(chapter) if chapter else whole
            again = text.look_ups is not None and self.source.again.isChecked()

            def read(suggester: Suggester) -> Callable[[Progress], TextPlan]:
                options = plan_options(col, settings, suggester, rules)
                handled = handled_words(col, settings, with_cards=not rules.again)
                skipped = frozenset() if again else handled
                return partial(plan_text, text, suggester, options, rules, skipped)

            def show(plan: TextPlan) -> None:
                self._run(plan)
                if plan.options.known is None and text.look_ups is None:
                    self.message.say(f"{_NO_LEVEL} {self.keys}", "muted")

            run = self._worker.run
            session.prepare(self._worker, settings.language, read, lambda task: run(task, show))

        self._share_read = 0
        self._worker.run(self.source.reader(settings), prepare)

    def _search_the_wanted(self) -> None:
        if isinstance(plan := self.plan, TextPlan):
            plan.current = self.table.position
            if plan.left and not self._worker.running:
                self._search(plan)

    def _searched(self, problems: str) -> None:
        super()._searched(problems)
        self._search_the_wanted()

    def _swap_source(self) -> None:
        if isinstance(self.plan, TextPlan) and self.table.position >= 0:
            if self.plan.swap_source(self.table.position):
                self._refresh()
            else:
                text = tr("There is none to swap it for, or another row has that.")
                self.row_form.about.say(text, "muted")

    def keep_in_library(self) -> None:
        def done(report: str) -> None:
            self.message.say(f"✓ {report}", "success")
            notify_library_changed()

        if text := self.source.text:
            self._keeping.run(lambda p: keep_text(session.library(), text, p).summary(), done)


class TextForm:
    """The choice of the text to mine. A file or a chapter is listed with no further click."""

    def __init__(self, window: MineWindow, form: QFormLayout) -> None:
        self._window, self._form = window, form
        self._path: Path | None = None
        self._get_decoder: Task[None] = load_decoder
        self.text: Text | None = None
        """The whole of what was last read."""
        self.pasted, self.file = QPlainTextEdit(), Message()
        self.pasted.setPlaceholderText(
            tr("Paste a text or an article's address, or drop a file, a film or a folder here")
        )
        self.pasted.setAccessibleName(tr("Text or address"))
        self.pasted.setTabChangesFocus(True)
        self.pasted.setAcceptDrops(False)
        self.chapter = Choice(tr("Chapter"))
        self.again = QCheckBox(tr("Also look-ups with a card or a mark"))
        self.keep = Button(tr("Keep in my library"), window.keep_in_library)
        self.keep.setToolTip(tr("Its sentences can then be found for any word."))
        self.warning = Message()
        choose = Button(tr("Choose a &file…"), self._choose_file)
        for widget in (self.pasted, self.file, self.warning):
            form.addRow(widget)
        form.addRow(row(choose, Button(tr("A folder…"), self._choose_folder), STRETCH))
        form.addRow(row(self.keep, STRETCH))
        form.addRow(tr("&Chapter"), self.chapter)
        form.addRow(self.again)
        self.pasted.textChanged.connect(self._forget_file)
        self.chapter.activated.connect(window.preview)
        self.again.clicked.connect(window.preview)
        self.show_text(None)

    def _forget_file(self) -> None:
        self._path = None
        self.file.say()
        self.show_text(None)

    def _choose_file(self) -> None:
        if name := QFileDialog.getOpenFileName(self._window, tr("Choose a text or a film"))[0]:
            self.take([Path(name)])

    def _choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._window, tr("Choose a season or texts")):
            self.take([Path(name)])

    def take(self, paths: Sequence[Path]) -> None:
        self.pasted.clear()
        self._forget_file()
        self._path, name = paths[0], paths[0].name
        self.file.say(tr("{name} (one file at a time)", name=name) if paths[1:] else name, "muted")
        with_decoder(self._window, paths[:1], self._preview_after)

    def _preview_after(self, get_decoder: Task[None]) -> None:
        self._get_decoder = get_decoder
        self._window.preview()

    def reader(self, settings: Settings) -> Callable[[Progress], Text]:
        """A task that reads the text. A page is not fetched again for each chapter or level."""
        held, path, typed = self.text, self._path, self.pasted.toPlainText()
        language, get_decoder = settings.language, self._get_decoder

        def read(progress: Progress) -> Text:
            reader = TextReader(language, settings.own_language or "en")
            if held and held.language == language and held.look_ups is None:
                return held
            if path:
                get_decoder(progress)
                return reader.file(path, progress)
            return reader.page(typed, progress) if is_address(typed) else reader.pasted(typed)

        return read

    def show_text(self, text: Text | None) -> None:
        if text is None or text is not self.text:
            names = text.chapters if text else []
            self.chapter.offer({"": tr("All")} | {name: name for name in names}, "")
            self._form.setRowVisible(self.chapter, len(names) > 1)
        self.text = text
        self.warning.complain(text.warning if text else "")
        self._form.setRowVisible(self.again, bool(text and text.look_ups is not None))
        self.keep.setEnabled(bool(text))
