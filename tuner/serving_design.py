"""The design of the Triton kernel that vLLM and SGLang ship, as a baseline: masked pointer loads, and two vectors of
scales in each step. Operands are row-major FP8 with scales for 1 × 128 and 128 × 128."""

import torch
import triton
import triton.language as tl

from blocktune.kernels.calls import Call
from blocktune.kernels.device.tiles import grouped_position
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.offline import compile_call
from blocktune.kernels.operands import Operands
from blocktune.kernels.problem import Problem, ceil_div
from blocktune.tuner.serving_knobs import Knobs


def serving_call(operands: Operands, knobs: Knobs) -> Call:
    """A's scales are column-major, the order that every peer is fastest with."""
    m, n, k = operands.problem.shape
    a, b = (values.view(torch.float8_e4m3fn) for values in (operands.a, operands.b))
    arguments = (a, b, operands.a_scale, operands.b_scale, operands.out, m, n, k, knobs.group_m, *knobs[:3])
    grid = (ceil_div(m, knobs.tile_m) * ceil_div(n, knobs.tile_n),)
    return Call(_serving_gemm, grid, arguments, {"num_warps": knobs.warps, "num_stages": knobs.stages})


def build(problem: Problem, knobs: Knobs, gpu: Gpu) -> bool:
    """A compile worker's job. Returns whether the binary fits."""
    call = serving_call(Operands.placeholder(problem).with_a_scale_by_column(), knobs)
    return compile_call(call, gpu).metadata.shared <= gpu.chip.shared_bytes


@triton.jit(do_not_specialize=["group_m"])
def _serving_gemm(  # type: ignore[no-untyped-def]
    a, b, a_scale, b_scale, out, m: tl.int32, n: tl.int32, k: tl.int32, group_m: tl.int32,
    TILE_M: tl.constexpr, TILE_N: tl.constexpr, TILE_K: tl.constexpr,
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
        row_scales = tl.load(a_scale + group * m + a_rows)
        column_scales = tl.load(b_scale + b_rows // 128 * tl.cdiv(k, 128) + group)
        total += tl.dot(a_tile, b_tile) * row_scales[:, None] * column_scales[None, :]
        a_pointers += TILE_K
        b_pointers += TILE_K
    inside = (rows[:, None] < m) & (columns[None, :] < n)
    tl.store(out + rows[:, None] * n + columns[None, :], total.to(out.dtype.element_ty), inside)
