"""Training on fake tensors, which have a device, a shape and a type, but no values.

They refuse to mix devices, as a card does. A torch without CUDA can neither index nor derive one on
"cuda", so they lie on "meta". That has neither autocast nor fused Adam, and the export needs
values, so those stay untried.
"""

from contextlib import nullcontext

import pytest
import torch
from torch._subclasses.fake_tensor import FakeTensorMode

from cloze_ai.training.batches import Batches
from cloze_ai.training.fit import Trainer
from cloze_ai.training.hardware import Hardware
from cloze_ai.training.recipe import ARCHITECTURES, Recipe
from cloze_ai.training.run import TrainingRun
from cloze_ai.training.train import read_texts


@pytest.fixture(params=ARCHITECTURES)
def run(request, texts, tmp_path):
    recipe = Recipe("zu", (texts / "en.txt",), architecture=request.param)
    torch.__future__.set_overwrite_module_params_on_conversion(True)  # real weights become fake
    yield TrainingRun(recipe, read_texts(recipe, tmp_path, print)[0], {})
    torch.__future__.set_overwrite_module_params_on_conversion(False)


def test_a_step_leaves_no_tensor_on_the_cpu(run, tmp_path, monkeypatch):
    batch, device = next(iter(Batches(run, 0, 1))), torch.device("meta")
    monkeypatch.setattr(torch, "autocast", lambda *_, **__: nullcontext())
    with FakeTensorMode(allow_non_fake_inputs=True):
        trainer = Trainer(run, Hardware(device, mixed_precision=False), tmp_path)
        trainer._adam.param_groups[0]["fused"] = False
        assert trainer._step(run.network.train(), batch).device == device
        with pytest.raises(RuntimeError, match="device"):
            run.network(batch)
