"""Times calls in CUDA graphs, as serving engines run them. Eager timing would measure the host instead."""

import statistics
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TypeVar

import torch

T = TypeVar("T")


class GraphTimer:
    def __init__(self, run: Callable[[T], object], inputs: Sequence[T], flush: torch.Tensor | None = None) -> None:
        self._graph, self._calls, self._flush = torch.cuda.CUDAGraph(), len(inputs), flush
        self._graph.capture_begin(pool=_pool_keeper().pool())
        try:
            # Held, so that a call that makes its own output does not find the last one's in L2.
            self._results = [run(operands) for operands in inputs]
        finally:
            self._graph.capture_end()

    def replay(self) -> None:
        self._graph.replay()

    def microseconds(self) -> float:
        """Of one call."""
        start, end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
        self.replay()  # The GPU is busy with this one while the timed one is queued.
        if self._flush is not None:
            self._flush.sum()
        start.record()
        self.replay()
        end.record()
        end.synchronize()
        return 1000 * start.elapsed_time(end) / self._calls


def take_turns(timers: Mapping[T, GraphTimer], rounds: int) -> dict[T, float]:
    """Each contender's median. They take turns, so that a drifting clock hits all alike."""
    laps = [{name: timer.microseconds() for name, timer in timers.items()} for _ in range(rounds)]
    return {name: round(statistics.median(lap[name] for lap in laps), 3) for name in timers}


@cache
def use_side_stream() -> None:
    """The default stream cannot be captured."""
    torch.cuda.set_stream(torch.cuda.Stream())


@cache
def _pool_keeper() -> torch.cuda.CUDAGraph:
    """Keeps one memory pool alive for all graphs, since torch does not reuse a dead graph's. None run together."""
    graph = torch.cuda.CUDAGraph()
    graph.capture_begin()
    torch.zeros(1, device="cuda")
    graph.capture_end()
    return graph
