"""Which tile, and which part of k, a work item is."""

import triton
import triton.language as tl


@triton.jit
def grouped_position(tile, tile_rows, tile_columns, group):
    """Walks `group` rows of tiles column by column, so that the tiles in flight share operands in L2."""
    first = tile // (group * tile_columns) * group
    height = tl.minimum(tile_rows - first, group)
    within = tile - first * tile_columns
    return first + within % height, within // height


@triton.jit
def step_range(part, parts, steps):
    """The steps along k that one of `parts` takes. Their numbers differ by at most one."""
    share, extra = steps // parts, steps % parts
    first = part * share + tl.minimum(part, extra)
    return first, first + share + (part < extra)
