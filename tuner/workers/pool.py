"""Compiles on all CPU cores, in processes that need no GPU."""

import copy
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from queue import SimpleQueue
from typing import Any, Self

from blocktune.configs.records import Outcome, Status
from blocktune.kernels.errors import GpuError, InputError
from blocktune.kernels.formats import ceil_div
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.runtime.subprocesses import ForkServer, Worker, WorkerLost
from blocktune.kernels.vllm_gemm.config import INSTALLED, TARGET, VllmConfig
from blocktune.tuner.evaluators.base import failure

COMPILE_SECONDS = 180.0


@cache
def core_count() -> int:
    """Returns the cores that this process may use, within its affinity mask and its container's quota."""
    import joblib  # Imported late: it takes a tenth of a second.

    return joblib.cpu_count()


class CompilePool:
    def __init__(self, fork_server: ForkServer, jobs: str, cores: int | None = None) -> None:
        self._jobs, self._cores = jobs, cores or core_count()
        self._threads = ThreadPoolExecutor(self._cores)
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        for _ in range(self._cores):
            self._idle.put(Worker(fork_server))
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
        """Compiles under way end when the fork_server closes."""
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
    installed = isinstance(config, VllmConfig) and config.kernel == INSTALLED
    return _classes([problem.m, ceil_div(problem.k, problem.group_k)] if installed else [])


def _classes(sizes: list[int]) -> object:
    return tuple((size == 1, size % 16 == 0) for size in sizes)


# The reference needs true fp32 products, whatever the caller has set. Workers need no CPU threads of their own.
_ENVIRONMENT = {"TORCH_ALLOW_TF32_CUBLAS_OVERRIDE": "0", "TRITON_INTERPRET": "0", "OMP_NUM_THREADS": "1"}
_JOBS = "blocktune.tuner.workers.jobs"


def jobs_for(target: str | None) -> str:
    if target not in (None, TARGET):
        raise InputError(f"target is {target!r}, expected {TARGET}, whose results serve SGLang too.")
    return "blocktune.kernels.vllm_gemm.installed" if target else _JOBS


class WorkerPool:
    def __init__(self, jobs: str = _JOBS, cores: int | None = None) -> None:
        """Returns at once. `jobs` names the module whose functions the workers run."""
        self.jobs = jobs
        self._fork_server = ForkServer(f"{jobs}:warm_up", _ENVIRONMENT)
        self.pool = CompilePool(self._fork_server, jobs, cores)
        self.gpu_worker = Worker(self._fork_server)

    def with_own_gpu_worker(self) -> Self:
        """For a further card. It shares the pool, and ends with this workers."""
        twin = copy.copy(self)
        twin.gpu_worker = Worker(self._fork_server)
        return twin

    def on_gpu(self, job: str, *arguments: Any, timeout: float | None = None) -> Any:
        return self.gpu_worker.run(f"{self.jobs}:{job}", *arguments, timeout=timeout)

    def find_gpu(self, wanted: str | None) -> Gpu | None:
        """Returns this machine's GPU. An unsupported one is an error only if no other is named."""
        try:
            return self.on_gpu("find_gpu")
        except GpuError:
            if wanted is None:
                raise
            return None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.pool.close()
        self.gpu_worker.stop()
        self._fork_server.close()
