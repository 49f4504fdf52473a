"""Time and memory to list a text's new words, and to find the first word's sentences."""

import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from cloze_ai.files.documents import read_lines
from cloze_ai.library.texts import TextReader
from cloze_ai.suggest import Options, Suggester

from .data import DATA
from .learner_library import learner_library

_TEXTS = {1000: "sv/dev/news.txt"} | dict.fromkeys((10**5, 10**6), "sv/train/lagerlof.txt.xz")


def _measure(path: Path) -> None:
    """In a process of its own, from a loaded language."""
    suggester = Suggester(learner_library("sv"), "sv")
    options = Options(3, known=suggester.commonest(2000))
    start = time.perf_counter()
    mined = suggester.mine(TextReader("sv").file(path), options)
    listed, peak = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    for word in mined.words[:20]:
        suggester.suggest_new(word, options)
    cells = f"{mined.total:,}", f"{listed:.1f} s", f"{peak / 1000:.0f} MB"
    print("|", " | ".join(cells), f"| {time.perf_counter() - start:.1f} s |", flush=True)


def main() -> None:
    learner_library("sv")
    print("| Words | Listed | Peak memory | 20 previews |\n|---|---|---|---|", flush=True)
    for size, name in _TEXTS.items():
        lines, words = [], 0
        for line in read_lines(DATA / name):
            if words < size:
                lines.append(line)
                words += len(line.split())
        with TemporaryDirectory() as folder:
            Path(folder, "text.txt").write_text("\n\n".join(lines), "utf-8")
            command = [sys.executable, "-m", "benchmarks.mining", f"{folder}/text.txt"]
            subprocess.run(command, check=True)


if __name__ == "__main__":
    _measure(Path(sys.argv[1])) if sys.argv[1:] else main()
