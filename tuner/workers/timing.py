"""Times calls in CUDA graphs, as serving engines run them. Eager timing would measure the host instead."""

import math
import random
import statistics
import time
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

import torch

from blocktune.kernels.gpus import MIB, Gpu

T = TypeVar("T")
# A graph runs about this long, so that the cost of starting it is lost among its launches.
GRAPH_US = 500
MIN_LAUNCHES, MAX_LAUNCHES = 2, 32
# The bytes that pass between two uses of a tensor, in sizes of L2.
COLD_TRAFFIC = 2.5
# An H100 under full load hits its power limit after about 70 ms, and its clock has settled by this time.
SETTLING_US = 300_000
MAX_COPIES_BYTES = 2048 * MIB


class GraphTimer:
    def __init__(
        self, run: Callable[[T], object], inputs: Sequence[T], flush: torch.Tensor | None = None,
        reset: Callable[[T], object] | None = None,
    ) -> None:  # fmt: skip
        """Captures a call on each of the inputs. Before a timing, `reset` is called on each and `flush` is read."""
        self._inputs, self._reset = inputs, reset
        self._graph, self.calls, self._flush = torch.cuda.CUDAGraph(), len(inputs), flush
        self._graph.capture_begin(pool=_pool_keeper().pool())
        try:
            # Held, so that a call that makes its own output does not find the last one's in L2.
            self._held = [run(operands) for operands in inputs]
        finally:
            self._graph.capture_end()

    def replay(self) -> None:
        self._reset_inputs()
        self._graph.replay()

    def microseconds(self) -> float:
        """Returns the time of one call."""
        return _one_after_another([self])[0]

    def start(self) -> Callable[[], float]:
        """Queues a timing behind what the GPU is doing. The function that it returns waits for the time."""
        start, end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
        self._reset_inputs()
        if self._flush is not None:
            self._flush.sum()
        start.record()
        self._graph.replay()
        end.record()

        def microseconds() -> float:
            end.synchronize()
            return 1000 * start.elapsed_time(end) / self.calls

        return microseconds

    def _reset_inputs(self) -> None:
        if self._reset:
            for inputs in self._inputs:
                self._reset(inputs)


class RotatingBuffers:
    """Decides how many copies of a call's operands take turns, so that each call finds L2 cold."""

    def __init__(self, bytes_moved: int, floor_us: float, gpu: Gpu) -> None:
        self._launches = min(max(round(GRAPH_US / (floor_us or 1)), MIN_LAUNCHES), MAX_LAUNCHES)
        cold_bytes = int(COLD_TRAFFIC * gpu.l2_mib * MIB)
        wanted = math.ceil(cold_bytes / max(bytes_moved, 1))
        self.copies = min(wanted, self._launches)
        # With too few launches to overflow L2, each has its own operands, and L2 is emptied before the graph.
        self._flush = _flush_buffer(cold_bytes) if wanted > self._launches else None

    def timer(self, run: Callable[[T], object], copies: Sequence[T], reset: object = None) -> GraphTimer:
        """Captures calls on the copies, which need no `reset`. `run` must have been called before, and so compiled."""
        return GraphTimer(run, list(copies) * math.ceil(self._launches / len(copies)), self._flush)


class SingleUseBuffers:
    """Gives each launch in a graph a copy of its own, for a kernel that may read what an earlier launch wrote."""

    def __init__(self, size: int, gpu: Gpu) -> None:
        self._flush = _flush_buffer(int(COLD_TRAFFIC * gpu.l2_mib * MIB))
        room = min(MAX_COPIES_BYTES, torch.cuda.mem_get_info()[0] // 4)
        self.copies = min(max(room // size, 1), MAX_LAUNCHES)

    def timer(self, run: Callable[[T], object], copies: Sequence[T], reset: Any = None) -> GraphTimer:
        """Times one launch, since nothing else says how many fill a graph. The last copy is always used."""
        single = GraphTimer(run, copies[-1:], self._flush, reset)
        launches = round(2 * GRAPH_US / single.microseconds())
        return GraphTimer(run, copies[-launches:], self._flush, reset) if launches > 1 else single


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


def time_sustained(timers: Mapping[T, GraphTimer], rounds: int) -> dict[T, float]:
    """Returns each timer's median at the GPU's power limit, as on a busy server. All are queued, so it never rests."""
    lap_us = sum(timer.microseconds() * timer.calls for timer in timers.values())
    for timer in [*timers.values()] * math.ceil(SETTLING_US / (lap_us or 1)):
        timer.replay()
    return time_interleaved(timers, rounds, back_to_back=True)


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
