"""Sums each token's rows times their routing weights, in fp32 and in a fixed order."""

import torch
import triton
import triton.language as tl
from triton.language.extra.cuda import gdc_launch_dependents, gdc_wait

from blocktune.kernels.device.convert import to_fp32
from blocktune.kernels.formats import ceil_div
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.grouped.routing import local_experts, routing_arguments
from blocktune.kernels.runtime.call import DirectCall

# By the rows that a program reads at once, the columns that it takes. So it always has many loads in flight.
WIDTHS = {1: 4096, 2: 2048, 4: 1024, 8: 1024}


@triton.jit(
    do_not_specialize=["id_words", "map_words", "map_size", "experts", "top_k"],
    do_not_specialize_on_alignment=["ids", "expert_map", "weights"],
)
def combine_rows(
    rows, positions, ids, id_words, expert_map, map_words, map_size, experts, weights, out, out_stride: tl.int64,
    top_k: tl.int32, hidden: tl.int32, ROWS_AT_ONCE: tl.constexpr, WIDTH: tl.constexpr, DEPENDENT_LAUNCH: tl.constexpr,
):  # fmt: skip
    """A row with no expert counts for nothing, though it or its weight may be NaN."""
    parts = tl.cdiv(hidden, WIDTH)
    token, column = tl.program_id(0) // parts, tl.program_id(0) % parts * WIDTH + tl.arange(0, WIDTH)
    if DEPENDENT_LAUNCH:
        gdc_launch_dependents()
    total = tl.zeros((WIDTH,), tl.float32)
    for first in range(0, top_k, ROWS_AT_ONCE):
        # The GEMM before lets this launch start only after the routing is complete, so that is read without waiting.
        found = ()
        for ahead in tl.static_range(ROWS_AT_ONCE):
            row, wanted = token * top_k + first + ahead, first + ahead < top_k
            if positions is None:
                expert = local_experts((ids, id_words, expert_map, map_words, map_size, experts), row, wanted)
                position = tl.where(expert >= 0, row, -1)
            else:
                position = tl.load(positions + row, wanted, -1, cache_modifier=".cg")
            weight = to_fp32(tl.load(weights + row, wanted, 0.0, cache_modifier=".cg"))
            found += ((position, tl.where(position >= 0, weight, 0.0)),)
        if DEPENDENT_LAUNCH:
            gdc_wait()
        for ahead in tl.static_range(ROWS_AT_ONCE):
            position, weight = found[ahead]
            values = tl.load(rows + position.to(tl.int64) * hidden + column, (position >= 0) & (column < hidden), 0.0)
            total += to_fp32(values) * weight
    tl.store(out + token * out_stride + column, total, column < hidden)


def combine_call(
    rows: torch.Tensor, positions: torch.Tensor | None, ids: torch.Tensor, expert_map: torch.Tensor | None,
    experts: int, weights: torch.Tensor, out: torch.Tensor, gpu: Gpu,
) -> DirectCall:  # fmt: skip
    """`positions` is None if the rows are in the routing's own order."""
    (m, hidden), early = out.shape, gpu.chip.dependent_launch
    top_k = ids.shape[1]
    rows_at_once, width = next(each for each in WIDTHS.items() if each[0] >= min(top_k, max(WIDTHS)))
    routing = routing_arguments(ids, expert_map, experts) if positions is None else (None,) * 6
    arguments = (rows, positions, *routing, weights, out, out.stride(0), top_k, hidden, rows_at_once, width, early)
    grid = (m * ceil_div(hidden, width),)
    return DirectCall(combine_rows, grid, arguments, {"launch_pdl": True} if early else {}, (rows,))
