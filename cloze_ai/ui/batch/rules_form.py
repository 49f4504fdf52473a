"""Which sentences a batch wants, and where they go."""

from aqt.qt import QCheckBox, QFormLayout, QObject, pyqtSignal

from ...notes.batch.preview import Rules
from ...notes.batch.wording import counted
from ...notes.settings import Settings, load_settings
from .. import session
from ..plain import label
from ..settings.cards_page import ROTATIONS
from ..suggest.stock import Stock, stock_of
from ..widgets import Choice, OpenChoice, deck_names, language_names
from ..window import Window, tell_of_settings
from ..work import Worker

_SENTENCES = {str(count): counted(count, "sentence") for count in range(1, 6)}
_LEAST = {"0": "Any"} | {str(share): f"At least {share}%" for share in range(10, 100, 10)}
_NEW = {"new": "New cloze cards"}
_FILL = {"fill": "Fill an empty field"}


def add_heading(form: QFormLayout, text: str) -> None:
    heading = label(text)
    heading.setStyleSheet("font-weight: bold")
    heading.setContentsMargins(0, 8 if form.rowCount() else 0, 0, 0)
    form.addRow(heading)


class RulesForm(QObject):
    language_changed = pyqtSignal()

    def __init__(self, window: Window, form: QFormLayout) -> None:
        super().__init__(window)
        self._mw, self._form, self._listing = window.mw, form, Worker(window)
        settings = load_settings(self._mw.col)
        self._language = settings.language
        self.language, self.corpus = Choice("Language"), Choice("Corpus")
        self.sentences, self.least = Choice("Sentences per word"), Choice("Least guessability")
        self.sentences.offer(_SENTENCES, str(settings.batch_sentences))
        self.least.offer(_LEAST, str(settings.batch_guessability))
        self.mode, self.deck, self.field = Choice("Make"), OpenChoice("Deck"), Choice("Field")
        self.deck.offer(deck_names(self._mw.col), settings.deck)
        self.rotate = Choice("Sentences on each card")
        self.rotate.offer(ROTATIONS, str(settings.rotate))
        self.again = QCheckBox("Als&o for words that have a card")
        self.quick = QCheckBox("&Quick, without the pretrained model")
        self.quick.setChecked(settings.batch_quick)
        self._lay_out()
        self.offer_fields([])
        self.mode.activated.connect(self._show_mode)
        self.language.activated.connect(self._choose_language)
        self.corpus.activated.connect(
            lambda: session.remember(self._mw.col, corpus=self.corpus.value)
        )
        window.library_changed.connect(self._read_library)
        window.settings_changed.connect(self._read_library)
        window.settings_changed.connect(
            lambda: self.rotate.offer(ROTATIONS, str(load_settings(self._mw.col).rotate))
        )
        self._read_library()

    def _lay_out(self) -> None:
        add_heading(self._form, "Sentences")
        self._form.addRow("&Language", self.language)
        self._form.addRow("Corpus", self.corpus)
        self._form.addRow("Per wo&rd", self.sentences)
        self._form.addRow("&Guessable", self.least)
        self._form.addRow(self.quick)
        self._form.setRowVisible(self.quick, False)
        add_heading(self._form, "Cards")
        self._form.addRow("&Make", self.mode)
        self._form.addRow("In dec&k", self.deck)
        self._form.addRow("Each has", self.rotate)
        self._form.addRow("Field", self.field)
        self._form.addRow(self.again)

    def rules(self) -> Rules:
        fill = self.field.value if self.mode.value == "fill" else ""
        sentences, least = int(self.sentences.value), int(self.least.value) / 100
        again, quick = self.again.isChecked(), self.quick.isChecked()
        return Rules(sentences, least, again, fill, quick, int(self.rotate.value))

    def remember(self) -> Settings:
        shown = {"language": self.language.value, "corpus": self.corpus.value}
        return session.remember(
            self._mw.col,
            deck=self.deck.currentText().strip(),
            batch_sentences=int(self.sentences.value),
            batch_guessability=int(self.least.value),
            rotate=int(self.rotate.value),
            batch_quick=self.quick.isChecked(),
            **(shown if self.language.count() else {}),
        )

    def only_new_cards(self) -> None:
        """One for each word."""
        self._form.setRowVisible(self.mode, False)
        self._form.setRowVisible(self.sentences, False)

    def offer_fields(self, names: list[str]) -> None:
        self.field.offer({name: name for name in names}, self.field.value or "".join(names[-1:]))
        self.mode.offer(_NEW | _FILL if names else _NEW, self.mode.value)
        self._show_mode()

    def _show_mode(self) -> None:
        filling = self.mode.value == "fill"
        self._form.setRowVisible(self.field, filling)
        self._form.setRowVisible(self.deck, not filling)
        self._form.setRowVisible(self.rotate, not filling)
        self._form.setRowVisible(self.again, not filling)

    def _choose_language(self) -> None:
        session.remember(self._mw.col, deck=self.deck.currentText().strip())
        session.remember(self._mw.col, language=self.language.value)
        tell_of_settings()

    def _read_library(self) -> None:
        settings = load_settings(self._mw.col)
        if settings.language != self._language:
            self._language = settings.language
            self.deck.offer(deck_names(self._mw.col), settings.deck)
            self.language.clear()
            self.corpus.clear()
            self.language_changed.emit()

        def show(stock: Stock) -> None:
            self.language.offer(language_names(stock.languages), settings.language)
            self.corpus.offer({"": "All"} | {n: n for n in stock.corpora}, settings.corpus)
            self._form.setRowVisible(self.quick, stock.has_model)

        self._listing.run(lambda _: stock_of(session.library(), settings.language), show)
