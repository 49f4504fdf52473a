"""Searches and batches beside those of another checkout, such as the last release.

Each has a process, and a library that it has imported itself. They take turns, so that both meet
the same load on the machine. Run `search_speed` first, which makes the table for the scan.
No word is asked for twice. The window's list is timed with no window: quick, then refined.
"""

import argparse
import json
import os
import random
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import mean, median

_SCAN, _TOP_FIVE, _LIST = "LIKE scan", "A top five", "The window's refined list"
_BATCHES = {"A batch, one sentence a card": 1, "A batch, three sentences a card": 3}
_WORDS_A_TURN = 5


def _jobs(home: Path, pack: Path | None, scanned: Path) -> dict[str, Callable[[str], object]]:
    from cloze_ai.library import Library
    from cloze_ai.suggest import Options, Suggester

    if Path("cloze_ai/cards").exists():
        from cloze_ai.cards.card import Word
        from cloze_ai.cards.plan import Plan, PlanRules
    else:  # their first names
        from cloze_ai.notes.batch import preview, words

        Word, Plan, PlanRules = words.Word, preview.Batch, preview.Rules
    suggester, db = Suggester(Library(home), "sv", pack=pack), sqlite3.connect(scanned)
    scan, limits = "select text from sentences where text like ?", {"min_words": 4, "max_words": 30}

    def batch(rotate: int) -> Callable[[str], object]:
        options, rules = Options(**limits), PlanRules(rotate=rotate)
        return lambda word: Plan([Word(word)], suggester, options, rules, frozenset()).run()

    def refined_list(word: str) -> None:
        for hurry in (True, False):
            suggester.suggest(word, Options(10, hurry=hurry, **limits))

    return {
        _SCAN: lambda word: db.execute(scan, [f"%{word}%"]).fetchall(),
        _TOP_FIVE: suggester.suggest,
        _LIST: refined_list,
        **{name: batch(rotate) for name, rotate in _BATCHES.items()},
    }


def _serve(home: str, texts: str, pack: str, scanned: str) -> None:
    """Answer each job and word with its seconds on the clock and of CPU time."""
    from cloze_ai.library import Library

    if not (library := Library(Path(home))).items("corpus"):
        library.import_corpus([Path(texts)], "sv", name="train")
    jobs = _jobs(Path(home), Path(pack) if pack else None, Path(scanned))
    for job, word in map(json.loads, sys.stdin):
        clock, cpu = time.perf_counter(), time.process_time()
        jobs[job](word)
        print(json.dumps([time.perf_counter() - clock, time.process_time() - cpu]), flush=True)


def _ask(process: subprocess.Popen[str], job: str, word: str) -> list[float]:
    print(json.dumps([job, word]), file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def main() -> None:
    from .data import CACHE, DATA, ROOT
    from .installed import transformer
    from .word_sample import kelly_readings

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="the other checkout")
    parser.add_argument("--model", help="a pretrained model's name")
    parser.add_argument("--words", type=int, default=100, help="for each measure")
    given = parser.parse_args()
    pack = transformer(given.model, "sv").folder if given.model else ""
    words = sorted({reading.lemma for reading in kelly_readings("A1 A2 B1 B2 C1 C2")})
    random.Random(1).shuffle(words)
    print("| Milliseconds a word | The other: clock, CPU | This: clock, CPU | This ÷ the other |")
    with ExitStack() as stack:
        processes = []
        for checkout, home in ((given.other.absolute(), "sv-train-other"), (ROOT, "sv-train")):
            code = (
                f"import runpy; runpy.run_path({__file__!r})['_serve'](*__import__('sys').argv[1:])"
            )
            paths = CACHE / home, DATA / "sv/train", pack, CACHE / "scan.sqlite"
            command = [sys.executable, "-c", code, *paths]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            env = os.environ | {"PYTHONPATH": str(checkout)}
            processes.append(
                stack.enter_context(subprocess.Popen(command, cwd=checkout, env=env, **pipes))
            )
            _ask(processes[-1], _LIST, "bil")
        for job in [*_BATCHES, _LIST] if pack else [*_BATCHES, _TOP_FIVE, _SCAN]:
            times: list[list[list[float]]] = [[], []]
            for _ in range(given.words // _WORDS_A_TURN):
                turn = [words.pop() for _ in range(_WORDS_A_TURN)]
                for process, own in zip(processes, times, strict=True):
                    own += (_ask(process, job, word) for word in turn)
            middle = mean if job in _BATCHES else median
            other, this = (
                [1000 * middle(kind) for kind in zip(*own, strict=True)] for own in times
            )
            cells = (f"{clock:.0f}, {cpu:.0f}" for clock, cpu in (other, this))
            ratios = f"{this[0] / other[0]:.2f}, {this[1] / other[1]:.2f}"
            print(f"| {job}, {middle.__name__}", *cells, f"{ratios} |", sep=" | ", flush=True)


if __name__ == "__main__":
    main()
