"""“Another sentence” for one of our cards."""

from anki.cards import Card
from anki.collection import Collection, OpChanges
from anki.notes import NoteId
from aqt.main import AnkiQt

from ...cards.card import Draft
from ...cards.listing import list_other_sentences
from ...messages import tr
from ...notes.adding import replace_sentence
from ...notes.existing import stored_card
from ...notes.settings import in_language, load_settings
from ...notes.top_up import stored_word
from .. import session
from ..layout import column, container, row
from ..plain import label
from ..recording import record
from ..reviewing import place_shown
from ..widgets import Button, Choice, bind_keys
from ..window import Window
from .results import Results
from .searcher import Searcher


def open_another(mw: AnkiQt, card: Card | None) -> None:
    if card:
        session.open_anew(AnotherWindow, mw, card.nid, place_shown(card))


class AnotherWindow(Window):
    def __init__(self, mw: AnkiQt, note_id: NoteId, place: int) -> None:
        card = stored_card(mw.col, note_id, load_settings(mw.col))
        super().__init__(mw, tr("Another Sentence for “{word}”", word=card.word), (1000, 560))
        self._note_id, self._card = note_id, card
        self._settings = in_language(load_settings(mw.col), card.language)
        self.searcher = Searcher(self)
        self.results = Results(self, self.searcher, tickable=False)
        self.results.card.language = card.language
        self.results.card.hide_personal()
        self.button = Button(tr("&Replace sentence"), self._finish, "primary")
        self.button.setEnabled(False)
        kept = label(tr("The card keeps its schedule, and all that you have added."), style="muted")
        buttons = row(kept, Button(tr("Cancel"), self.reject), self.button, grow=kept)
        self.place = Choice(tr("The sentence to replace"))
        self.place.offer({str(i): text for i, text in enumerate(card.sentences)}, str(place))
        which = container(row(tr("In p&lace of"), self.place, grow=self.place))
        self.setLayout(column(which, self.searcher.bar, self.results, buttons, grow=self.results))
        which.setVisible(len(card.sentences) > 1)

        self.results.sentences.taken.connect(self._finish)
        bind_keys(self, {"Ctrl+Return": self._finish})
        self.searcher.listed.connect(self._enable)
        self.searcher.listed.connect(lambda: self.results.sentences.setFocus())
        self.searcher.refined.connect(self._enable)
        self.results.say(tr("Searching…"))
        self.searcher.prepare(self._settings)
        word = stored_word(note_id, card)
        self.searcher.run(lambda loaded, options, _: list_other_sentences(loaded, options, word))

    def _enable(self) -> None:
        self.button.setEnabled(bool(self.results.sentences.rows))

    def _finish(self) -> None:
        if chosen := self.results.sentences.chosen():
            self.results.finish([chosen], self._record)

    def _record(self, drafts: list[Draft]) -> None:
        record(self, drafts, self._settings, lambda new: self._replace(new[0]), with_word=False)

    def _replace(self, draft: Draft) -> None:
        kept = (draft.suggestion.definition or "") == self._card.definition
        place = int(self.place.value)

        def write(col: Collection, **_: bool) -> OpChanges:
            note_id, settings = self._note_id, self._settings
            sentences = stored_card(col, note_id, settings).sentences
            old = sentences[place] if place < len(sentences) else ""
            credits = session.suggester(settings.language).credits(old)
            return replace_sentence(
                col, note_id, draft, settings, keep_definition=kept, place=place, credits=credits
            )

        session.Writer(self).run(write, lambda _: self.accept())
