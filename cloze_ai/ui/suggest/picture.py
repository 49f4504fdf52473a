"""A card's picture, by paste, drop or file."""

import hashlib
from pathlib import Path

from aqt.qt import (
    QApplication,
    QBuffer,
    QDropEvent,
    QEvent,
    QFileDialog,
    QImage,
    QImageReader,
    QKeyEvent,
    QKeySequence,
    QMimeData,
    QObject,
    Qt,
    QWidget,
    pyqtSignal,
)

from ...cards.card import Media
from ...errors import ClozeError
from ...messages import tr
from ..layout import STRETCH, flush, row
from ..plain import label
from ..widgets import Button
from ..window import Window
from ..work import Worker

_LONGEST_SIDE = 900
_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".svg", ".tif", ".tiff")


def picture_in(mime: QMimeData) -> Path | QImage | None:
    for url in mime.urls():
        if url.isLocalFile() and url.path().lower().endswith(_SUFFIXES):
            return Path(url.toLocalFile())
    # Word processors copy a picture of the text along with it; browsers, a picture's address.
    if mime.hasImage() and (not mime.hasText() or mime.text().startswith(("http", "data:"))):
        return QImage(mime.imageData())
    return None


def media_of(source: Path | QImage) -> Media:
    """The picture as a file, scaled down, as a phone's photo would slow every sync."""
    image = _read(source) if isinstance(source, Path) else source
    if max(image.width(), image.height()) > _LONGEST_SIDE:
        keep = Qt.AspectRatioMode.KeepAspectRatio
        smooth = Qt.TransformationMode.SmoothTransformation
        image = image.scaled(_LONGEST_SIDE, _LONGEST_SIDE, keep, smooth)
    kind, buffer = "png" if image.hasAlphaChannel() else "jpg", QBuffer()
    if not image.save(buffer, kind, 85 if kind == "jpg" else -1):
        raise ClozeError("The picture is empty; copy it again.")
    data = buffer.data().data()
    return Media(f"cloze-ai-{hashlib.sha256(data).hexdigest()[:16]}.{kind}", data)


def _read(path: Path) -> QImage:
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    image = reader.read()
    if image.isNull():
        raise ClozeError(
            "{path}: not a picture that can be read ({cause})",
            path=path,
            cause=reader.errorString(),
        )
    return image


class PictureBox(QWidget):
    changed = pyqtSignal(object)
    """Emitted with a `Media`, or None."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self.worker = Worker(window)
        self.choose = Button(tr("Choose…"), self._browse)
        self.remove = Button(tr("Remove"), lambda: self.changed.emit(None))
        self._hint = label(tr("or paste or drop one"), wrap=False, style="muted")
        self.setLayout(flush(row(self.choose, self.remove, self._hint, STRETCH)))

    def show_picture(self, picture: Media | None) -> None:
        self.remove.setVisible(bool(picture))
        self._hint.setVisible(not picture)

    def take(self, source: Path | QImage) -> None:
        self.worker.run(lambda _: media_of(source), self.changed.emit)

    def watch(self, window: QWidget) -> None:
        """Take pictures that are pasted or dropped anywhere in the window."""
        for widget in (window, *window.findChildren(QWidget)):
            widget.setAcceptDrops(widget is window)
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if isinstance(event, QDropEvent):
            mime = event.mimeData()
        elif _is_paste(event) and (clipboard := QApplication.clipboard()):
            mime = clipboard.mimeData()
        else:
            return False
        if not event or not self.isVisible() or not mime or (source := picture_in(mime)) is None:
            return False
        event.accept()
        if event.type() in (QEvent.Type.Drop, QEvent.Type.KeyPress):
            self.take(source)
        return True

    def _browse(self) -> None:
        kinds = tr("Pictures ({patterns})", patterns=" ".join(f"*{end}" for end in _SUFFIXES))
        if name := QFileDialog.getOpenFileName(self, tr("Choose a picture"), filter=kinds)[0]:
            self.take(Path(name))


def _is_paste(event: QEvent | None) -> bool:
    if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
        return False
    return event.matches(QKeySequence.StandardKey.Paste)
