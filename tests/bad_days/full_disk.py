"""`python -m tests.bad_days.full_disk [GROWTH]`: every operation that writes, on a disk that fills.

It mounts a small tmpfs, so run it under `unshare -rm`. The temporary folder is on it too.
"""

import os
import shutil
import subprocess
import sys

from cloze_ai.library import models
from tests.bad_days.jobs import all_jobs, ended, litter, perform, prepare, said, start, state

PAGE = 4096


def _leave(place, free):
    size = shutil.disk_usage(place).used + free
    subprocess.run(
        ["mount", "-t", "tmpfs", "-o", f"remount,size={size}", "tmpfs", place], check=True
    )


def _fill(name, job, place, growth):
    """With `growth` times more room each time, until it works."""
    _leave(place, 10**8)
    for path in place.iterdir():
        shutil.rmtree(path)
    prepare(job, place)
    before, free, lines = state(place), 0, set()
    while True:
        _leave(place, free)
        code = ended(start(lambda: perform(job.steps[-1], place)))
        if not code:
            assert not said(place) and (lines or name == "remove"), (name, said(place))
            return lines
        assert code == 1 and said(place).count("\n") == 1, (name, free, said(place))
        assert "full" in said(place) or "No space" in said(place), (name, free, said(place))
        assert state(place) == before and not list(place.glob("tmp/*")), (name, free)
        # A model's whole files are kept for the next try.
        left = [p for p in litter(place) if not (p / "files" / "tokenizer.json").exists()]
        assert not left, (name, free, left)
        lines.add(said(place).strip())
        free = max(free + PAGE, int(free * growth), job.needs)


def fill(growth=16):
    models.check_room = lambda *_: None  # as when something else takes the room meanwhile
    with all_jobs() as (top, jobs):
        (place := top / "place").mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "tmpfs", place], check=True)
        os.environ["SQLITE_TMPDIR"] = str(place / "tmp")
        try:
            for name, job in jobs.items():
                print(name, *sorted(_fill(name, job, place, growth)), sep="\n  ")
        finally:
            subprocess.run(["umount", place], check=True)


if __name__ == "__main__":
    fill(*map(float, sys.argv[1:]))
