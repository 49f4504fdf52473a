"""The first release, taken from git and run in a process of its own."""

import io
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

COMMIT = "a417e9dbe12a815e4f6f7d703bcb7afc95f0d70d"
ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """The folder that holds its code and packs."""
    command = ["git", "archive", COMMIT, "cloze_ai", "models"]
    archived = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archived.returncode:
        pytest.skip(f"needs commit {COMMIT[:7]}, which this copy of the project lacks")
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(fileobj=io.BytesIO(archived.stdout)) as archive:
        archive.extractall(folder, filter="data")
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
