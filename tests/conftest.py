import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings

TESTS = Path(__file__).parent
FIRST_RELEASE = "a417e9dbe12a815e4f6f7d703bcb7afc95f0d70d"

TIERS = {
    "anki": "starts a real Anki",
    "packaging": "builds or installs the add-on or the package",
    "training": "needs torch",
    "real_data": "reads the data in CLOZE_AI_DATA",
    "slow": "is left out by scripts/test --quick, as are the tests of all the other tiers",
}
TIER_FOLDERS = "anki", "packaging", "training"
SLOW = (
    "bad_days/",
    "cards/test_front_ends.py::test_a_listed_word",
    "cards/test_recording.py::test_a_deck_file",
    "cli/test_deck_command.py::test_a_limit_on_the_size_of_files",
    "cli/test_film_commands.py",
    "cli/test_word_lists.py",
    "corpus/test_corpus_formats.py::test_damage_gives_clean_sentences",
    "library/test_nothing_is_lost.py::test_fifty_kills",
    "library/test_published_shapes.py::test_searches_keep_their_counts",
    "library/test_published_shapes.py::test_the_few_translated",
    "library/test_publishers.py::test_no_pair",
    "library/test_publishers.py::test_nothing_is_fetched",
    "library/test_six_first_runs.py",
    "media/test_films.py",
    "models/test_convert.py::test_a_bert_cuts_and_fills",
    "models/test_real_models.py",
    "notes/test_audit.py::test_a_sentence_is_in_its_language_alone",
    "notes/test_real_sync.py",
    "released/test_first_release.py::test_a_pack_installs_and_trains",
    "suggest/test_answers.py::test_a_separable_verb",
    "suggest/test_finding.py::test_words_that_sqlite_would_cut",
    "suggest/test_languages.py",
    "suggest/test_no_pack.py",
)
"""The beginnings of the ids of other tests that take seconds."""

os.environ["LANGUAGE"] = "en"
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# Each worker has one core. Threads that wait for a second one make training five times slower.
os.environ["OMP_NUM_THREADS"] = "1"
settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    for name, meaning in TIERS.items():
        config.addinivalue_line("markers", f"{name}: {meaning}")


def pytest_itemcollected(item):
    place = item.path.relative_to(TESTS).as_posix()
    tiers = [folder for folder in TIER_FOLDERS if place.startswith(f"{folder}/")]
    if "shared" in item.fixturenames:
        tiers.append("real_data")
    if tiers or f"{place}::{item.name}".startswith(SLOW):
        tiers.append("slow")
    for tier in tiers:
        item.add_marker(tier)


@pytest.fixture(scope="session")
def shared():
    """The folder of real corpora and dictionaries that docs/benchmarks.md describes."""
    data = Path(os.environ.get("CLOZE_AI_DATA", TESTS.parents[1] / "shared" / "data"))
    if not data.is_dir():
        pytest.skip("needs the real data in CLOZE_AI_DATA")
    return data.resolve()


@pytest.fixture(scope="session")
def released_addon(tmp_path_factory):
    """The add-on file of version 1.0.0, less its runtimes."""
    path = tmp_path_factory.mktemp("dist") / "released.ankiaddon"
    parts = "cloze_ai", "models", "__init__.py", "manifest.json"
    command = ["git", "archive", "--format=zip", "-0", "-o", path, FIRST_RELEASE, *parts]
    if not shutil.which("git") or subprocess.run(command, cwd=TESTS.parent).returncode:
        pytest.skip(f"needs git and commit {FIRST_RELEASE[:7]}")
    return path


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
