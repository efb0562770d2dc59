"""Decides which problem a GPU works on next. Several are open at once, so that some compile while another is timed."""

import math
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, wait
from typing import TypeVar

from blocktune.kernels.base_types import BaseProblem
from blocktune.tuner.evaluators.base import Pause
from blocktune.tuner.workers.pool import core_count

T = TypeVar("T")
MAX_OPEN = 8  # on one GPU
MAX_COMPILING = 16  # beside those


class ProblemQueue:
    """The problems that one model of GPU has still to tune. Its devices take them from their own threads."""

    def __init__(self, problems: Sequence[BaseProblem], devices: int = 1, seconds: float = math.inf) -> None:
        # Each weight's first m, then each one's second: a problem's nearest neighbour is done by the time it opens.
        counts: Counter[object] = Counter()
        turns = {}
        for problem in problems:
            turns[problem] = counts[problem.weight]
            counts[problem.weight] += 1
        self._waiting = deque(sorted(problems, key=turns.__getitem__))
        # A prepared weight's first problem settles its layout, so the others wait for it.
        self._leaders = {
            problem.weight: problem for problem in problems if problem.shares_layout and not turns[problem]
        }
        self._unfinished, self._devices, self._end = len(problems), devices, time.monotonic() + seconds
        self._changed = threading.Condition()

    @property
    def concurrency(self) -> int:
        """The number of problems that a device should have open."""
        return max(1, min(MAX_OPEN, math.ceil(self._unfinished / self._devices)))

    @property
    def seconds_each(self) -> float:
        return (self._end - time.monotonic()) / math.ceil(max(1, self._unfinished) / self._devices)

    def take(self, wait: bool) -> BaseProblem | None:
        """Returns the next problem. With `wait` it gives None only when all are done, since some may be given back."""
        with self._changed:
            if wait:
                self._changed.wait_for(lambda: self._next_is_free() or not self._unfinished)
            return self._waiting.popleft() if self._next_is_free() else None

    def finish(self, problem: BaseProblem) -> None:
        with self._changed:
            self._unfinished = max(0, self._unfinished - 1)
            self._leaders.pop(problem.weight, None)
            self._changed.notify_all()

    def give_back(self, problems: Sequence[BaseProblem]) -> None:
        with self._changed:
            self._waiting.extendleft(sorted(problems, key=lambda problem: problem in self._leaders.values()))
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._waiting.clear()
            self._unfinished = 0
            self._changed.notify_all()

    def _next_is_free(self) -> bool:
        return bool(self._waiting) and self._leaders.get(self._waiting[0].weight) in (None, self._waiting[0])


def run_interleaved(
    queue: ProblemQueue, start: Callable[[BaseProblem], Generator[Pause, None, T]]
) -> Generator[T, None, None]:
    """Runs one device's problems in turns. While some wait for compiles, further ones open."""
    turns: dict[BaseProblem, tuple[Generator[Pause, None, T], Pause]] = {}
    try:
        while True:
            waiting = {problem: [b for b in builds if not b.done()] for problem, (_, builds) in turns.items()}
            ready = [problem for problem, builds in waiting.items() if not builds]
            compiling = {build for builds in waiting.values() for build in builds}
            # With no core idle, a further problem would only learn less from those before it.
            room = MAX_COMPILING if len(compiling) < core_count() else 0
            wanted = len(ready) < queue.concurrency and len(turns) < queue.concurrency + room
            if wanted and (problem := queue.take(wait=not turns)):
                turns[problem] = start(problem), ()
            elif ready:
                problem = ready[0]
            elif turns:
                wait(compiling, return_when=FIRST_COMPLETED)
                continue
            else:
                return
            search = turns[problem][0]
            try:
                pause = next(search)
                del turns[problem]
                turns[problem] = search, pause
            except StopIteration as end:
                del turns[problem]
                try:
                    yield end.value
                finally:
                    queue.finish(problem)
    finally:
        queue.give_back(list(turns))
