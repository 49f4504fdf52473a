"""Cards from a film, in the windows of the built add-on, which has to fetch PyAV."""

import os
import shutil
import threading
from functools import partial
from http.server import ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path

import pytest

pytest.importorskip("aqt")
from aqt.sound import av_player
from learner import activate, add, drop, finished, open_suggest, press, search
from test_mine_window import add_all, opened, ready
from test_start_window import Site


def heard(anki, cause):
    played = []
    av_player.play_file = played.append
    cause()
    return anki.wait_until(lambda: played)[0]


def shoot(anki, window, name):
    if folder := os.environ.get("CLOZE_AI_SHOTS"):
        for theme in ("dark", "light"):
            anki.theme(dark=theme == "dark")
            anki.screenshot(window, Path(folder, f"{name}-{theme}.png"))


def serve(anki, key, wheel):
    """Have the add-on fetch a native part from loopback."""
    shutil.copy(wheel, anki.folder)
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Site, directory=anki.folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    for pins in anki.module("ui.native_parts")._PINS[key]["wheels"].values():
        pins[0][0] = f"http://127.0.0.1:{server.server_port}/{wheel.name}"


def use_a_film(anki, film, wheel):
    serve(anki, "codecs", wheel)
    window = opened(anki)
    assert not find_spec("av")
    assert "PyAV" in anki.message(lambda: drop(window, film.parent), "Download")
    rows = ready(anki, window)
    activate(anki, window).table.setFocus()
    place = next(i for i, card in enumerate(rows) if card.word.text == "paraply")
    while window.table.position != place:
        press("Down")
    bar, files = window.row_form.clip, {}
    files["played"] = Path(heard(anki, lambda: press("Ctrl+P"))).read_bytes()
    shoot(anki, window, "mine")
    files["shifted"] = Path(heard(anki, lambda: bar.shift.setValue(3))).read_bytes()
    heard(anki, lambda: bar.shift.setValue(0))
    add_all(anki, window)
    window.close()

    library = anki.module("ui.library.window").open_library(anki.mw)
    library.imports.texts([film])
    assert "Bron.S01E02" in finished(anki, library)
    anki.col.remove_notes(anki.col.find_notes("Word:bibliotek or Word:låna or Word:bok or Word:gå"))
    moved = film.rename(film.with_name("2.mkv"))
    window = open_suggest(anki)
    rows = search(anki, window, "bibliotek")
    window.results.sentences.setCurrentRow(next(i for i, r in enumerate(rows) if r.suggestion.clip))
    bar = window.results.card.clip
    anki.wait_until(bar.locate.isVisible)
    shoot(anki, window, "moved")
    bar.take_film(moved)
    anki.wait_until(lambda: not bar.locate.isVisible())
    shoot(anki, window, "found")
    (note,) = add(anki, activate(anki, window), "Ctrl+Return")
    media = anki.module("notes.sentence_media").media_in(dict(note.items()))[0]
    files["added"] = Path(anki.col.media.dir(), media.sound.name).read_bytes()
    assert not anki.col.find_notes("*private*") and not anki.col.media.check().missing
    window.close()

    av_player.play_tags = lambda _: None  # there may be no player
    anki.col.decks.select(note.cards()[0].did)
    anki.go_to("review")
    anki.wait_until(lambda: anki.js(anki.mw.web, "document.querySelector('.cloze') != null"))
    shoot(anki, anki.mw, "front")
    anki.mw.reviewer._showAnswer()
    anki.wait_until(lambda: "Bron S01E02, 0:0" in anki.text())
    shoot(anki, anki.mw, "back")
    return {name: data.hex() for name, data in files.items()}


def test_a_films_line_is_played_shifted_found_again_and_added(installed, tmp_path):
    pytest.importorskip("av")
    from fetched import native_part

    from cloze_ai.ui.runtime import this_system
    from tests.made_films import ENGLISH, SAID, SWEDISH, make_film, tones_in

    film = tmp_path / "private" / "tv" / "Bron.S01E02.mkv"
    make_film(film, SAID, subtitles={"eng": ENGLISH, "swe": SWEDISH})
    files = installed.run(use_a_film, film, native_part("codecs", this_system()))
    tones = {name: list(tones_in(bytes.fromhex(data))) for name, data in files.items()}
    assert tones == {"played": [400], "shifted": [600], "added": [600]}
