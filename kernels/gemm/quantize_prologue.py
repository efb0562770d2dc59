"""`mxfp4_mm` on the specialized kernel, which takes A in bf16: packing it only to expand it would cost a launch."""

import math

import torch

from blocktune.kernels.formats import ceil_div
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gemm.quantize_prologue_kernel import SCALES, VALUES, ready_operands
from blocktune.kernels.gemm.specialized import launch as specialized_launch
from blocktune.kernels.gpus import MIB, Gpu
from blocktune.kernels.layouts import aiter_scales_shape
from blocktune.kernels.runtime.call import DirectCall


def can_ready(a: torch.Tensor, b: torch.Tensor, shuffled: torch.Tensor) -> bool:
    """Whether they are as the leaderboard gives them."""
    (m, k), (n, row_bytes) = a.shape, b.shape
    if m * n * k == 0 or k % 32 or k != 2 * row_bytes or shuffled.numel() != math.prod(aiter_scales_shape(n, k // 32)):
        return False
    types = (torch.bfloat16,), (torch.uint8, torch.float4_e2m1fn_x2), (torch.uint8, torch.float8_e8m0fnu)
    return all(
        tensor.dtype in allowed and tensor.is_contiguous() and tensor.data_ptr() % 16 == 0 and tensor.device == a.device
        for tensor, allowed in zip((a, b, shuffled), types, strict=True)
    )


def readying(
    a: torch.Tensor, b: torch.Tensor, shuffled: torch.Tensor, columns: int, gpu: Gpu
) -> tuple[DirectCall, torch.Tensor, torch.Tensor]:
    """The call, and what it fills: A rounded to MXFP4 and interleaved, and plain scales with padding."""
    rounded = torch.empty_like(a)
    scales = torch.empty_like(shuffled).view(-1, aiter_scales_shape(1, columns)[1])
    a_programs, early = ceil_div(a.numel(), VALUES.value), gpu.chip.dependent_launch
    ahead = min(b.numel(), gpu.l2_mib * MIB // 4)
    arguments = (a, rounded, a.numel(), b, ahead, shuffled, scales, scales.numel(), scales.shape[1], a_programs, early)
    grid = (a_programs + ceil_div(scales.numel(), SCALES.value),)
    return DirectCall(ready_operands, grid, arguments, {"num_warps": 2, "launch_pdl": early}), rounded, scales


def multiply_in_two_launches(
    problem: Problem, a: torch.Tensor, b: torch.Tensor, shuffled: torch.Tensor, config: Config, gpu: Gpu
) -> torch.Tensor:
    """The config expands the weight in its loop."""
    first, rounded, scales = readying(a, b, shuffled, problem.k // 32, gpu)
    out = a.new_empty((problem.m, problem.n))
    operands = Operands(problem, rounded[None], b[None], None, scales[None], out[None])
    with torch.cuda.device(a.device):
        for call in (first, *specialized_launch.calls(operands, config, gpu, a_is_repacked=True)):
            call.run()
    return out
