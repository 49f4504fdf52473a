"""The sentence model that comes with a gap model."""

import json
import shutil

import numpy as np
import pytest

from cloze_ai.errors import ClozeError
from cloze_ai.library import Library
from cloze_ai.library.catalogue import catalogue
from cloze_ai.library.downloads import download
from cloze_ai.models.interface import Blank
from cloze_ai.models.transformer import meanings_beside
from cloze_ai.suggest import Suggester
from tests.tiny_model import publish


@pytest.fixture
def install(home, published, tmp_path):
    folder = shutil.copytree(published[0], tmp_path / "fetched")
    (tmp_path / "small").mkdir()
    part = publish(tmp_path / "small", fills_gaps=False)
    part |= {"name": "small", "kind": "meanings", "url": "https://huggingface.co/tests/small"}

    def run(at_hand=True, trial=()):
        if at_hand:
            shutil.copytree(tmp_path / "small", folder / "small", dirs_exist_ok=True)
        offers = [published[1] | {"meanings": "small"}, part | {"trial": trial}]
        (tmp_path / "own.json").write_text(json.dumps(offers))
        (offer,) = catalogue(tmp_path / "own.json")
        assert offer.size == published[1]["size"] + part["size"]
        download(Library(home), offer, folder=folder)
        return meanings_beside(Library(home).find("tiny").path)

    return run


def test_its_vectors_are_the_publishers(install, tmp_path):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    tokenizer = pytest.importorskip("tokenizers").Tokenizer.from_file(
        str(tmp_path / "small" / "tokenizer.json")
    )
    vectors = install().vectors([Blank("we saw a door", ((9, 13),)), Blank("a", ())])[0]
    model = transformers.AutoModel.from_pretrained(tmp_path / "small")
    states = model(torch.tensor([tokenizer.encode("we saw a door").ids]))[0][0].detach().numpy()
    for ours, theirs in zip(vectors, (states.mean(0), states[-2]), strict=True):
        assert ours @ theirs / np.linalg.norm(theirs) > 0.995


def test_a_model_without_it_gets_it_at_the_next_download(install, home):
    assert install(at_hand=False) is None
    assert install() and len(Library(home).items("model")) == 1


def test_one_that_fails_its_trial_is_not_installed(install, home):
    with pytest.raises(ClozeError, match="wrong answers"):
        install(trial=["a door", "we saw", "a door"])
    assert not Library(home).items("model")


def test_a_search_uses_it(install, home):
    install()
    card = Suggester(Library(home), "sv").suggest("ett ljus - candle").suggestions[0]
    assert card.definition.startswith("candle") and not card.warnings
