"""The processes of one run: a pool that compiles, and the one worker that holds the GPU."""

import copy
from typing import Any, Self

from blocktune.kernels.errors import GpuError, InputError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.processes import Nursery, Worker
from blocktune.spaces.knobs import TARGET
from blocktune.tuner.compile_pool import CompilePool

# The reference needs true fp32 products, whatever the caller has set. Workers need no CPU threads of their own.
_ENVIRONMENT = {"TORCH_ALLOW_TF32_CUBLAS_OVERRIDE": "0", "TRITON_INTERPRET": "0", "OMP_NUM_THREADS": "1"}
_JOBS = "blocktune.tuner.jobs"


def jobs_for(target: str | None) -> str:
    if target not in (None, TARGET):
        raise InputError(f"target is {target!r}, expected {TARGET}, whose results serve SGLang too.")
    return "blocktune.tuner.serving_jobs" if target else _JOBS


class Workshop:
    def __init__(self, jobs: str = _JOBS, cores: int | None = None) -> None:
        """Returns at once. `jobs` names the module whose functions the workers run."""
        self.jobs = jobs
        self._nursery = Nursery(f"{jobs}:warm_up", _ENVIRONMENT)
        self.pool = CompilePool(self._nursery, jobs, cores)
        self.gpu_worker = Worker(self._nursery)

    def with_own_gpu_worker(self) -> Self:
        """For a further card. It shares the pool, and ends with this workshop."""
        twin = copy.copy(self)
        twin.gpu_worker = Worker(self._nursery)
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
        self._nursery.close()
