"""What the engines' dense kernel and their expert kernel have in common: the space, and the installed version."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import cache, reduce
from operator import or_
from types import MappingProxyType
from typing import Any, NamedTuple

from blocktune.kernels.cost_model import axis_columns
from blocktune.kernels.errors import BlocktuneError, InputError
from blocktune.kernels.formats import E4M3, E4M3_FNUZ
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.cost_model import AnalyticModel
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.operation import Axes, Operation, Points, Versions, combinations
from blocktune.kernels.runtime.subprocesses import ForkServer, Worker
from blocktune.kernels.vllm_gemm.config import VllmConfig, has_vllm

GROUPS = (1, 16, 32, 64)
MAX_REGISTERS = 255
_OPERATIONS = ("vllm_gemm", "vllm_experts")


class VllmOperation(Operation):
    """A kernel that vLLM and SGLang ship, and whose configs they read from files."""

    sampler = "local"
    tiling_axes = ("BLOCK_SIZE_M", "BLOCK_SIZE_N", "num_warps")
    axes = MappingProxyType(
        {
            "BLOCK_SIZE_M": (16, 32, 64, 128, 256),
            "BLOCK_SIZE_N": (32, 64, 128, 256),
            "BLOCK_SIZE_K": (64, 128),
            "GROUP_SIZE_M": GROUPS,
            "num_warps": (4, 8),
            "num_stages": (2, 3, 4, 5),
            "extra": ("{}",),
        }
    )

    def kernel_name(self, versions: Versions) -> str:
        raise NotImplementedError

    def problem_like(self, problem: Any, gpu: Gpu) -> Any:
        """Returns the problem as the engines run it on this GPU, which decides between the two kinds of FP8."""
        raise NotImplementedError

    def parse_config(self, fields: Mapping[str, Any]) -> VllmConfig:
        # Release 0.1.0 also stored the kernel's name here, which the versions hold.
        return VllmConfig.from_entry({name: value for name, value in dict(fields).items() if name != "kernel"})

    def configs(self, kind: Any, gpu: Gpu, overrides: Sequence[Axes]) -> Points:
        """Leaves out the tiles whose totals and partial sums overflow the registers."""
        points = [VllmConfig(**point) for point in combinations(reduce(or_, overrides, dict(self.axes)))]
        sums_per_warp = min(4096, MAX_REGISTERS * gpu.chip.warp_size // 2)
        fitting = tuple(point for point in points if math.prod(point.tile[:2]) <= sums_per_warp * point.num_warps)
        return Points(fitting, Counter({"the accumulators do not fit the registers": len(points) - len(fitting)}))

    def why_illegal(self, problem: Any, config: VllmConfig, gpu: Gpu) -> str | None:
        return config.why_illegal()


class PointerModel(AnalyticModel):
    """Predicts with the model of our pointer kernel, which has a similar design and was fitted to other timings."""

    axis_error = local_error = 0.1

    def __init__(self, configs: Sequence[VllmConfig], kind: Problem, gpu: Gpu) -> None:
        ours = [
            Config(tile_m=m, tile_n=n, tile_k=k, warp_m=config.num_warps, stages=config.num_stages)
            for config in configs
            for m, n, k in [config.tile]
        ]
        super().__init__(ours, kind, gpu)
        self.columns = axis_columns(configs)

    def carries_over(self, config: VllmConfig, first: Problem, second: Problem) -> bool:
        return first.weight == second.weight


def takes_fnuz(gpu: Gpu) -> bool:
    if {E4M3.name, E4M3_FNUZ.name}.isdisjoint(gpu.chip.fp8_elements):
        raise InputError(f"{gpu.name} has no FP8 tensor cores, which the target vllm needs.")
    return E4M3_FNUZ.name in gpu.chip.fp8_elements


def why_redundant(config: VllmConfig, rows: int, row_tiles: int) -> str | None:
    """`rows` is the number of rows that share a weight, and `row_tiles` the height of the grid."""
    if max(64, 2 * rows) < config.BLOCK_SIZE_M:
        return "the tile is much taller than the rows"
    if any(row_tiles <= group < config.GROUP_SIZE_M for group in GROUPS):
        return "a smaller group gives the same order of tiles"
    return None


class UnusableKernel(BlocktuneError):
    """The installed vLLM lacks a kernel in the form that blocktune knows."""


class Installed(NamedTuple):
    """The version of one of the installed vLLM's kernels, or else why it cannot be used."""

    version: str | None
    fault: str | None = None


@cache
def installed_kernels() -> dict[str, Installed]:
    """Looks for each operation's kernel in one child process, since importing vLLM takes the GPU and many seconds."""
    if not has_vllm():
        return dict.fromkeys(_OPERATIONS, Installed(None, "vLLM is not installed"))
    with closing(ForkServer("builtins:object", {"TRITON_INTERPRET": "0"})) as fork_server:
        worker = Worker(fork_server)
        return {name: _probed(worker, f"blocktune.kernels.{name}.installed:source_hash") for name in _OPERATIONS}


def _probed(worker: Worker, job: str) -> Installed:
    try:
        return Installed(f"vllm-{worker.run(job)}")
    except UnusableKernel as error:
        return Installed(None, f"vLLM is installed, but {error}")
