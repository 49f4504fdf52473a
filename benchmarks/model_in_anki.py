"""A pretrained model in the built add-on, inside an Anki that has no torch: from the click on its
download to searches, a note, a batch, and the memory given back.

Needs Linux, the network, and the environment that scripts/test makes.
"""

import argparse
import itertools
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def _megabytes(kind: str) -> float:
    return int(re.search(rf"{kind}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1000


def _resting(anki) -> float:
    anki.pause(1)
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    return _megabytes("VmRSS")


def download(anki, name):
    import learner

    resting, start = _resting(anki), time.perf_counter()
    learner.open_suggest(anki)
    learner.press("Alt+R")
    library = anki.window("LibraryWindow")
    learner.finished(anki, library)
    table = library.offers.table
    lines = map(table.topLevelItem, range(table.topLevelItemCount()))
    table.setCurrentItem(next(i for i in lines if getattr(table.value_of(i), "name", "") == name))
    library.offers.button.click()
    anki.wait_until(lambda: not library.jobs.running, timeout=3000)
    assert name in learner.finished(anki, library), library.jobs.problem.text()
    return {
        "Download and conversion, s": time.perf_counter() - start,
        "Memory added by them at the peak, MB": _megabytes("VmHWM") - resting,
    }


def use(anki, words):
    import learner
    from aqt.qt import QTimer
    from test_batch_window import choose, opened, previewed

    resting, window = _resting(anki), learner.open_suggest(anki)
    quick, refined, ticks, timer = [], [], [], QTimer()
    anki.pause(3)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start(5)
    for word in words:
        window.query.setText(word)
        start = time.perf_counter()
        window.search()
        anki.wait_until(lambda: not window.searcher.running)
        quick.append(time.perf_counter() - start)
        learner.found(anki, window)
        refined.append(time.perf_counter() - start)
    figures = {
        "The quick list, median ms": 1000 * statistics.median(quick),
        "The refined list, median ms": 1000 * statistics.median(refined),
        "The first refined list, ms": 1000 * refined[0],
        "Longest stall, ms": 1000 * max(b - a for a, b in itertools.pairwise(ticks)),
        "Memory added at the peak, MB": _megabytes("VmHWM") - resting,
    }
    window.query.setFocus()
    assert learner.add(anki, window)
    batch = opened(anki)
    choose(batch.source.kind, "list")
    batch.source.pasted.setPlainText("\n".join(words))
    for name, is_quick in (("A batch, ms a word", False), ("A quick batch, ms a word", True)):
        batch.rules.quick.setChecked(is_quick)
        start = time.perf_counter()
        previewed(anki, batch)
        figures[name] = 1000 * (time.perf_counter() - start) / len(words)
    anki.module("ui.window").IDLE_MS = 500
    anki.module("ui.window").close_all()
    anki.pause(3)
    return figures | {"Memory still added once idle, MB": _megabytes("VmRSS") - resting}


def main() -> None:
    from .data import CACHE, ROOT
    from .word_sample import kelly_readings

    sys.path.append(str(ROOT / "tests" / "anki"))
    from harness import Profile

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", default="multilingual")
    parser.add_argument("--home", type=Path, default=CACHE / "sv-train", help="a Swedish library")
    given = parser.parse_args()
    words = [reading.lemma for reading in random.Random(1).sample(kelly_readings("A1 A2 B1"), 60)]
    with tempfile.TemporaryDirectory() as folder:
        built = subprocess.check_output([ROOT / "build.sh", "--quick", "-o", folder], text=True)
        python = ROOT / ".venv-anki" / "bin" / "python"
        profile = Profile(Path(folder), str(python), online=True).install(built.strip())
        shutil.copytree(given.home, profile.addon / "user_files", dirs_exist_ok=True)
        figures = profile.run(download, given.model, timeout=3600)
        figures |= profile.run(use, words, timeout=3600)
    for name, figure in figures.items():
        print(f"| {name} | {figure:.0f} |")


if __name__ == "__main__":
    main()
