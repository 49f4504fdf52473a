import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from harness import in_anki

MESSY = [
    "{article}&nbsp;{word}",
    "{word}<br>{forms}",
    "<div>{word}</div><div>{forms}</div>",
    "<b>{word}</b>[sound:{number}.mp3]",
    "{word} [uttal]",
    "{article} {word}, {forms}",
    "{word} ({forms})",
    "{{{{c1::{word}}}}}",
]
BROKEN = ["", "[sound:only.mp3]", "xyzzy", "a*", "&lt;b&gt;"]


def messy_deck(anki, count):
    """Basic notes with English on the front and a noun of the starter on the back."""
    from anki.collection import AddNoteRequest

    starter = Path(anki.module("starter").__file__).with_name("sv")
    lines = "\n".join(path.read_text("utf-8") for path in sorted(starter.glob("*.txt")))
    nouns = [line.split(" | ") for line in lines.splitlines() if line.count(" | ") == 5]
    nouns = {noun[0]: noun for noun in nouns if noun[1] == "noun"}.values()
    rows = [["nothing", field] for field in BROKEN]
    for number, (word, _, article, forms, gloss, _) in enumerate(nouns):
        messy = MESSY[number % len(MESSY)]
        rows.append([gloss, messy.format(word=word, article=article, forms=forms, number=number)])
    deck, requests = anki.col.decks.id("Svenska::Glosor"), []
    for fields in rows[:count]:
        requests.append(AddNoteRequest(anki.col.new_note(anki.col.models.by_name("Basic")), deck))
        requests[-1].note.fields = fields
    anki.col.add_notes(requests)
    assert anki.col.note_count() == count
    return deck


def opened(anki, **source):
    anki.module("ui.batch.window").open_batch(anki.mw, **source)
    window = anki.window("BatchWindow")
    anki.wait_until(lambda: not window.source.reading.running)
    return window


def choose(choice, value):
    choice.setCurrentIndex(choice.findData(value))
    choice.activated.emit(choice.currentIndex())


def previewed(anki, window):
    window.preview_button.click()
    anki.wait_until(window.add_button.isEnabled, timeout=200)
    anki.wait_until(lambda: window.table.topLevelItemCount() == len(window.plan.cards))
    return window.plan.cards


def under_way(anki, deck):
    window = opened(anki, deck_id=deck)
    window.preview_button.click()
    anki.wait_until(lambda: window.table.topLevelItemCount() > len(BROKEN) + 2)
    return window


def added(anki, window):
    window.add_button.click()
    anki.wait_until(lambda: window.message.text().startswith("✓"))
    return len(anki.col.find_notes("tag:cloze-ai"))


def press(widget, keys):
    from aqt.qt import QKeySequence
    from PyQt6.QtTest import QTest

    widget.activateWindow()
    widget.setFocus()
    assert QTest.qWaitForWindowActive(widget.window())
    QTest.keySequence(widget, QKeySequence(keys))


def type_over(box, text):
    box.selectAll()
    box.insert(text)
    press(box, "Return")


@in_anki
def test_a_messy_deck_goes_through_preview_add_review_and_undo(anki):
    col, mw = anki.col, anki.mw
    deck = messy_deck(anki, 500)
    before = col.db.all("select * from notes"), col.db.scalar("select scm from col")
    window = opened(anki, deck_id=deck)
    assert (window.source.word.currentText(), window.source.status.text()) == ("Back", "500 notes")
    assert window.minimumSizeHint().width() < 1200 and window.minimumSizeHint().height() < 660

    rows = previewed(anki, window)
    assert all(row.skip for row in rows[: len(BROKEN)])
    ready = sum(row.ticked for row in rows)
    assert (len(rows), col.note_count()) == (500, 500)
    assert ready > 480

    table = window.table
    table.setCurrentItem(table.topLevelItem(len(BROKEN)))
    press(table, "Space")
    press(table, "Down")
    first = rows[table.position].suggestion
    press(table, "Right")
    anki.wait_until(lambda: window.row_form.sentence.text() != first.sentence)
    assert rows[table.position].suggestion.sentence != first.sentence
    type_over(window.row_form.definition, "my <own> words")
    type_over(window.row_form.sentence, f"Här står ordet {first.word} i dag.")
    anki.wait_until(lambda: f"Här står ordet [{first.word}] i dag." in table.currentItem().text(1))
    assert "will be lost" in anki.message(window.close, "Cancel")
    assert added(anki, window) == ready - 1
    window.close()

    col.decks.select(col.decks.id("Cloze AI"))
    anki.go_to("review")
    anki.wait_until(lambda: "my <own> words" in anki.text())
    mw.reviewer._showAnswer()
    back = "document.querySelector('#qa').textContent"  # an easier sentence may open the card
    anki.wait_until(lambda: f"Här står ordet {first.word} i dag." in anki.js(mw.web, back))
    mw.reviewer._answerCard(3)
    anki.wait_until(lambda: col.db.scalar("select count() from revlog") and not mw.progress.busy())
    anki.go_to("deckBrowser")

    steps = []
    while col.note_count() > 500:
        steps.append(col.undo_status().undo)
        col.undo()
    assert steps == ["Answer Card", "Select Deck", "Add Cloze Cards"]
    assert (col.db.all("select * from notes"), col.db.scalar("select scm from col")) == before
    assert not col.decks.by_name("Cloze AI")


@in_anki
def test_words_come_from_selected_notes_a_search_or_a_pasted_list(anki):
    messy_deck(anki, 20)
    note_ids = sorted(anki.col.find_notes(""))
    anki.col.tags.bulk_add(note_ids[-2:], "leech")
    window = opened(anki, note_ids=note_ids[-4:])
    assert len(previewed(anki, window)) == 4
    assert added(anki, window) == 4

    choose(window.source.kind, "search")
    window.source.search.setText("(tag:leech")
    anki.wait_until(lambda: "Invalid search" in window.source.status.text())
    window.source.search.setText("tag:leech")
    window.rules.again.setChecked(True)
    assert [row.state for row in previewed(anki, window)] == ["ready", "ready"]

    choose(window.source.kind, "list")
    window.preview_button.click()
    anki.wait_until(lambda: "no words" in window.message.text())
    window.source.pasted.setPlainText("mjölk - milk\nxyzzy\nett bröd")
    choose(window.rules.sentences, "2")
    assert [row.ticked for row in previewed(anki, window)] == [True, True, False, True, True]
    choose(window.view, "skipped")
    assert [i for i in range(5) if not window.table.topLevelItem(i).isHidden()] == [2]
    assert added(anki, window) == 8


@in_anki
def test_a_files_columns_are_told_and_can_be_changed(anki):
    path = anki.folder / "words.csv"
    rows = "milk;Milch;mjölk;Swedish;99\nbread;Brot;bröd;Swedish;1\ndog;Hund;pies;Polish;1"
    path.write_text(f"English;German;Term;Language;Status\n{rows}", "utf-8")
    window = opened(anki)
    choose(window.source.kind, "file")
    window.source.path.setText(str(path))
    taken = "words in 3 (Term), meanings in 1 (English). Dropped: 1 in another language."
    anki.wait_until(lambda: taken in window.source.status.text())
    choose(window.source.meaning, "1")
    anki.wait_until(lambda: "meanings in 2 (German)" in window.source.status.text())
    assert [card.word.meaning for card in previewed(anki, window)] == ["Milch", "Brot"]

    settings = anki.module("ui.settings").SettingsWindow.present_one(anki.mw)
    settings.known.word_list.setText(str(path))
    settings.known.word_list.editingFinished.emit()
    anki.wait_until(lambda: "1 word is not known yet" in settings.known.taken.text())


@in_anki
def test_sentences_fill_an_empty_field(anki):
    note = anki.col.new_note(anki.col.models.by_name("Basic"))
    note["Front"] = "mjölk"
    anki.col.add_note(note, 1)
    window = opened(anki)
    choose(window.rules.mode, "fill")
    previewed(anki, window)
    assert added(anki, window) == 0
    assert "<b>mjölk" in anki.col.get_note(note.id)["Back"]


@contextmanager
def sync_server(anki):
    """Anki's own server, on this machine, with the profile logged in."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {"HOST": "127.0.0.1", "PORT": str(port), "BASE": anki.folder, "USER1": "a:b"}
    environment = os.environ | {f"SYNC_{name}": str(value) for name, value in settings.items()}
    server = subprocess.Popen([sys.executable, "-m", "anki.syncserver"], env=environment)

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        anki.wait_until(listening)
        url = f"http://127.0.0.1:{port}/"
        anki.mw.pm.set_custom_sync_url(url)
        anki.mw.pm.set_sync_key(anki.col.sync_login("a", "b", url).hkey)
        yield
    finally:
        anki.mw.pm.clear_sync_auth()
        server.kill()


@in_anki
def test_a_run_survives_stop_a_full_sync_closing_and_a_profile_switch(anki):
    from aqt import gui_hooks
    from aqt.sync import full_upload

    deck = messy_deck(anki, 500)
    with sync_server(anki):
        window, synced = under_way(anki, deck), []
        full_upload(anki.mw, None, lambda: synced.append(window.plan.searched))
        anki.wait_until(lambda: synced)
    anki.wait_until(lambda: window.plan.searched > synced[0] and not anki.mw.progress.busy())
    window.stop_button.click()
    anki.wait_until(window.add_button.isEnabled)
    cards = added(anki, window)
    assert 0 < cards < window.plan.searched < 500

    window.stop_button.click()
    batch = window.plan
    anki.wait_until(lambda: batch.running)
    window.close()
    anki.wait_until(lambda: not batch.running)

    batch = under_way(anki, deck).plan
    reopened = []
    gui_hooks.profile_did_open.append(lambda: reopened.append(True))
    anki.mw.unloadProfile(anki.mw.loadProfile)
    anki.wait_until(lambda: reopened and not batch.running)
    assert batch.searched < 500
    assert not anki.module("ui.window").open_windows
    assert anki.col.note_count() == 500 + cards
    assert anki.col.fix_integrity()[1]
