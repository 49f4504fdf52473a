"""The first release, taken from git and run in a process of its own."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def released(released_addon, tmp_path_factory):
    """The folder that holds its code and packs."""
    folder = tmp_path_factory.mktemp("released")
    shutil.unpack_archive(released_addon, folder, "zip")
    return folder


@pytest.fixture(scope="session")
def run_program():
    """Runs a program of this folder against some code, and gives the JSON that it prints last."""

    def run(name, code, folder):
        done = subprocess.run(
            [sys.executable, Path(__file__).with_name(name)],
            cwd=folder,
            env={**os.environ, "PYTHONPATH": str(code), "CLOZE_AI_HOME": str(folder / "home")},
            capture_output=True,
            encoding="utf-8",
        )
        assert not done.returncode, done.stderr
        printed = json.loads(done.stdout.splitlines()[-1])
        assert Path(printed.pop("code")).is_relative_to(code)
        return printed

    return run
