"""Compiles on all CPU cores, in processes that need no GPU."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from queue import SimpleQueue
from typing import Any

from blocktune.configs.records import Outcome, Status
from blocktune.kernels.config import Config
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.problem import Problem, ceil_div
from blocktune.kernels.processes import Nursery, Worker, WorkerLost
from blocktune.spaces.knobs import INSTALLED, Knobs
from blocktune.tuner.judge import failure

COMPILE_SECONDS = 180.0


@cache
def core_count() -> int:
    """Returns the cores that this process may use, within its affinity mask and its container's quota."""
    import joblib  # Imported late: it takes a tenth of a second.

    return joblib.cpu_count()


class CompilePool:
    def __init__(self, nursery: Nursery, jobs: str, cores: int | None = None) -> None:
        self._jobs, self._cores = jobs, cores or core_count()
        self._threads = ThreadPoolExecutor(self._cores)
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        for _ in range(self._cores):
            self._idle.put(Worker(nursery))
        self._builds: dict[object, Future[Outcome]] = {}
        self._requested: dict[object, list[Config]] = {}

    def submit(self, job: str, *arguments: Any) -> Future[Any]:
        return self._threads.submit(self._run, job, *arguments)

    def build(self, problem: Problem, config: Config, gpu: Gpu, find_spills: bool = False) -> Future[Outcome]:
        """Each binary is built once."""
        key = binary_key(problem, config)
        if key not in self._builds:
            self._requested.setdefault(family(problem), []).append(config)
            self._builds[key] = self._threads.submit(self._build, problem, config, gpu, find_spills)
        return self._builds[key]

    def requested(self, problem: Problem) -> list[Config]:
        """A config for each binary."""
        return list(self._requested.get(family(problem), ()))

    def renew(self) -> None:
        """Waits for the jobs under way, and has the next ones start in new processes."""
        for worker in [self._idle.get() for _ in range(self._cores)]:
            worker.stop()
            self._idle.put(worker)

    def close(self) -> None:
        """Compiles under way end when the nursery closes."""
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _build(self, *arguments: Any) -> Outcome:
        try:
            return self._run(f"{self._jobs}:build", *arguments)
        except (RuntimeError, WorkerLost) as error:
            return failure(error, Status.COMPILE_ERROR)

    def _run(self, job: str, *arguments: Any) -> Any:
        worker = self._idle.get()
        try:
            return worker.run(job, *arguments, timeout=COMPILE_SECONDS)
        finally:
            self._idle.put(worker)


def binary_key(problem: Problem, config: Config) -> object:
    return family(problem), config.binary, _further_specialization(problem, config)


def family(problem: Problem) -> object:
    """Problems that share binaries. Triton specializes on which sizes and strides are 1 or divide by 16."""
    sizes = [problem.n, problem.k, problem.k // 2, *[problem.m] * (problem.layout[0] == "c" or problem.batch > 1)]
    return problem.kind, problem.batch > 1, _classes(sizes)


def _further_specialization(problem: Problem, config: Config) -> object:
    """vLLM's own kernel is also specialized on m, and on the strides of the scales."""
    installed = isinstance(config, Knobs) and config.kernel == INSTALLED
    return _classes([problem.m, ceil_div(problem.k, problem.group_k)] if installed else [])


def _classes(sizes: list[int]) -> object:
    return tuple((size == 1, size % 16 == 0) for size in sizes)
