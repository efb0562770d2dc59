"""The Triton kernels that the benchmark tunes and times beside the libraries.

For FP8 that is vLLM's design. For FP4 it is our portable kernel with `tl.dot_scaled`, which Hopper runs in software.
"""

import itertools
import math
from dataclasses import replace

from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.constraints import why_illegal
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.gemm.plan import Mma
from blocktune.kernels.gemm.portable import launch as portable_launch
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.operation import combinations
from blocktune.kernels.runtime.aot import compile_call
from blocktune.kernels.runtime.call import Call
from blocktune.kernels.runtime.launcher import why_too_large
from blocktune.kernels.vllm_gemm.config import VllmConfig
from blocktune.kernels.vllm_gemm.kernel import design_call
from blocktune.kernels.vllm_gemm.op import VLLM_GEMM


def as_mxfp4(problem: Problem) -> Problem:
    """Returns the same shape in MXFP4, with a plain weight. Triton 3.6 has no NVFP4 `dot_scaled` for Hopper."""
    return Problem.create(*problem.shape, "mxfp4" if problem.a.scale else "bf16xmxfp4")


def sweep_points(problem: Problem, gpu: Gpu) -> list[Config]:
    """Lists the legal configs of the FP4 baseline."""
    heights = [tile for tile in (16, 32, 64, 128) if tile < max(2 * problem.m, 32)][-2:]
    base = Config(pipeline="tma" if gpu.chip.tma else "pointer", dependent_launch=gpu.chip.dependent_launch)
    grid = itertools.product(heights, (64, 128), (128, 256), (False, True), (1, 2, 4, 8))
    points = (
        replace(base, tile_m=m, tile_n=n, tile_k=k, warp_m=(n if swap else m) // 16, swap=swap, split_k=split_k)
        for m, n, k, swap, split_k in grid
    )
    return [config for config in points if not why_illegal(problem, config, gpu)]


def tile_sweep(m: int) -> list[VllmConfig]:
    """Lists vLLM's tiles and warps, less those that are much taller than m or whose sums overflow the registers."""
    tiles = (VllmConfig(**point) for point in combinations({a: VLLM_GEMM.axes[a] for a in VLLM_GEMM.tiling_axes}))
    return [t for t in tiles if t.tile[0] <= max(64, 2 * m) and math.prod(t.tile[:2]) <= 4096 * t.num_warps]


def depth_sweep(tile: VllmConfig) -> list[VllmConfig]:
    """Lists every combination of vLLM's other axes with one tile."""
    others = {axis: values for axis, values in VLLM_GEMM.axes.items() if axis not in VLLM_GEMM.tiling_axes}
    return [replace(tile, **point) for point in combinations(others)]


def arranged(operands: Operands, config: Config | VllmConfig) -> Operands:
    """Gives the baseline the layout that it is fastest with. This is not timed."""
    return operands.with_a_scale_by_column() if isinstance(config, VllmConfig) else operands


def baseline_call(operands: Operands, config: Config | VllmConfig, gpu: Gpu) -> Call:
    if isinstance(config, VllmConfig):
        return design_call(operands, config)
    return portable_launch.calls(operands, config, gpu, Mma.SCALED)[0]


def build(problem: Problem, config: Config | VllmConfig, gpu: Gpu) -> bool:
    """Compiles the baseline in a compile worker, and returns whether it fits the GPU."""
    call = baseline_call(arranged(Operands.placeholder(problem), config), config, gpu)
    return not why_too_large(compile_call(call, gpu), gpu)
