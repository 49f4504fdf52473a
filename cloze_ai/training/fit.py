"""The training loop: schedule, checkpoints and early stopping."""

import io
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn.parallel import DistributedDataParallel
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from ..files.atomic_write import written_aside
from ..language.building.dataset import Dataset
from .batches import Batcher, TrainingBatch, plan_epoch
from .hardware import Hardware, keep_freed_memory
from .networks import GapNetwork

_WARM_UP_STEPS = 40
_COOL_DOWN = 0.6
"""The last share of a run, in which the rates fall to zero."""
_PATIENCE = 3
_MOST_STEPS_BETWEEN_CHECKS = 1000
_CHECKPOINT_SECONDS = 120


@dataclass(frozen=True)
class Schedule:
    epochs: int
    seconds: float | None
    batch_tokens: int
    seed: int
    rate: float
    table_rate: float
    table_start: float
    """Adagrad's first accumulator: the larger, the less one sentence moves a word."""
    stop_early: bool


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


class _Batches(IterableDataset[TrainingBatch]):
    """This process's batches from a step on. Each depends on the seed and its number alone."""

    def __init__(
        self, data: Dataset, batcher: Batcher, schedule: Schedule, hardware: Hardware, step: int
    ) -> None:
        self._data, self._batcher, self._schedule = data, batcher, schedule
        self._first = step * hardware.processes + hardware.rank
        self._stride = hardware.processes

    def __iter__(self) -> Iterator[TrainingBatch]:
        worker, size, seed = get_worker_info(), self._schedule.batch_tokens, self._schedule.seed
        first = self._first + (worker.id * self._stride if worker else 0)
        stride = self._stride * (worker.num_workers if worker else 1)
        plan = (batch for epoch in count() for batch in plan_epoch(self._data, epoch, size, seed))
        for number, sentences in enumerate(plan):
            if number >= first and (number - first) % stride == 0:
                random = np.random.default_rng([seed, 0, number])
                yield self._batcher.batch(sentences, random)


class _RowAdagrad:
    """Adagrad with one accumulator a row, so that a rare word learns much from its few sentences.

    With a sparse gradient, a step costs only the rows that the batch touched.
    """

    def __init__(self, table: torch.Tensor, start: float) -> None:
        self._table = table
        self.squares = torch.full((len(table),), start, device=table.device)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        gradient, self._table.grad = self._table.grad, None
        assert gradient is not None
        if gradient.is_sparse:
            # `RowBags` names each row once, so there is nothing to coalesce.
            rows, values = gradient._indices()[0], gradient._values()
        else:
            rows, values = torch.arange(len(gradient), device=gradient.device), gradient
        self.squares.index_add_(0, rows, values.norm(dim=1).square() / values.shape[1])
        values.mul_(self.squares[rows].rsqrt().mul_(-rate)[:, None])
        self._table.index_add_(0, rows, values)


def _save(state: object, path: Path) -> None:
    """Save through memory, as torch turns a full disk into an error that does not say so."""
    torch.save(state, packed := io.BytesIO())
    with written_aside(path) as partial:
        partial.write_bytes(packed.getbuffer())


class Trainer:
    """Fits a network, going on from the checkpoint in `folder` if there is one."""

    def __init__(
        self, network: GapNetwork, schedule: Schedule, hardware: Hardware, folder: Path
    ) -> None:
        self._network = network.to(hardware.device)
        self._schedule, self._hardware = schedule, hardware
        self._last, self._best = folder / "last.pt", folder / "best.pt"
        self._adam = torch.optim.AdamW(
            network.context.parameters(), betas=(0.9, 0.99), weight_decay=0.03, fused=True
        )
        self._adagrad = _RowAdagrad(network.table.weight, schedule.table_start)
        self.history = History()
        if self._last.exists():
            state = torch.load(self._last, hardware.device)
            network.load_state_dict(state["network"])
            self._adam.load_state_dict(state["adam"])
            self._adagrad.squares = state["adagrad"]
            self.history = History(**state["history"])

    def _checkpoint(self) -> None:
        if self._hardware.rank == 0:
            state = {
                "network": self._network.state_dict(),
                "adam": self._adam.state_dict(),
                "adagrad": self._adagrad.squares,
                "history": asdict(self.history),
            }
            _save(state, self._last)

    def _step(self, model: nn.Module, batch: TrainingBatch) -> torch.Tensor:
        hardware, history, schedule = self._hardware, self.history, self._schedule
        torch.manual_seed(hash((schedule.seed, history.step, hardware.rank)))
        with torch.autocast(hardware.device.type, torch.bfloat16, hardware.mixed_precision):
            loss: torch.Tensor = model(batch.to(hardware.device))
        loss.backward()
        nn.utils.clip_grad_norm_(self._network.context.parameters(), schedule.batch_tokens)
        pace = min((history.step + 1) / _WARM_UP_STEPS, (1 - history.done) / _COOL_DOWN, 1)
        self._adam.param_groups[0]["lr"] = schedule.rate * pace
        self._adam.step()
        self._adam.zero_grad()
        self._adagrad.step(schedule.table_rate * pace)
        history.step += 1
        history.tokens += batch.tokens[1:-1].numel() * hardware.processes
        return loss.detach() / len(batch.gaps)

    def _check(self, dev_loss: float, losses: list[torch.Tensor]) -> None:
        history = self.history
        sampled, dev = float(torch.stack(losses).mean()), self._hardware.largest(dev_loss)
        check = {"sampled_loss": round(sampled, 4), "dev_loss": round(dev, 4)}
        history.checks.append({"tokens": history.tokens, **check})
        if not history.checks_since_best and self._hardware.rank == 0:
            _save(self._network.state_dict(), self._best)
        if self._stops_early():
            history.done = 1

    def _stops_early(self) -> bool:
        return self._schedule.stop_early and self.history.stalled

    def _share_done(self, steps: int) -> float:
        history, limit = self.history, self._schedule.seconds
        by_time = self._hardware.largest(history.seconds / limit) if limit else 0
        return min(1, max(by_time, history.step / steps))

    def fit(
        self,
        data: Dataset,
        batcher: Batcher,
        dev_loss: Callable[[], float],
        report: Callable[[History], None],
    ) -> None:
        """Leave the network with the weights that did best on the development text."""
        hardware, network = self._hardware, self._network
        history, schedule = self.history, self._schedule
        keep_freed_memory()
        model = DistributedDataParallel(network) if hardware.processes > 1 else network
        per_epoch = len(plan_epoch(data, 0, schedule.batch_tokens, schedule.seed))
        per_epoch = -(-per_epoch // hardware.processes)
        check_every = min(per_epoch, _MOST_STEPS_BETWEEN_CHECKS)
        steps = per_epoch * schedule.epochs
        if history.done == 1 and not self._stops_early():
            history.done, history.extended_at = self._share_done(steps), len(history.checks)
        source = _Batches(data, batcher, schedule, hardware, history.step)
        workers = 4 if hardware.device.type == "cuda" else 0
        batches = iter(DataLoader(source, batch_size=None, num_workers=workers))
        losses = []
        clock = saved = time.monotonic()
        while history.done < 1:
            losses.append(self._step(model.train(), next(batches)))
            now = time.monotonic()
            history.seconds, clock = history.seconds + now - clock, now
            history.done = self._share_done(steps)
            checking = history.step % check_every == 0 or history.done == 1
            if checking:
                network.eval()
                self._check(dev_loss(), losses)
                losses = []
            if checking or now - saved > _CHECKPOINT_SECONDS:
                self._checkpoint()
                saved = now
            report(history)
        if hardware.rank == 0:
            network.load_state_dict(torch.load(self._best, hardware.device))
        network.eval()
