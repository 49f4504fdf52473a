"""Each test module names a `COMMIT`, and gets a fresh copy of what that commit stored."""

import json
import shutil
from pathlib import Path

import pytest
from anki.collection import Collection
from anki.lang import set_lang

from cloze_ai.library import Library


@pytest.fixture
def folder(request, tmp_path):
    fixture = Path(__file__).parent / "fixtures" / f"{request.module.COMMIT}.zip"
    shutil.unpack_archive(fixture, tmp_path / "stored")
    return tmp_path / "stored"


@pytest.fixture
def stored(folder):
    """What the commit itself read from its data."""
    return json.loads((folder / "stored.json").read_bytes())


@pytest.fixture
def library(folder):
    return Library(folder / "home")


@pytest.fixture
def col(folder):
    set_lang("en")
    collection = Collection(str(folder / "collection.anki2"))
    yield collection
    collection.close()
