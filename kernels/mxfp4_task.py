"""`mxfp4_mm`'s operands where FP4 is multiplied as bf16: packing A only to expand it would cost a launch."""

import math

import torch

from blocktune.kernels.calls import Call
from blocktune.kernels.device.mxfp4_task import SCALES, VALUES, ready_operands
from blocktune.kernels.gpus import MIB, Gpu
from blocktune.kernels.layouts import aiter_scales_shape
from blocktune.kernels.problem import ceil_div


def can_ready(a: torch.Tensor, b: torch.Tensor, shuffled: torch.Tensor) -> bool:
    """Whether they are as the leaderboard gives them."""
    (m, k), (n, row_bytes) = a.shape, b.shape
    sized = (
        m * n * k > 0
        and k % 32 == 0
        and k == 2 * row_bytes
        and shuffled.numel() == math.prod(aiter_scales_shape(n, k // 32))
    )
    typed = (
        a.dtype == torch.bfloat16 and shuffled.dtype in (torch.uint8, torch.float8_e8m0fnu) and b.element_size() == 1
    )
    return sized and typed and all(tensor.is_contiguous() and tensor.device == a.device for tensor in (a, b, shuffled))


def readying(
    a: torch.Tensor, b: torch.Tensor, shuffled: torch.Tensor, columns: int, gpu: Gpu
) -> tuple[Call, torch.Tensor, torch.Tensor]:
    """The call, and what it fills: A rounded to MXFP4 in its own type, and plain scales with padding."""
    rounded = torch.empty_like(a)
    scales = torch.empty_like(shuffled).view(-1, aiter_scales_shape(1, columns)[1])
    a_programs, early = ceil_div(a.numel(), VALUES.value), gpu.chip.dependent_launch
    ahead = min(b.numel(), gpu.l2_mib * MIB // 4)
    arguments = (a, rounded, a.numel(), b, ahead, shuffled, scales, scales.numel(), scales.shape[1], a_programs, early)
    grid = (a_programs + ceil_div(scales.numel(), SCALES.value),)
    return Call(ready_operands, grid, arguments, {"num_warps": 2, "launch_pdl": early}), rounded, scales
