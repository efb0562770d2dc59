"""Manages split-K's arrival counters, which launches that may run at the same time must never share."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import torch

from blocktune.kernels.runtime import COUNTERS
from blocktune.kernels.runtime.cuda_driver import capture_id, current_stream

RESERVED_SETS = 128
# Kernels leave the counters at zero, so launches that follow one another on a stream share them. Graphs that were
# captured on one stream can be replayed on several at once, so each capture gets its own, and zeroes them itself.
_counters: dict[tuple[torch.device, int, bool], tuple[int, torch.Tensor]] = {}
_reserves: dict[torch.device, list[torch.Tensor]] = {}


def zeroed_counters(device: torch.device) -> torch.Tensor:
    return torch.zeros(COUNTERS, dtype=torch.int32, device=device)


def arrival_counters(
    device: torch.device, stream: int, zeros: Callable[[torch.device], torch.Tensor] = zeroed_counters
) -> torch.Tensor:
    capture = capture_id(stream)
    key = device, stream, capture > 0
    held = _counters.get(key)
    if held is None or held[0] != capture:
        held = _counters[key] = capture, zeros(device)
    return held[1]


def reserve_counters(device: torch.device) -> bool:
    """Gives the current stream or capture counters outside any graph's memory pool. Returns False if none are left.

    Nothing reports when a graph is destroyed, so a capture keeps its set for good.
    """
    stream = current_stream(device.index)
    if device not in _reserves and not capture_id(stream):
        # torch sends a thread's allocations to the pool of the graph that it is warming up.
        with ThreadPoolExecutor(1) as other_thread:
            sets = other_thread.submit(torch.empty, (RESERVED_SETS, COUNTERS), dtype=torch.int32, device=device)
        # Earlier work there may still be writing to this memory, and any stream may get a part of it.
        torch.cuda.default_stream(device).synchronize()
        _reserves[device] = list(sets.result())
    try:
        arrival_counters(device, stream, lambda device: _reserves[device].pop().zero_())
    except LookupError:
        return False
    return True


def forget_counters() -> None:
    """Drops all counters, so that the next launch that needs some allocates and zeroes new ones."""
    _counters.clear()
