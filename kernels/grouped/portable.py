"""The grouped kernel in plain Triton. A program finds its tile among the groups, and then does as the dense one's do.

The grid has the most tiles that any routing can take, and the programs past this routing's last do nothing.
"""

import triton
import triton.language as tl
from triton.language.extra.cuda import gdc_launch_dependents, gdc_wait

from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.portable.kernel import finish_tile, multiply, step_range, tile_rows
from blocktune.kernels.gemm.portable.launch import call_of
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.grouped.inputs import GroupedOperands
from blocktune.kernels.grouped.routing import group_end, local_experts
from blocktune.kernels.runtime.call import DirectCall


@triton.jit
def find_rows(row_tile, offsets, groups, m, TILE: tl.constexpr, TABLE: tl.constexpr):
    """Returns a tile's expert, its first row, and the end of that expert's rows. Past the last tile, both are zero."""
    group = tl.arange(0, TABLE)
    start, end = group_end(offsets, group - 1, groups, m), group_end(offsets, group, groups, m)
    tiles = tl.cdiv(tl.maximum(end - start, 0), TILE)
    within = row_tile - (tl.cumsum(tiles) - tiles)
    is_ours = (within >= 0) & (within < tiles)
    return tl.sum(group * is_ours), tl.sum((start + within * TILE) * is_ours), tl.sum(end * is_ours)


@triton.jit(
    do_not_specialize=[
        "m", "split_k", "id_words", "map_words", "map_size", "experts", "groups", "top_k",
        "a_scale_batch_stride", "a_scale_row_stride", "a_scale_k_stride",
        "b_scale_batch_stride", "b_scale_row_stride", "b_scale_k_stride",
    ],
    do_not_specialize_on_alignment=[
        "a_scale", "b_scale", "alpha_pointer", "bias", "out_scale", "offsets", "tokens", "ids", "expert_map",
    ],
)  # fmt: skip
def portable_grouped_gemm(
    a, a_batch_stride: tl.int64, a_stride: tl.int64,
    b, b_batch_stride: tl.int64, b_stride: tl.int64,
    out, out_batch_stride: tl.int64, out_stride: tl.int64,
    a_scale, a_scale_batch_stride: tl.int64, a_scale_row_stride: tl.int64, a_scale_k_stride: tl.int64,
    b_scale, b_scale_batch_stride: tl.int64, b_scale_row_stride: tl.int64, b_scale_k_stride: tl.int64,
    alpha: tl.float32, alpha_pointer, partials, counters, bias, out_scale,
    m: tl.int32, n: tl.int32, k: tl.int32, split_k: tl.int32,
    offsets, tokens, ids, id_words, expert_map, map_words, map_size, experts, groups: tl.int32, top_k: tl.int32,
    TABLE: tl.constexpr, A: tl.constexpr, B: tl.constexpr, OPT: tl.constexpr, OUT: tl.constexpr,
):  # fmt: skip
    tile, split = tl.program_id(0), tl.program_id(1)
    row_tile, first_n = tile // tl.cdiv(n, B.TILE), tile % tl.cdiv(n, B.TILE) * B.TILE
    first_step, last_step = step_range(split, split_k, tl.cdiv(k, OPT.TILE_K))
    if OPT.DEPENDENT_LAUNCH:
        gdc_wait()
        gdc_launch_dependents()
    if offsets is None:
        expert = local_experts((ids, id_words, expert_map, map_words, map_size, experts), row_tile, row_tile < m)
        first_m, end = row_tile, row_tile + (expert >= 0)
    else:
        expert, first_m, end = find_rows(row_tile, offsets, groups, m, A.TILE, TABLE)

    if first_m < end:
        rows = tl.minimum(first_m + tl.arange(0, A.TILE), end - 1)
        rows = rows // top_k if tokens is None else tl.load(tokens + rows)
        a_operand = (a, (a_scale, a_scale_row_stride, a_scale_k_stride), (0, rows, m, 0, a_stride))
        b_scales = (b_scale + expert * b_scale_batch_stride, b_scale_row_stride, b_scale_k_stride)
        b_operand = (b, b_scales, (expert, first_n, n, b_batch_stride, b_stride))
        if OPT.SWAP:
            total = multiply(b_operand, a_operand, k, first_step, last_step, B, A, OPT).T
        else:
            total = multiply(a_operand, b_operand, k, first_step, last_step, A, B, OPT)
        if alpha_pointer is not None:
            is_up = (tile_rows(first_n, n, B) >= n // 2) & B.GATED
            total *= tl.load(alpha_pointer + 2 * expert + is_up)[None, :]

        # To the epilogue, the tile's rows are a matrix of their own.
        zero, first = tl.zeros((), tl.int32), first_m.to(tl.int64)
        target = (out + first * out_stride, out_stride, zero, zero, first_n, end - first_m, n)
        finish_tile(
            total, target, partials, counters, (tile, split, split_k), alpha, None,
            None if bias is None else bias + expert * n,
            None if out_scale is None else out_scale + first * tl.cdiv(n // (1 + B.GATED), OUT.GROUP_K),
            B, OPT, OUT,
        )  # fmt: skip


def portable_call(operands: GroupedOperands, config: Config, gpu: Gpu) -> DirectCall:
    problem = operands.problem
    own = *operands.routing_arguments, problem.top_k if problem.gathers else 1, problem.table_size
    return call_of(portable_grouped_gemm, operands, own, config, gpu)
