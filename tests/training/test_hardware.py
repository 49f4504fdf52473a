"""Without a card, torch's answers about one are made up; the first test needs a real one."""

import json
from types import SimpleNamespace

import pytest
import torch

from cloze_ai.models.pack import Pack
from cloze_ai.training.hardware import _backend, best_hardware
from cloze_ai.training.networks import TwoTower
from cloze_ai.training.recipe import ARCHITECTURES, Recipe
from cloze_ai.training.train import train_pack


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU that torch's CUDA can use")
def test_cuda_from_start_to_export_with_a_resume(texts, tmp_path):
    def interrupt(history):
        if history.checks:
            raise KeyboardInterrupt

    recipe = Recipe("zu", (texts / "en.txt",), epochs=3)
    pack, checkpoints, steps = tmp_path / "pack", tmp_path / "checkpoints", []
    with pytest.raises(KeyboardInterrupt):
        train_pack(recipe, pack, checkpoints, report=interrupt)
    manifest = train_pack(recipe, pack, checkpoints, report=lambda past: steps.append(past.step))
    assert manifest["training"]["device"] == "cuda" and steps[0] > 50
    curve = json.loads((pack / "curve.json").read_bytes())
    assert curve[-1]["sampled_loss"] < curve[0]["sampled_loss"] - 0.5
    Pack(pack).check()


def test_an_older_torch_trains_in_float32(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.delattr(torch.cpu, "get_capabilities", raising=False)
    with best_hardware() as hardware:
        assert (hardware.device.type, hardware.mixed_precision) == ("cpu", False)


@pytest.fixture
def card(monkeypatch):
    card = SimpleNamespace(major=8)
    answers = {"is_available": True, "device_count": 1, "current_device": 0, "set_device": None}
    answers |= {"get_device_properties": card, "_check_bf16_tensor_supported": True}
    for name, answer in answers.items():
        monkeypatch.setattr(torch.cuda, name, lambda *_, answer=answer: answer, raising=False)
    return card


@pytest.mark.parametrize(("generation", "mixed"), [(7, False), (8, True)])
def test_emulated_bfloat16_is_not_used(card, generation, mixed):
    card.major = generation
    with best_hardware() as hardware:
        assert hardware.mixed_precision == mixed


@pytest.mark.parametrize(
    ("processes", "has_nccl", "backend"), [(1, True, "nccl"), (2, True, "gloo"), (1, False, "gloo")]
)
def test_processes_can_share_a_card(card, monkeypatch, processes, has_nccl, backend):
    monkeypatch.setenv("LOCAL_WORLD_SIZE", str(processes))
    monkeypatch.setenv("LOCAL_RANK", str(processes - 1))
    monkeypatch.setattr(torch.distributed, "is_nccl_available", lambda: has_nccl)
    with best_hardware() as hardware:
        assert (hardware.device.index, _backend(hardware.device)) == (0, backend)


def test_cudas_autocast_spares_the_lstms():
    network, is_cast = TwoTower(ARCHITECTURES["two-tower"]), []
    for part in (network.left, network.right, network.gate):
        part.register_forward_pre_hook(lambda *_: is_cast.append(torch.is_autocast_enabled("cuda")))
    torch.set_autocast_enabled("cuda", True)
    try:
        network(torch.zeros(5, 1, network.width), torch.tensor([1]))
    finally:
        torch.set_autocast_enabled("cuda", False)
    assert is_cast == [False, False, True]
