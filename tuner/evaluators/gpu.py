"""Tries configs on a local GPU. Jobs that are known ahead are sent ahead, so that the GPU stays busy."""

import math
from collections import deque
from collections.abc import Collection, Hashable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from blocktune.configs.records import Outcome, Status
from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.errors import GpuError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.runtime.subprocesses import WorkerLost
from blocktune.tuner.evaluators.base import Evaluator, failure, truncated
from blocktune.tuner.workers.compile_index import compiled_before
from blocktune.tuner.workers.pool import WorkerPool

OPEN_SECONDS = 300.0
# The sent jobs and their answers must fit the socket's buffers, or each side would wait for the other.
MAX_SENT = 48


@dataclass(frozen=True)
class Job:
    name: str
    problem: BaseProblem
    configs: tuple[object, ...] = ()  # none if it only sets the worker up
    arguments: tuple[object, ...] = field(default=(), compare=False)
    seconds: float = field(default=OPEN_SECONDS, compare=False)
    builds: tuple[Future[Outcome], ...] = field(default=(), compare=False)


class GpuQueue:
    """Sends jobs to the GPU worker in order, so that no finished trial waits for another's compile to be stored."""

    def __init__(self, workers: WorkerPool, gpu_name: str, device: int | None) -> None:
        self._workers, self._gpu_name, self._device = workers, gpu_name, device
        self._waiting: deque[Job] = deque()
        self._sent: deque[Job] = deque()
        self._answers: dict[Job, Any] = {}
        self._opened: BaseProblem | None = None

    def add(self, job: Job) -> None:
        self._waiting.append(job)
        self._send_ready()

    def take(self, job: Job) -> Any:
        """Returns the job's answer, its failed build's outcome, or the error that ended it. It is added if need be."""
        if job not in self._answers and job not in self._sent:
            if job in self._waiting:
                self._waiting.remove(job)
            self._waiting.appendleft(job)
        self._send_ready()
        while job not in self._answers:
            if self._sent:
                self._receive()
            else:
                for build in self._waiting[0].builds:
                    build.result()
            self._send_ready()
        return self._answers.pop(job)

    def drop(self, problem: BaseProblem) -> None:
        """Forgets the problem's answers and its unsent jobs, since nobody will take them."""
        self._waiting = deque(job for job in self._waiting if job.problem != problem)
        self._answers = {job: answer for job, answer in self._answers.items() if job.problem != problem}

    def _send_ready(self) -> None:
        while self._waiting and len(self._sent) < MAX_SENT:
            job = self._waiting[0]
            if self._opened != job.problem:
                if self._opened is None and self._device is not None:  # The worker may be a new one.
                    self._send(Job("use_gpu", job.problem, arguments=(self._device,)))
                self._send(Job("open_problem", job.problem, arguments=(job.problem,)))
                self._opened = job.problem
            if not all(build.done() for build in job.builds):
                return
            self._waiting.popleft()
            if failed := [build.result() for build in job.builds if not build.result().ok]:
                self._answers[job] = failed[0]
            else:
                self._send(job)

    def _send(self, job: Job) -> None:
        self._workers.gpu_worker.send(f"{self._workers.jobs}:{job.name}", *job.arguments)
        self._sent.append(job)

    def _receive(self) -> None:
        job = self._sent.popleft()
        try:
            answer = self._workers.gpu_worker.receive(job.seconds)
        except (RuntimeError, WorkerLost) as error:
            answer = error
        except BaseException:
            self._replace_worker()
            self.drop(job.problem)
            raise
        if job.configs:
            self._answers[job] = answer
            if not all_passed(answer):
                self._replace_worker()
        elif isinstance(answer, Exception):
            # Setting up is a job of its own, so that a GPU that has stopped working ends the search, and no config
            # is blamed.
            self._replace_worker()
            self.drop(job.problem)
            raise GpuError(f"{self._gpu_name} cannot set up {job.problem}: {truncated(answer)}") from answer

    def _replace_worker(self) -> None:
        """Has a new worker run the later jobs: a CUDA error is sticky, and a wrong kernel may write anywhere."""
        self._workers.gpu_worker.stop()
        self._waiting.extendleft(job for job in reversed(self._sent) if job.configs)
        self._sent.clear()
        self._opened = None


def all_passed(answer: Outcome | list[Outcome] | Exception) -> bool:
    return all(isinstance(each, Outcome) and each.ok for each in (answer if isinstance(answer, list) else [answer]))


HANG_SECONDS = 20.0
# On top of that, a slow config of a large problem may take this many times the floor, over all its launches.
HANG_FLOORS = 2000


class GpuEvaluator(Evaluator):
    """Tries configs in one long-lived worker, which is replaced whenever a kernel may have harmed it."""

    is_asynchronous = True

    def __init__(
        self, workers: WorkerPool, gpu: Gpu, hang_seconds: float = HANG_SECONDS, device: int | None = None
    ) -> None:
        """`device` is the GPU's number, unless it is the current one."""
        self.gpu, self._workers, self._hang_seconds = gpu, workers, hang_seconds
        self._queue = GpuQueue(workers, gpu.name, device)
        self._on_disk: dict[object, dict[Hashable, BaseConfig]] = {}

    def compiled(self, problem: BaseProblem) -> Collection[BaseConfig]:
        return [*self._cached(problem).values(), *self._workers.requested(problem, self.gpu)]

    def pending_compiles(self, problem: BaseProblem, configs: Sequence[BaseConfig]) -> list[Future[Outcome]]:
        # A build that only reads Triton's cache is not worth a pause.
        cached = self._cached(problem)
        builds = (self._workers.build(problem, c, self.gpu) for c in configs if c.binary not in cached)
        return [build for build in builds if not build.done()]

    def precompile(self, problem: BaseProblem, config: BaseConfig) -> None:
        self._workers.build(problem, config, self.gpu)

    def queue_trial(self, problem: BaseProblem, config: BaseConfig, cutoff_us: float) -> None:
        self._queue.add(self._job("evaluate", problem, [config], config, cutoff_us))

    def queue_rebenchmark(self, problem: BaseProblem, configs: Sequence[BaseConfig]) -> None:
        self._queue.drop(problem)  # A time limit may have ended its trials within a round.
        self._queue.add(self._job("rebenchmark", problem, configs, configs))

    def evaluate(self, problem: BaseProblem, config: BaseConfig, cutoff_us: float = math.inf) -> Outcome:
        answer = self._queue.take(self._job("evaluate", problem, [config], config, cutoff_us))
        return failure(answer, Status.CRASH) if isinstance(answer, Exception) else answer

    def rebenchmark(self, problem: BaseProblem, configs: Sequence[BaseConfig]) -> list[Outcome]:
        outcomes = self._queue.take(self._job("rebenchmark", problem, configs, configs))
        if all_passed(outcomes):
            return outcomes
        # One of them may have harmed the others, so each is tried alone. If none fails then, the fault comes and
        # goes, and those that failed in company stay out.
        alone = [self.evaluate(problem, config) for config in configs]
        if isinstance(outcomes, list) and all_passed(alone):
            return [again if first.ok else first for first, again in zip(outcomes, alone, strict=True)]
        return alone

    def _cached(self, problem: BaseProblem) -> dict[Hashable, BaseConfig]:
        """Returns a config for each binary that Triton's cache had before this search."""
        if (key := problem.op.specialization(problem)) not in self._on_disk:
            configs = compiled_before(self._workers.jobs, problem, self.gpu)
            self._on_disk[key] = {config.binary: config for config in configs}
        return self._on_disk[key]

    def _job(self, name: str, problem: BaseProblem, configs: Sequence[BaseConfig], *arguments: Any) -> Job:
        seconds = self._hang_seconds + HANG_FLOORS * problem.op.floor_us(problem, self.gpu) / 1e6
        builds = tuple(self._workers.build(problem, config, self.gpu) for config in configs)
        return Job(name, problem, tuple(configs), (problem, *arguments), len(configs) * seconds, builds)
