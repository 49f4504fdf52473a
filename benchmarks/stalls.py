"""The longest stalls of each window, in the built add-on. Each is the first of a new Anki.

A stall is the time between two ticks of a timer on the UI thread. Needs Linux and the environment
that scripts/test makes. On a busy machine set STALLS_CPU=1, to count only Anki's own CPU time.
"""

import argparse
import io
import itertools
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, redirect_stdout
from functools import partial
from pathlib import Path


class Stalls(dict):
    def __init__(self, anki):
        self._anki = anki
        self._clock = time.process_time if os.environ.get("STALLS_CPU") else time.perf_counter
        anki.pause(2)

    @contextmanager
    def of(self, step):
        from aqt.qt import QTimer

        ticks, timer = [self._clock()], QTimer()
        timer.timeout.connect(lambda: ticks.append(self._clock()))
        timer.start(5)
        yield
        self._anki.pause(1)
        timer.stop()
        self[step] = 1000 * max(b - a for a, b in itertools.pairwise(ticks))


def suggest(anki, words, _):
    import learner

    stalls = Stalls(anki)
    with stalls.of("Suggest: opening, and loading the model"):
        window = learner.open_suggest(anki)
        learner.search(anki, window, "bil")
    with stalls.of("Suggest: 20 searches, and adding"):
        for word in words[:20]:
            learner.search(anki, window, word.split("<b>")[1].split("<")[0])
        learner.search(anki, window, "fängelse")
        learner.activate(anki, window).query.setFocus()
        learner.add(anki, window)
    learner.activate(anki, window).query.setFocus()
    with stalls.of("Library: opening"):
        learner.press("Alt+R")
        learner.finished(anki, anki.window("LibraryWindow"))
    with stalls.of("Settings: opening"):
        learner.activate(anki, window).query.setFocus()
        learner.press("Alt+T")
        anki.window("SettingsWindow")
    return stalls


def text(anki, _, novel):
    import learner
    from test_mine_window import add_all, opened, ready

    stalls = Stalls(anki)
    with stalls.of("Text: opening"):
        window = opened(anki)
    with stalls.of("Text: listing 100,000 words, and adding"):
        learner.drop(window, novel)
        ready(anki, window)
        add_all(anki, window)
    with stalls.of("Text: importing it"):
        window.source.keep.click()
        anki.wait_until(lambda: "sentences" in window.message.text())
    return stalls


def bulk(anki, words, _):
    from test_batch_window import choose, previewed

    stalls = Stalls(anki)
    with stalls.of("Bulk: opening"):
        anki.action("Make cloze cards in bulk").trigger()
        window = anki.window("BatchWindow")
        anki.wait_until(lambda: not window.source.reading.running)
    choose(window.source.kind, "list")
    window.source.pasted.setPlainText("\n".join(words))
    with stalls.of(f"Bulk: previewing {len(words):,} words"):
        previewed(anki, window)
    with stalls.of("Bulk: adding"):
        window.add_button.click()
        anki.wait_until(lambda: window.message.text().startswith("✓"))
    return stalls


def background(anki, dictionary):
    """Searches alone, and while a first run's dictionary is imported."""
    import learner

    window, library = learner.open_suggest(anki), anki.module("ui.session").library()
    words = itertools.cycle(["bil", "hus", "skola", "vatten", "pengar", "regering", "polis"])
    jobs, stalls = anki.module("ui.background").Background(anki.mw).jobs, Stalls(anki)

    def median_search():
        times = []
        while jobs.running or len(times) < 7:
            start = time.perf_counter()
            learner.search(anki, window, next(words))
            times.append(1000 * (time.perf_counter() - start))
            anki.pause(1)
        return statistics.median(times)

    median_search()
    with stalls.of("Background: searching before the import"):
        stalls["Background: a search before the import (no stall)"] = median_search()
    with stalls.of("Background: importing Wiktionary, and searching"):
        work = partial(library.import_dictionary, dictionary, "es", force=True)  # as a download is
        jobs.add_import("…", lambda progress, **_: work(progress=progress))
        stalls["Background: a search meanwhile (no stall)"] = median_search()
    assert library.items("dictionary", "es")
    return stalls


def main() -> None:
    from cloze_ai.files.documents import read_lines

    from .batch import kelly_fields
    from .data import CACHE, DATA, ROOT
    from .wiktionary_stand_in import spanish_wiktionary

    sys.path.append(str(ROOT / "tests" / "anki"))
    from harness import Profile

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, default=CACHE / "sv-train", help="a Swedish library")
    parser.add_argument("--words", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=3)
    given, runs = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as name, redirect_stdout(io.StringIO()):
        built = subprocess.check_output([ROOT / "build.sh", "--quick", "-o", name], text=True)
        novel = Path(name, "novel.txt")
        running = (
            word for line in read_lines(DATA / "sv/train/lagerlof.txt.xz") for word in line.split()
        )
        novel.write_text(" ".join(itertools.islice(running, 100_000)), "utf-8")
        for run in range(given.runs):
            python = str(ROOT / ".venv-anki" / "bin" / "python")
            profile = Profile(Path(name, str(run)), python).install(built.strip())
            shutil.copytree(given.home, profile.addon / "user_files", dirs_exist_ok=True)
            words = kelly_fields(given.words)
            each = (profile.run(scenario, words, novel) for scenario in (suggest, text, bulk))
            runs.append(dict(itertools.chain.from_iterable(map(dict.items, each))))
            runs[-1] |= profile.run(background, spanish_wiktionary())
    print("| Window and step | Median of the runs, ms | Longest, ms |\n|---|---|---|")
    for step in runs[0]:
        times = [run[step] for run in runs]
        print(f"| {step} | {statistics.median(times):.0f} | {max(times):.0f} |")


if __name__ == "__main__":
    main()
