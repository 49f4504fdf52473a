"""The two programs of this folder, for a few rounds. They fork, so each runs apart."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("anki")


def run(*command):
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert not done.returncode, done.stdout + done.stderr
    return done.stdout


@pytest.mark.skipif(not hasattr(os, "waitid"), reason="needs fork and waitid")
def test_kills_lose_nothing():
    assert "31 kills, nothing lost" in run(sys.executable, "-m", "tests.bad_days.kills", "31")


def test_a_full_disk_gives_one_line_and_leaves_no_half_file(tmp_path):
    trial = ["unshare", "-rm", "mount", "-t", "tmpfs", "tmpfs", tmp_path]
    if not shutil.which("unshare") or subprocess.run(trial, capture_output=True).returncode:
        pytest.skip("needs `unshare -rm`, to mount a small disk")
    said = run("unshare", "-rm", sys.executable, "-m", "tests.bad_days.full_disk")
    assert "tmp: the disk is too full" in said
