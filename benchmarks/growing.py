"""CPU time and peak memory to add to a large corpus, and of the next search, each as a command."""

import os
import shutil
import subprocess
import sys
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from cloze_ai.files.documents import read_lines
from cloze_ai.library import Library

from .data import CACHE, DATA

_ADDED = {
    "sv": ("sv/dev/news.txt", "dragspelare", "De två gamla dragspelarna satt kvar på bryggan."),
    "de": ("de/ntrex.txt", "Fagott", "Die Fagotte spielten am Abend leise im großen Saal."),
}
"""With a pack and without: news, a word, and a sentence with a form of it."""


def _cost(home: Path, *command: object) -> str:
    whole = [sys.executable, "-m", "cloze_ai.cli", *map(str, command)]
    # An installed package is compiled only once.
    variables = os.environ | {"CLOZE_AI_HOME": str(home), "PYTHONDONTWRITEBYTECODE": ""}
    with subprocess.Popen(whole, stdout=subprocess.DEVNULL, env=variables) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return f"{usage.ru_utime + usage.ru_stime:.2f} s, {usage.ru_maxrss / 1024:.0f} MB"


def _report(library: Path, folder: Path) -> None:
    home, text = shutil.copytree(library, folder / "home"), folder / "text.txt"
    shutil.rmtree(home / "counted", ignore_errors=True)
    corpus = max(Library(home).items("corpus"), key=lambda item: item.count)
    news, word, sentence = _ADDED[corpus.language]
    search = partial(_cost, home, "suggest", word, "--lang", corpus.language)
    search()
    for lines in ([sentence], list(islice(read_lines(DATA / news), 200))):
        text.write_text("\n".join(lines), "utf-8")
        adding = _cost(home, "import", text, "--name", corpus.name, "--lang", corpus.language)
        costs = " | ".join((adding, search(), search()))
        print(f"| {corpus.language}, {corpus.count:,} | {len(lines)} | {costs} |", flush=True)


def main() -> None:
    """The arguments are Swedish or German libraries. They are copied."""
    print("| Corpus | Lines added | Import | Next search | The one after |")
    print("|---" * 5 + "|")
    for library in sys.argv[1:] or (CACHE / "sv-tenth", CACHE / "sv-train", CACHE / "de-world"):
        with TemporaryDirectory() as folder:
            _report(Path(library), Path(folder))


if __name__ == "__main__":
    main()
