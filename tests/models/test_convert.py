"""`cloze-ai convert` and the large packs that it writes, on tiny models with random weights."""

import json
import math
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from cloze_ai.cli import main
from cloze_ai.errors import ClozeError
from cloze_ai.files.manifest import read_manifest
from cloze_ai.library import Library
from cloze_ai.library.choice import packs_for
from cloze_ai.models.interface import Blank, MaskQuery
from cloze_ai.models.transformer import Transformer, masked_lm_in
from cloze_ai.suggest import Options, Suggester
from tests.tiny_model import publish

PIECES = "[PAD] [UNK] [CLS] [SEP] [MASK] . She she opened the door ##s old we We saw a cafe [ ]"
ONE_FILE_PACK = Path(__file__).with_name("one_file_pack.zip")
"""A BERT of random weights, whose whole network is one model.onnx."""


def convert(source, output, *options):
    command = ["convert", source, "--lang", "en", "-o", output, *options]
    return CliRunner().invoke(main, list(map(str, command)), catch_exceptions=False)


def save_bert(folder, family="Bert", *, cased=True, width=64, dtype="float32"):
    """Saves a seeded model as transformers does, and returns its tokenizer and its network."""
    torch, transformers = map(pytest.importorskip, ("torch", "transformers"))
    vocabulary = {piece: number for number, piece in enumerate(PIECES.split())}
    tokenizer = transformers.BertTokenizer(vocab=vocabulary, do_lower_case=not cased)
    sizes = {"hidden_size": width, "num_hidden_layers": 2, "num_attention_heads": 2}
    sizes |= {"intermediate_size" if family == "Bert" else "hidden_dim": 2 * width}
    config = getattr(transformers, f"{family}Config")(vocab_size=len(vocabulary), **sizes)
    torch.manual_seed(1)
    network = getattr(transformers, f"{family}ForMaskedLM")(config).eval()
    for parameter in network.parameters():  # so that no bias is zero, and no norm is one
        parameter.data += 0.12 * torch.randn_like(parameter)
    tokenizer.save_pretrained(folder)
    network.to(getattr(torch, dtype)).save_pretrained(folder)
    return tokenizer, network.float()


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    save_bert(folder / "bert", cased=False)
    assert "20 word pieces" in convert(folder / "bert", folder / "pack", "--licence", "CC0").stdout
    return folder / "pack"


@pytest.fixture
def source(published, tmp_path):
    return shutil.copytree(published[0], tmp_path / "source")


@pytest.mark.parametrize(
    "build",
    [
        {},
        {"cased": False},
        {"family": "DistilBert"},
        {"width": 24},
        {"dtype": "float16"},
        {"dtype": "bfloat16"},
    ],
    ids=str,
)
def test_a_bert_cuts_and_fills_as_transformers_does(tmp_path, build):
    tokenizer, network = save_bert(tmp_path / "bert", **build)
    assert not convert(tmp_path / "bert", tmp_path / "pack").exit_code
    model, text = masked_lm_in(tmp_path / "pack"), "She opened the café doors."
    (encoding,), inputs = model.encode([text]), tokenizer(text, return_tensors="pt").input_ids
    assert encoding.pieces == inputs[0].tolist() and model.mask == tokenizer.mask_token_id
    inputs[0, 2] = model.mask
    expected = network(inputs).logits[0, 2].log_softmax(0).detach().numpy()
    (scores,) = model.fill([MaskQuery(tuple(inputs[0].tolist()), 2)])
    assert np.abs(scores - expected).max() < 0.1 < 0.5 < expected.std()


@pytest.mark.parametrize("cased", [True, False])
def test_a_bert_with_only_a_list_of_pieces_cuts_as_transformers_does(tmp_path, cased):
    tokenizer, _ = save_bert(bert := tmp_path / "bert", cased=cased)
    (bert / "tokenizer.json").unlink()
    (bert / "vocab.txt").write_text(PIECES.replace(" ", "\n") + "\n")
    assert not convert(bert, tmp_path / "large").exit_code
    text = "She opened the café doors."
    assert masked_lm_in(tmp_path / "large").encode([text])[0].pieces == tokenizer(text).input_ids
    (bert / "tokenizer_config.json").write_text('{"tokenizer_class": "BertJapaneseTokenizer"}')
    assert "cannot be converted (BertJapaneseTokenizer)" in refusal(bert)


def test_the_first_berts_names_for_a_norm_are_read(large, tmp_path):
    from safetensors.numpy import load_file, save_file

    path = shutil.copytree(large.with_name("bert"), tmp_path / "bert") / "model.safetensors"
    tensors = {
        name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): values
        for name, values in load_file(path).items()
    }
    save_file(tensors, path)
    convert(path.parent, tmp_path / "pack")
    for name in ("layers-0.onnx", "head.onnx"):
        assert (tmp_path / "pack" / name).read_bytes() == (large / name).read_bytes()


def test_a_berts_rivals_are_other_whole_words_on_the_scale_of_its_cross_entropy(large):
    model, blank = Transformer(large), Blank("We saw a café.", ((9, 13),))
    (rivals,) = model.guess([blank])[0].rivals
    assert (
        {"old", "she"} <= set(rivals) <= {"she", "opened", "the", "door", "old", "we", "saw", "a"}
    )
    assert model.fits(blank, ["old"]) == pytest.approx([math.log(rivals["old"])], abs=0.05)


def test_a_bert_takes_a_long_text_and_a_mask_in_it_as_text(large):
    model = masked_lm_in(large)
    assert model.mask not in model.encode(["We saw a [MASK]."])[0].pieces
    (guess,) = Transformer(large).guess([Blank("We saw a door. " * 190, ((1299, 1303),))])
    assert guess.cross_entropy > 0


def test_it_needs_neither_torch_nor_transformers(published, tmp_path):
    absent = ["torch", "transformers", "onnx", "safetensors", "huggingface_hub", "scipy"]
    program = (
        f"import sys; sys.modules |= dict.fromkeys({absent}); import cloze_ai.cli as c; c.main()"
    )
    command = ["convert", published[0], "--lang", "sv", "-o", tmp_path / "pack", "--pack", "any"]
    subprocess.run([sys.executable, "-c", program, *command], check=True)
    assert read_manifest(tmp_path / "pack")["language"] == "sv"


def test_given_or_installed_it_reranks_but_not_in_a_hurry(large, home, tmp_path):
    def loss(pack=None, **options):
        result = Suggester(Library(home), "en", pack=pack).suggest("door", Options(**options))
        return result.suggestions[0].cross_entropy

    before, given = loss(), loss(large)
    item = Library(home).install_pack(Path(shutil.make_archive(tmp_path / "pack", "zip", large)))
    assert (item.name, item.licence) == ("bert (en)", "CC0")
    assert loss() == given != before and loss(hurry=True) == before


def test_it_needs_no_gap_pack_under_it(large, home, tmp_path):
    convert(large.with_name("bert"), tmp_path / "zu", "--lang", "zu")
    library = Library(home)
    library.install_pack(tmp_path / "zu")
    library.import_text("She opened the old door.", "zu", name="few", force=True)
    (card,) = Suggester(library, "zu").suggest("door").suggestions
    (guess,) = Transformer(large).guess([Blank(card.sentence, card.gaps)])
    assert card.cross_entropy == pytest.approx(guess.cross_entropy, abs=0.001)


def test_a_download_goes_before_it_only_if_the_catalogue_ranks_that_higher(
    large, home, install_model
):
    library, model = Library(home), install_model(rank=2)
    pack = library.install_pack(large).path
    assert packs_for(library.items(None, "en"), "en")[1] == pack
    made_of = read_manifest(pack) | {"model": "FacebookAI/xlm-roberta-base"}
    (pack / "manifest.json").write_text(json.dumps(made_of))
    assert packs_for(library.items(None, "en"), "en")[1] == model


def test_a_damaged_one_is_not_installed(large, home, tmp_path):
    (shutil.copytree(large, tmp_path / "damaged") / "head.onnx").write_bytes(b"no model")
    with pytest.raises(ClozeError, match=r"head\.onnx: the pack is damaged"):
        Library(home).install_pack(tmp_path / "damaged")


def test_a_pack_of_one_file_installs_and_scores_as_when_it_was_made(home):
    model = Transformer(Library(home).install_pack(ONE_FILE_PACK).path)
    blanks = [Blank("She opened the doors.", ((15, 20),)), Blank("We saw a door.", ((9, 13),))]
    doors, door = model.guess(blanks)
    assert [doors.cross_entropy, door.cross_entropy] == pytest.approx([2.000, 1.583], abs=0.02)
    assert set(door.rivals[0]) == {"a", "saw", "the", "opened", "old", "she", "we"}
    assert door.rivals[0]["a"] == pytest.approx(0.121, abs=0.005)


def test_converting_over_a_pack_of_one_file_leaves_none_of_its_network(source, tmp_path):
    shutil.unpack_archive(ONE_FILE_PACK, pack := tmp_path / "pack")
    (pack / "notes.txt").write_text("mine")
    assert not convert(source, pack).exit_code
    assert (pack / "notes.txt").exists() and not (pack / "model.onnx").exists()
    Transformer(pack).check()


def refusal(source):
    done = convert(source, source.with_name("pack"))
    assert done.exit_code and [path.name for path in source.parent.glob("*pack*")] == []
    (line,) = done.stderr.splitlines()
    assert line.startswith(f"cloze-ai: {source}")
    return line


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("model_type", "modernbert"),
        ("position_embedding_type", "relative_key"),
        ("tie_word_embeddings", False),
        ("hidden_act", "relu"),
    ],
)
def test_a_model_of_another_build_is_refused(source, setting, value):
    config = json.loads((source / "config.json").read_bytes())
    (source / "config.json").write_text(json.dumps(config | {setting: value}))
    assert f"{setting} is {value} cannot be converted; choose a standard BERT" in refusal(source)


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_missing_or_damaged_file_is_refused(source, name):
    whole = (source / name).read_bytes()
    for damaged in (whole[:-9], b"version https://git-lfs.github.com/spec/v1", b"[]", b""):
        (source / name).write_bytes(damaged)
        line = refusal(source)
        assert "damaged" in line or "cannot be converted" in line
    (source / name).unlink()
    assert f"it has no {name}; save the model" in refusal(source)


def test_a_sentence_model_and_a_missing_folder_are_refused(tmp_path):
    assert "neither a folder nor a name" in refusal(tmp_path / "source")
    (tmp_path / "source").mkdir()
    publish(tmp_path / "source", fills_gaps=False)
    assert "fills no gaps" in refusal(tmp_path / "source")


def test_a_folder_of_other_things_is_not_written_over(source):
    assert "not a pack" in convert(source, source).stderr
