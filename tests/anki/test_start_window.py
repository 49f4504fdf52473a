"""From a fresh profile to a reviewed card. The sentences are model-written."""

import bz2
import json
import tarfile
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

pytest.importorskip("aqt")

TEXTS = {
    "es": (
        "spa",
        "Los perros ladran toda la noche.",
        "perro",
        "perros",
        "dog",
        "Bebo agua cuando tengo sed.",
    ),
    "ja": (
        "jpn",
        "昨日は魚を食べませんでした。",
        "食べる",
        "食べませんでした",
        "to eat",
        "水を飲む。",
    ),
}
ARTICLE = "https://www.example.org/a"


class Site(SimpleHTTPRequestHandler):
    def do_GET(self):
        if "_300K" in self.path:
            self.server.open.wait()
        super().do_GET()

    def log_message(self, *_):
        pass


def write_leipzig(folder, name, text):
    tables = {"sentences": f"1\t{text}", "inv_so": "7\t1", "sources": f"7\t{ARTICLE}\t2022-05-01"}
    with tarfile.open(folder / f"{name}.tar.gz", "w:gz") as tar:
        for table, row in tables.items():
            (folder / "table").write_text(f"{row}\n", "utf-8")
            tar.add(folder / "table", f"{name}/{name}-{table}.txt")


def publish(anki, wheel):
    """Every publisher on loopback. JMdict is gone, and the large news waits for `server.open`."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Site, directory=anki.folder))
    server.open = threading.Event()
    threading.Thread(target=server.serve_forever, daemon=True).start()
    site, publishers = f"http://127.0.0.1:{server.server_port}", anki.module("library.publishers")
    for name, value in vars(publishers).copy().items():
        if isinstance(value, str) and value.startswith("https://"):
            setattr(publishers, name, site)
    publishers.voice_offers = lambda _: []
    anki.module("library.downloads").TIMEOUT = 600
    files = {"eng/eng_sentences.tsv.bz2": "9\teng\tA translation.\n"}
    for language, (code, text, word, _, gloss, later) in TEXTS.items():
        files[f"{code}/{code}_sentences.tsv.bz2"] = f"1\t{code}\t{later}\n"
        files[f"{code}/{code}-eng_links.tsv.bz2"] = "1\t9\n"
        small, large = anki.module("library.published").leipzig_news(language)
        write_leipzig(anki.folder, small, text)
        write_leipzig(anki.folder, large, later)
        (folder := anki.folder / language / "en").mkdir(parents=True)
        with zipfile.ZipFile(folder / f"wty-{language}-en.zip", "w") as archive:
            archive.writestr("index.json", '{"title": "wty", "format": 3}')
            archive.writestr(
                "term_bank_1.json", json.dumps([[word, "", "", "", 0, [gloss], 0, ""]])
            )
    for name, text in files.items():
        (anki.folder / name).parent.mkdir(exist_ok=True)
        (anki.folder / name).write_bytes(bz2.compress(text.encode()))
    Path(anki.module("library.catalogue").__file__).with_suffix(".json").write_text(json.dumps([]))
    (anki.folder / "segmenter.whl").write_bytes(wheel.read_bytes())
    for pins in anki.module("ui.native_parts")._PINS["ja"]["wheels"].values():
        pins[0][0] = f"{site}/segmenter.whl"
    return server


def start(anki, language):
    from learner import activate, pick, press
    from test_repair_in_anki import shoot

    window = activate(anki, anki.window("StartWindow"))
    assert not window.button.isEnabled() and window.own_language.value == "en"
    pick(window.language, "ne")
    anki.wait_until(lambda: "No dictionary is on offer" in window.note.text() and window.boxes)
    pick(window.language, language)
    anki.wait_until(lambda: window.boxes)
    assert "No dictionary" not in window.note.text()
    kinds = [offer.kind for offer in window.boxes]
    assert kinds[-4:] == ["corpus", "dictionary", "corpus", "corpus"]
    assert kinds[:-4] == ["segmenter"] * (language == "ja")
    assert all(offer.url.startswith("http://127.0.0.1:") for offer in window.boxes)
    shoot(anki, window, f"start-{language}")
    press("Return")
    anki.wait_until(lambda: window.closed or window.jobs.problem.text())
    assert window.closed, window.jobs.problem.text()


def review(anki, window, language, deck):
    from learner import add, search

    _, _, word, form, gloss, _ = TEXTS[language]
    search(anki, window, word)
    (note,) = add(anki, window)
    assert "{{c1::" + form + "}}" in note["Text"] and note["Definition"].startswith(gloss)
    assert ARTICLE in note["Source"] and "Leipzig Corpora Collection, example.org" in note["Source"]
    assert anki.col.decks.name(note.cards()[0].did) == deck
    anki.col.decks.select(note.cards()[0].did)
    anki.go_to("review")
    anki.wait_until(lambda: "[...]" in anki.text())
    assert form not in anki.text()
    assert anki.js(anki.mw.web, "document.querySelector('.sentence').lang") == language
    anki.mw.reviewer._showAnswer()
    anki.wait_until(lambda: form in anki.text())
    anki.go_to("deckBrowser")


def the_rest_arrives_across_a_restart(anki, server):
    from aqt import gui_hooks
    from learner import open_suggest, search
    from test_repair_in_anki import shoot

    library, window = anki.module("ui.session").library(), anki.window("SuggestWindow")
    anki.wait_until(lambda: "300,000 sentences" in window.downloads.text.text())
    assert window.downloads.isVisible() and not window.first_run.isVisible()
    (first_counts,) = library.counts_folder("es").iterdir()
    assert search(anki, window, "agua")[0].suggestion.translation == "A translation."
    assert list(library.counts_folder("es").iterdir()) == [first_counts]
    shoot(anki, window, "arriving")

    anki.module("ui.window").close_all()
    server.open.set()
    anki.module("ui.work").stop_all()
    assert not library.named("more-news-es")
    (archive,) = anki.folder.glob("spa_*_300K.tar.gz")
    aside = archive.rename(anki.folder / "aside")
    gui_hooks.profile_did_open()
    window = open_suggest(anki)
    anki.wait_until(lambda: "404" in window.downloads.text.text())
    shoot(anki, window, "failed")
    aside.rename(archive)
    window.downloads.retry_button.click()
    anki.wait_until(lambda: not window.downloads.isVisible())
    assert library.named("more-news-es") and not (library.home / "wishes.json").exists()
    assert [path == first_counts for path in library.counts_folder("es").iterdir()] == [False]
    return window


def stopping_forgets_the_rest(anki, window, server):
    library = anki.module("ui.session").library()
    anki.wait_until(lambda: "300,000 sentences" in window.downloads.text.text())
    window.downloads.stop_button.click()
    server.open.set()
    anki.wait_until(lambda: not window.downloads.isVisible() and window.first_run.isVisible())
    assert not library.named("more-news-ja") and not (library.home / "wishes.json").exists()


def two_languages(anki, wheel):
    from learner import pick

    server = publish(anki, wheel)
    anki.col.remove_config("clozeAI")
    anki.action("Suggest cloze sentences").trigger()
    start(anki, "es")
    window, session = anki.window("SuggestWindow"), anki.module("ui.session")
    review(anki, window, "es", "Cloze AI (Spanish)")
    session.remember(anki.col, known_commonest=500)
    window = the_rest_arrives_across_a_restart(anki, server)

    server.open.clear()
    pick(window.language, "+")
    start(anki, "ja")
    review(anki, window, "ja", "Cloze AI (Japanese)")
    stopping_forgets_the_rest(anki, window, server)
    assert session.remember(anki.col).known_commonest == 0

    pick(window.language, "es")
    assert session.remember(anki.col).known_commonest == 500


def test_spanish_and_japanese_from_a_fresh_profile(installed):
    from fetched import native_part

    from cloze_ai.ui.runtime import this_system

    installed.run(two_languages, native_part("ja", this_system()))


def test_each_system_has_each_segmenter():
    from fetched import segmenter_pins
    from wheels import pinned

    pins = segmenter_pins()
    assert set(pins["ja"]["wheels"]) == set(pinned()) and set(pins["zh"]["wheels"]) == {"any"}
    assert set(pins["ko"]["wheels"]) == set(pinned()) - {"windows-arm64"}
