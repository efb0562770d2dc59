"""Assigns work items to the specialized kernel's blocks. An item is a range of steps along k of one tile."""

from typing import NamedTuple

from triton.experimental import gluon
from triton.experimental.gluon import language as gl


class Work(NamedTuple):
    """The scheduler's arguments. Divisions would delay the first load, so the host does them or gives reciprocals."""

    x_rows: gl.tensor
    y_rows: gl.tensor
    steps: gl.tensor
    rounds: gl.tensor  # items that every block takes, beside its streamed ones
    rest: gl.tensor  # blocks that take one more
    split_k: gl.tensor
    streamed: gl.tensor  # the tiles whose steps, laid end to end, stream-K divides evenly
    share: gl.tensor  # of those steps for each block, or the least of a tile's for each of its splits
    band: gl.tensor  # tiles in a band of rows that is walked column by column, so that they share operands in L2
    height: gl.tensor  # of a band, in tiles
    tiles_x: gl.tensor
    per_split: gl.tensor  # the reciprocal of split_k, or under stream-K of the share
    per_steps: gl.tensor
    per_band: gl.tensor
    per_height: gl.tensor
    per_last_height: gl.tensor


class Item(NamedTuple):
    x: gl.tensor  # the tile's first rows of X and of Y
    y: gl.tensor
    x_rows: gl.tensor  # where the rows that it may store end
    y_rows: gl.tensor
    first_step: gl.tensor
    last_step: gl.tensor
    split_info: tuple[gl.tensor, ...]  # for the reduction
    group: tuple[gl.tensor, ...]  # in a grouped GEMM, the expert and the row of A to start loading at


def reciprocal(divisor: int) -> int:
    """Returns ⌈2⁶² / divisor⌉, with which `divide` is exact for all numbers below 2³¹."""
    return -(-(2**62) // divisor)


@gluon.jit
def divide(number, reciprocal):
    factors = (number.to(gl.uint32).to(gl.int64) << 2, reciprocal)
    return gl.inline_asm_elementwise("mul.hi.u64 $0, $1, $2;", "=l,l,l", factors, gl.int64, True, 1).to(gl.int32)


@gluon.jit
def streamed_span(work):
    """Returns this block's range of the stream-K steps, its first tile, and the number of tiles that it touches."""
    begin = gl.program_id(0) * work.share
    end = gl.minimum(begin + work.share, work.streamed * work.steps)
    first = divide(begin, work.per_steps)
    return begin, end, first, gl.where(begin < end, divide(end - 1, work.per_steps) - first + 1, 0)


@gluon.jit
def item_count(work, T: gl.constexpr):
    count = work.rounds + (gl.program_id(0) < work.rest)
    if T.stream:
        count += streamed_span(work)[3]
    return count


@gluon.jit
def split_of(number, work, T: gl.constexpr):
    """Returns the tile, the range of steps and the `split_info` of the launch's item with this number."""
    if T.reduction != "none":
        tile = divide(number, work.per_split)
        split, longer = number - tile * work.split_k, work.steps - work.share * work.split_k
        first_step = split * work.share + gl.minimum(split, longer)
        last_step = first_step + work.share + (split < longer)
        return tile, first_step, last_step, (split, work.split_k, number - split)
    else:
        return number, 0, work.steps, ()


@gluon.jit
def locate(item, work, T: gl.constexpr):
    block, blocks = gl.program_id(0), gl.num_programs(0)
    if T.stream:
        # Shared tiles come first, so that the loads for a whole one overlap their reduction.
        begin, end, first, touched = streamed_span(work)
        shared = item < touched
        tile = gl.where(shared, first + item, work.streamed + block + (item - touched) * blocks)
        start = tile * work.steps
        first_step = gl.where(shared, gl.maximum(begin - start, 0), 0)
        last_step = gl.where(shared, gl.minimum(end - start, work.steps), work.steps)
        first_block = divide(start, work.per_split)
        splits = gl.where(shared, divide(start + work.steps - 1, work.per_split) - first_block + 1, 1)
        split_info = (block - first_block, splits, first_block + tile)
    else:
        tile, first_step, last_step, split_info = split_of(block + item * blocks, work, T)

    band = divide(tile, work.per_band)
    top, within = band * work.height, tile - band * work.band
    height = gl.minimum(work.tiles_x - top, work.height)
    tile_y = divide(within, gl.where(height == work.height, work.per_height, work.per_last_height))
    tile_x = top + within - tile_y * height
    return Item(tile_x * T.x.rows, tile_y * T.y.rows, work.x_rows, work.y_rows, first_step, last_step, split_info, ())
