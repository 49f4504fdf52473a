import json
import math
import shutil

import pytest
import torch

from cloze_ai.errors import ClozeError
from cloze_ai.files.manifest import read_manifest
from cloze_ai.library import Library
from cloze_ai.library.choice import packs_for
from cloze_ai.models.calibrations import FURTHER_PIECE
from cloze_ai.models.interface import Blank
from cloze_ai.models.transformer import Transformer
from cloze_ai.suggest import Options, Suggester

transformers = pytest.importorskip("transformers")
PIECES = "[PAD] [UNK] [CLS] [SEP] [MASK] zzqzz . she opened the door ##s old we saw a"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """A small BERT with seeded random weights. As in real ones, a unit is huge on [CLS] alone."""
    folder, pieces = tmp_path_factory.mktemp("model"), PIECES.split()
    transformers.BertTokenizer(vocab={p: i for i, p in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(1)
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    shape = transformers.BertConfig(vocab_size=len(pieces), initializer_range=0.2, **sizes)
    network, states = transformers.BertForMaskedLM(shape).eval(), []
    layer = network.bert.encoder.layer[0]
    layer.intermediate.register_forward_pre_hook(lambda _, given: states.append(given[0][0, 0]))
    with torch.no_grad():
        network(torch.tensor([[2, 7, 8, 9, 4, 4, 6, 3]]))
        layer.intermediate.dense.weight[0] = 1000 * states[0]
        layer.intermediate.dense.bias[0] = -900 * states[0] @ states[0]
        layer.output.dense.weight[:, 0] = 0
    network.save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def large(cli, model, tiny, tmp_path_factory):
    pack = tmp_path_factory.mktemp("large") / "pack"
    cli("convert", model, "--lang", "zu", "--pack", tiny, "-o", pack, "--home", pack.parent)
    return pack


def test_it_scores_as_pytorch_does_from_left_to_right_without_foreign_pieces(large, model):
    assert json.loads((large / "manifest.json").read_bytes())["words"] == len(PIECES.split()) - 1
    network = transformers.AutoModelForMaskedLM.from_pretrained(model).eval()
    shown = torch.tensor([[2, 7, 8, 9, 4, 4, 6, 3], [2, 7, 8, 9, 10, 4, 6, 3]])
    scores = network(shown).logits.detach().index_fill(2, torch.tensor(5), -1e9).log_softmax(2)
    gaps = [
        Blank("She opened the doors.", ((15, 20),)),
        Blank("We saw a door. " * 90, ((1300, 1302),)),
    ]
    found, in_long_text = Transformer(large).guess(gaps)
    plain = -float(scores[0, 4, 10] + scores[1, 5, 11])
    assert found.cross_entropy == pytest.approx(plain - math.log(FURTHER_PIECE), abs=0.25)
    assert in_long_text.cross_entropy > 0


def test_its_rivals_are_whole_words_on_the_scale_of_its_cross_entropy(large):
    model, blank = Transformer(large), Blank("We saw a door.", ((9, 13),))
    (rivals,) = model.guess([blank])[0].rivals
    assert {"old", "she"} <= set(rivals) <= {"she", "opened", "the", "old", "we", "saw", "a"}
    assert model.fits(blank, ["old"]) == pytest.approx([math.log(rivals["old"])], abs=0.05)


def test_it_needs_no_gap_pack_under_it(large, home):
    library = Library(home)
    library.install_pack(large)
    library.import_text("She opened the old door.", "zu", name="few")
    (found,) = Suggester(library, "zu").suggest("door").suggestions
    (guess,) = Transformer(large).guess([Blank(found.sentence, found.gaps)])
    assert found.cross_entropy == pytest.approx(guess.cross_entropy, abs=0.001)


def test_once_installed_it_reranks_but_not_in_a_hurry(large, tiny, home):
    library = Library(home)
    library.install_pack(tiny)
    library.import_text("She opened the old door.", "zu", name="few")

    def loss(**options):
        found = Suggester(library, "zu").suggest("door", Options(**options)).suggestions
        return found[0].cross_entropy

    before = loss()
    library.install_pack(large)
    assert loss() != before and loss(hurry=True) == before


def test_a_download_goes_before_it_only_if_the_catalogue_ranks_that_higher(
    large, home, install_model
):
    library, model = Library(home), install_model(rank=2)
    pack = library.install_pack(large).path
    assert packs_for(library.items(None, "zu"), "zu")[1] == pack
    made_of = read_manifest(pack) | {"model": "FacebookAI/xlm-roberta-base"}
    (pack / "manifest.json").write_text(json.dumps(made_of))
    assert packs_for(library.items(None, "zu"), "zu")[1] == model


def test_a_damaged_one_is_not_installed(large, home, tmp_path):
    (shutil.copytree(large, tmp_path / "damaged") / "model.onnx").write_bytes(b"no model")
    with pytest.raises(ClozeError, match=r"model\.onnx: the pack is damaged"):
        Library(home).install_pack(tmp_path / "damaged")


def test_a_folder_without_a_model_is_refused(cli, texts, tmp_path):
    message = cli("convert", texts, "--lang", "en", "-o", tmp_path / "pack", fails=True)
    assert "cannot be loaded as a masked language model" in message
