"""Which sentences a batch wants, and where they go."""

from aqt.qt import QCheckBox, QFormLayout, QObject, pyqtSignal

from ...cards.plan import PlanRules
from ...messages import tr, tr_n
from ...notes.settings import Settings, load_settings
from .. import session
from ..plain import label
from ..settings import ROTATIONS
from ..widgets import Choice, check_box
from ..window import Window, notify_settings_changed
from ..work import Worker

_SENTENCES = {str(n): tr_n("{count} sentence", "{count} sentences", n) for n in range(1, 6)}
_LEAST = {"0": tr("Any")} | {str(n): tr("At least {n}%", n=n) for n in range(10, 100, 10)}
_NEW = {"new": tr("New cloze cards")}
_FILL = {"fill": tr("Fill an empty field")}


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
        self.language, self.corpus = Choice(tr("Language")), Choice(tr("Corpus"))
        self.sentences = Choice(tr("Sentences per word"))
        self.sentences.offer(_SENTENCES, str(settings.batch_sentences))
        self.least = Choice(tr("Least guessability")).offer(
            _LEAST, str(settings.batch_guessability)
        )
        self.mode, self.field = Choice(tr("Make")), Choice(tr("Field"))
        self.deck, self.rotate = session.DeckChoice(window), Choice(tr("Sentences on each card"))
        self.again = QCheckBox(tr("Als&o for words that have a card"))
        self.quick = check_box(tr("&Quick, without the pretrained model"), settings.batch_quick)
        self._lay_out()
        self.offer_fields([])
        self.mode.activated.connect(self._show_mode)
        self.language.activated.connect(self._choose_language)
        self.corpus.activated.connect(
            lambda: session.remember(self._mw.col, corpus=self.corpus.value)
        )
        window.library_changed.connect(self._read_library)
        window.settings_changed.connect(self._follow_settings)
        self._follow_settings()

    def _lay_out(self) -> None:
        add_heading(self._form, tr("Sentences"))
        self._form.addRow(tr("&Language"), self.language)
        self._form.addRow(tr("Corpus"), self.corpus)
        self._form.addRow(tr("Per wo&rd"), self.sentences)
        self._form.addRow(tr("&Guessable"), self.least)
        self._form.addRow(self.quick)
        self._form.setRowVisible(self.quick, False)
        add_heading(self._form, tr("Cards"))
        self._form.addRow(tr("&Make"), self.mode)
        self._form.addRow(tr("In dec&k"), self.deck)
        self._form.addRow(tr("Each has"), self.rotate)
        self._form.addRow(tr("Field"), self.field)
        self._form.addRow(self.again)

    def rules(self) -> PlanRules:
        fill = self.field.value if self.mode.value == "fill" else ""
        sentences, least = int(self.sentences.value), int(self.least.value) / 100
        again, quick = self.again.isChecked(), self.quick.isChecked()
        return PlanRules(sentences, least, again, fill, quick, int(self.rotate.value))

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
        """Hide the choices that would give anything but one new card for each word."""
        self._form.setRowVisible(self.mode, False)
        self._form.setRowVisible(self.sentences, False)

    def offer_fields(self, names: list[str]) -> None:
        self.field.offer({name: name for name in names}, self.field.value or "".join(names[-1:]))
        self.mode.offer(_NEW | _FILL if names else _NEW, self.mode.value)
        self._show_mode()

    def _show_mode(self) -> None:
        filling = self.mode.value == "fill"
        self._form.setRowVisible(self.field, filling)
        for widget in (self.deck, self.rotate, self.again):
            self._form.setRowVisible(widget, not filling)

    def _choose_language(self) -> None:
        self.deck.remember()
        session.remember(self._mw.col, language=self.language.value)
        notify_settings_changed()

    def _follow_settings(self) -> None:
        self.rotate.offer(ROTATIONS, str(load_settings(self._mw.col).rotate))
        self._read_library()

    def _read_library(self) -> None:
        settings = load_settings(self._mw.col)
        if settings.language != self._language:
            self._language = settings.language
            self.language.clear()
            self.corpus.clear()
            self.language_changed.emit()

        def show(summary: session.LibrarySummary) -> None:
            self.language.offer(summary.languages, settings.language)
            self.corpus.offer(summary.corpora, settings.corpus)
            self._form.setRowVisible(self.quick, summary.has_pretrained_model)

        self._listing.run(lambda _: session.library_summary(settings.language), show)
