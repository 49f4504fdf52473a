"""The browser's Notes → Add sound."""

from collections.abc import Sequence
from dataclasses import replace

from anki.collection import OpChangesWithCount
from anki.notes import NoteId
from aqt.main import AnkiQt

from ..cards.card import Draft
from ..library.films import Films
from ..messages import tr, tr_n
from ..notes.add_sound import SilentNote, add_sounds, silent_notes
from ..notes.settings import load_settings
from . import session
from .layout import STRETCH, column, row
from .library.window import open_library
from .plain import label, toast
from .recording import record, recorder
from .top_up import SYNC_FIRST
from .widgets import Button, Message
from .window import Window
from .work import Worker


def open_add_sound(mw: AnkiQt, note_ids: Sequence[NoteId]) -> None:
    session.open_anew(AddSoundWindow, mw, note_ids)


def _with_clips(notes: list[SilentNote]) -> list[SilentNote]:
    """The notes, with the clip of each sentence that an imported film has."""
    if not Films(session.library()).imported():
        return notes
    suggesters = {code: session.suggester(code) for code in {one.card.language for one in notes}}
    found = []
    for note in notes:
        credits = suggesters[note.card.language].credits
        first, *others = (
            replace(one, clip=next((c.clip for c in credits(one.sentence) if c.clip), None))
            for one in note.draft.sentences
        )
        draft = replace(note.draft, suggestion=first, others=tuple(others))
        found.append(replace(note, draft=draft))
    return found


class AddSoundWindow(Window):
    def __init__(self, mw: AnkiQt, note_ids: Sequence[NoteId]) -> None:
        super().__init__(mw, tr("Add Sound"), (520, 160))
        self._settings = replace(load_settings(mw.col), record=True)
        self._notes: list[SilentNote] = []
        self.message = Message()
        self._worker, self._writer = Worker(self, self.message.complain), session.Writer(self)
        self.button = Button(tr("&Add sound"), self._add, "primary")
        self.button.setEnabled(False)
        self.library_button = Button(tr("Lib&rary…"), lambda: open_library(mw))
        self.library_button.hide()
        buttons = row(self.library_button, STRETCH, Button(tr("Cancel"), self.reject), self.button)
        self.setLayout(column(self.message, label(SYNC_FIRST, style="muted"), STRETCH, buttons))
        self.library_changed.connect(lambda: self._show(self._notes))
        self.message.say(tr("Reading the notes…"), "muted")
        self._worker.run(
            lambda _: silent_notes(mw.col, note_ids, self._settings),
            lambda notes: self._worker.run(lambda _: _with_clips(notes), self._show),
            uses_collection=True,
        )

    def _show(self, notes: list[SilentNote]) -> None:
        self._notes, drafts = notes, [note.draft for note in notes]
        codes = {note.card.language for note in notes}
        can_record = any(
            recorder(replace(self._settings, language=code)).has_work(drafts) for code in codes
        )
        self.button.setEnabled(can_record)
        self.library_button.setVisible(bool(notes) and not can_record)
        if not notes:
            self.message.say(tr("These notes have their sounds already."), "muted")
        elif not can_record:
            self.message.complain(tr("Download a voice in the library first."))
        else:
            text = tr_n(
                "{count} note lacks a sound. Its schedule, sounds and pictures stay.",
                "{count} notes lack a sound. Their schedules, sounds and pictures stay.",
                len(notes),
            )
            self.message.say(text, "")

    def _add(self) -> None:
        def done(added: OpChangesWithCount) -> None:
            self.accept()
            text = tr_n(
                "Added sound to {count} note.", "Added sound to {count} notes.", added.count
            )
            toast(self.mw, text)

        def write(drafts: list[Draft]) -> None:
            notes = [SilentNote(one.card, d) for one, d in zip(self._notes, drafts, strict=True)]
            self._writer.run(lambda col, **_: add_sounds(col, notes, self._settings), done)

        drafts = [note.draft for note in self._notes]
        languages = [note.card.language for note in self._notes]
        record(self, drafts, self._settings, write, languages=languages)
