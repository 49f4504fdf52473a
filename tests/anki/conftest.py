from importlib.util import find_spec

import pytest
from harness import Profile, python_of


@pytest.fixture
def profile(tmp_path):
    """A scratch profile for this Python's Anki, with the checkout as its add-on."""
    if not find_spec("aqt"):
        pytest.skip("needs aqt[qt]")
    return Profile(tmp_path).copy_checkout()


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The add-on's file for this system."""
    from build_addon import build

    from cloze_ai.ui.runtime import this_system

    return build([this_system()], tmp_path_factory.mktemp("dist"))[0]


@pytest.fixture
def anki_environment():
    return ".venv-anki"


@pytest.fixture
def installed(tmp_path, built, anki_environment):
    """A scratch profile with the built file installed, in an Anki that has no numpy."""
    return Profile(tmp_path, python_of(anki_environment)).install(built)
