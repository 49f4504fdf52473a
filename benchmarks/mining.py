"""CPU time and memory to read a text and list its new words, perhaps beside another checkout.

Each run has a process of its own, with the language loaded and the 2,000 commonest words known.
The checkouts take turns, so that both meet the same load on the machine.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tarfile
import time
from collections.abc import Iterable, Iterator
from inspect import signature
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

_TEXTS = {
    "sv": "sv/train/lagerlof.txt.xz",
    "en": "en/msr/holmes.tar.xz",
    "es": "world/es/ntrex.txt",
    "de": "de/wikipedia.txt.xz",
    "ja": "world/ja/ntrex.txt",
}
_PREVIEWS = 20


def _measure(home: str, code: str, path: str) -> None:
    """Print the running words, the seconds, the peak in MB, and the seconds with the previews."""
    from cloze_ai.library import Library
    from cloze_ai.library.texts import TextReader
    from cloze_ai.suggest import Options, Suggester

    library = Library(Path(home))
    suggester = Suggester(library, code)
    options = Options(3, known=suggester.commonest(2000))
    takes_library = "library" in signature(TextReader).parameters  # as it did at first
    start = time.process_time()
    reader = TextReader(library, code) if takes_library else TextReader(code)
    mined = suggester.mine(reader.file(Path(path)), options)
    listed, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    for word in mined.words[:_PREVIEWS]:
        suggester.suggest_new(word, options)
    print(json.dumps([mined.total, listed, peak / 1000, time.process_time() - start]))


def _run(checkout: Path, home: Path, code: str, text: Path) -> list[float]:
    script = f"import runpy, sys; runpy.run_path({__file__!r})['_measure'](*sys.argv[1:])"
    command = [sys.executable, "-c", script, home, code, text]
    env = os.environ | {"PYTHONPATH": str(checkout)}
    return json.loads(subprocess.check_output(command, cwd=checkout, env=env))


def _paragraphs(path: Path) -> Iterator[str]:
    from cloze_ai.files.documents import read_lines

    if ".tar" not in path.suffixes:
        yield from read_lines(path)
        return
    with tarfile.open(path) as books:
        for book in filter(None, map(books.extractfile, books)):
            yield from book.read().decode("latin-1").replace("\r", "").split("\n\n")


def _opening(paragraphs: Iterable[str], words: int) -> Iterator[str]:
    for paragraph in paragraphs:
        yield paragraph
        if (words := words - len(paragraph.split())) <= 0:
            return


def main() -> None:
    from .data import DATA, ROOT
    from .languages import _library

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, nargs="?", help="the other checkout")
    parser.add_argument("--lang", choices=_TEXTS, default="sv")
    parser.add_argument("--words", type=int, nargs="+", default=[1000, 10**5, 10**6])
    parser.add_argument("--turns", type=int, default=1, help="the median of so many is given")
    given = parser.parse_args()
    home = _library(given.lang).home
    checkouts = {"the other": given.other.absolute()} if given.other else {}
    checkouts["this"] = ROOT
    print(f"| Checkout | Running words | Listed | Peak memory | With {_PREVIEWS} previews |")
    for size in given.words:
        with TemporaryDirectory() as folder:
            text, paragraphs = Path(folder, "text.txt"), _paragraphs(DATA / _TEXTS[given.lang])
            text.write_text("\n\n".join(_opening(paragraphs, size)), "utf-8")
            turns = [
                [_run(checkout, home, given.lang, text) for checkout in checkouts.values()]
                for _ in range(given.turns)
            ]
        for name, runs in zip(checkouts, zip(*turns, strict=True), strict=True):
            words, listed, peak, previewed = map(median, zip(*runs, strict=True))
            print(f"| {name} | {words:,.0f} | {listed:.1f} s | {peak:.0f} MB | {previewed:.1f} s |")
        if given.other:
            ratios = (f"{this[1] / other[1]:.2f}" for other, this in turns)
            print("This ÷ the other, in each turn:", *ratios, flush=True)


if __name__ == "__main__":
    main()
