"""A baseline for FP4: the portable kernel with Triton's own `tl.dot_scaled`, which expands in software on Hopper."""

import itertools

from blocktune.kernels import portable_launch
from blocktune.kernels.binding import why_too_large
from blocktune.kernels.calls import Call
from blocktune.kernels.config import Config
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.offline import compile_call
from blocktune.kernels.operands import Operands
from blocktune.kernels.plan import Mma
from blocktune.kernels.problem import Problem
from blocktune.kernels.rules import why_illegal


def mx_twin(problem: Problem) -> Problem:
    """The same shape in MXFP4, with a plain weight. Triton 3.6 has no NVFP4 `dot_scaled` for Hopper."""
    return Problem.of(*problem.shape, "mxfp4" if problem.a.scale else "bf16xmxfp4")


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
