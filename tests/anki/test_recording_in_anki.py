"""Each window that makes or changes a card records it."""

import re
import threading
from dataclasses import replace

import pytest

pytest.importorskip("aqt")
from aqt import gui_hooks
from aqt.qt import QApplication
from learner import add, finished, open_suggest, press, search
from test_batch_window import added, previewed
from test_rotation_in_anki import shot


def sounds(note):
    note.load()
    return re.findall(r"cloze-ai-\w+\.mp3", "".join(note.fields))


def played(note):
    """What the reviewer plays on the back: the name of a file, or else "speech"."""
    card = note.cards()[0]
    gui_hooks.reviewer_will_play_answer_sounds(card, card.answer_av_tags())
    return [getattr(tag, "filename", "speech") for tag in card.answer_av_tags()]


def install_the_voice(anki, window, folder, files):
    press("Alt+R")
    finished(anki, library := anki.window("LibraryWindow"))
    (offer,) = [one for one in library.offers.table.values if one and one.kind == "voice"]
    library.jobs.download(replace(offer, files=files), folder)
    assert "voice-en" in finished(anki, library), library.jobs.problem.text()
    shot(anki, library, "library")
    library.close()


def a_batch_is_stopped_and_then_added_in_part_without_sound(anki):
    deck = anki.col.decks.id("Words")
    for word in ("fridge", "pillow", "spoon"):
        note = anki.col.new_note(anki.col.models.by_name("Basic"))
        note.fields = [word, ""]
        anki.col.add_note(note, deck)
    anki.module("ui.batch.window").open_batch(anki.mw, deck_id=deck)
    window = anki.window("BatchWindow")
    anki.wait_until(lambda: not window.source.reading.running)
    previewed(anki, window)
    recording, before = anki.module("ui.recording"), anki.col.note_count()
    load, gate = recording.load_recorder, threading.Event()
    recording.load_recorder = lambda: gate.wait(30) and load()
    window.add_button.click()
    dialog = anki.wait_until(QApplication.activeModalWidget)
    shot(anki, dialog, "recording")
    dialog.stop_button.click()
    gate.set()
    anki.pause(0.3)
    assert anki.col.note_count() == before and window.add_button.isEnabled()
    record = recording.Recorder.record

    def record_and_skip(*arguments, **options):
        gate.clear()
        anki.mw.taskman.run_on_main(skip)
        gate.wait(30)
        return record(*arguments, **options)

    def skip():
        window.findChildren(recording.RecordingDialog)[-1].skip_button.click()
        gate.set()

    recording.Recorder.record = record_and_skip
    assert added(anki, window) > 2 and len(anki.col.find_notes("Audio:*.mp3*")) == 2
    recording.Recorder.record = record


def scenario(anki, folder, files):
    session = anki.module("ui.session")
    session.remember(anki.col, language="en", rotate=1, speak=True, level_asked=True)
    window = open_suggest(anki)
    install_the_voice(anki, window, folder, files)
    search(anki, window, "umbrella")
    (note,) = add(anki, window)
    word, sentence = sounds(note)
    assert played(note) == [word, sentence]
    assert not note.cards()[0].question_av_tags()

    anki.module("ui.suggest.another").open_another(anki.mw, note.cards()[0])
    another = anki.window("AnotherWindow")
    anki.wait_until(another.button.isEnabled)
    another.button.click()
    anki.wait_until(lambda: another.closed or QApplication.activeModalWidget())
    anki.wait_until(lambda: another.closed)
    assert word in sounds(note) and sentence not in sounds(note) and len(sounds(note)) == 2

    anki.module("ui.top_up").open_top_up(anki.mw, [note.id])
    more = anki.window("TopUpWindow")
    anki.wait_until(more.button.isEnabled)
    more.button.click()
    anki.wait_until(lambda: more.closed)
    assert len(sounds(note)) > 2

    a_batch_is_stopped_and_then_added_in_part_without_sound(anki)
    assert not anki.col.media.check().missing
    settings = anki.module("ui.settings").SettingsWindow.present_one(anki.mw)
    settings.tabs.setCurrentWidget(settings.cards)
    shot(anki, settings, "settings")
    settings.close()
    session.remember(anki.col, record=False)
    search(anki, window, "towel")
    (silent,) = add(anki, window)
    assert played(silent) == ["speech"]
    silent["Audio"] = "[sound:mine.mp3]"
    anki.col.update_note(silent)
    assert played(silent) == ["speech", "mine.mp3"], "a word's sound leaves the speech on"
    silent["Audio"] = ""
    anki.col.update_note(silent)
    anki.module("ui.add_sound").open_add_sound(anki.mw, [silent.id, note.id])
    adding = anki.window("AddSoundWindow")
    anki.wait_until(adding.button.isEnabled)
    assert adding.message.text().startswith("1 note lacks")
    shot(anki, adding, "add-sound")
    adding.button.click()
    anki.wait_until(lambda: adding.closed)
    assert len(sounds(silent)) == 2 and not anki.col.media.check().unused


def test_every_window_records_its_cards(profile, tmp_path):
    from tests.tiny_voice import publish

    profile.run(scenario, tmp_path / "voice", publish(tmp_path / "voice").files)
