"""Retakes the pictures in docs/images. Run it with a Python that has aqt[qt] and pytest."""

import tempfile
from pathlib import Path

from harness import ROOT, Profile

IMAGES = ROOT / "docs" / "images"
SPANISH = ROOT / "tests" / "stored_cards" / "es"
"""A model-written corpus and dictionary."""


def take_card(anki):
    """Import some text, add a card as a learner does, and put its two sides next to each other."""
    from aqt.qt import QColor, QPainter, QPixmap
    from learner import add, open_suggest, search

    session = anki.module("ui.session")
    session.library().import_corpus([SPANISH / "corpus.tsv"], "es", name="My sentences")
    session.library().import_dictionary(SPANISH / "dictionary.tsv", "es", name="My words")
    session.remember(anki.col, language="es", own_language="en")
    window = open_suggest(anki)
    search(anki, window, "dormir")
    (note,) = add(anki, window)
    window.close()
    anki.col.decks.select(note.cards()[0].did)
    web, width, height, border = anki.mw.web, 520, 390, 2
    web.setFixedSize(width, height)
    anki.go_to("review")
    anki.wait_until(lambda: "[...]" in anki.text())
    picture = QPixmap(2 * width + 3 * border, height + 2 * border)
    picture.fill(QColor("lightgrey"))
    with QPainter(picture) as painter:
        anki.pause(1)
        painter.drawPixmap(border, border, web.grab())
        anki.mw.reviewer._showAnswer()
        anki.wait_until(lambda: "My sentences" in anki.text())
        anki.pause(1)
        painter.drawPixmap(width + 2 * border, border, web.grab())
    assert picture.save(str(IMAGES / "card.png"))


def take_windows(anki):
    import test_mine_window
    from learner import activate, finished, open_suggest, pick, press, search
    from test_audit_window import TEXTS, settled
    from test_batch_window import messy_deck, opened, previewed

    start = anki.module("ui.start").StartWindow.present_one(anki.mw)
    pick(start.language, "es")
    anki.wait_until(lambda: start.boxes)
    anki.screenshot(start, IMAGES / "start.png")
    start.close()
    anki.module("ui.session").remember(anki.col, known_commonest=3000)
    window = open_suggest(anki)
    search(anki, window, "ett ljus")
    anki.screenshot(window, IMAGES / "suggest.png")
    press("Alt+R")
    library = anki.window("LibraryWindow")
    finished(anki, library)
    library.command.setText("cloze-ai --home …/user_files library")
    library.tabs.setCurrentWidget(library.offers)
    anki.screenshot(library, IMAGES / "library.png")
    mine = test_mine_window.opened(anki)
    mine.source.pasted.setPlainText(" ".join(test_mine_window.sentences(anki, "nature")))
    press("Ctrl+Return")
    test_mine_window.ready(anki, mine)
    anki.screenshot(mine, IMAGES / "mine.png")
    deck = messy_deck(anki, 40)
    anki.col.remove_notes(anki.col.find_notes("Front:nothing"))
    batch = opened(anki, deck_id=deck)
    previewed(anki, batch)
    anki.screenshot(batch, IMAGES / "batch.png")
    leech = anki.col.new_note(anki.col.models.by_name("Cloze"))
    leech["Text"], leech.tags = TEXTS[0], ["leech"]
    anki.col.add_note(leech, 1)
    anki.action("Cards that need help").trigger()
    settled(anki, audit := activate(anki, anki.window("AuditWindow")))
    anki.screenshot(audit, IMAGES / "repair.png")


if __name__ == "__main__":
    for scenario in (take_card, take_windows):
        with tempfile.TemporaryDirectory() as folder:
            Profile(Path(folder)).copy_checkout().run(scenario)
