import pytest

from cloze_ai.files.manifest import BUNDLED
from cloze_ai.models.pack import open_pack


@pytest.fixture(scope="session")
def sv():
    return open_pack(BUNDLED / "sv").language
