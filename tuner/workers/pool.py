"""The worker processes of one run: one for each core that compiles with no GPU, and one that holds the GPU."""

import copy
from collections import defaultdict
from collections.abc import Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from queue import SimpleQueue
from typing import Any, Self

from blocktune.configs.records import Outcome, Status
from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.errors import GpuError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.runtime.subprocesses import ForkServer, Worker, WorkerLost, shared_fork_server
from blocktune.tuner.evaluators.base import failure
from blocktune.tuner.workers.compile_index import note_compiled

COMPILE_SECONDS = 180.0
JOBS = "blocktune.tuner.workers.jobs"
# The reference needs true fp32 products, whatever the caller has set. Workers need no CPU threads of their own.
_ENVIRONMENT = {"TORCH_ALLOW_TF32_CUBLAS_OVERRIDE": "0", "TRITON_INTERPRET": "0", "OMP_NUM_THREADS": "1"}


@cache
def core_count() -> int:
    """Returns the cores that this process may use, within its affinity mask and its container's quota."""
    import joblib  # Imported late: it takes a tenth of a second.

    return joblib.cpu_count()


class WorkerPool:
    def __init__(self, jobs: str | None = None, cores: int | None = None, keep_server: bool = False) -> None:
        """Returns at once. `jobs` names the module whose functions the workers run.

        With `keep_server` the fork server outlives the pool, so that the next one need not wait for torch's import.
        """
        self.jobs, self._keep_server = jobs or JOBS, keep_server
        warm_up = f"{self.jobs}:warm_up"
        self._fork_server = (
            shared_fork_server(warm_up, **_ENVIRONMENT) if keep_server else ForkServer(warm_up, _ENVIRONMENT)
        )
        self.gpu_worker = Worker(self._fork_server)
        self._cores = cores or core_count()
        self._threads = ThreadPoolExecutor(self._cores)
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        self._compilers = [Worker(self._fork_server) for _ in range(self._cores)]
        for worker in self._compilers:
            self._idle.put(worker)
        # By architecture and specialization, then by binary: the first config that asked for it, and its compile.
        self._builds: dict[Hashable, dict[Hashable, tuple[BaseConfig, Future[Outcome]]]] = defaultdict(dict)

    def submit(self, job: str, *arguments: Any) -> Future[Any]:
        """Runs a job, named as "module:function", on one of the compile workers."""
        return self._threads.submit(self._run, job, *arguments)

    def build(self, problem: BaseProblem, config: BaseConfig, gpu: Gpu, find_spills: bool = False) -> Future[Outcome]:
        """Compiles the config, unless one with the same binary has been asked for."""
        builds = self._builds[gpu.arch, problem.op.specialization(problem)]
        if (binary := config.binary) not in builds:
            builds[binary] = config, self._threads.submit(self._build, problem, config, gpu, find_spills)
        return builds[binary][1]

    def rule_out(self, problem: BaseProblem, config: BaseConfig, gpu: Gpu, outcome: Outcome) -> None:
        """Makes a failure the result of the config's build, so that no evaluator runs it again."""
        known: Future[Outcome] = Future()
        known.set_result(outcome)
        self._builds[gpu.arch, problem.op.specialization(problem)][config.binary] = config, known

    def requested(self, problem: BaseProblem, gpu: Gpu) -> list[BaseConfig]:
        """Returns a config for each binary that has been asked for."""
        return [config for config, _ in list(self._builds[gpu.arch, problem.op.specialization(problem)].values())]

    def renew(self) -> None:
        """Waits for the jobs under way, and has the next ones start in new processes."""
        for worker in [self._idle.get() for _ in range(self._cores)]:
            worker.stop()
            self._idle.put(worker)

    def with_own_gpu_worker(self) -> Self:
        """Returns a pool for a further GPU, which shares the compile workers and ends with this one."""
        twin = copy.copy(self)
        twin.gpu_worker = Worker(self._fork_server)
        return twin

    def on_gpu(self, job: str, *arguments: Any) -> Any:
        return self.gpu_worker.run(f"{self.jobs}:{job}", *arguments)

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
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in (self.gpu_worker, *self._compilers * self._keep_server):
            worker.stop()
        if not self._keep_server:
            self._fork_server.close()

    def _build(self, problem: BaseProblem, config: BaseConfig, gpu: Gpu, find_spills: bool) -> Outcome:
        try:
            outcome = self._run(f"{self.jobs}:build", problem, config, gpu, find_spills)
        except (RuntimeError, WorkerLost) as error:
            return failure(error, Status.COMPILE_ERROR)
        note_compiled(self.jobs, problem, config, gpu)
        return outcome

    def _run(self, job: str, *arguments: Any) -> Any:
        worker = self._idle.get()
        try:
            return worker.run(job, *arguments, timeout=COMPILE_SECONDS)
        finally:
            self._idle.put(worker)
