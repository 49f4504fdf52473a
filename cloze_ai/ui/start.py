"""Starting a language: two choices, and one button that fetches what it needs."""

from urllib.parse import urlsplit

import anki.lang
from aqt.main import AnkiQt
from aqt.qt import QCheckBox, QGridLayout, QTimer

from ..language.codes import UNSUPPORTED, all_languages, code_named
from ..library import Item
from ..library.catalogue import Offer
from ..library.first_run import before_first_search
from ..messages import tr, tr_n
from ..notes.fields import language_of
from ..notes.settings import load_settings
from . import session
from .background import download_later
from .downloads import KIND_LABELS, first_offers
from .layout import STRETCH, clear_layout, column, form, row
from .library.jobs import Jobs
from .plain import label
from .widgets import Button, Choice, language_names, size_text
from .window import Window, notify_library_changed, notify_settings_changed
from .work import Worker

_PURPOSES = {
    "segmenter": tr("Needed to find the words, as spaces do not show them."),
    "corpus": tr("The sentences that your cards are made of."),
    "dictionary": tr("Puts a definition on each card."),
    "model": tr("Picks better sentences and senses."),
    "voice": tr("Reads each new card aloud, with no connection."),
}


def greet(mw: AnkiQt) -> None:
    """Open the start window if the learner has no language, library item or card yet."""
    if load_settings(mw.col).own_language or any(map(language_of, mw.col.models.all())):
        return
    if not any(session.library().home.glob("*/*/item.json")):
        StartWindow.present_one(mw)


class StartWindow(Window):
    def __init__(self, mw: AnkiQt) -> None:
        super().__init__(mw, tr("Start a Language"), (640, 440))
        learnable = {"": tr("Choose…")} | language_names(set(all_languages()) - UNSUPPORTED)
        native = load_settings(mw.col).own_language or code_named(anki.lang.current_lang[:2])
        self.language = Choice(tr("I am learning"), 20).offer(learnable, "")
        self.own_language = Choice(tr("My own language"), 20)
        self.own_language.offer(language_names(all_languages()), native or "en")
        self.boxes: dict[Offer, QCheckBox] = {}
        self._items: list[Item] = []
        self.jobs, self.note, self._grid = Jobs(self), label(style="muted"), QGridLayout()
        self._listing = Worker(self, self.jobs.problem.complain)
        self._grid.setColumnStretch(1, 1)
        self._grid.setHorizontalSpacing(16)
        self._grid.setContentsMargins(0, 10, 0, 0)
        self.button = Button("", self._start, "primary")
        choices = form(
            (tr("I am &learning"), self.language), (tr("My &own language"), self.own_language)
        )
        buttons = row(STRETCH, self.button, Button(tr("Close"), self.reject))
        self.setLayout(column(choices, self._grid, self.note, STRETCH, self.jobs, buttons))
        self.button.setDefault(True)
        self.language.setFocus()
        for choice in (self.language, self.own_language):
            choice.currentIndexChanged.connect(self._reload)
        self.jobs.ended.connect(self._finish)
        self._reload()

    def reject(self) -> None:
        session.remember(self.mw.col, own_language=self.own_language.value)
        self.jobs.close_window()

    def _reload(self) -> None:
        language = self.language.value
        self._show([])
        self.button.setEnabled(False)
        if language:
            self.note.clear()
            self._listing.run(lambda _: session.library().items(None, language), self._offer)
        else:
            self.note.setText(tr("Type the first letters of a language to find it."))
            self._listing.cancel()

    def _offer(self, items: list[Item]) -> None:
        self._items = items
        lacking = first_offers(items, self.language.value, self.own_language.value)
        first = before_first_search(lacking, items)
        self._show(first + [offer for offer in lacking if offer not in first])

    def _show(self, offers: list[Offer]) -> None:
        clear_layout(self._grid)
        self.boxes = {offer: QCheckBox(KIND_LABELS[offer.kind]) for offer in offers}
        for i, (offer, box) in enumerate(self.boxes.items()):
            box.setChecked(True)
            box.setEnabled(offer.kind != "segmenter")
            box.toggled.connect(self._follow_ticks)
            host = urlsplit(offer.url).hostname
            terms = tr("{licence}; from {host}", licence=offer.licence, host=host)
            is_first_of_kind = all(other.kind != offer.kind for other in offers[:i])
            about = f"{_PURPOSES[offer.kind]}\n{terms}" if is_first_of_kind else terms
            size = tr("about {size}", size=size_text(offer.size)) if offer.size else ""
            self._grid.addWidget(box, 2 * i, 0)
            self._grid.addWidget(label(offer.title), 2 * i, 1)
            self._grid.addWidget(label(size or tr("size unknown"), wrap=False), 2 * i, 2)
            self._grid.addWidget(label(about, style="muted"), 2 * i + 1, 1, 1, 2)
        self.button.setEnabled(True)
        self._follow_ticks()
        QTimer.singleShot(0, self._make_room)  # once the new widgets are shown

    def _make_room(self) -> None:
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _ticked(self) -> tuple[list[Offer], list[Offer]]:
        """The ticked offers that the first search waits for, and the others."""
        ticked = [offer for offer, box in self.boxes.items() if box.isChecked()]
        first = before_first_search(ticked, self._items)
        return first, [offer for offer in ticked if offer not in first]

    def _follow_ticks(self) -> None:
        first, later = self._ticked()
        size = sum(offer.size for offer in first + later)
        download = tr("&Download {size} and start", size=size_text(size))
        self.button.setText(download if size else tr("&Start"))
        if first and later:
            note = tr_n(
                "You can search once the first is there. The rest arrives in the background.",
                "You can search once the first {count} are there. "
                "The rest arrives in the background.",
                len(first),
            )
        elif self.boxes:
            note = tr("Your own texts and dictionaries can be added in the Library.")
        else:
            note = tr("Nothing more is on offer for a start. The Library has all downloads.")
        kinds = {offer.kind for offer in self.boxes} | {item.kind for item in self._items}
        if self.boxes and "dictionary" not in kinds:
            note += "\n" + tr("No dictionary is on offer. For definitions, add one in the Library.")
        self.note.setText(note)

    def _start(self) -> None:
        language, native = self.language.value, self.own_language.value
        session.remember(self.mw.col, language=language, own_language=native)
        notify_settings_changed()
        for widget in (self.language, self.own_language, self.button, *self.boxes.values()):
            widget.setEnabled(False)
        for offer in self._ticked()[0]:
            self.jobs.download(offer)
        if not self.jobs.running:
            self._finish(True)

    def _finish(self, went_well: bool) -> None:
        if went_well:
            download_later(self.mw, self._ticked()[1], self.language.value, self.own_language.value)
            notify_library_changed()
            self.accept()
        else:  # what is still lacking can be tried again
            self.language.setEnabled(True)
            self.own_language.setEnabled(True)
            self.language.setFocus()  # so that Enter tries again
            self._reload()
