"""The engines' kernel as an operation: vLLM's own where it is installed, and otherwise our copy of its design."""

import logging
import math
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache, reduce
from operator import or_
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self

from blocktune.kernels.cost_model import CostModel, axis_columns
from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import E4M3, E4M3_FNUZ, ceil_div
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.cost_model import AnalyticModel
from blocktune.kernels.gemm.op import ScaledMatmul, size_classes
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.operation import Axes, Inputs, Operation, Points, Versions, combinations
from blocktune.kernels.runtime.compat import triton_version
from blocktune.kernels.runtime.subprocesses import ForkServer, Worker
from blocktune.kernels.vllm_gemm.config import BLOCK, PARAMS, VllmConfig, has_vllm

if TYPE_CHECKING:
    from blocktune.kernels.runtime.call import Call

log = logging.getLogger("blocktune")

KERNELS = {"vllm": "vLLM's own kernel", "design": "blocktune's kernel of vLLM's design"}
GROUPS = (1, 16, 32, 64)
MAX_MATRIX = 2**31  # The kernel's offsets are 32-bit.
MAX_REGISTERS = 255


class VllmProblem(Problem):
    @property
    def op(self) -> Operation:
        return VLLM_GEMM

    @property
    def equivalents(self) -> tuple[Self, ...]:
        return ()


class _PointerModel(AnalyticModel):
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


class VllmGemm(ScaledMatmul):
    kernel_version = "design-7a65d8403427"  # of our copy
    folder = "vllm"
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
    # What vLLM runs where it has no file. Its group is 32, and a smaller one does the same at a small m.
    default_axes = MappingProxyType(dict(zip(PARAMS, [(64,), (128,), (128,), (32, 16, 1), (4,), (2,)], strict=True)))

    def versions(self) -> Versions:
        return Versions(triton_version(), (has_vllm() and _installed_version()) or self.kernel_version)

    def parse_problem(self, fields: Mapping[str, Any]) -> Problem:
        return VllmProblem.create(**fields)

    def parse_config(self, fields: Mapping[str, Any]) -> VllmConfig:
        # Release 0.1.0 also stored the kernel's name here, which the versions hold.
        return VllmConfig.from_entry({name: value for name, value in dict(fields).items() if name != "kernel"})

    def problem_like(self, problem: Any, gpu: Gpu) -> Problem:
        """Returns the problem as the engines run it on this GPU, which decides between the two kinds of FP8."""
        fnuz = E4M3_FNUZ.name in gpu.chip.fp8_elements
        if not fnuz and E4M3.name not in gpu.chip.fp8_elements:
            raise InputError(f"{gpu.name} has no FP8 tensor cores, which the target vllm needs.")
        m, n, k = problem.shape
        theirs = VllmProblem.create(m, n, k, "fp8", out_dtype=problem.out_dtype, fnuz=fnuz)
        for name, value in problem.as_dict().items():
            if value != (expected := getattr(theirs, name)) and (name, value) != ("fnuz", False):
                raise InputError(f"{name} is {value!r} in {problem}, expected {expected!r} for the target vllm.")
        if max(m * n, m * k, n * k) >= MAX_MATRIX:
            raise InputError(f"{problem} is too large for the target vllm, expected matrices under 2³¹ elements.")
        return theirs

    def configs(self, kind: Problem, gpu: Gpu, overrides: Sequence[Axes]) -> Points:
        """Leaves out the tiles whose totals and partial sums overflow the registers."""
        points = [VllmConfig(**point) for point in combinations(reduce(or_, overrides, dict(self.axes)))]
        sums_per_warp = min(4096, MAX_REGISTERS * gpu.chip.warp_size // 2)
        fitting = tuple(point for point in points if math.prod(point.tile[:2]) <= sums_per_warp * point.num_warps)
        return Points(fitting, Counter({"the accumulators do not fit the registers": len(points) - len(fitting)}))

    def why_illegal(self, problem: Problem, config: VllmConfig, gpu: Gpu) -> str | None:
        return config.why_illegal()

    def why_not_tried(self, problem: Problem, config: VllmConfig, gpu: Gpu) -> str | None:
        if max(64, 2 * problem.m) < config.BLOCK_SIZE_M:
            return "the tile is much taller than m"
        if any(ceil_div(problem.m, config.BLOCK_SIZE_M) <= group < config.GROUP_SIZE_M for group in GROUPS):
            return "a smaller group gives the same order of tiles"
        return None

    def why_unverifiable(self, versions: Versions) -> str | None:
        theirs, ours = kernel_name(versions), kernel_name(self.versions())
        return None if theirs == ours else f"It is for {theirs}, and {ours} is the one here."

    def specialization(self, problem: Problem) -> Hashable:
        """vLLM's own kernel is also specialized on m, and on the strides of the scales."""
        further = [problem.m, ceil_div(problem.k, BLOCK)] if has_vllm() else []
        return super().specialization(problem), size_classes(further)

    def cost_model(self, configs: Sequence[VllmConfig], kind: Problem, gpu: Gpu) -> CostModel:
        return _PointerModel(configs, kind, gpu)

    def interpreter_case(self, problem: Problem, config: VllmConfig) -> tuple[Problem, VllmConfig]:
        """Shrinks the shape, and avoids what the interpreter gets wrong: fnuz types, and rounding to bf16."""
        m, n, k = config.tile
        return replace(problem, m=m + 3, n=n + 5, k=k + 32, fnuz=False, out_dtype="fp16"), VllmConfig(m, n, k)

    def make_inputs(self, problem: Problem, device: str) -> Inputs:
        from blocktune.kernels.vllm_gemm.installed import installed_kernel

        # Found here, since importing vLLM can take longer than a trial may. The interpreter runs our copy.
        return super().make_inputs(problem, device) | {"kernel": None if device == "cpu" else installed_kernel()[0]}

    def reference(self, inputs: Inputs) -> Mapping[str, Any]:
        return super().reference({name: value for name, value in inputs.items() if name != "kernel"})

    def calls(self, inputs: Inputs, config: VllmConfig, gpu: Gpu) -> Sequence["Call"]:
        from blocktune.kernels.gemm.inputs import Operands
        from blocktune.kernels.vllm_gemm.installed import installed_call
        from blocktune.kernels.vllm_gemm.kernel import design_call

        kernel = (tensors := dict(inputs)).pop("kernel")
        operands = Operands(**tensors)
        return [installed_call(kernel, operands, config) if kernel else design_call(operands, config)]


def kernel_name(versions: Versions) -> str:
    return KERNELS.get(versions.kernel.partition("-")[0], versions.kernel)


@cache
def _installed_version() -> str | None:
    """Hashes vLLM's kernel in a child process, since importing vLLM takes the GPU and many seconds."""
    with closing(ForkServer("builtins:object")) as fork_server:
        source_hash, fault = Worker(fork_server).run("blocktune.kernels.vllm_gemm.installed:installed_version")
    if fault:
        log.warning("vLLM is installed, but %s; using %s instead.", fault, KERNELS["design"])
    return source_hash and f"vllm-{source_hash}"


VLLM_GEMM = VllmGemm("vllm_gemm")
