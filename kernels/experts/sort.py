"""Sorts a routing's rows by expert, and in the same launch quantizes the tokens.

Each expert has a program that reads the whole routing twice: to count, and to place its rows. So there are no atomics,
nothing to zero, and the order never depends on timing.
"""

from typing import NamedTuple

import torch
import triton
import triton.language as tl

from blocktune.kernels.formats import Format, ceil_div
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.grouped.routing import local_experts, routing_arguments
from blocktune.kernels.quantization.kernel import load_tile, store_quantized, wait_and_trigger
from blocktune.kernels.quantization.launch import target_of
from blocktune.kernels.runtime.call import DirectCall

# A program's warps, for a routing that it reads at once and for a longer one. A thread takes 8 rows of the routing at a
# time, or 16 values of x, in so few registers that the quantizer's programs can fill an SM.
WARPS, WARP_ROWS, WARP_VALUES, REGISTERS = (4, 16), 256, 512, 64


class SortedRows(NamedTuple):
    offsets: torch.Tensor  # [experts]: where each one's rows end
    tokens: torch.Tensor  # [rows]: each sorted row's token
    positions: torch.Tensor  # [rows]: where each row of the routing has gone, or -1 if it has no expert here


@triton.jit
def place_rows(expert, routing, offsets, tokens, positions, rows, top_k, BLOCK: tl.constexpr):
    """The expert's rows go in the order of their places in a block, so that one scan serves all blocks."""
    place = tl.arange(0, BLOCK)
    own, earlier = tl.zeros((BLOCK,), tl.int32), tl.zeros((BLOCK,), tl.int32)
    for first in range(0, rows, BLOCK):
        found = local_experts(routing, first + place, first + place < rows)
        own += found == expert
        earlier += (found >= 0) & (found < expert)
    start = tl.sum(earlier)
    tl.store(offsets + expert, start + tl.sum(own))
    position = start + tl.cumsum(own) - own
    for first in range(0, rows, BLOCK):
        row = first + place
        found = local_experts(routing, row, row < rows)
        is_ours = found == expert
        tl.store(tokens + position, row // top_k, is_ours)
        tl.store(positions + row, tl.where(is_ours, position, -1), is_ours | (found < 0) & (expert == 0) & (row < rows))
        position += is_ours


@triton.jit(
    do_not_specialize=["id_words", "map_words", "map_size", "experts", "m", "top_k"],
    do_not_specialize_on_alignment=["ids", "expert_map", "positions"],
)
def sort_rows(
    ids, id_words, expert_map, map_words, map_size, experts, offsets, tokens, positions, m: tl.int32, top_k: tl.int32,
    x, x_stride: tl.int64, values, scales, k: tl.int32, BLOCK: tl.constexpr, TRIGGER: tl.constexpr, T: tl.constexpr,
):  # fmt: skip
    program = tl.program_id(0)
    if program < experts:
        wait_and_trigger(TRIGGER)
        routing = (ids, id_words, expert_map, map_words, map_size, experts)
        place_rows(program, routing, offsets, tokens, positions, m * top_k, top_k, BLOCK)
    elif values is not None:
        tile, _, _, at = load_tile(program - experts, x, x_stride, None, m, k, T)
        store_quantized(tile, values, scales, 1.0, at, T)


def sort_call(
    ids: torch.Tensor, expert_map: torch.Tensor | None, experts: int,
    x: torch.Tensor, quantized: tuple[torch.Tensor, torch.Tensor] | None, format: Format, gpu: Gpu,
) -> tuple[DirectCall, SortedRows]:  # fmt: skip
    """Returns the call and the tensors that it fills. It also fills `quantized`, x's values and scales, if given."""
    rows, (m, k) = ids.numel(), x.shape
    result = SortedRows(*(ids.new_empty(size, dtype=torch.int32) for size in (experts, rows, rows)))
    warps, early = WARPS[rows > WARPS[0] * WARP_ROWS] * 32 // gpu.chip.warp_size, gpu.chip.dependent_launch
    arguments = (
        *(*routing_arguments(ids, expert_map, experts), *result, *ids.shape),
        *(x, x.stride(0), *(quantized or (None, None)), k),
        *(warps * WARP_ROWS, "before" if early else "none"),
        target_of(format, 1, (warps, WARP_VALUES), gpu, "before") if quantized else None,
    )
    options: dict[str, object] = {"num_warps": warps, **({"launch_pdl": True, "maxnreg": REGISTERS} if early else {})}
    tiles = ceil_div(m, warps) * ceil_div(k, WARP_VALUES) if quantized else 0
    return DirectCall(sort_rows, (experts + tiles,), arguments, options, result), result
