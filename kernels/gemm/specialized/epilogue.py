"""Writes a warpgroup's sums to the output: through shared memory and TMA, or straight from registers."""

from itertools import groupby

from triton.experimental import gluon
from triton.experimental.gluon import language as gl

from blocktune.kernels.device.ptx import At, Ptx, Register, emitter
from blocktune.kernels.gemm.specialized.layout import Tiling
from blocktune.kernels.gemm.specialized.pipeline import FIRST_NAMED_BARRIER
from blocktune.kernels.gemm.specialized.tma import store_box


def _bands(ptx: Ptx, totals: list[list[Register]], factor: Register, tiling: Tiling) -> list[list[Register]]:
    """Multiplies the totals by `factor`, and regroups them into bands of 64 rows across the whole tile."""
    sums = [ptx("mul.f32", total, factor) for subtile in totals for total in subtile]
    return [sums[at : at + tiling.y.rows // 2] for at in range(0, len(sums), tiling.y.rows // 2)]


def _rounded_pair(ptx: Ptx, sums: list[Register], at: int, tiling: Tiling) -> Register:
    return ptx(f"cvt.rn.{tiling.output}x2.f32", sums[at + 1], sums[at])


@emitter
def _store_by_tma(
    ptx: Ptx, totals: list[list[Register]], factor: Register, corner: list[Register],
    buffers: Register, offsets: list[Register], barrier: Register, leader: Register, tiling: Tiling,
) -> None:  # fmt: skip
    """Stores through buffers that each take one long box or all short ones. `offsets` are this lane's in each."""
    long = tiling.buffer_width
    loads = [list(group) for _, group in groupby(tiling.output_boxes, lambda box: box[0] // long)]
    opcode = f"stmatrix.sync.aligned.m8n8.x4{'.trans' * tiling.swap}.shared.b16"
    for band, sums in enumerate(_bands(ptx, totals, factor, tiling)):
        x = ptx("add.s32", corner[0], 64 * band)
        for index, boxes in enumerate(loads, band * len(loads)):
            if index == 0 or index >= tiling.buffers:
                ptx.do("cp.async.bulk.wait_group.read", tiling.buffers - 1 if index else 0)
                ptx.do("bar.sync", barrier, 128)
            targets = [index % tiling.buffers * tiling.buffer_bytes + start % long * 128 for start, _ in boxes]
            for target, (start, length) in zip(targets, boxes, strict=True):
                for column in range(0, length, 16):
                    offset = offsets[length != long]
                    offset = ptx("add.s32", offset, column * 128) if tiling.swap else ptx("xor.b32", offset, 2 * column)
                    pairs = [_rounded_pair(ptx, sums, (start + column) // 2 + at, tiling) for at in range(0, 8, 2)]
                    ptx.do(opcode, At(ptx("add.s32", buffers, offset), target), pairs)
            ptx.do("fence.proxy.async.shared::cta")
            ptx.do("bar.sync", barrier, 128)
            for target, (start, length) in zip(targets, boxes, strict=True):
                y = ptx("add.s32", corner[1], start)
                store_box(ptx, At(buffers, target), length, [x, y] if tiling.swap else [y, x], leader, tiling)
            ptx.do("cp.async.bulk.commit_group")


@emitter
def _store_directly(
    ptx: Ptx, totals: list[list[Register]], factor: Register, out: Register, row_bytes: Register,
    x_left: Register, y_left: Register, tiling: Tiling,
) -> None:  # fmt: skip
    """Stores from registers. `out` is the thread's first element, `x_left` and `y_left` the rows from there on."""

    def store(value: Register, x: int, y: int) -> None:
        row, column = (y, x) if tiling.swap else (x, y)
        inside = ptx("setp.gt.and.s32", x_left, x, ptx("setp.gt.s32", y_left, y, result=gl.int1), result=gl.int1)
        address = At(ptx("mad.lo.u64", row_bytes, row, out), 2 * column)
        ptx.do(f"st.global.b{16 if tiling.swap else 32}", address, value, when=inside)

    for band, sums in enumerate(_bands(ptx, totals, factor, tiling)):
        for at in range(0, len(sums), 2):
            pair, x, y = _rounded_pair(ptx, sums, at, tiling), 64 * band + at % 4 * 4, at // 4 * 8
            for beside, value in enumerate(ptx("mov.b32", pair, result=[gl.int16] * 2) if tiling.swap else [pair]):
                store(value, x, y + beside)


@gluon.jit
def offset_in_box(thread, LENGTH: gl.constexpr, T: gl.constexpr):
    """Returns the swizzled offset of the 16 bytes that this lane gives stmatrix, in a box's first 16 columns."""
    lane = thread.lane
    ROW_BYTES: gl.constexpr = 128 if T.swap else 2 * LENGTH
    if T.swap:
        offset = ((lane & 7) + (lane >> 4) * 8) * ROW_BYTES + 32 * thread.warp + 2 * (lane & 8)
    else:
        offset = (16 * thread.warp + (lane & 15)) * ROW_BYTES + (lane & 16)
    return offset ^ (offset >> 3 & ROW_BYTES - 16)


@gluon.jit
def store_tile(totals, factor, thread, x, y, output, work, T: gl.constexpr):
    """Scales, rounds and stores a warpgroup's totals. `x` and `y` are its first rows of X and of Y."""
    if T.buffers == 0:
        out, row_stride = output
        x += 16 * thread.warp + (thread.lane >> 2)
        y += 2 * (thread.lane & 3)
        first = out + (y * row_stride + x if T.swap else x * row_stride + y)
        _store_directly(totals, factor, first, 2 * row_stride, work.x_rows - x, work.y_rows - y, T)
    else:
        buffers = thread.shared + thread.group * (T.buffers * T.buffer_bytes)
        offsets = offset_in_box(thread, T.buffer_width, T), offset_in_box(thread, T.shortest_output_box, T)
        leader = (thread.warp == 0) & (thread.lane == 0)
        _store_by_tma(totals, factor, (x, y), buffers, offsets, FIRST_NAMED_BARRIER + thread.group, leader, T)
