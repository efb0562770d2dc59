"""Sorts a routing's rows by expert, and in the same launch quantizes the tokens.

It is a counting sort. A program counts the experts of one chunk of rows, and then places those rows: at once if there
is only one chunk, and otherwise in a second launch. The order within an expert depends on timing, and no result does,
since a GEMM computes a row in the same way wherever it is.
"""

from typing import NamedTuple

import torch
import triton
import triton.language as tl

from blocktune.kernels.formats import ceil_div
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.grouped.problem import GroupedProblem
from blocktune.kernels.grouped.routing import local_experts, routing_arguments
from blocktune.kernels.quantization.kernel import load_tile, store_quantized, wait_and_trigger
from blocktune.kernels.quantization.launch import tiling_of
from blocktune.kernels.runtime.call import DirectCall

CHUNK = tl.constexpr(1024)
COUNTS_AT_ONCE = tl.constexpr(4096)


class SortedRows(NamedTuple):
    offsets: torch.Tensor  # [experts]: where each one's rows end
    tokens: torch.Tensor  # [rows]: each sorted row's token
    positions: torch.Tensor  # [rows]: where each row of the routing has gone, or -1 if it has no expert here


@triton.jit
def place(row, expert, rank, totals, earlier, result, rows, top_k, experts):
    """`rank` counts an expert's rows before this one in its chunk, and `earlier` those of the chunks before."""
    offsets, tokens, positions = result
    ends, bins = tl.cumsum(totals), tl.arange(0, totals.shape[0])
    tl.store(offsets + bins, ends, (bins < experts) & (tl.program_id(0) == 0))
    position = tl.gather(ends - totals + earlier, tl.maximum(expert, 0), 0) + rank
    tl.store(tokens + position, row // top_k, expert >= 0)
    tl.store(positions + row, tl.where(expert >= 0, position, -1), row < rows)


@triton.jit(
    do_not_specialize=["id_words", "map_words", "map_size", "experts", "m", "top_k"],
    do_not_specialize_on_alignment=["ids", "expert_map", "positions"],
)
def count_rows(
    ids, id_words, expert_map, map_words, map_size, experts, offsets, tokens, positions, counts,
    m: tl.int32, top_k: tl.int32, BINS: tl.constexpr, TRIGGER: tl.constexpr,
    x, x_stride: tl.int64, values, scales, k: tl.int32, T: tl.constexpr,
):  # fmt: skip
    """The programs after those of the chunks quantize x. Until the rows are placed, `positions` holds their ranks."""
    chunk, rows = tl.program_id(0), m * top_k
    if chunk < tl.cdiv(rows, CHUNK):
        row, own = chunk * CHUNK + tl.arange(0, CHUNK), counts + chunk * BINS
        wait_and_trigger(TRIGGER, rows <= CHUNK)
        tl.store(own + tl.arange(0, BINS), 0)
        expert = local_experts((ids, id_words, expert_map, map_words, map_size, experts), row, row < rows)
        tl.debug_barrier()
        rank = tl.atomic_add(own + expert, 1, expert >= 0, sem="relaxed")
        if rows <= CHUNK:
            tl.debug_barrier()
            totals = tl.load(own + tl.arange(0, BINS), cache_modifier=".cg")
            place(row, expert, rank, totals, 0, (offsets, tokens, positions), rows, top_k, experts)
        else:
            tl.store(positions + row, rank, row < rows)
    elif values is not None:
        tile, _, _, at = load_tile(chunk - tl.cdiv(rows, CHUNK), x, x_stride, None, m, k, T)
        store_quantized(tile, values, scales, 1.0, at, T)


@triton.jit(
    do_not_specialize=["id_words", "map_words", "map_size", "experts", "m", "top_k"],
    do_not_specialize_on_alignment=["ids", "expert_map", "positions"],
)
def place_rows(
    ids, id_words, expert_map, map_words, map_size, experts, offsets, tokens, positions, counts,
    m: tl.int32, top_k: tl.int32, BINS: tl.constexpr, TRIGGER: tl.constexpr,
):  # fmt: skip
    STEP: tl.constexpr = COUNTS_AT_ONCE // BINS
    row, rows = tl.program_id(0) * CHUNK + tl.arange(0, CHUNK), m * top_k
    wait_and_trigger(TRIGGER, False)
    expert = local_experts((ids, id_words, expert_map, map_words, map_size, experts), row, row < rows)
    rank = tl.load(positions + row, row < rows)
    totals, earlier = tl.zeros((STEP, BINS), tl.int32), tl.zeros((STEP, BINS), tl.int32)
    for first in range(0, tl.num_programs(0), STEP):
        chunk = first + tl.arange(0, STEP)[:, None]
        found = tl.load(counts + chunk * BINS + tl.arange(0, BINS)[None, :], chunk < tl.num_programs(0), 0)
        totals += found
        earlier += tl.where(chunk < tl.program_id(0), found, 0)
    place(row, expert, rank, tl.sum(totals, 0), tl.sum(earlier, 0), (offsets, tokens, positions), rows, top_k, experts)


def sort_calls(
    problem: GroupedProblem, ids: torch.Tensor, expert_map: torch.Tensor | None,
    x: torch.Tensor, quantized: tuple[torch.Tensor, torch.Tensor] | None, gpu: Gpu,
) -> tuple[list[DirectCall], SortedRows]:  # fmt: skip
    """Returns the calls and the tensors that they fill. They also fill `quantized`, x's values and scales, if given."""
    chunks, early = ceil_div(problem.m, CHUNK.value), gpu.chip.dependent_launch
    sizes = problem.experts, problem.m, problem.m, chunks * problem.table_size
    offsets, tokens, positions, _ = scratch = tuple(ids.new_empty(size, dtype=torch.int32) for size in sizes)
    routing = routing_arguments(ids, expert_map, problem.experts)
    shared = (*routing, *scratch, *ids.shape, problem.table_size, "before" if early else "none")
    (tiles,), target, _ = tiling_of(x, problem.a, 1, gpu, "before") if quantized else ((0,), None, None)
    options: dict[str, object] = {"launch_pdl": True} if early else {}
    arguments = (*shared, x, x.stride(0), *(quantized or (None, None)), x.shape[1], target)
    calls = [DirectCall(count_rows, (chunks + tiles,), arguments, options | {"maxnreg": 64} if early else {}, scratch)]
    calls += [DirectCall(place_rows, (chunks,), shared, options | {"num_warps": 8})] * (chunks > 1)
    return calls, SortedRows(offsets, tokens, positions)
