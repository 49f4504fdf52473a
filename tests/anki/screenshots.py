"""Retakes the pictures in docs/images. Run it with a Python that has aqt[qt] and pytest."""

import tempfile
from pathlib import Path

from harness import ROOT, Profile

IMAGES = ROOT / "docs" / "images"


def take(anki):
    import test_mine_window
    from learner import finished, open_suggest, pick, press, search
    from test_batch_window import messy_deck, opened, previewed

    start = anki.module("ui.start").StartWindow.present_one(anki.mw)
    pick(start.language, "es")
    anki.wait_until(lambda: start.boxes)
    anki.screenshot(start, IMAGES / "start.png")
    start.close()
    anki.module("ui.session").remember(anki.col, known_commonest=3000)
    window = open_suggest(anki)
    search(anki, window, "ett ljus")
    for theme in ("dark", "light"):
        anki.theme(dark=theme == "dark")
        anki.screenshot(window, IMAGES / f"dialog-{theme}.png")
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
    batch = opened(anki, deck_id=messy_deck(anki, 40))
    previewed(anki, batch)
    anki.screenshot(batch, IMAGES / "batch.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        Profile(Path(folder)).copy_checkout().run(take)
