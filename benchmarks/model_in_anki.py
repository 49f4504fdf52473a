"""A pretrained model in the built add-on, inside an Anki that has no torch: from the click on its
download to searches, a note, a batch, and the memory given back.

Needs Linux, the environment that scripts/test makes, and the network unless the library has the
model. A voice in the library, of any language, is used too.
"""

import argparse
import itertools
import random
import re
import shutil
import statistics
import subprocess
import sys
import sysconfig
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


def _judge_and_speak(anki, packages):
    """Load what a review and a recording need. `packages` is a folder with Piper and PyAV."""
    session = anki.module("ui.session")
    suggester = session.suggester("sv")
    first = suggester.suggest("fängelse").suggestions[0]
    suggester.judge(anki.module("suggest.answers.gap_word").Question.of(first), "häkte")
    sys.path.append(packages)
    for item in session.library().items("voice")[:1]:
        voice = (speech := anki.module("media.voice")).open_voice(item.path)
        voice.sentence(speech.phonemes(first.sentence, voice.accent)).mp3()


def use(anki, words, packages):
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
    _judge_and_speak(anki, packages)
    anki.module("ui.window").IDLE_MS = 1500
    anki.module("ui.window").close_all()
    window = batch = None  # their sentences hold the language
    anki.pause(1.2)  # Anki collects garbage a second after a window closes
    ticks.clear()
    anki.pause(4)
    return figures | {
        "Memory still added once idle, MB": _megabytes("VmRSS") - resting,
        "Longest stall in giving it back, ms": 1000
        * max(b - a for a, b in itertools.pairwise(ticks)),
    }


def main() -> None:
    from cloze_ai.library import Library

    from .data import CACHE, ROOT
    from .word_sample import kelly_readings

    sys.path.append(str(ROOT / "tests" / "anki"))
    from harness import Profile

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", default="multilingual")
    parser.add_argument("--home", type=Path, default=CACHE / "sv-train", help="a Swedish library")
    parser.add_argument("--words", type=int, default=60)
    given = parser.parse_args()
    readings = random.Random(1).sample(kelly_readings("A1 A2 B1"), given.words)
    words, packages = [reading.lemma for reading in readings], sysconfig.get_path("platlib")
    with tempfile.TemporaryDirectory() as folder:
        built = subprocess.check_output([ROOT / "build.sh", "--quick", "-o", folder], text=True)
        python = ROOT / ".venv-anki" / "bin" / "python"
        profile = Profile(Path(folder), str(python), online=True).install(built.strip())
        shutil.copytree(given.home, profile.addon / "user_files", dirs_exist_ok=True)
        is_there = Library(given.home).named(given.model)
        figures = {} if is_there else profile.run(download, given.model, timeout=3600)
        figures |= profile.run(use, words, packages, timeout=3600)
    for name, figure in figures.items():
        print(f"| {name} | {figure:.0f} |")


if __name__ == "__main__":
    main()
