"""CPU time to add to a large corpus, and of the next search. Each step is a command of its own."""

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


def _seconds(home: Path, *command: object) -> float:
    whole = [sys.executable, "-m", "cloze_ai.cli", *map(str, command)]
    start, variables = os.times(), os.environ | {"CLOZE_AI_HOME": str(home)}
    subprocess.run(whole, check=True, capture_output=True, env=variables)
    return sum(os.times()[2:4]) - sum(start[2:4])


def _report(library: Path, folder: Path) -> None:
    home, text = shutil.copytree(library, folder / "home"), folder / "text.txt"
    shutil.rmtree(home / "counted", ignore_errors=True)
    corpus = max(Library(home).items("corpus"), key=lambda item: item.count)
    news, word, sentence = _ADDED[corpus.language]
    search = partial(_seconds, home, "suggest", word, "--lang", corpus.language)
    search()
    for lines in ([sentence], list(islice(read_lines(DATA / news), 200))):
        text.write_text("\n".join(lines), "utf-8")
        adding = _seconds(home, "import", text, "--name", corpus.name, "--lang", corpus.language)
        times = " | ".join(f"{seconds:.2f}" for seconds in (adding, search(), search()))
        print(f"| {corpus.language}, {corpus.count:,} | {len(lines)} | {times} |", flush=True)


def main() -> None:
    """The arguments are Swedish or German libraries. They are copied."""
    print("| Corpus | Lines added | Import, s | Next search, s | The one after, s |")
    print("|---" * 5 + "|")
    for library in sys.argv[1:] or (CACHE / "sv-tenth", CACHE / "sv-train", CACHE / "de-world"):
        with TemporaryDirectory() as folder:
            _report(Path(library), Path(folder))


if __name__ == "__main__":
    main()
