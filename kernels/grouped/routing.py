"""Reads a routing on the device: which of this GPU's experts, if any, takes each row."""

import torch
import triton
import triton.language as tl


def routing_arguments(ids: torch.Tensor, expert_map: torch.Tensor | None, experts: int) -> tuple[object, ...]:
    """Returns the `routing` that `local_experts` takes. One binary serves int32 and int64, with a map or without.

    Both tensors are contiguous.
    """
    table = ids if expert_map is None else expert_map
    # A tensor of one element counts as contiguous with any stride, which a view as another type refuses.
    as_words = (
        (each.as_strided((each.numel(),), (1,)).view(torch.int32), each.element_size() // 4) for each in (ids, table)
    )
    return *next(as_words), *next(as_words), -1 if expert_map is None else len(expert_map), experts


@triton.jit
def _load_integers(pointer, words, index, wanted):
    """Returns -1 where none is wanted, or where one needs more than 32 bits. The last kernel may have left L1 stale."""
    at = pointer + index * words
    low = tl.load(at, wanted, -1, cache_modifier=".cg")
    return tl.where(tl.load(at + 1, wanted & (words == 2), 0, cache_modifier=".cg") == 0, low, -1)


@triton.jit
def local_experts(routing, row, wanted):
    """Returns the expert of each row, or -1 if its id is out of range or its expert lives elsewhere."""
    ids, id_words, expert_map, map_words, map_size, experts = routing
    expert = _load_integers(ids, id_words, row, wanted)
    if map_size >= 0:
        expert = _load_integers(expert_map, map_words, expert, (expert >= 0) & (expert < map_size))
    return tl.where((expert >= 0) & (expert < experts), expert, -1)


@triton.jit
def group_end(offsets, group, groups, rows):
    """Returns where a group's rows end, within the matrix whatever the offsets say. Group -1 ends at zero."""
    end = tl.load(offsets + tl.minimum(group, groups - 1), group >= 0, 0, cache_modifier=".cg")
    return tl.minimum(tl.maximum(end, 0), rows)
