"""From a fresh profile to a reviewed card. The sentences are model-written."""

import bz2
import json
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

pytest.importorskip("aqt")

TEXTS = {
    "es": ("spa", "Los perros ladran toda la noche.", "perro", "perros"),
    "ja": ("jpn", "昨日は魚を食べませんでした。", "食べる", "食べませんでした"),
}


class Site(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def publish(anki, wheel):
    """Every publisher on loopback. The first source of each dictionary is gone."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Site, directory=anki.folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    site, publishers = f"http://127.0.0.1:{server.server_port}", anki.module("library.publishers")
    publishers._SENTENCES = publishers._SENTENCES.replace(publishers.TATOEBA, site)
    publishers.TATOEBA = publishers.YOMITAN = publishers.WIKDICT = publishers.STARDICT = site
    publishers._INTO_ENGLISH = {}
    files = {"eng/eng_sentences.tsv.bz2": "9\teng\tA translation.\n"}
    for code, text, *_ in TEXTS.values():
        files[f"{code}/{code}_sentences.tsv.bz2"] = f"1\t{code}\t{text}\n"
        files[f"{code}/{code}-eng_links.tsv.bz2"] = "1\t9\n"
    for name, text in files.items():
        (anki.folder / name).parent.mkdir(exist_ok=True)
        (anki.folder / name).write_bytes(bz2.compress(text.encode()))
    for name, row in (("Spanish", "perro\tdog\n"), ("Japanese", "食べる\tto eat\n")):
        archive = anki.folder / f"{name}-English Wiktionary dictionary stardict.tar.gz"
        (anki.folder / "words.tsv").write_text(row, "utf-8")
        with tarfile.open(archive, "w:gz") as tar:
            tar.add(anki.folder / "words.tsv", "words.tsv")
    Path(anki.module("library.catalogue").__file__).with_suffix(".json").write_text(json.dumps([]))
    (anki.folder / "segmenter.whl").write_bytes(wheel.read_bytes())
    for pins in anki.module("ui.native_parts")._PINS["ja"]["wheels"].values():
        pins[0][0] = f"{site}/segmenter.whl"


def start(anki, language):
    from learner import activate, pick, press

    window = activate(anki, anki.window("StartWindow"))
    assert not window.button.isEnabled() and window.own_language.value == "en"
    pick(window.language, language)
    anki.wait_until(lambda: window.boxes)
    kinds = [offer.kind for offer in window.boxes]
    assert kinds == ["segmenter"] * (language == "ja") + ["corpus", "dictionary"]
    assert all(offer.url.startswith("http://127.0.0.1:") for offer in window.boxes)
    press("Return")
    anki.wait_until(lambda: window.closed or window.jobs.problem.text())
    assert window.closed, window.jobs.problem.text()


def review(anki, window, language, deck):
    from learner import add, search

    *_, word, form = TEXTS[language]
    search(anki, window, word)
    (note,) = add(anki, window)
    assert "{{c1::" + form + "}}" in note["Text"] and note["Translation"] == "A translation."
    assert note["Definition"].startswith(("dog", "to eat"))
    assert anki.col.decks.name(note.cards()[0].did) == deck
    anki.col.decks.select(note.cards()[0].did)
    anki.go_to("review")
    anki.wait_until(lambda: "[...]" in anki.text())
    assert form not in anki.text()
    assert anki.js(anki.mw.web, "document.querySelector('.sentence').lang") == language
    anki.mw.reviewer._showAnswer()
    anki.wait_until(lambda: form in anki.text())
    anki.go_to("deckBrowser")


def two_languages(anki, wheel):
    from learner import pick

    publish(anki, wheel)
    anki.col.remove_config("clozeAI")
    anki.action("Suggest cloze sentences").trigger()
    start(anki, "es")
    window, session = anki.window("SuggestWindow"), anki.module("ui.session")
    review(anki, window, "es", "Cloze AI (Spanish)")
    session.remember(anki.col, known_commonest=500)

    pick(window.language, "+")
    start(anki, "ja")
    review(anki, window, "ja", "Cloze AI (Japanese)")
    assert session.remember(anki.col).known_commonest == 0

    pick(window.language, "es")
    assert session.remember(anki.col).known_commonest == 500


def test_spanish_and_japanese_from_a_fresh_profile(installed):
    from fetched import japanese_segmenter

    from cloze_ai.ui.runtime import this_system

    installed.run(two_languages, japanese_segmenter(this_system()))


def test_each_system_has_each_segmenter():
    from fetched import segmenter_pins
    from wheels import pinned

    pins = segmenter_pins()
    assert set(pins["ja"]["wheels"]) == set(pinned()) and set(pins["zh"]["wheels"]) == {"any"}
    assert set(pins["ko"]["wheels"]) == set(pinned()) - {"windows-arm64"}
