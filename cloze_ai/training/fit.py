"""The training loop: schedule, checkpoints and early stopping."""

import io
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch
from torch import nn
from torch.nn.parallel import DistributedDataParallel
from torch.utils.data import DataLoader

from ..files.atomic_write import written_aside
from .batches import Batches, plan_epoch
from .dev_set import DevSet
from .hardware import Hardware, keep_freed_memory
from .networks import TrainingBatch
from .run import TrainingRun

_RATE = 2e-3
_TUNING_PACE = 0.15
"""The share of the usual rates when a pack is trained further."""
_WARM_UP_STEPS = 40
_COOL_DOWN = 0.6
"""The last share of a run, in which the rates fall to zero."""
_PATIENCE = 3
_MOST_STEPS_BETWEEN_CHECKS = 1000
_CHECKPOINT_SECONDS = 120


@dataclass
class History:
    step: int = 0
    tokens: int = 0
    seconds: float = 0
    done: float = 0
    """The share of the run that is over."""
    checks: list[dict[str, float]] = field(default_factory=list)
    extended_at: int = 0
    """How many checks there were when the finished run was last given more epochs or time."""

    @property
    def checks_since_best(self) -> int:
        losses = [check["dev_loss"] for check in self.checks]
        return len(losses) - 1 - losses.index(min(losses))

    @property
    def stalled(self) -> bool:
        """Whether the run has stopped improving. An extended one does worse till its rates fall."""
        return _PATIENCE <= self.checks_since_best < len(self.checks) - self.extended_at


@torch.no_grad()
def _adagrad_step(table: torch.Tensor, squares: torch.Tensor, rate: float) -> None:
    """Adagrad with one accumulator a row, so that a rare word learns much from its few sentences.

    With a sparse gradient, a step costs only the rows that the batch touched.
    """
    gradient, table.grad = table.grad, None
    assert gradient is not None
    if gradient.is_sparse:
        # A batch names each row once, so there is nothing to coalesce.
        rows, values = gradient._indices()[0], gradient._values()
    else:
        rows, values = torch.arange(len(gradient), device=gradient.device), gradient
    squares.index_add_(0, rows, values.norm(dim=1).square() / values.shape[1])
    table.index_add_(0, rows, values.mul_(squares[rows].rsqrt().mul_(-rate)[:, None]))


def _save(state: object, path: Path) -> None:
    """Save through memory, as torch turns a full disk into an error that does not say so."""
    torch.save(state, packed := io.BytesIO())
    with written_aside(path) as partial:
        partial.write_bytes(packed.getbuffer())


class Trainer:
    """Fits a run's network, going on from the checkpoint in `folder` if there is one."""

    def __init__(self, run: TrainingRun, hardware: Hardware, folder: Path) -> None:
        self._run, self._hardware = run, hardware
        self._last, self._best = folder / "last.pt", folder / "best.pt"
        network = run.network.to(hardware.device)
        # DistributedDataParallel would send sparse gradients whole and uncoalesced.
        network.table.sparse = hardware.processes == 1
        self._adam = torch.optim.AdamW(
            network.context.parameters(), betas=(0.9, 0.99), weight_decay=0.03, fused=True
        )
        # Good first vectors move more gently: by a lower rate, and by larger first accumulators.
        self._table_rate, square = (0.1, 1e-2) if run.recipe.embeddings_from else (0.2, 3e-3)
        self._squares = torch.full((len(network.table.weight),), square, device=hardware.device)
        if self._last.exists():
            state = torch.load(self._last, hardware.device)
            network.load_state_dict(state["network"])
            self._adam.load_state_dict(state["adam"])
            self._squares, self._history = state["adagrad"], History(**state["history"])
        else:
            self._history = History()
            run.warm_start(folder)
        step, processes = self._history.step, hardware.processes
        self._batches = Batches(run, step * processes + hardware.rank, processes)

    def _checkpoint(self) -> None:
        state = {"network": self._run.network.state_dict(), "history": asdict(self._history)}
        _save({**state, "adam": self._adam.state_dict(), "adagrad": self._squares}, self._last)

    def _step(self, model: nn.Module, batch: TrainingBatch) -> torch.Tensor:
        hardware, history = self._hardware, self._history
        network, recipe = self._run.network, self._run.recipe
        torch.manual_seed(hash((recipe.seed, history.step, hardware.rank)))
        batch = TrainingBatch._make(
            tensor.to(hardware.device, non_blocking=True) for tensor in batch
        )
        with torch.autocast(hardware.device.type, torch.bfloat16, hardware.mixed_precision):
            loss: torch.Tensor = model(batch)
        loss.backward()
        nn.utils.clip_grad_norm_(network.context.parameters(), self._batches.tokens_each)
        tuning = _TUNING_PACE if recipe.base else 1
        pace = min((history.step + 1) / _WARM_UP_STEPS, (1 - history.done) / _COOL_DOWN, 1)
        self._adam.param_groups[0]["lr"] = _RATE * tuning * pace
        self._adam.step()
        self._adam.zero_grad()
        _adagrad_step(network.table.weight, self._squares, self._table_rate * tuning * pace)
        history.step += 1
        history.tokens += batch.tokens[1:-1].numel() * hardware.processes
        return loss.detach() / len(batch.gaps)

    def _check(self, dev: DevSet, losses: list[torch.Tensor]) -> None:
        history, network = self._history, self._run.network.eval()
        sampled, dev_loss = float(torch.stack(losses).mean()), self._hardware.largest(dev.loss())
        check = {"sampled_loss": round(sampled, 4), "dev_loss": round(dev_loss, 4)}
        history.checks.append({"tokens": history.tokens, **check})
        if not history.checks_since_best and self._hardware.rank == 0:
            _save(network.state_dict(), self._best)
        if self._run.recipe.stop_early and history.stalled:
            history.done = 1

    def _share_done(self, steps: int, seconds: float | None) -> float:
        by_time = self._hardware.largest(self._history.seconds / seconds) if seconds else 0
        return min(1, max(by_time, self._history.step / steps))

    def fit(self, dev: DevSet, seconds: float | None, report: Callable[[History], None]) -> History:
        """Leave the network with the weights that did best on the development text."""
        hardware, history = self._hardware, self._history
        network, recipe = self._run.network, self._run.recipe
        keep_freed_memory()
        model = DistributedDataParallel(network) if hardware.processes > 1 else network
        per_epoch = len(plan_epoch(self._run.data, 0, self._batches.tokens_each, recipe.seed))
        per_epoch = -(-per_epoch // hardware.processes)
        check_every, steps = min(per_epoch, _MOST_STEPS_BETWEEN_CHECKS), per_epoch * recipe.epochs
        if history.done == 1 and not (recipe.stop_early and history.stalled):
            history.done = self._share_done(steps, seconds)
            history.extended_at = len(history.checks)
        workers = 4 if hardware.device.type == "cuda" else 0
        batches = iter(DataLoader(self._batches, batch_size=None, num_workers=workers))
        losses = []
        clock = saved = time.monotonic()
        while history.done < 1:
            losses.append(self._step(model.train(), next(batches)))
            now = time.monotonic()
            history.seconds, clock = history.seconds + now - clock, now
            history.done = self._share_done(steps, seconds)
            if checking := history.step % check_every == 0 or history.done == 1:
                self._check(dev, losses)
                losses = []
            if hardware.rank == 0 and (checking or now - saved > _CHECKPOINT_SECONDS):
                self._checkpoint()
                saved = now
            report(history)
        if hardware.rank == 0:
            network.load_state_dict(torch.load(self._best, hardware.device))
        network.eval()
        return history
