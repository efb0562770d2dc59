"""Tries configs on the GPU, in one long-lived worker that is replaced whenever a kernel may have harmed it."""

import math
from collections.abc import Collection, Sequence
from concurrent.futures import Future
from typing import Any

from blocktune.configs.cost_model import floor_us
from blocktune.configs.records import MEASURED, Outcome, Status
from blocktune.kernels.config import Config
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.problem import Problem
from blocktune.tuner.compile_pool import family
from blocktune.tuner.gpu_queue import GpuQueue, Job, all_passed
from blocktune.tuner.judge import failure
from blocktune.tuner.ledger import compiled_before
from blocktune.tuner.workshop import Workshop

HANG_SECONDS = 20.0
# On top of that, a slow config of a large problem may take this many times the floor, over all its launches.
HANG_FLOORS = 2000


class MeasuringJudge:
    source = MEASURED

    def __init__(
        self, workshop: Workshop, gpu: Gpu, hang_seconds: float = HANG_SECONDS, device: int | None = None
    ) -> None:
        """`device` is the card's number, unless it is the current one."""
        self.gpu, self._workshop, self._hang_seconds = gpu, workshop, hang_seconds
        self._queue = GpuQueue(workshop, gpu.name, device)
        self._on_disk: dict[object, dict[Config, Config]] = {}

    def compiled(self, problem: Problem) -> Collection[Config]:
        return [*self._cached(problem).values(), *self._workshop.pool.requested(problem)]

    def compiling(self, problem: Problem, configs: Sequence[Config]) -> list[Future[Outcome]]:
        """The builds that they wait for. One that only reads Triton's cache is not worth a pause."""
        cached = self._cached(problem)
        builds = (self._workshop.pool.build(problem, c, self.gpu) for c in configs if c.binary not in cached)
        return [build for build in builds if not build.done()]

    def expect(self, problem: Problem, config: Config) -> None:
        self._workshop.pool.build(problem, config, self.gpu)

    def queue_trial(self, problem: Problem, config: Config, hopeless_us: float) -> None:
        self._queue.add(self._job("try_config", problem, [config], config, hopeless_us))

    def queue_race(self, problem: Problem, configs: Sequence[Config]) -> None:
        self._queue.drop(problem)  # A time limit may have ended its trials within a round.
        self._queue.add(self._job("race", problem, configs, configs))

    def try_config(self, problem: Problem, config: Config, hopeless_us: float = math.inf) -> Outcome:
        answer = self._queue.take(self._job("try_config", problem, [config], config, hopeless_us))
        return failure(answer, Status.CRASH) if isinstance(answer, Exception) else answer

    def race(self, problem: Problem, configs: Sequence[Config]) -> list[Outcome]:
        outcomes = self._queue.take(self._job("race", problem, configs, configs))
        if all_passed(outcomes):
            return outcomes
        # One of them may have harmed the others, so each is tried alone. If none fails then, the fault comes and
        # goes, and those that the race caught stay out.
        alone = [self.try_config(problem, config) for config in configs]
        if isinstance(outcomes, list) and all_passed(alone):
            return [again if first.ok else first for first, again in zip(outcomes, alone, strict=True)]
        return alone

    def _cached(self, problem: Problem) -> dict[Config, Config]:
        """By binary, as the cache was before this search."""
        if (key := family(problem)) not in self._on_disk:
            configs = compiled_before(self._workshop.jobs, problem, self.gpu)
            self._on_disk[key] = {config.binary: config for config in configs}
        return self._on_disk[key]

    def _job(self, name: str, problem: Problem, configs: Sequence[Config], *arguments: Any) -> Job:
        patience = self._hang_seconds + HANG_FLOORS * floor_us(problem, self.gpu) / 1e6
        builds = tuple(self._workshop.pool.build(problem, config, self.gpu) for config in configs)
        return Job(name, problem, tuple(configs), (problem, *arguments), len(configs) * patience, builds)
