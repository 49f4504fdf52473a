import json
import shutil
import subprocess
import sys
from collections import namedtuple
from pathlib import Path

import pytest
import torch

from cloze_ai.language.building.dataset import build_dataset
from cloze_ai.library import Library
from cloze_ai.models.interface import Blank
from cloze_ai.models.lstm_network import TokenGap
from cloze_ai.models.pack import Pack
from cloze_ai.suggest import Suggester
from cloze_ai.training.batches import plan_epoch
from cloze_ai.training.fit import History
from cloze_ai.training.networks import ByteDropout
from cloze_ai.training.recipe import Recipe
from cloze_ai.training.train import train_pack


def manifest(pack):
    return json.loads((pack / "manifest.json").read_bytes())


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_new_language_needs_only_text(tiny, home, tmp_path):
    library = Library(home)
    library.install_pack(Path(shutil.make_archive(tmp_path / "pack", "zip", tiny)))
    library.import_text(
        "She opened the door with her key. We saw a door.", "zu", name="few", force=True
    )
    found = Suggester(library, "zu").suggest("door").suggestions
    assert [s.sentence[slice(*s.gaps[0])] for s in found] == ["door", "door"]
    assert "en.txt" in (tiny / "MODEL_CARD.md").read_text("utf-8")
    assert not tiny.with_name("tiny.checkpoints").exists()


def test_it_learns_and_int8_costs_little(tiny):
    curve = json.loads((tiny / "curve.json").read_bytes())
    assert curve[-1]["sampled_loss"] < curve[0]["sampled_loss"] - 0.5
    assert abs(manifest(tiny)["scores"]["Development text"]["int8_cost"]) < 0.05


@pytest.mark.parametrize("architecture", ["window-lstm", "window-bilstm"])
def test_a_window_model_is_a_pack_that_reads_three_words_each_way(
    cli, texts, tmp_path, architecture
):
    options = "--arch", architecture, "--epochs", 1
    cli("train", texts / "en.txt", "--lang", "zu", "-o", tmp_path / "pack", *options)
    sentences = (
        "we ate it in the big house",
        "they saw it in the big house",
        "we ate it on a big house",
    )
    blanks = [TokenGap(sentence.split(), 6) for sentence in sentences]
    first, far_change, near_change = Pack(tmp_path / "pack").network.cross_entropies(blanks)
    assert first == pytest.approx(far_change, abs=1e-4)
    assert first != pytest.approx(near_change, abs=1e-4)


def test_an_interrupted_run_ends_as_an_unbroken_one_with_the_same_seed(tiny, texts, tmp_path):
    def interrupt(history):
        if history.checks:
            raise KeyboardInterrupt

    recipe = Recipe("zu", (texts / "en.txt",), epochs=3)
    places, steps = (tmp_path / "pack", tmp_path / "checkpoints"), []
    with pytest.raises(KeyboardInterrupt):
        train_pack(recipe, *places, report=interrupt)
    assert not places[0].exists()
    train_pack(recipe, *places, report=lambda history: steps.append(history.step))
    assert steps[0] > 50
    assert (places[0] / "model.onnx").read_bytes() == (tiny / "model.onnx").read_bytes()


def test_a_finished_run_goes_on_only_if_it_is_given_more_epochs(texts, tmp_path):
    def train(epochs):
        recipe, steps = Recipe("zu", (texts / "en.txt",), epochs=epochs), []
        places = tmp_path / "pack", tmp_path / "checkpoints"
        train_pack(recipe, *places, report=lambda history: steps.append(history.step))
        return steps

    first = train(1)
    assert not train(1)
    assert train(2) == [step + len(first) for step in first]


def test_minutes_end_a_run_before_its_epochs(cli, texts, tmp_path):
    cli("train", texts / "en.txt", "--lang", "zu", "-o", tmp_path / "p", "--minutes", 0.005)
    assert 0 < manifest(tmp_path / "p")["training"]["epochs"] < 3


def test_patience_counts_checks_since_the_best():
    assert History(checks=[{"dev_loss": loss} for loss in (5, 4, 4.2, 4.1)]).checks_since_best == 2


@pytest.mark.parametrize(
    ("losses", "extended_at", "stalled"),
    [
        ((5, 4, 4.2, 4.1), 0, False),
        ((4, 4.2, 4.1, 4.1), 0, True),
        ((5, 4, 4.3, 4.2, 4.1), 2, False),
        ((5, 4, 3.9, 4.3, 4.2, 4.1), 2, True),
    ],
)
def test_a_run_stalls_three_checks_after_its_own_best(losses, extended_at, stalled):
    checks = [{"dev_loss": loss} for loss in losses]
    assert History(checks=checks, extended_at=extended_at).stalled == stalled


def test_tuning_starts_from_the_packs_weights_and_learns_the_new_text(cli, tiny, tmp_path):
    things = [word for word in Pack(tiny).language.vocabulary.words if word.isalpha()][100:500]
    (tmp_path / "new.txt").write_text("\n".join(f"The {t} drinks green milk." for t in things))
    options = "--from", tiny, "--epochs", 1
    cli("train", tmp_path / "new.txt", "--lang", "zu", "-o", tmp_path / "tuned", *options)
    old, new = Pack(tiny), Pack(tmp_path / "tuned")
    blank = [TokenGap(["The", "cat", "drinks", "green", "milk", "."], 4)]
    assert new.network.cross_entropies(blank) < old.network.cross_entropies(blank)
    assert new.language.vocabulary.words == old.language.vocabulary.words
    before, after = (torch.tensor(pack.network.vectors(["the"])[0]) for pack in (old, new))
    assert torch.cosine_similarity(before, after, 0) > 0.9


def test_word_vectors_can_start_as_those_of_a_narrower_pretrained_model(
    cli, texts, published, tmp_path
):
    options = "--embeddings-from", published[0], "--epochs", 1, "--arch", "window-lstm"
    cli("train", texts / "en.txt", "--lang", "zu", "-o", tmp_path / "pack", *options)
    Pack(tmp_path / "pack").check()


def test_a_pack_learns_the_tokens_of_its_language_and_a_tuned_one_keeps_its_bases(cli, tmp_path):
    nouns = [
        "hôtel",
        "homme",
        "arbre",
        "oiseau",
        "enfant",
        "école",
        "eau",
        "ami",
        "usine",
        "église",
        "hiver",
        "avion",
    ]
    verbs = ["regarde", "cherche", "voit", "aime"]
    lines = (f"L'{a} {verb} l'{b}." for a in nouns for b in nouns for verb in verbs)
    (text := tmp_path / "fr.txt").write_text("\n".join(lines), "utf-8")
    cli("train", text, "--lang", "fr", "-o", pack := tmp_path / "pack", "--epochs", 1)
    words = Pack(pack).language.vocabulary.words
    assert "hôtel" in words and "l'hôtel" not in words
    (guess,) = Pack(pack).model.guess([Blank("L'ami voit l'hôtel.", ((13, 18),))])
    gap = TokenGap(["L'", "ami", "voit", "l'", "hôtel", "."], 4)
    assert guess.cross_entropy == pytest.approx(Pack(pack).network.cross_entropies([gap])[0])

    (pack / "manifest.json").write_text(json.dumps(manifest(pack) | {"language_tokens": False}))
    cli("train", text, "--lang", "fr", "-o", tmp_path / "tuned", "--from", pack, "--epochs", 1)
    assert Pack(tmp_path / "tuned").tokenizer.tokens("l'hôtel") == ["l'hôtel"]


def test_two_processes_share_the_work(texts, tmp_path):
    launch = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node", "2"]
    launch += ["--master-addr", "127.0.0.1", "--master-port", "29731", "-m", "cloze_ai.cli"]
    job = ["train", texts / "en.txt", "--lang", "zu", "-o", tmp_path / "pack", "--epochs", "1"]
    done = subprocess.run([*launch, *job], capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("Wrote") == 1
    assert manifest(tmp_path / "pack")["training"]["epochs"] == pytest.approx(1, abs=0.15)
    Pack(tmp_path / "pack").check()


def test_weights_say_how_often_a_sentence_is_seen():
    data = build_dataset([(["a b c"], 2), (["d e f"], 0.5)])
    seen = [int(i) for epoch in range(4) for batch in plan_epoch(data, epoch, 64, 1) for i in batch]
    assert (seen.count(0), seen.count(1)) == (8, 2)


def test_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(1)
    dropped = ByteDropout(0.2)(torch.ones(333, 301))
    assert float((dropped == 0).float().mean()) == pytest.approx(0.2, abs=0.01)
    assert float(dropped.mean()) == pytest.approx(1, abs=0.01)


@pytest.fixture
def refused(cli, tiny, tmp_path):
    """Trains over a good pack, which must stay as it was."""

    def run(*arguments):
        good = shutil.copytree(tiny, tmp_path / "good")
        message = cli("train", *arguments, "-o", good, fails=True)
        assert contents(good) == contents(tiny)
        return message

    return run


def test_too_little_text_is_refused(refused, tmp_path):
    (tmp_path / "few.txt").write_text("One short sentence is here.")
    assert "few.txt: too little text" in refused(tmp_path / "few.txt", "--lang", "zu")


@pytest.mark.parametrize(
    ("code", "cause"), [("qq", "unknown language"), ("sv", "looks like English, not Swedish")]
)
def test_a_wrong_language_is_refused(refused, texts, code, cause):
    assert cause in refused(texts / "en.txt", "--lang", code)


def test_a_full_disk_is_refused(refused, texts, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(10**6))
    assert "the disk is too full" in refused(texts / "en.txt", "--lang", "zu")


def test_a_missing_extra_is_named(refused, texts, monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    assert "[tagger]" in refused(texts / "en.txt", "--lang", "zu", "--tagger", "missing")


def test_a_folder_of_other_things_is_not_written_over(cli, texts):
    assert "not a pack" in cli("train", texts / "en.txt", "--lang", "zu", "-o", texts, fails=True)
