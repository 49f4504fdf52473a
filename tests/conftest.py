import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings

FIRST_RELEASE = "a417e9dbe12a815e4f6f7d703bcb7afc95f0d70d"
SECOND_RELEASE = "c40df0594d8d15d5f769fdb5d19d625aecbca1d1"

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# Each worker has one core. Threads that wait for a second one make training five times slower.
os.environ["OMP_NUM_THREADS"] = "1"
settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    data = Path(__file__).parents[2] / "shared" / "data"
    if not data.is_dir():
        pytest.skip("needs the real data in ../shared/data")
    return data


def addon_at(commit, folder):
    """That commit's add-on file, less its runtimes."""
    path = folder / "released.ankiaddon"
    parts = "cloze_ai", "models", "__init__.py", "manifest.json"
    command = ["git", "archive", "--format=zip", "-0", "-o", path, commit, *parts]
    root = Path(__file__).parents[1]
    if not shutil.which("git") or subprocess.run(command, cwd=root, capture_output=True).returncode:
        pytest.skip(f"needs git and commit {commit[:7]}")
    return path


@pytest.fixture(scope="session")
def released_addon(tmp_path_factory):
    return addon_at(FIRST_RELEASE, tmp_path_factory.mktemp("dist"))


@pytest.fixture(scope="session")
def second_addon(tmp_path_factory):
    return addon_at(SECOND_RELEASE, tmp_path_factory.mktemp("dist"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The library's folder, so that no test touches the user's own."""
    monkeypatch.setenv("CLOZE_AI_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """The folder of a tiny pretrained model's files, and its line of a catalogue."""
    from tests.tiny_model import publish

    folder = tmp_path_factory.mktemp("published")
    return folder, publish(folder)


@pytest.fixture
def install_model(home, published):
    """Puts the tiny model into the library, with any changes to its offer."""
    from cloze_ai.library import Library
    from cloze_ai.library.catalogue import Offer
    from cloze_ai.library.downloads import download

    def install(**changes):
        offer = Offer(**published[1] | changes)
        download(Library(home), offer, folder=published[0])
        return Library(home).find(offer.name).path

    return install
