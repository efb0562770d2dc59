"""A baseline for FP4: the portable kernel with Triton's own `tl.dot_scaled`, which expands in software on Hopper."""

import itertools
from collections.abc import Callable
from typing import Any, NamedTuple

from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.constraints import why_illegal
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.gemm.plan import Mma
from blocktune.kernels.gemm.portable import launch as portable_launch
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.runtime.aot import compile_call
from blocktune.kernels.runtime.call import Call
from blocktune.kernels.runtime.launcher import why_too_large
from blocktune.kernels.vllm_gemm.config import VllmConfig
from blocktune.kernels.vllm_gemm.kernel import serving_call


def mx_twin(problem: Problem) -> Problem:
    """The same shape in MXFP4, with a plain weight. Triton 3.6 has no NVFP4 `dot_scaled` for Hopper."""
    return Problem.create(*problem.shape, "mxfp4" if problem.a.scale else "bf16xmxfp4")


def sweep_points(problem: Problem, gpu: Gpu) -> list[Config]:
    heights = [tile for tile in (16, 32, 64, 128) if tile < max(2 * problem.m, 32)][-2:]
    points = (
        Config(
            pipeline="tma" if gpu.chip.tma else "pointer",
            tile_m=tile_m,
            tile_n=tile_n,
            tile_k=tile_k,
            warp_m=(tile_n if swap else tile_m) // 16,
            swap=swap,
            split_k=split_k,
            dependent_launch=gpu.chip.dependent_launch,
        )
        for tile_m, tile_n, tile_k, swap, split_k in itertools.product(
            heights, (64, 128), (128, 256), (False, True), (1, 2, 4, 8)
        )
    )
    return [config for config in points if not why_illegal(problem, config, gpu)]


def scaled_dot_call(operands: Operands, config: Config, gpu: Gpu) -> Call:
    return portable_launch.calls(operands, config, gpu, Mma.SCALED)[0]


def build(problem: Problem, config: Config, gpu: Gpu) -> bool:
    """A compile worker's job. Returns whether the binary fits."""
    call = scaled_dot_call(Operands.placeholder(problem), config, gpu)
    return not why_too_large(compile_call(call, gpu), gpu)


class Baseline(NamedTuple):
    name: str
    build_job: str
    arranged: Callable[[Operands], Operands]  # once, and untimed
    call: Callable[[Operands, Any, Gpu], Call]


_VLLM_DESIGN = Baseline(
    "vllm_design",
    "blocktune.kernels.vllm_gemm.kernel:build",
    Operands.with_a_scale_by_column,
    lambda operands, knobs, gpu: serving_call(operands, knobs),
)
_DOT_SCALED = Baseline(
    "dot_scaled", "blocktune.tuner.bench.triton_baselines:build", lambda operands: operands, scaled_dot_call
)


def baseline_of(config: Config) -> Baseline:
    return _VLLM_DESIGN if isinstance(config, VllmConfig) else _DOT_SCALED
