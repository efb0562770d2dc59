"""Our kernel of the design that vLLM and SGLang ship: masked pointer loads, and two vectors of scales in each step.

Operands are row-major FP8, with scale groups of 1 × 128 for A and 128 × 128 for B.
"""

import torch
import triton
import triton.language as tl

from blocktune.kernels.formats import ceil_div
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.gemm.portable.kernel import grouped_position
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.runtime.call import Call
from blocktune.kernels.tensors import torch_dtype
from blocktune.kernels.vllm_gemm.config import VllmConfig


def design_call(operands: Operands, config: VllmConfig) -> Call:
    """Returns a call. A's scales may be row-major as in the engines, or column-major, which is faster in `bench`."""
    assert operands.a_scale is not None
    by_row = operands.a_scale.stride(-2) != 1
    tensors = (*fp8_values(operands), operands.a_scale, operands.b_scale, operands.out)
    arguments = (*tensors, *operands.problem.shape, config.GROUP_SIZE_M, *config.tile, by_row)
    kernel = _FOR_ROW_SCALES if by_row else _FOR_COLUMN_SCALES
    return Call(kernel, tile_grid(operands.problem, config), arguments, config.triton_options)


def fp8_values(operands: Operands) -> tuple[torch.Tensor, torch.Tensor]:
    element = torch_dtype(operands.problem.a.element)
    return operands.a.view(element), operands.b.view(element)


def tile_grid(problem: Problem, config: VllmConfig) -> tuple[int]:
    return (ceil_div(problem.m, config.BLOCK_SIZE_M) * ceil_div(problem.n, config.BLOCK_SIZE_N),)


def _design_gemm(
    a, b, a_scale, b_scale, out, m: tl.int32, n: tl.int32, k: tl.int32, group_m: tl.int32,
    TILE_M: tl.constexpr, TILE_N: tl.constexpr, TILE_K: tl.constexpr, SCALES_BY_ROW: tl.constexpr,
) -> None:  # fmt: skip
    tile_m, tile_n = grouped_position(tl.program_id(0), tl.cdiv(m, TILE_M), tl.cdiv(n, TILE_N), group_m)
    rows, columns = tile_m * TILE_M + tl.arange(0, TILE_M), tile_n * TILE_N + tl.arange(0, TILE_N)
    a_rows, b_rows, across = rows % m, columns % n, tl.arange(0, TILE_K)
    a_pointers, b_pointers = a + a_rows[:, None] * k + across[None, :], b + b_rows[None, :] * k + across[:, None]
    total = tl.zeros((TILE_M, TILE_N), tl.float32)
    for step in range(tl.cdiv(k, TILE_K)):
        a_tile = tl.load(a_pointers, across[None, :] < k - step * TILE_K, 0.0)
        b_tile = tl.load(b_pointers, across[:, None] < k - step * TILE_K, 0.0)
        group = step * TILE_K // 128
        if SCALES_BY_ROW:
            row_scales = tl.load(a_scale + a_rows * tl.cdiv(k, 128) + group)
        else:
            row_scales = tl.load(a_scale + group * m + a_rows)
        column_scales = tl.load(b_scale + b_rows // 128 * tl.cdiv(k, 128) + group)
        total += tl.dot(a_tile, b_tile) * row_scales[:, None] * column_scales[None, :]
        a_pointers += TILE_K
        b_pointers += TILE_K
    inside = (rows[:, None] < m) & (columns[None, :] < n)
    tl.store(out + rows[:, None] * n + columns[None, :], total.to(out.dtype.element_ty), inside)


# Only a column of scales loads faster when 16 divides m. Otherwise one binary serves every m.
_FOR_ROW_SCALES = triton.jit(_design_gemm, do_not_specialize=["m", "group_m"])
_FOR_COLUMN_SCALES = triton.jit(_design_gemm, do_not_specialize=["group_m"])
