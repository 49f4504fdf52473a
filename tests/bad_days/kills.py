"""`python -m tests.bad_days.kills ROUNDS [SEED]`: SIGKILL in every operation that writes.

Two kills in three come just before a file is opened, made, renamed or deleted, and the third
after a random time. The user must have what was there before or after, and the next try must work.
"""

import itertools
import os
import shutil
import signal
import sys
import time
from collections import Counter
from random import Random

from cloze_ai.library import Library
from tests.bad_days.jobs import (
    all_jobs,
    ended,
    litter,
    perform,
    prepare,
    said,
    start,
    state,
    succeed,
)

_CHANGES = {"os.mkdir", "os.rename", "os.remove", "os.rmdir", "sqlite3.connect"}


def _at_each_step(place, act):
    steps = itertools.count()

    def hear(event, details):
        if event in _CHANGES or (event == "open" and ".py" not in str(details[0])):
            act(next(steps))

    return lambda: sys.addaudithook(hear)


class Trial:
    def __init__(self, job, top):
        self.job, self.step, self.place, self.first = (
            job,
            job.steps[-1],
            top / "place",
            top / "first",
        )
        for folder in (self.place, self.first):
            shutil.rmtree(folder, ignore_errors=True)
        prepare(job, self.place)
        shutil.copytree(self.place, self.first)
        self.before, began = state(self.place), time.monotonic()
        with (top / "steps").open("wb", 0) as marks:
            mark = _at_each_step(self.place, lambda _: marks.write(b"."))
            assert not ended(start(lambda: perform(self.step, self.place, mark))), said(self.place)
            self.steps, self.seconds = marks.tell(), time.monotonic() - began
        self.after = state(self.place)
        assert self.before != self.after or job.replaces_a_folder

    def _kill_after(self, child, seconds):
        began = time.monotonic()
        while (spent := time.monotonic() - began) < seconds:
            if os.waitid(os.P_PID, child, os.WEXITED | os.WNOHANG | os.WNOWAIT):
                self.seconds = spent  # the machine was busier when the job was timed
                return
            time.sleep(0.001)
        os.kill(child, signal.SIGKILL)

    def _is_killed(self, share, by_time):
        shutil.rmtree(self.place)
        shutil.copytree(self.first, self.place)
        last = -1 if by_time else int(share * self.steps)
        die = _at_each_step(
            self.place, lambda n: n == last and os.kill(os.getpid(), signal.SIGKILL)
        )
        child = start(lambda: perform(self.step, self.place, die))
        if by_time:
            self._kill_after(child, share * self.seconds)
        code = ended(child)
        assert code in (0, -signal.SIGKILL), said(self.place)
        return bool(code)

    def _is_mid_swap(self, left):
        """A folder is replaced by two renames. Between them both packs are there, and whole."""
        aside = self.place / "out" / ".pack.partial" / "old"
        twice = len(left) == len(self.after) + 1 and all(item in self.after for item in left)
        return self.job.replaces_a_folder and (twice or (aside / "notes.txt").exists())

    def _lacks_only_the_ledger(self, left):
        """The lexicon is replaced before the ledger, so the next search reads the texts again."""
        (*rest, (_, files)), (_, old), (_, new) = left, self.before[-1], self.after[-1]
        wanted = dict(new) | {"ledger.json": dict(old)["ledger.json"]}
        return rest == self.after[:-1] and dict(files) == wanted

    def round(self, share, by_time):
        while not self._is_killed(share, by_time):
            share *= 0.9
        left = state(self.place)
        outcome = "old" if left == self.before else "new" if left == self.after else "both"
        is_whole = self._lacks_only_the_ledger if self.job.replaces_two_files else self._is_mid_swap
        assert outcome != "both" or is_whole(left), (share, by_time, left)
        is_done = outcome == "new" and str(self.step).startswith("library re")
        if not is_done:
            succeed(self.step, self.place)
        assert state(self.place) == self.after, (share, by_time)
        library = Library(self.place / "home")
        library.switch(library.find("starter"), True)  # any change tidies up
        assert not litter(self.place), (share, by_time, litter(self.place))
        return outcome


def kill(rounds, seed=1):
    chance, total = Random(seed), Counter()
    with all_jobs() as (top, jobs):
        for number, (name, job) in enumerate(jobs.items()):
            trial, began = Trial(job, top), time.monotonic()
            turns = range(number, rounds, len(jobs))
            outcomes = Counter(trial.round(chance.random(), chance.random() < 1 / 3) for _ in turns)
            print(f"{name}: {dict(outcomes)}, {time.monotonic() - began:.1f} s")
            total += outcomes
    print(f"{total.total()} kills, nothing lost: {dict(total)}")


if __name__ == "__main__":
    kill(*map(int, sys.argv[1:]))
