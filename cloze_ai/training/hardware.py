"""Where training runs: the device, its precision, and this process's place under torchrun."""

import ctypes
import os
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

import torch
from torch import distributed

_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4
_WAIT = timedelta(hours=2)
"""Long enough for the first process to read and count a large corpus."""


@dataclass(frozen=True)
class Hardware:
    device: torch.device
    mixed_precision: bool
    rank: int = 0
    processes: int = 1

    def largest(self, value: float) -> float:
        """The largest value of all processes, so that all decide alike. Each waits for the rest."""
        if self.processes == 1:
            return value
        tensor = torch.tensor([value], dtype=torch.float32, device=self.device)
        distributed.all_reduce(tensor, distributed.ReduceOp.MAX)
        return float(tensor)

    @contextmanager
    def first_process_first(self) -> Iterator[None]:
        """Let the first process run the block before the others, which then find its cache."""
        if self.rank:
            self.largest(0)
        yield
        if not self.rank:
            self.largest(0)


def keep_freed_memory() -> None:
    """Stop glibc from unmapping each step's tensors: faulting them in is a third of a step."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_MAX, 0)
        libc.mallopt(_M_TRIM_THRESHOLD, 1 << 30)


def _backend(device: torch.device) -> str:
    """NCCL if it can be used: it wants a card for each process, and Windows lacks it."""
    has_own_card = int(os.environ.get("LOCAL_WORLD_SIZE", 1)) <= torch.cuda.device_count()
    is_fit = device.type == "cuda" and has_own_card and distributed.is_nccl_available()
    return "nccl" if is_fit else "gloo"


@contextmanager
def best_hardware() -> Iterator[Hardware]:
    """The best device. Only real bfloat16 is used, as the emulated is slower than float32."""
    if torch.cuda.is_available():
        card = int(os.environ.get("LOCAL_RANK", 0)) % torch.cuda.device_count()
        device = torch.device("cuda", card)
        torch.cuda.set_device(device)
        mixed = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        device, can_tell = torch.device("cpu"), hasattr(torch.cpu, "get_capabilities")
        mixed = can_tell and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    if int(os.environ.get("WORLD_SIZE", 1)) == 1:
        yield Hardware(device, mixed)
        return
    distributed.init_process_group(_backend(device), timeout=_WAIT)
    try:
        yield Hardware(device, mixed, distributed.get_rank(), distributed.get_world_size())
    finally:
        distributed.destroy_process_group()
