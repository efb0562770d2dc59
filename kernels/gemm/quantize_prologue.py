"""Runs `tasks.mxfp4_mm` in two launches: a prologue that rounds A and unshuffles B's scales, then the GEMM.

A stays in bf16, as the specialized kernel takes it: packing it to FP4 only to expand it would cost another launch.
"""

import math

import torch
import triton
import triton.language as tl
from triton.language.extra.cuda import gdc_launch_dependents, gdc_wait

from blocktune.kernels.device.convert import to_fp32
from blocktune.kernels.formats import FORMATS, ceil_div
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gemm.specialized import launch as specialized_launch
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.layouts import aiter_scales_shape
from blocktune.kernels.quantization.kernel import interleaved, rounded_to_format
from blocktune.kernels.quantization.launch import target_of
from blocktune.kernels.runtime.call import DirectCall

# Of A, and of the scales, for each program. Both hold whole groups.
VALUES, SCALES = tl.constexpr(512), tl.constexpr(2048)


@triton.jit
def prefetch(addresses):
    tl.inline_asm_elementwise("prefetch.global.L2 [$1];", "=r,l", [addresses], tl.int32, False, 1)


@triton.jit(do_not_specialize=["a_programs"])
def quantize_prologue(
    a, rounded, count: tl.int64, shuffled, scales, scale_count: tl.int64, columns: tl.int32, a_programs: tl.int32,
    T: tl.constexpr,
):  # fmt: skip
    """Rounds A in the first `a_programs` programs. The others unshuffle the scales.

    A is contiguous, with whole groups in each row. Both layouts of the scales have this many `columns`.
    """
    program = tl.program_id(0).to(tl.int64)
    if T.TRIGGER != "none":
        gdc_launch_dependents()
        lane = tl.arange(0, 64)
        if program < a_programs:
            prefetch(a + tl.minimum(program * VALUES + lane * (VALUES // 64), count - 1))
        else:
            prefetch(shuffled + tl.minimum((program - a_programs) * SCALES + lane * (SCALES // 64), scale_count - 1))
        gdc_wait()
    if program < a_programs:
        first = program * VALUES + 32 * tl.arange(0, VALUES // 32)[:, None]
        at = first + tl.arange(0, 32)[None, :]
        values = rounded_to_format(to_fp32(tl.load(a + at, first < count, 0.0)), T).to(rounded.dtype.element_ty)
        tl.store(rounded + at, interleaved(values), first < count)
    else:
        # AITER's layout has blocks of 32 rows by 8 columns.
        BLOCKS: tl.constexpr = SCALES // 256
        block = (program - a_programs) * BLOCKS + tl.arange(0, BLOCKS)
        inside = block * 256 < scale_count
        codes = tl.load(shuffled + block[:, None] * 256 + tl.arange(0, 256)[None, :], inside[:, None])
        codes = codes.reshape(BLOCKS, 4, 16, 2, 2).permute(0, 4, 2, 3, 1).reshape(BLOCKS, 32, 8)
        across = columns // 8
        corner = (block.to(tl.int32) // across).to(tl.int64) * 32 * columns + block.to(tl.int32) % across * 8
        within = tl.arange(0, 32)[:, None] * across * 8 + tl.arange(0, 8)[None, :]
        tl.store(scales + tl.multiple_of(corner, 8)[:, None, None] + within, codes, inside[:, None, None])


def can_use_prologue(a: torch.Tensor, b: torch.Tensor, shuffled: torch.Tensor) -> bool:
    """Tells whether the tensors have the types, shapes and alignment that the leaderboard gives them."""
    (m, k), (n, row_bytes) = a.shape, b.shape
    if m * n * k == 0 or k % 32 or k != 2 * row_bytes or shuffled.numel() != math.prod(aiter_scales_shape(n, k // 32)):
        return False
    types = (torch.bfloat16,), (torch.uint8, torch.float4_e2m1fn_x2), (torch.uint8, torch.float8_e8m0fnu)
    return all(
        tensor.dtype in allowed and tensor.is_contiguous() and tensor.data_ptr() % 16 == 0 and tensor.device == a.device
        for tensor, allowed in zip((a, b, shuffled), types, strict=True)
    )


def prologue_call(
    a: torch.Tensor, shuffled: torch.Tensor, columns: int, gpu: Gpu
) -> tuple[DirectCall, torch.Tensor, torch.Tensor]:
    """Returns the call and the tensors that it fills: A rounded and interleaved, and plain scales with padding."""
    rounded = torch.empty_like(a)
    scales = torch.empty_like(shuffled).view(-1, aiter_scales_shape(1, columns)[1])
    a_programs, early = ceil_div(a.numel(), VALUES.value), gpu.chip.dependent_launch
    target = target_of(FORMATS["mxfp4"], 1, (VALUES.value // 32, 32), gpu, "before")
    arguments = (a, rounded, a.numel(), shuffled, scales, scales.numel(), scales.shape[1], a_programs, target)
    grid = (a_programs + ceil_div(scales.numel(), SCALES.value),)
    return DirectCall(quantize_prologue, grid, arguments, {"num_warps": 2, "launch_pdl": early}), rounded, scales


def multiply_in_two_launches(
    problem: Problem, a: torch.Tensor, b: torch.Tensor, shuffled: torch.Tensor, config: Config, gpu: Gpu
) -> torch.Tensor:
    """Runs the prologue and the GEMM. The config must be one that expands the weight in its main loop."""
    first, rounded, scales = prologue_call(a, shuffled, problem.k // 32, gpu)
    out = a.new_empty((problem.m, problem.n))
    operands = Operands(problem, rounded[None], b[None], None, scales[None], out[None])
    with torch.cuda.device(a.device):
        for call in (first, *specialized_launch.calls(operands, config, gpu, a_is_repacked=True)):
            call.run()
    return out
