"""A pretrained model in the built add-on, in an Anki with no torch and no numpy."""

import json
import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path


class Hub(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def download(anki, window):
    import learner

    *_, button = anki.wait_until(lambda: window.first_run.buttons)
    assert "kB, CC0" in button.text()
    button.click()
    library = anki.window("LibraryWindow")
    assert "tiny" in learner.finished(anki, library), library.jobs.problem.text()
    library.close()
    anki.wait_until(lambda: len(window.first_run.buttons) == 2)


def quick_list(anki, window, gate, word):
    """The pretrained model waits at the gate."""
    import learner

    gate.clear()
    learner.activate(anki, window)
    learner.press("Ctrl+L")
    learner.type_text(word)
    learner.press("Return")
    anki.wait_until(lambda: window.searcher.refining)
    return window.results.sentences.rows


def refining(anki, window):
    import learner

    gate, sentences = threading.Event(), window.results.sentences
    transformer = anki.module("models.transformer")
    masked_lm_in = transformer.masked_lm_in
    transformer.masked_lm_in = lambda folder: gate.wait() and masked_lm_in(folder)

    quick = quick_list(anki, window, gate, "regn")
    gate.set()
    refined = learner.found(anki, window)
    assert [row.offered for row in refined] != [row.offered for row in quick]
    assert sentences.currentRow() == 0 and set(refined).isdisjoint(quick)

    quick = quick_list(anki, window, gate, "paraply")
    learner.press("Down", "Down", "Alt+O")
    learner.type_text("mormors")
    gate.set()
    refined = learner.found(anki, window)
    learner.type_text(" paraply")
    assert sentences.current is refined[2] is quick[2] and refined[0] is not quick[0]
    assert len({row.sentence for row in refined}) == len(refined)
    (note,) = learner.add(anki, window, "Ctrl+Return")
    assert note["Personal"] == "mormors paraply"

    quick = quick_list(anki, window, gate, "fängelse")
    (note,) = learner.add(anki, window)
    gate.set()
    assert learner.found(anki, window)[0] is quick[0] and "Added" in window.add_bar.status.text()


def batches(anki):
    from test_batch_window import choose, opened, previewed

    window, losses = opened(anki), []
    anki.wait_until(window.rules.quick.isVisible)
    choose(window.source.kind, "list")
    window.source.pasted.setPlainText("kniv")
    for quick in (False, True):
        window.rules.quick.setChecked(quick)
        losses.append(previewed(anki, window)[0].suggestion.cross_entropy)
    assert losses[0] != losses[1]


def from_the_click_to_a_note(anki, folder, offer):
    import learner

    shutil.copytree(folder, anki.folder / "tests/tiny/resolve/abc")
    hub = ThreadingHTTPServer(("127.0.0.1", 0), partial(Hub, directory=anki.folder))
    threading.Thread(target=hub.serve_forever, daemon=True).start()
    os.environ.update(HF_ENDPOINT=f"http://127.0.0.1:{hub.server_port}", HF_HUB_OFFLINE="0")
    catalogue = Path(anki.module("library.catalogue").__file__).with_suffix(".json")
    catalogue.write_text(json.dumps([offer]))

    window = learner.open_suggest(anki)
    download(anki, window)
    refining(anki, window)
    batches(anki)
    assert not find_spec("torch") and not find_spec("onnx")

    loaded, anki.module("ui.window").IDLE_MS = anki.module("models.loaded")._models, 50
    window.close()
    anki.pause(0.3)
    assert loaded
    anki.window("BatchWindow").close()
    anki.wait_until(lambda: not loaded)


def test_download_search_refine_add_and_let_go(installed, published):
    installed.run(from_the_click_to_a_note, *published)
