"""Assigns the grouped kernel's work items, from a table of the groups that one warp builds in shared memory.

Entry g + 1 of the table has the row tiles of the groups up to g, and then where g's rows end, or if the rows are not
sorted, g's expert. Entry 0 is zeros. Lane l of a warp looks after `T.groups / 32` groups in a run. Items go along n
first, so that the blocks that run together share their rows of A and their experts in L2.
"""

from typing import NamedTuple

from triton.experimental import gluon
from triton.experimental.gluon import language as gl

from blocktune.kernels.device.ptx import At, Ptx, Register, emitter
from blocktune.kernels.gemm.specialized.tile_scheduler import Item, divide, split_of
from blocktune.kernels.grouped.routing import group_end, local_experts


class GroupedWork(NamedTuple):
    table: gl.tensor  # its address
    lane: gl.tensor
    tokens: gl.tensor  # the row of A for each sorted row, if they are indexed
    n: gl.tensor
    steps: gl.tensor
    split_k: gl.tensor
    share: gl.tensor  # the least of a tile's steps for each of its splits
    tiles_n: gl.tensor
    row_tiles: gl.tensor  # the most that a routing can take, which the workspace has room for
    expert_rows: gl.tensor  # of the weights' descriptor, from one expert to the next
    expert_scales: gl.tensor  # likewise, in elements
    per_split: gl.tensor  # reciprocals
    per_tiles_n: gl.tensor
    per_blocks: gl.tensor
    per_token: gl.tensor  # of the unsorted rows that share a row of A


@emitter
def _sum_of_lower_lanes(ptx: Ptx, value: Register, lane: Register) -> Register:
    total = value
    for distance in (1, 2, 4, 8, 16):
        has_lower = ptx("setp.ge.s32", lane, distance, result=gl.int1)
        total = ptx("add.s32", total, ptx("selp.b32", ptx("shfl.sync.up.b32", total, distance, 0, -1), 0, has_lower))
    return ptx("sub.s32", total, value)


@emitter
def _write_entry(ptx: Ptx, address: Register, entry: list[Register]) -> None:
    ptx.do("st.shared.v2.b32", At(address), entry)


@emitter
def _read_entry(ptx: Ptx, address: Register) -> list[Register]:
    """Reads an entry that is the same for the whole warp. The shuffles let ptxas know that."""
    words = ptx("ld.shared.v2.b32", At(address), result=[gl.int32] * 2)
    return [ptx("shfl.sync.idx.b32", word, 0, 31, -1) for word in words]


@emitter
def _lanes_up_to(ptx: Ptx, address: Register, row_tile: Register) -> Register:
    """Counts the lanes whose entry's tiles all come before this one."""
    is_before = ptx("setp.le.s32", ptx("ld.shared.b32", At(address)), row_tile, result=gl.int1)
    return ptx("popc.b32", ptx("vote.sync.ballot.b32", is_before, -1))


@gluon.jit
def build_table(work, offsets, routing, groups, m, T: gl.constexpr):
    RUN: gl.constexpr = T.groups // 32
    if T.a_rows == "unsorted":
        expert = local_experts(routing, work.lane, work.lane < groups)
        seconds, tiles = (expert,), ((expert >= 0).to(gl.int32),)
    else:
        ends, seconds, tiles = (), (), ()
        for at in gl.static_range(RUN + 1):
            ends += (group_end(offsets, work.lane * RUN + at - 1, groups, m),)
        for at in gl.static_range(RUN):
            seconds += (ends[at + 1],)
            tiles += (gl.cdiv(gl.maximum(ends[at + 1] - ends[at], 0), T.a.rows),)
    total = gl.to_tensor(0)
    for at in gl.static_range(RUN):
        total += tiles[at]
    total = _sum_of_lower_lanes(total, work.lane)
    _write_entry(work.table, (0, 0))
    for at in gl.static_range(RUN):
        total += tiles[at]
        _write_entry(work.table + 8 * (work.lane * RUN + at + 1), (total, seconds[at]))


@gluon.jit
def item_count(work, T: gl.constexpr):
    # Only offsets that go down somewhere give more tiles than `row_tiles`.
    items = gl.minimum(_read_entry(work.table + 8 * T.groups)[0], work.row_tiles) * work.tiles_n * work.split_k
    return divide(items + gl.num_programs(0) - 1 - gl.program_id(0), work.per_blocks)


@gluon.jit
def locate(number, work, T: gl.constexpr):
    RUN: gl.constexpr = T.groups // 32
    tile, first_step, last_step, split_info = split_of(gl.program_id(0) + number * gl.num_programs(0), work, T)
    row_tile = divide(tile, work.per_tiles_n)
    column = (tile - row_tile * work.tiles_n) * (T.x.rows if T.swap else T.y.rows)
    group = RUN * _lanes_up_to(work.table + 8 * RUN * (work.lane + 1), row_tile)
    if RUN > 1:  # The lanes past the run read its last entry, which is never counted.
        group += _lanes_up_to(work.table + 8 * (group + gl.minimum(work.lane + 1, RUN)), row_tile)
    _, second = _read_entry(work.table + 8 * group + 8)
    if T.a_rows == "unsorted":
        row, end, own = group, group + 1, (second, divide(group, work.per_token))
    else:
        tiles_before, start = _read_entry(work.table + 8 * group)
        row, end = start + (row_tile - tiles_before) * T.a.rows, second
        own = (group, row)
    if T.swap:
        return Item(column, row, work.n, end, first_step, last_step, split_info, own)
    else:
        return Item(row, column, end, work.n, first_step, last_step, split_info, own)
