"""The work items of a block of the specialized kernel. An item is a range of steps along k of one tile."""

from typing import NamedTuple

from triton.experimental import gluon
from triton.experimental.gluon import language as gl

from blocktune.kernels.device.tiles import grouped_position, step_range


class Work(NamedTuple):
    x_rows: gl.tensor
    y_rows: gl.tensor
    steps: gl.tensor
    group: gl.tensor
    split_k: gl.tensor
    streamed: gl.tensor  # the tiles whose steps, laid end to end, stream-K deals out
    share: gl.tensor  # of those steps, for each block


@gluon.jit
def tile_counts(work, T: gl.constexpr):
    return gl.cdiv(work.x_rows, T.TEAM * T.ROWS), gl.cdiv(work.y_rows, T.WIDE + T.NARROW)


@gluon.jit
def streamed_span(work):
    """This block's share of the streamed steps, and how many tiles it touches."""
    begin = gl.program_id(0) * work.share
    end = gl.minimum(begin + work.share, work.streamed * work.steps)
    return begin, end, gl.where(begin < end, (end - 1) // work.steps - begin // work.steps + 1, 0)


@gluon.jit
def item_count(work, T: gl.constexpr):
    tiles_x, tiles_y = tile_counts(work, T)
    if T.STREAM:
        return streamed_span(work)[2] + gl.cdiv(
            tiles_x * tiles_y - work.streamed - gl.program_id(0), gl.num_programs(0)
        )
    else:
        return gl.cdiv(tiles_x * tiles_y * work.split_k - gl.program_id(0), gl.num_programs(0))


@gluon.jit
def locate(item, work, T: gl.constexpr):
    """Returns the item's first rows, its steps, and which part it is of how many, with the first part's scratch slot.

    The rows are X's for each warpgroup of the team, and Y's for each span of the tile's columns.
    """
    block = gl.program_id(0)
    if T.STREAM:
        # Shared tiles come first, so that the loads for a whole one overlap their reduction.
        begin, end, touched = streamed_span(work)
        shared = item < touched
        tile = gl.where(
            shared, begin // work.steps + item, work.streamed + block + (item - touched) * gl.num_programs(0)
        )
        start = tile * work.steps
        first_step = gl.where(shared, gl.maximum(begin - start, 0), 0)
        last_step = gl.where(shared, gl.minimum(end - start, work.steps), work.steps)
        first_block = start // work.share
        parts = gl.where(shared, (start + work.steps - 1) // work.share - first_block + 1, 1)
        split = (block - first_block, parts, first_block + tile)
    elif T.REDUCTION != "none":
        number = block + item * gl.num_programs(0)
        tile, part = number // work.split_k, number % work.split_k
        first_step, last_step = step_range(part, work.split_k, work.steps)
        split = (part, work.split_k, number - part)
    else:
        tile, first_step, last_step, split = block + item * gl.num_programs(0), 0, work.steps, ()

    tiles_x, tiles_y = tile_counts(work, T)
    tile_x, tile_y = grouped_position(tile, tiles_x, tiles_y, work.group)
    xs = ()
    for member in gl.static_range(T.TEAM):
        xs += ((tile_x * T.TEAM + member) * T.ROWS,)
    y = tile_y * (T.WIDE + T.NARROW)
    if T.NARROW == 0:
        ys = (y,)
    else:
        # Every other tile puts its narrow span first. Each span then starts at a multiple of its width, so none
        # straddles two scale groups.
        narrow_first = y % T.WIDE != 0
        ys = (gl.where(narrow_first, y + T.NARROW, y), gl.where(narrow_first, y, y + T.WIDE))
    return (xs, ys), first_step, last_step, split


@gluon.jit
def advance(slot, phase, T: gl.constexpr):
    """The next place in the ring of stages."""
    last = slot == T.STAGES - 1
    return gl.where(last, 0, slot + 1), gl.where(last, phase ^ 1, phase)
