"""Tries configs on the GPU, in one long-lived worker that is replaced whenever a kernel may have harmed it."""

import math
from collections.abc import Collection, Sequence
from typing import Any

from blocktune.configs.cost_model import floor_us
from blocktune.configs.records import MEASURED, Outcome, Status
from blocktune.kernels.config import Config
from blocktune.kernels.errors import GpuError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.problem import Problem
from blocktune.kernels.processes import WorkerLost
from blocktune.tuner.judge import brief, failure
from blocktune.tuner.workshop import Workshop

OPEN_SECONDS = 300.0
HANG_SECONDS = 20.0
# On top of that, a slow config of a large problem may take this many times the floor, over all its launches.
HANG_FLOORS = 2000


class MeasuringJudge:
    source = MEASURED

    def __init__(
        self, workshop: Workshop, gpu: Gpu, hang_seconds: float = HANG_SECONDS, device: int | None = None
    ) -> None:
        """`device` is the card's number, unless it is the current one."""
        self.gpu, self._workshop, self._hang_seconds, self._device = gpu, workshop, hang_seconds, device
        self._opened: Problem | None = None

    def compiled(self, problem: Problem) -> Collection[Config]:
        return self._workshop.pool.requested(problem)

    def expect(self, problem: Problem, config: Config) -> None:
        self._workshop.pool.build(problem, config, self.gpu)

    def try_config(self, problem: Problem, config: Config, hopeless_us: float = math.inf) -> Outcome:
        self._open(problem)
        built = self._workshop.pool.build(problem, config, self.gpu).result()
        if not built.ok:
            return built
        try:
            outcome: Outcome = self._run("try_config", problem, config, hopeless_us, contenders=1)
        except (RuntimeError, WorkerLost) as error:
            outcome = failure(error, Status.CRASH)
        if not outcome.ok:
            self._replace_worker()
        return outcome

    def race(self, problem: Problem, configs: Sequence[Config]) -> list[Outcome]:
        for config in configs:
            self.expect(problem, config)
        self._open(problem)
        for config in configs:
            self._workshop.pool.build(problem, config, self.gpu).result()
        try:
            outcomes: list[Outcome] = self._run("race", problem, configs, contenders=len(configs))
            if all(outcome.ok for outcome in outcomes):
                return outcomes
        except (RuntimeError, WorkerLost):
            outcomes = []
        # One of them may have harmed the others, so each is tried alone. If none fails then, the fault comes and
        # goes, and those that the race caught stay out.
        self._replace_worker()
        alone = [self.try_config(problem, config) for config in configs]
        if outcomes and all(outcome.ok for outcome in alone):
            return [again if first.ok else first for first, again in zip(outcomes, alone, strict=True)]
        return alone

    def _open(self, problem: Problem) -> None:
        """A job of its own, so that a GPU that has stopped working ends the search and no config is blamed."""
        if self._opened != problem:
            try:
                if self._opened is None and self._device is not None:  # The worker may be a new one.
                    self._workshop.on_gpu("use_gpu", self._device, timeout=OPEN_SECONDS)
                self._workshop.on_gpu("open_problem", problem, timeout=OPEN_SECONDS)
            except (RuntimeError, WorkerLost) as error:
                raise GpuError(f"{self.gpu.name} cannot set up {problem}: {brief(error)}") from error
            self._opened = problem

    def _run(self, job: str, problem: Problem, *arguments: object, contenders: int) -> Any:
        patience = self._hang_seconds + HANG_FLOORS * floor_us(problem, self.gpu) / 1e6
        return self._workshop.on_gpu(job, problem, *arguments, timeout=contenders * patience)

    def _replace_worker(self) -> None:
        """A CUDA error is sticky, and a kernel that was wrong may have written anywhere."""
        self._workshop.gpu_worker.stop()
        self._opened = None
