"""Times calls in CUDA graphs, as serving engines run them. Eager timing would measure the host instead."""

import math
import random
import statistics
import time
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TypeVar

import torch

from blocktune.kernels.gpus import MIB, Gpu

T = TypeVar("T")
# A graph runs about this long, so that the cost of starting it is lost among its launches.
GRAPH_US = 500
MIN_LAUNCHES, MAX_LAUNCHES = 2, 32
# The bytes that pass between two uses of a tensor, in sizes of L2.
COLD_TRAFFIC = 2.5


class GraphTimer:
    def __init__(self, run: Callable[[T], object], inputs: Sequence[T], flush: torch.Tensor | None = None) -> None:
        self._graph, self._calls, self._flush = torch.cuda.CUDAGraph(), len(inputs), flush
        self._graph.capture_begin(pool=_pool_keeper().pool())
        try:
            # Held, so that a call that makes its own output does not find the last one's in L2.
            self._held = inputs, [run(operands) for operands in inputs]
        finally:
            self._graph.capture_end()

    def replay(self) -> None:
        self._graph.replay()

    def microseconds(self) -> float:
        """Returns the time of one call."""
        return _one_after_another([self])[0]

    def start(self) -> Callable[[], float]:
        """Queues a timing behind what the GPU is doing. The function that it returns waits for the time."""
        start, end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
        if self._flush is not None:
            self._flush.sum()
        start.record()
        self.replay()
        end.record()

        def microseconds() -> float:
            end.synchronize()
            return 1000 * start.elapsed_time(end) / self._calls

        return microseconds


class RotatingBuffers:
    """Decides how many copies of a call's operands take turns, so that each call finds L2 cold."""

    def __init__(self, bytes_moved: int, floor_us: float, gpu: Gpu) -> None:
        self._launches = min(max(round(GRAPH_US / (floor_us or 1)), MIN_LAUNCHES), MAX_LAUNCHES)
        cold_bytes = int(COLD_TRAFFIC * gpu.l2_mib * MIB)
        wanted = math.ceil(cold_bytes / max(bytes_moved, 1))
        self.copies = min(wanted, self._launches)
        # With too few launches to overflow L2, each has its own operands, and L2 is emptied before the graph.
        self._flush = _flush_buffer(cold_bytes) if wanted > self._launches else None

    def timer(self, run: Callable[[T], object], copies: Sequence[T]) -> GraphTimer:
        """Captures calls on the copies. `run` must have been called before, so that it is compiled."""
        return GraphTimer(run, list(copies) * math.ceil(self._launches / len(copies)), self._flush)


def time_interleaved(
    timers: Mapping[T, GraphTimer],
    rounds: int,
    cutoff_us: float = math.inf,
    rest: float = 0,
    *,
    back_to_back: bool = False,
) -> dict[T, float]:
    """Returns each timer's median. They take turns in a changing order, so that a throttled clock hits all alike.

    After each timing the GPU stands idle for `rest` times as long. `back_to_back` is quicker: it queues all at once.
    """

    def timed(names: Sequence[T]) -> list[float]:
        chosen = [timers[name] for name in names]
        return _one_after_another(chosen) if back_to_back else [_rested(timer, rest) for timer in chosen]

    turns = [name for lap in range(rounds) for name in random.Random(lap).sample(list(timers), len(timers))]
    times = timed(turns[: len(timers)])
    if any(us <= cutoff_us for us in times):
        times += timed(turns[len(timers) :])
    laps = list(zip(turns, times, strict=False))
    return {name: round(statistics.median(us for turn, us in laps if turn is name), 3) for name in timers}


def _one_after_another(timers: Sequence[GraphTimer]) -> list[float]:
    if timers:
        timers[0].replay()  # The GPU is busy with this one while the timed ones are queued.
    return [finish() for finish in [timer.start() for timer in timers]]


def _rested(timer: GraphTimer, rest: float) -> float:
    started = time.monotonic()
    microseconds = timer.microseconds()
    time.sleep(rest * (time.monotonic() - started))
    return microseconds


@cache
def _flush_buffer(size: int) -> torch.Tensor:
    return torch.zeros(size // 4, device="cuda")


@cache
def use_side_stream() -> None:
    """Leaves the default stream, which cannot be captured."""
    torch.cuda.set_stream(torch.cuda.Stream())


@cache
def _pool_keeper() -> torch.cuda.CUDAGraph:
    """Keeps one memory pool alive for all graphs, since torch does not reuse a dead graph's. None run together."""
    graph = torch.cuda.CUDAGraph()
    graph.capture_begin()
    torch.zeros(1, device="cuda")
    graph.capture_end()
    return graph
