"""Tools → Suggest cloze sentences."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from aqt.main import AnkiQt
from aqt.qt import QFrame, pyqtSignal

from ...cards.listing import Listing, list_query, query_of
from ...language.fields import split_meaning
from ...language.readings import Reading
from ...language.tokens import normalize
from ...library.catalogue import Offer
from ...messages import tr
from ...notes.marks import Marks
from ...notes.settings import load_settings
from .. import session
from ..background import DownloadStrip
from ..downloads import KIND_LABELS
from ..layout import STRETCH, clear_layout, column, row
from ..library.window import open_library
from ..marking import Marking
from ..plain import label, menu_text, tip
from ..settings import SettingsWindow
from ..start import StartWindow, greet
from ..widgets import Button, Choice, Drops, OtherWords, bind_keys, size_text
from ..window import Window, notify_settings_changed
from .add_bar import AddBar
from .query_box import Phrases, QueryBox, Readings, SenseChoice
from .results import Results
from .searcher import Searcher

_ANOTHER = "+"
_WELCOME = tr(
    "Type a word and press Enter to see the sentences in which it is easiest to guess.\n"
    "Press Enter again to make a card of the best one."
)


def open_suggest(mw: AnkiQt, query: str = "") -> None:
    window = SuggestWindow.present_one(mw)
    if query:
        window.query.setText(normalize(query))
        window.search()
    window.query.start_over()
    greet(mw)


def suggest_from(mw: AnkiQt, editor: Any) -> None:
    """Search for an editor's selection, else its field with the cursor, else its first text."""

    def open_for(fields: Sequence[str]) -> None:
        at_cursor = fields[editor.currentField :][:1] if editor.currentField is not None else []
        open_suggest(mw, next(filter(None, map(query_of, [*at_cursor, *fields])), ""))

    if not editor.web:  # it has closed while this module was imported
        return
    if selected := editor.web.selectedText().strip():
        open_suggest(mw, selected)
    elif hasattr(editor, "get_note_info"):  # Anki's new editor
        editor.get_note_info(lambda note: open_for(note.fields))
    else:
        open_for(editor.note.fields if editor.note else [])


class SuggestWindow(Window):
    def __init__(self, mw: AnkiQt) -> None:
        super().__init__(mw, tr("Suggest Cloze Sentences"), (1120, 660))
        self._asked, self._meaning = "", ""
        self._reading: Reading | None = None
        self.searcher = Searcher(self)
        self.query, self.readings = QueryBox(), Readings()
        self.other_words, self.phrases, self.senses = OtherWords(), Phrases(), SenseChoice()
        self.language, self.corpus = Choice(tr("Language"), 12), Choice(tr("Corpus"), 14)
        self.next_words = Button(tr("What should I learn &next?"), self._find_next_words)
        self.first_run, self.downloads = FirstRun(), DownloadStrip(self)
        self.results = Results(self, self.searcher, tickable=True)
        self.add_bar = AddBar(self, self.results)
        self.marking = Marking(self, self._chosen_words)
        self._listing = Listing()
        self._lay_out()
        self._connect()
        self.results.say(_WELCOME)
        self.marking.set_enabled(False, hide=True)
        self._reload()

    def _lay_out(self) -> None:
        library = Button(tr("Libra&ry…"), lambda: open_library(self.mw))
        settings = Button(tr("Se&ttings…"), lambda: SettingsWindow.present_one(self.mw))
        sources = tr("&Language"), self.language, tr("&Corpus"), self.corpus
        tools = row(*sources, STRETCH, self.next_words, library, settings)
        search = column(self.query, self.searcher.bar)
        search.setSpacing(2)
        choices = row(self.other_words, self.readings, STRETCH, self.senses, *self.marking.buttons)
        parts = tools, search, choices, self.phrases, self.results, self.first_run
        self.setLayout(column(*parts, self.downloads, self.add_bar, grow=self.results))
        self.setTabOrder(self.query, self.results.sentences)

    def _connect(self) -> None:
        self.query.entered.connect(self._enter)
        self.query.stepped.connect(self.results.sentences.step)
        self.readings.chosen.connect(self._choose_reading)
        self.other_words.chosen.connect(self._choose_word)
        self.phrases.chosen.connect(self._choose_word)
        self.senses.box.activated.connect(self._choose_sense)
        self.language.activated.connect(self._choose_language)
        self.corpus.activated.connect(self._choose_corpus)
        self.searcher.library_read.connect(self._show_library)
        self.searcher.listed.connect(self._offer)
        self.searcher.refined.connect(self.add_bar.show_others)
        self.searcher.refined.connect(self._offer)
        self.searcher.failed.connect(lambda _: self._offer(Listing()))
        self.first_run.wanted.connect(lambda offer: open_library(self.mw).jobs.download(offer))
        self.first_run.declined.connect(self._decline_downloads)
        self.marking.listen_to(self.results.sentences)
        self.marking.changed.connect(self._follow_marks)
        self.add_bar.added.connect(self.query.start_over)
        self.library_changed.connect(self._reload)
        self.settings_changed.connect(self._reload)
        bind_keys(self, {"Ctrl+L": self.query.start_over})
        Drops(self, lambda paths: open_library(self.mw).imports.ask_what(paths))
        self.results.card.picture.watch(self)

    def search(self, reading: Reading | None = None, meaning: str = "") -> None:
        query = self._asked = normalize(self.query.text())
        self._reading, self._meaning = reading, meaning
        if query:
            self.searcher.run(
                lambda loaded, options, _: list_query(loaded, options, query, reading, meaning)
            )
        else:
            self.searcher.cancel()
            self._offer(Listing())
            self.results.say(_WELCOME)

    def _enter(self) -> None:
        answered = normalize(self.query.text()) == self._asked
        if answered and self.searcher.running:
            return
        if answered and self.results.sentences.rows:
            self.add_bar.add()
        else:
            self.search()

    def _choose_reading(self, reading: Reading) -> None:
        self.query.setText(self._asked)
        self.search(reading)

    def _choose_sense(self) -> None:
        self.query.setText(split_meaning(self._asked)[0])
        self.search(self._reading, self.senses.box.value)

    def _choose_word(self, word: str) -> None:
        self.query.setText(word)
        self.query.setFocus()
        self.search()

    def _chosen_words(self) -> list[Reading]:
        return [row.suggestion.key for row in self.results.sentences.chosen()]

    def _follow_marks(self, marks: Marks) -> None:
        """A marked word leaves a list of words, and comes back with an undo."""
        self.searcher.read_known_words()
        if self._listing.many_words:
            rows = tuple(row for row in self._listing.rows if row.suggestion.key not in marks)
            place = self.results.sentences.currentRow()
            self.results.fill(replace(self._listing, rows=rows))
            self.results.sentences.setCurrentRow(min(max(0, place), len(rows) - 1))

    def _offer(self, listing: Listing) -> None:
        self._listing = listing
        self.marking.set_enabled(listing.many_words, hide=True)
        listed = {row.suggestion.reading.label for row in listing.rows if row.suggestion.reading}
        self.readings.offer(listing.readings, listed)
        self.other_words.offer(listing.alternatives)
        self.phrases.offer(() if listing.alternatives else listing.phrases)  # they share their keys
        self.senses.offer(listing.senses, self._meaning or split_meaning(self._asked)[1])

    def _find_next_words(self) -> None:
        self._asked = ""
        self.query.clear()
        self.query.setFocus()
        self.searcher.run_next_words()

    def _choose_language(self) -> None:
        if self.language.value == _ANOTHER:
            self.language.setCurrentIndex(self.language.findData(self.results.card.language))
            StartWindow.present_one(self.mw)
            return
        session.remember(self.mw.col, language=self.language.value)
        self.results.say(_WELCOME)
        notify_settings_changed()

    def _choose_corpus(self) -> None:
        session.remember(self.mw.col, corpus=self.corpus.value)
        self.searcher.corpus = self.corpus.value
        self.search()

    def _reload(self) -> None:
        settings = load_settings(self.mw.col)
        self.results.card.language = settings.language
        self.searcher.prepare(settings)
        if self._asked and not any(row.edited for row in self.results.sentences.rows):
            self.search()

    def _show_library(self, summary: session.LibrarySummary) -> None:
        names = summary.languages | {_ANOTHER: tr("Another language…")}
        self.language.offer(names, summary.language)
        self.corpus.offer(summary.corpora, self.searcher.corpus)
        self.first_run.offer(summary.offers if load_settings(self.mw.col).offer_downloads else ())

    def _decline_downloads(self) -> None:
        session.remember(self.mw.col, offer_downloads=False)
        self.first_run.hide()


class FirstRun(QFrame):
    """Offers a corpus, a dictionary and a pretrained model while the library has none."""

    wanted = pyqtSignal(Offer)
    declined = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self._row = row()
        self._row.setContentsMargins(12, 6, 6, 6)
        self.setLayout(self._row)
        self.buttons: list[Button] = []
        self.hide()

    def offer(self, offers: Sequence[Offer]) -> None:
        clear_layout(self._row)
        why = tr("Download more:")
        if all(offer.kind == "model" for offer in offers):
            why = tr("A pretrained model picks better sentences:")
        self._row.addWidget(label(why), 1)
        self.buttons = []
        for offer in offers:
            kind = KIND_LABELS[offer.kind]
            size = size_text(offer.size) if offer.size else tr("size unknown")
            # What follows a comma is left to the tooltip, so that four buttons fit a small window.
            licences = "; ".join(part.partition(",")[0] for part in offer.licence.split("; "))
            text = f"{kind}: {offer.title.partition(',')[0]}\n{size}, {licences}"
            button = Button(menu_text(text), partial(self.wanted.emit, offer))
            button.setToolTip(tip(f"{offer.title}\n{offer.licence}\n{offer.url}"))
            button.setMinimumWidth(button.sizeHint().width() // 2)  # for a small screen
            self._row.addWidget(button)
            self.buttons.append(button)
        later = tr("The downloads stay on offer in the Library.")
        self.decline_button = Button(tr("Hide"), self.declined.emit, tip=later)
        self._row.addWidget(self.decline_button)
        self.setVisible(bool(offers))
