import pytest

from cloze_ai.corpus.readers import Intake, read_corpus


@pytest.fixture
def intake():
    return Intake("sv")


@pytest.fixture
def found(tmp_path, intake):
    """The sentences of a file with this content."""

    def found(content, name="a"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_corpus(tmp_path / name, intake=intake))

    return found


@pytest.fixture
def texts(found):
    return lambda *file: [sentence.text for sentence in found(*file)]
