"""A converted model against the files that it was made of."""

import math
import weakref

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from cloze_ai.errors import ClozeError
from cloze_ai.models import transformer
from cloze_ai.models.interface import Blank, MaskQuery
from cloze_ai.models.loaded import unload
from cloze_ai.models.pretrained.conversion import convert
from cloze_ai.models.pretrained.networks import ConvertedLM
from cloze_ai.models.transformer import Transformer, masked_lm_in
from tests.tiny_model import LETTERS, PIECES, WORDS


@pytest.fixture(scope="module")
def network(published, tmp_path_factory):
    folder = tmp_path_factory.mktemp("converted")
    convert(published[0], folder, lambda _: None)
    return ConvertedLM(folder)


def blank(text, word):
    return Blank(text, ((text.index(word), text.index(word) + len(word)),))


@pytest.mark.parametrize("text", ["she opened the old door.", "we saw дом, a bil"])
def test_it_fills_a_gap_as_pytorch_does(network, published, text):
    torch, transformers = map(pytest.importorskip, ("torch", "transformers"))
    original = transformers.AutoModelForMaskedLM.from_pretrained(published[0]).eval()
    ids = Tokenizer.from_file(str(published[0] / "tokenizer.json")).encode(text).ids
    scores = original(torch.tensor([[*ids[:2], len(PIECES) - 1, *ids[3:]]])).logits[0, 2].detach()
    (cut,) = network.encode([text])
    (filled,) = network.fill([MaskQuery((*cut.pieces[:2], network.mask, *cut.pieces[3:]), 2)])
    assert (len(filled) == len(PIECES)) == ("дом" in text)
    ours = {network.spelling(n).replace(" ", "▁"): log for n, log in enumerate(filled)}
    theirs = {piece: float(score) for piece, score in zip(PIECES, scores, strict=True)}
    shifts = [theirs[piece] - log for piece, log in ours.items() if piece]
    assert np.std(shifts) < 0.1 < 1 < np.std(filled)
    assert np.exp(filled).sum() == pytest.approx(1)


@given(
    st.lists(st.sampled_from([*WORDS.split(), *LETTERS, " ", "fängelse", "ﬁ", "猫"]), min_size=1)
)
def test_a_text_is_cut_as_with_all_pieces(network, published, parts):
    text = "".join(parts)
    whole = Tokenizer.from_file(str(published[0] / "tokenizer.json")).encode(text)
    (cut,) = network.encode([text])
    named = ["" if PIECES[n][0] == "<" else PIECES[n].replace("▁", " ") for n in whole.ids]
    assert (list(map(network.spelling, cut.pieces)), cut.spans) == (named, whole.offsets)


def test_a_mask_in_the_text_stays_text(network):
    assert network.mask not in network.encode(["we saw a <mask>"])[0].pieces


def test_no_sentence_changes_anothers_result(install_model):
    model, gap = Transformer(install_model()), blank("we saw a door.", "door")
    others = [blank("дом " * 300 + "bil", "bil"), blank("a hund", "hund")] * 30
    among = model.guess([*others, gap])[-1]
    assert among.cross_entropy == pytest.approx(model.guess([gap])[0].cross_entropy, abs=0.02)


def test_rivals_are_whole_words_and_no_names_also_for_a_word_of_two_pieces(install_model):
    model = Transformer(install_model())
    one, two = model.guess([blank(f"we saw a {word}.", word) for word in ("door", "fängelse")])
    assert len(one.rivals[0]) > 3 and set(one.rivals[0]) <= {*WORDS.split(), "fäng"} - {"door"}
    others = {word: share for word, share in two.rivals[0].items() if word != "door"}
    assert others == pytest.approx(one.rivals[0], rel=0.05)


def test_only_a_word_of_several_pieces_is_lifted(install_model, monkeypatch):
    folder, blanks = install_model(), [blank(f"a {w}.", w) for w in ("door", "fängelse")]
    one, two = (guess.cross_entropy for guess in Transformer(folder).guess(blanks))
    monkeypatch.setattr(transformer, "FURTHER_PIECE", 1)
    plain = [guess.cross_entropy for guess in Transformer(folder).guess(blanks)]
    assert plain == pytest.approx([one, two + math.log(3)], abs=0.01)


def test_a_quick_guess_tries_every_piece_in_one_pass(install_model, monkeypatch):
    model, run, passes = Transformer(install_model()), ConvertedLM._run, []
    monkeypatch.setattr(ConvertedLM, "_run", lambda *both: passes.extend(both[1]) or run(*both))
    long = [blank("we saw a fängelse.", "fängelse")]
    (quick,) = model.guess(long, quick=True)
    assert [len(places) for _, places in passes] == [2]
    monkeypatch.setattr(transformer, "LOSS_IN_TURN", 0)
    assert model.guess(long, quick=True)[0].cross_entropy < quick.cross_entropy


def test_a_quick_guess_is_no_higher_and_leaves_the_full_one_as_it_is(install_model):
    folder, long = install_model(), [blank("we saw a fängelse.", "fängelse")]
    model = Transformer(folder)
    quick, full = model.guess(long, quick=True)[0], model.guess(long)[0]
    assert quick.cross_entropy < full.cross_entropy
    assert full.cross_entropy == pytest.approx(
        Transformer(folder).guess(long)[0].cross_entropy, abs=0.02
    )


def test_it_is_let_go_and_comes_back(install_model):
    model, gap = Transformer(install_model()), [blank("we saw a door.", "door")]
    before, held = model.guess(gap), weakref.ref(masked_lm_in(model.folder))
    unload()
    assert held() is None and model.guess(gap) == before


@pytest.mark.parametrize("name", ["layers-1.onnx", "latin.npy", "pieces.npz", "network.json"])
def test_a_damaged_file_is_named(install_model, name):
    folder = install_model()
    (folder / name).write_bytes((folder / name).read_bytes()[:9])
    with pytest.raises(ClozeError, match=f"{name}: .*damaged"):
        Transformer(folder).check()
