"""The window “Cards that need help”. It changes a card only when a repair is chosen."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from time import monotonic
from typing import TYPE_CHECKING

import aqt
from anki.collection import Collection, OpChanges
from anki.decks import DeckId
from aqt import gui_hooks
from aqt.main import AnkiQt
from aqt.qt import QTimer

from ...cards.audit import NO_MODEL, Audit, Checked, ClozeCard, audit_summary
from ...cards.card import Draft
from ...cards.repairs import Repair, repairs_for
from ...cards.wording import time_left
from ...messages import tr
from ...notes.cloze_cards import LEECH_TAG, cloze_cards, likeliest_language
from ...notes.known import search_options
from ...notes.repairing import write_repair
from ...notes.settings import in_language, load_settings
from ...notes.sources import deck_search
from .. import session
from ..layout import STRETCH, column, row
from ..plain import label
from ..recording import record
from ..widgets import Button, Choice, Message, ThinBar, bind_keys, deck_names, language_names
from ..window import Window
from ..work import Worker
from .panel import RepairPanel
from .table import AuditTable

if TYPE_CHECKING:
    from ...suggest import Suggester

_REFRESH_MS = 100
_LEECHES = f"tag:{LEECH_TAG}"
_VIEWS = {"": tr("Those that need help"), "all": tr("All")}
_KEYS = tr("Enter makes the marked repair. A card keeps its schedule and all that you wrote.")


def open_audit(mw: AnkiQt, *, deck_id: int = 0, card_ids: Sequence[int] = ()) -> None:
    """Check some cards or a deck, or else the leeches."""
    scopes = {_LEECHES: tr("Leeches"), "deck:*": tr("All cloze cards")}
    scopes |= {deck_search(mw.col, name): name for name in deck_names(mw.col)}
    search = _LEECHES
    if deck := deck_id and mw.col.decks.name_if_exists(DeckId(deck_id)):
        scopes[search := deck_search(mw.col, deck)] = deck
    elif card_ids:
        scopes = {(search := f"cid:{','.join(map(str, card_ids))}"): tr("Chosen cards"), **scopes}
    session.open_anew(AuditWindow, mw, scopes, search, "all" if card_ids else "")


class AuditWindow(Window):
    def __init__(self, mw: AnkiQt, scopes: dict[str, str], search: str, view: str) -> None:
        super().__init__(mw, tr("Cards That Need Help"), (1040, 700))
        self.audit: Audit | None = None
        self._settings, self._started = load_settings(mw.col), (0.0, 0)
        self._shown: Checked | None = None
        self._seen_notes: set[int] = set()
        self.message, self.summary, self._bar = Message(), label(), ThinBar()
        self.worker, self.finder, self.follower = (
            Worker(self, self.message.complain) for _ in range(3)
        )
        self.writer, self._timer = session.Writer(self), QTimer(self)
        self.scope = Choice(tr("Cards"), 18).offer(scopes, search)
        self.language = Choice(tr("Language"), 9)
        self.view = Choice(tr("Show"), 16).offer(_VIEWS, view)
        self.table, self.panel = AuditTable(), RepairPanel()
        self.stop_button = Button(tr("&Stop"), self._stop_or_go_on)
        self.edit_button = self.table.button(tr("E&dit in browser"), self._edit, bool)
        top = row(tr("&Cards"), self.scope, tr("&Language"), self.language, STRETCH)
        top.addLayout(row(tr("S&how"), self.view))
        state = row(self.summary, self.stop_button, grow=self.summary)
        close = Button(tr("Close"), self.reject)
        bottom = row(self.message, STRETCH, self.edit_button, close, grow=self.message)
        self.setLayout(
            column(top, state, self._bar, self.table, self.panel, bottom, grow=self.table)
        )
        self._connect()
        self._redraw()
        self._choose_language()

    def _connect(self) -> None:
        self.scope.activated.connect(self._choose_language)
        self.language.activated.connect(self._start)
        self.library_changed.connect(self._start)
        self.view.activated.connect(self._redraw)
        self.restyled.connect(self._redraw)
        self.writer.ended.connect(self._check_again)
        self.panel.chosen.connect(self._repair)
        for signal in (self._timer.timeout, self.worker.busy, self.table.value_changed):
            signal.connect(self._refresh)
        bind_keys(self.table, self.panel.keys)
        bind_keys(self, {"Ctrl+Z": self.mw.undo})
        gui_hooks.state_did_undo.append(self._undone)
        self.finished.connect(lambda: gui_hooks.state_did_undo.remove(self._undone))
        gui_hooks.operation_did_execute.append(self._follow)
        self.finished.connect(lambda: gui_hooks.operation_did_execute.remove(self._follow))
        self.finished.connect(self._timer.stop)

    def _choose_language(self) -> None:
        col, search, settings = self.mw.col, self.scope.value, load_settings(self.mw.col)

        def read(_: object) -> tuple[str, list[str]]:
            code = likeliest_language(col, col.find_cards(search), settings) or settings.language
            return code, [settings.language, *session.library().languages()]

        def go_on(found: tuple[str, list[str]]) -> None:
            self.language.offer(language_names({found[0], *found[1]}), found[0])
            self._start()

        self.worker.run(read, go_on, uses_collection=True)

    def _start(self) -> None:
        self.audit, col, search = None, self.mw.col, self.scope.value
        self.follower.cancel()
        self.table.start_over()
        self.message.say()
        language = self.language.value or self._settings.language
        settings = self._settings = in_language(load_settings(col), language)

        def read(loaded: Suggester) -> Audit:
            cards = cloze_cards(col, col.find_cards(search), settings)
            return Audit(cards, loaded, search_options(col, settings, loaded), language)

        session.prepare(self.worker, language, read, self._run)

    def _run(self, audit: Audit) -> None:
        self.audit, self._started = audit, (monotonic(), len(audit.checked))
        self.table.setFocus()
        self.worker.run(audit.run, lambda _: self._conclude(audit))

    def _conclude(self, audit: Audit) -> None:
        if not audit.cards:
            self.message.say(tr("There are no such cloze cards. Choose others under Cards."))
        elif audit.lacks_model:
            self.message.complain(f"{NO_MODEL} " + tr("Download a model in the Library."))
        elif not self.message.text() and self.table.value:
            self.message.say(_KEYS, "muted")

    def _stop_or_go_on(self) -> None:
        if self.worker.running:
            self.worker.cancel()
        elif self.audit:
            self._run(self.audit)

    def _redraw(self) -> None:
        self.table.shows_all = bool(self.view.value)
        self.table.redraw()

    def _refresh(self) -> None:
        if self.closed:
            return
        audit, busy = self.audit, self.worker.running
        behind = self.table.draw(audit.checked if audit else [])
        self._timer.start(_REFRESH_MS) if busy or behind else self._timer.stop()
        texts = [audit_summary(audit) if audit else tr("Getting ready…") if busy else ""]
        if audit and busy:
            since, before = self._started
            texts.append(time_left(monotonic() - since, len(audit.checked) - before, audit.left))
        self.summary.setText(", ".join(filter(None, texts)))
        self._bar.setVisible(busy)
        self._bar.set_share(len(audit.checked) / len(audit.cards) if audit and audit.cards else 0)
        self.stop_button.setText(tr("&Stop") if busy else tr("Contin&ue"))
        self.stop_button.setVisible(busy or bool(audit and audit.left))
        self._show(self.table.value if audit else None)

    def _show(self, checked: Checked | None) -> None:
        if checked is self._shown:
            return
        self._shown, audit = checked, self.audit
        self.finder.cancel()
        self.panel.show_card(checked, None if checked else ())
        if checked and audit:
            self._seen_notes.add(checked.card.note_id)
            self.finder.run(
                lambda _: repairs_for(checked, audit),
                lambda repairs: self.panel.show_card(checked, repairs),
            )

    def _repair(self, repair: Repair) -> None:
        checked, audit = self._shown, self.audit
        if not (checked and audit) or self.writer.running or self.follower.running:
            return

        def write(drafts: list[Draft]) -> None:
            self._write(checked, replace(repair, draft=next(iter(drafts), repair.draft)), audit)

        if repair.draft and checked.card.word:
            record(self, [repair.draft], self._settings, write, with_word=False)
        else:
            write([])

    def _write(self, checked: Checked, repair: Repair, audit: Audit) -> None:
        settings = self._settings

        def write(col: Collection, **leave: bool) -> OpChanges:
            credits = audit.suggester.credits(checked.front.sentence)
            return write_repair(col, checked, repair, settings, credits=credits, **leave)

        text = tr("Repaired. Ctrl+Z takes it back.")
        if checked.card.is_leech and checked.card.is_suspended:
            text = tr("Repaired, and back in your reviews. Ctrl+Z takes both back.")
        self.writer.run(write, lambda _: self.message.say(f"✓ {text}", "success"))

    def _follow(self, changes: OpChanges, _: object) -> None:
        if changes.note or changes.card:
            self._check_again()

    def _check_again(self) -> None:
        """Check the cards that were in view and have changed, as by a repair or an undo."""
        if not (audit := self.audit):
            return
        col, settings = self.mw.col, self._settings
        seen = {
            one.card.card_id: position
            for position, one in enumerate(audit.checked.copy())
            if one.card.note_id in self._seen_notes
        }

        def check(cards: list[ClozeCard]) -> None:
            for card in cards:
                if card != audit.checked[seen[card.card_id]].card:
                    audit.checked[seen[card.card_id]] = audit.check(card)

        def go_on(cards: list[ClozeCard]) -> None:
            self.follower.run(lambda _: check(cards), lambda _: self._refresh())

        self.follower.run(lambda _: cloze_cards(col, seen, settings), go_on, uses_collection=True)

    def _undone(self, _: object) -> None:
        self.message.say(_KEYS, "muted")

    def _edit(self, checked: Checked) -> None:
        aqt.dialogs.open("Browser", self.mw, search=(f"cid:{checked.card.card_id}",))
