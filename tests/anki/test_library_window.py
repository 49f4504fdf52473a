import json
import shlex
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from harness import in_anki

pytest.importorskip("aqt")
from aqt.qt import QApplication
from learner import activate, choose, drop, finished, found, open_suggest, press, search

NEWS = "Tjuven dömdes till två års fängelse i går.\nDet snöar mycket i fjällen i vinter.\n"
FEED = """<rss version="2.0"><channel><title>Nytt</title><item><title>Väder</title>
<description>{}</description></item></channel></rss>"""


class Site(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path != "/endless.txt":
            return super().do_GET()
        self.send_response(200)
        self.end_headers()
        try:
            while not threading.Event().wait(0.02):
                self.wfile.write(NEWS.encode() * 1000)
        except OSError:
            return None

    def log_message(self, *_):
        pass


def serve(anki):
    """Start a site on loopback, and point this copy of the add-on's catalogue at it."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Site, directory=anki.folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    site = f"http://127.0.0.1:{server.server_port}"
    (anki.folder / "news.txt").write_text(NEWS, "utf-8")
    (anki.folder / "words.tsv").write_text("fjäll\tmountain\n", "utf-8")
    shared = {"language": "sv", "size": 2000, "licence": "CC0"}
    files = {"news.txt": "corpus", "endless.txt": "corpus", "words.tsv": "dictionary"}
    offers = [
        {"name": Path(file).stem, "title": file, "kind": kind, "url": f"{site}/{file}", **shared}
        for file, kind in files.items()
    ]
    catalogue = Path(anki.module("library.catalogue").__file__).with_suffix(".json")
    catalogue.write_text(json.dumps(offers))
    publishers = anki.module("library.publishers")
    publishers._news = publishers._tatoeba = publishers._dictionaries = lambda *_: []
    return site


def select(anki, library, name):
    finished(anki, library)
    activate(anki, library).items_tab.table.setFocus()
    library.items_tab.table.keyboardSearch(name)
    anki.pause(QApplication.keyboardInputInterval() / 1000 + 0.05)
    assert library.items_tab.table.value.name == name


def answer(text):
    def fill(dialog):
        dialog.setTextValue(text)
        dialog.accept()

    return fill


@in_anki
def test_a_learner_fills_and_arranges_the_library(anki):
    site = serve(anki)
    window = open_suggest(anki)
    library = the_first_run_offers_downloads(anki, window)
    a_download_can_be_stopped(anki, library)
    own_texts_come_in(anki, library, site)
    items_are_arranged(anki, library, window)
    press("Alt+C")
    anki.wait_until(lambda: "cloze-ai" in QApplication.clipboard().text())
    assert shlex.split(QApplication.clipboard().text())[2].endswith("user_files")


def the_first_run_offers_downloads(anki, window):
    search(anki, window, "fjäll")
    assert all("2 kB" in b.text() and "CC0" in b.text() for b in window.first_run.buttons)
    for button in window.first_run.buttons.copy():
        button.click()
    library = anki.window("LibraryWindow")
    assert {"news", "words"} <= set(finished(anki, library))
    assert "news: kept 2 sentences" in library.jobs.report.text()
    anki.wait_until(lambda: not window.first_run.isVisible())
    assert any("news" in row.suggestion.source for row in found(anki, window))
    return library


def a_download_can_be_stopped(anki, library):
    activate(anki, library)
    press("Alt+D")
    library.offers.table.setFocus()
    press("Down", "Return")
    anki.wait_until(library.jobs.cancel_button.isVisible)
    assert "stops the work" in anki.message(library.close, "Cancel")
    library.jobs.cancel_button.click()
    assert "endless" not in finished(anki, library)
    assert "Nothing was changed" in library.jobs.report.text()
    library.tabs.setCurrentIndex(0)


def own_texts_come_in(anki, library, site):
    (anki.folder / "book").mkdir()
    (anki.folder / "book" / "one.txt").write_text("Katten sover i soffan hela dagen.")
    (anki.folder / "cut.txt.gz").write_bytes(b"\x1f\x8b\x08")
    for name in ("book", "cut.txt.gz"):
        drop(library, anki.folder / name)
        choose(anki, "Add as texts")
    assert "book" in finished(anki, library)
    assert "cut.txt.gz" in library.jobs.problem.text()
    drop(library, anki.folder / "cut.txt.gz")
    choose(anki, "Install as a language pack")
    finished(anki, library)
    assert "cut.txt.gz" in library.jobs.problem.text()

    *_, pasted, feed = library.imports.menu.actions()
    anki.modal(pasted.trigger, answer("Vi cyklar till havet på söndag."))
    (anki.folder / "feed.xml").write_text(FEED.format("Solen skiner över hela landet."), "utf-8")
    anki.modal(feed.trigger, answer(f"{site}/feed.xml"))
    assert "Pasted text (sv)" in finished(anki, library)
    (name,) = [item.name for item in library.items_tab.table.values if item and item.feed]
    (anki.folder / "feed.xml").write_text(FEED.format("Det blir kallt i natt igen."), "utf-8")
    select(anki, library, name)
    library.items_tab.refresh.click()
    finished(anki, library)
    assert "kept 1 sentence," in library.jobs.report.text()


def items_are_arranged(anki, library, window):
    select(anki, library, "book")
    anki.modal(library.items_tab.rename.click, answer("<i>Bok</i>"))
    finished(anki, library)
    library.items_tab.up.click()
    assert finished(anki, library)[:2] == ["<i>Bok</i>", "news"]
    select(anki, library, "news")
    press("Space")
    finished(anki, library)
    anki.wait_until(lambda: window.corpus.findData("news") < 0)
    assert not any("news" in row.suggestion.source for row in found(anki, window))
    select(anki, library, "<i>Bok</i>")
    assert "“<i>Bok</i>”" in anki.message(library.items_tab.remove.click, "Remove")
    assert "<i>Bok</i>" not in finished(anki, library)
    activate(anki, library)


@in_anki
def test_text_in_another_language_is_imported_only_on_a_second_click(anki):
    text = "We went to the shop to buy some milk, but it was already closed."
    (path := anki.folder / "shop.txt").write_text(text, "utf-8")
    window = anki.module("ui.library.window").open_library(anki.mw)
    window.imports.texts([path])
    assert "shop" not in finished(anki, window)
    assert "looks like English, not Swedish" in window.jobs.problem.text()
    assert window.jobs.force_button.isVisible()
    window.jobs.force_button.click()
    assert "shop" in finished(anki, window) and not window.jobs.force_button.isVisible()
