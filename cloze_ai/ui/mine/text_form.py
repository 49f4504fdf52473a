"""Which text to mine."""

from collections.abc import Callable, Sequence
from pathlib import Path

from aqt.qt import QCheckBox, QFileDialog, QFormLayout, QObject, QPlainTextEdit, pyqtSignal

from ...files.documents import Progress
from ...library.texts import Text, TextReader, is_address
from ...messages import tr
from .. import session
from ..widgets import STRETCH, Button, Choice, Message, row
from ..window import Window

_WHOLE = ""


class TextForm(QObject):
    chosen = pyqtSignal()
    """Emitted for a file or a chapter, which is then listed with no further click."""

    def __init__(self, window: Window, form: QFormLayout, keep: Callable[[], object]) -> None:
        super().__init__(window)
        self._window, self._form = window, form
        self._path: Path | None = None
        self.text: Text | None = None
        """The whole of what was last read."""
        self.pasted, self.file = QPlainTextEdit(), Message()
        self.pasted.setPlaceholderText(
            tr("Paste a text or an article's address, or drop a file here")
        )
        self.pasted.setAccessibleName(tr("Text or address"))
        self.pasted.setTabChangesFocus(True)
        self.pasted.setAcceptDrops(False)
        self.chapter = Choice(tr("Chapter"))
        self.again = QCheckBox(tr("Also look-ups with a card or a mark"))
        self.keep = Button(tr("Keep in my library"), keep)
        self.keep.setToolTip(tr("Its sentences can then be found for any word."))
        form.addRow(self.pasted)
        form.addRow(self.file)
        form.addRow(row(Button(tr("Choose a &file…"), self._choose_file), self.keep, STRETCH))
        form.addRow(tr("&Chapter"), self.chapter)
        form.addRow(self.again)
        self.pasted.textChanged.connect(self._forget_file)
        self.chapter.activated.connect(self.chosen)
        self.again.clicked.connect(self.chosen)
        self.show_text(None)

    def _forget_file(self) -> None:
        self._path = None
        self.file.say()
        self.show_text(None)

    def _choose_file(self) -> None:
        if name := QFileDialog.getOpenFileName(self._window, tr("Choose a text"))[0]:
            self.take([Path(name)])

    def take(self, paths: Sequence[Path]) -> None:
        self.pasted.clear()
        self._forget_file()
        self._path = paths[0]
        name = paths[0].name
        self.file.say(tr("{name} (one file at a time)", name=name) if paths[1:] else name, "muted")
        self.chosen.emit()

    def reader(self, language: str) -> Callable[[Progress], Text]:
        """A task that reads the text. A page is not fetched again for each chapter or level."""
        held, path, typed = self.text, self._path, self.pasted.toPlainText()

        def read(progress: Progress) -> Text:
            reader = TextReader(session.library(), language)
            if held and held.language == language and held.look_ups is None:
                return held
            if path:
                return reader.file(path, progress)
            return reader.page(typed, progress) if is_address(typed) else reader.pasted(typed)

        return read

    def show_text(self, text: Text | None) -> None:
        if text is None or text is not self.text:
            names = text.chapters if text else []
            self.chapter.offer(
                {_WHOLE: tr("The whole book")} | {name: name for name in names}, _WHOLE
            )
            self._form.setRowVisible(self.chapter, len(names) > 1)
        self.text = text
        self._form.setRowVisible(self.again, bool(text and text.look_ups is not None))
        self.keep.setEnabled(bool(text))

    def part(self, text: Text) -> Text:
        return text.chapter(self.chapter.value) if self.chapter.value else text
