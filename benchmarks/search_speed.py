"""A ranked top five beside an unranked LIKE scan, and how a search grows with the corpus."""

import argparse
import random
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np

from cloze_ai.library import Library
from cloze_ai.suggest import Options, Suggester

from .data import CACHE, DATA, ROOT
from .word_sample import kelly_readings

_VERY_COMMON = ["vara", "ha", "bli", "år", "stor", "komma", "göra", "få", "ny", "dag"]
_LIMITS = {
    "22 words or more": Options(min_words=22),
    "38 words or more": Options(min_words=38),
    "4 words or fewer": Options(max_words=4),
}
_IN_A_NEW_PROCESS = """
import sys, time, pathlib
from cloze_ai.library import Library
def peak():
    return int(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1e3
home, first, *others = sys.argv[1:]
before, start = peak(), time.perf_counter()
from cloze_ai.suggest import Suggester
suggester = Suggester(Library(pathlib.Path(home)), "sv")
suggester.suggest(first)
print(f"{home}: first search, with imports, {time.perf_counter()-start:.2f} s", end="; ")
for word in others:
    suggester.suggest(word)
print(f"{peak()-before:.0f} MB after all")
"""


def _milliseconds(searches: dict[str, Callable[[str], object]], words: list[str]) -> None:
    """The methods take turns, so that all meet the same load on the machine."""
    times: dict[str, list[float]] = {name: [] for name in searches}
    for word in words:
        for name, search in searches.items():
            start = time.perf_counter()
            search(word)
            times[name].append(1000 * (time.perf_counter() - start))
    print("| Search | Median, ms | 95th percentile, ms |\n|---|---|---|")
    for name, found in times.items():
        print(f"| {name} | {np.median(found):.0f} | {np.percentile(found, 95):.0f} |")


def _narrow_limits(suggester: Suggester) -> None:
    for name, options in _LIMITS.items():
        counts, times = [], []
        for word in _VERY_COMMON:
            start = time.perf_counter()
            counts.append(len(suggester.suggest(word, options).suggestions))
            times.append(1000 * (time.perf_counter() - start))
        five = f"{counts.count(5)} of {len(counts)} very common words get five"
        print(f"{name}: {five}; median {np.median(times):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, default=CACHE / "sv-train", help="the big library")
    whole, tenth = Library(parser.parse_args().home), Library(CACHE / "sv-tenth")
    if not whole.items("corpus"):
        whole.import_corpus([DATA / "sv/train"], "sv", name="train")
    with closing(sqlite3.connect(whole.items("corpus")[0].path)) as db:
        texts = db.execute("select text from sentences").fetchall()
    if not tenth.items("corpus"):
        tenth.import_text("\n\n".join(text for (text,) in texts[::10]), "sv", name="tenth")
    (CACHE / "scan.sqlite").unlink(missing_ok=True)
    with closing(sqlite3.connect(CACHE / "scan.sqlite")) as db:
        db.execute("create table sentences (text)")
        db.executemany("insert into sentences values (?)", texts)
        db.commit()
        scan = "select text from sentences where text like ?"
        searches: dict[str, Callable[[str], object]] = {
            "LIKE scan, unranked": lambda word: db.execute(scan, [f"%{word}%"]).fetchall(),
            "Cloze AI": Suggester(whole, "sv").suggest,
            "Cloze AI, a tenth of the sentences": Suggester(tenth, "sv").suggest,
        }
        for search in searches.values():
            search("bil")
        sample = random.Random(1).sample(kelly_readings("A1 A2 B1"), 90)
        print(f"{len(texts):,} sentences")
        words = [reading.lemma for reading in sample] + _VERY_COMMON
        _milliseconds(searches, words)
    _narrow_limits(Suggester(whole, "sv"))
    for library in (whole, tenth):
        command = [sys.executable, "-c", _IN_A_NEW_PROCESS, library.home, *words]
        subprocess.run(command, check=True, cwd=ROOT)


if __name__ == "__main__":
    main()
