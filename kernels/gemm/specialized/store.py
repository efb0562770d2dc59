"""Writes a warpgroup's sums to the output: through shared memory and TMA, or straight from registers."""

from functools import reduce
from itertools import groupby, product

from triton.experimental import gluon
from triton.experimental.gluon import language as gl

from blocktune.kernels.device.ptx import At, Ptx, Register, emitter
from blocktune.kernels.formats import E4M3
from blocktune.kernels.gemm.specialized.layout import Tiling
from blocktune.kernels.gemm.specialized.pipeline import FIRST_NAMED_BARRIER, swizzled
from blocktune.kernels.gemm.specialized.tma import store_box


def scaled_bands(
    ptx: Ptx, totals: list[list[Register]], factors: list[Register], tiling: Tiling
) -> list[list[Register]]:
    """Multiplies the totals by a factor, and regroups them into bands of 64 rows across the whole tile.

    A second factor is for a gate's up rows. With no factor, the totals are bands of results already.
    """
    if not factors:
        return totals
    sums, width = [total for subtile in totals for total in subtile], tiling.y.rows // 2
    run = tiling.gate_sums or len(sums)
    sums = [ptx("mul.f32", total, factors[at // run % len(factors)]) for at, total in enumerate(sums)]
    return [sums[at : at + width] for at in range(0, len(sums), width)]


def _rounded_pair(ptx: Ptx, sums: list[Register], at: int, tiling: Tiling) -> Register:
    return ptx(f"cvt.rn.{tiling.output}x2.f32", sums[at + 1], sums[at])


# A loop, which a whole box skips. Unrolled, ptxas would compute all its addresses ahead, and spill.
_COPY_ROWS = """{{{{
    .reg .b32 left, row, at, a, b, c, d; .reg .b64 target; .reg .pred go, inside;
    @!{{0}} bra.uni done;
    shl.b32 at, {{1}}, 4; shl.b32 a, {{1}}, 1; and.b32 a, a, {swizzle}; xor.b32 at, at, a; add.s32 at, at, {{2}};
    div.u32 row, {{1}}, {across}; rem.u32 a, {{1}}, {across}; mad.lo.s32 a, a, 8, {{3}}; setp.lt.s32 inside, a, {{4}};
    add.s32 b, row, {{5}}; cvt.u64.u32 target, b; mad.lo.u64 target, target, {{6}}, {{7}};
    mad.wide.u32 target, a, 2, target; mov.b32 left, {{8}};
    again:
    .pragma "nounroll";
    setp.lt.and.s32 go, row, left, inside;
    @go ld.shared.v4.b32 {{{{a, b, c, d}}}}, [at + {offset}]; @go st.global.v4.b32 [target], {{{{a, b, c, d}}}};
    add.s32 at, at, 2048; mad.lo.u64 target, {{6}}, {rows}, target; sub.s32 left, left, {rows};
    setp.gt.s32 go, left, 0; @go bra.uni again;
    done:
}}}}"""


def _unless_copied(
    ptx: Ptx, source: At, length: int, corner: list[Register], leader: Register, ragged: list[Register], tiling: Tiling
) -> Register:
    """Copies a box in which a group's rows end, since TMA would overwrite the next group's. Returns who stores others.

    `ragged` is the output, its row's bytes, the end of the group's rows, its columns, and the thread's index.
    """
    (out, row_bytes, end, columns, thread), (rows, width) = ragged, (length, 64) if tiling.swap else (64, length)
    left = ptx("sub.s32", end, corner[1])
    is_cut = ptx("setp.lt.s32", left, rows, result=gl.int1)
    text = _COPY_ROWS.format(swizzle=2 * width - 16, across=width // 8, rows=1024 // width, offset=source.offset)
    ptx.block(text, is_cut, thread, source.base, corner[0], columns, corner[1], row_bytes, out, left)
    return ptx("setp.ge.and.s32", left, rows, leader, result=gl.int1)


@emitter
def _store_by_tma(
    ptx: Ptx, totals: list[list[Register]], factor: list[Register], corner: list[Register],
    buffers: Register, offsets: list[Register], barrier: Register, leader: Register, ragged: list[Register],
    tiling: Tiling,
) -> None:  # fmt: skip
    """Stores through buffers that each take one long box or all short ones. `offsets` are this lane's in each."""
    long = tiling.buffer_width
    loads = [list(group) for _, group in groupby(tiling.output_boxes, lambda box: box[0] // long)]
    opcode = f"stmatrix.sync.aligned.m8n8.x4{'.trans' * tiling.swap}.shared.b16"
    for band, sums in enumerate(scaled_bands(ptx, totals, factor, tiling)):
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
                box = At(buffers, target), length, [x, y] if tiling.swap else [y, x]
                store_box(ptx, *box, _unless_copied(ptx, *box, leader, ragged, tiling) if ragged else leader, tiling)
            ptx.do("cp.async.bulk.commit_group")


@emitter
def _store_directly(
    ptx: Ptx, totals: list[list[Register]], factor: list[Register], out: Register, row_bytes: Register,
    x_left: Register, y_left: Register, tiling: Tiling,
) -> None:  # fmt: skip
    """Stores from registers. `out` is the thread's first element, `x_left` and `y_left` the rows from there on."""

    size, kinds = (4, ("v2.f32", "f32")) if tiling.output == "fp32" else (2, ("b32", "b16"))
    together = tiling.warp_rows // 4  # of a thread's results in eight columns

    def store(value: Register, x: int, y: int) -> None:
        row, column = (y, x) if tiling.swap else (x, y)
        inside = ptx("setp.gt.and.s32", x_left, x, ptx("setp.gt.s32", y_left, y, result=gl.int1), result=gl.int1)
        address = At(ptx("mad.lo.u64", row_bytes, row, out), size * column)
        ptx.do(f"st.global.{kinds[tiling.swap]}", address, value, when=inside)

    for band, sums in enumerate(scaled_bands(ptx, totals, factor, tiling)):
        for at in range(0, len(sums), 2):
            pair = sums[at : at + 2] if size == 4 else _rounded_pair(ptx, sums, at, tiling)
            if tiling.swap and size == 2:
                pair = ptx.halves(pair)
            for beside, value in enumerate(pair if tiling.swap else [pair]):
                store(value, 64 * band + at % together * 4, at // together * 8 + beside)


@emitter
def _store_quantized(
    ptx: Ptx, totals: list[list[Register]], factor: list[Register], out: Register, row_bytes: Register,
    scales: Register, x_left: Register, y_left: Register, lane: Register, tiling: Tiling,
) -> None:  # fmt: skip
    """Stores FP8 values and a scale for each 128 of a row. `out` and `scales` are at the thread's first row."""
    odd = [ptx("setp.ne.b32", ptx("and.b32", lane, bit), 0, result=gl.int1) for bit in (1, 2)]
    within, scale_row_bytes = ptx("cvt.u64.u32", ptx("shl.b32", lane, 4)), ptx("shr.u64", row_bytes, 5)
    for band, sums in enumerate(scaled_bands(ptx, totals, factor, tiling)):
        for group, lower in product(range(tiling.out_width // 128), (0, 1)):
            row, own = 64 * band + 8 * lower, sums[64 * group : 64 * group + 64]
            pairs = [own[at : at + 2] for at in range(2 * lower, 64, 4)]
            inside = ptx(
                "setp.gt.and.s32", x_left, row, ptx("setp.gt.s32", y_left, 128 * group, result=gl.int1), result=gl.int1
            )
            scale, inverse = _row_scale(ptx, [value for pair in pairs for value in pair])
            ptx.do("st.global.f32", At(ptx("mad.lo.u64", scale_row_bytes, row, scales), 4 * group), scale, when=inside)
            codes = [
                ptx("cvt.rn.satfinite.e4m3x2.f32", *(ptx("mul.f32", v, inverse) for v in pair[::-1]), result=gl.int16)
                for pair in pairs
            ]
            address = ptx("add.u64", ptx("mad.lo.u64", row_bytes, row, out), within)
            for half in (0, 1):
                words = _transposed(
                    ptx, [ptx("mov.b32", codes[at : at + 2]) for at in range(8 * half, 8 * half + 8, 2)], odd
                )
                ordered = [ptx("prmt.b32", *words[at : at + 2], pick) for pick in (0x5410, 0x7632) for at in (0, 2)]
                ptx.do("st.global.v4.b32", At(address, 128 * group + 64 * half), ordered, when=inside)


def _row_scale(ptx: Ptx, values: list[Register]) -> tuple[Register, Register]:
    """Returns amax / 448 over a quad's values, which is NaN unless all are finite, and its inverse."""
    amax = reduce(lambda most, value: ptx("max.NaN.f32", most, value), (ptx("abs.f32", value) for value in values))
    for distance in (1, 2):
        amax = ptx("max.NaN.f32", amax, ptx("shfl.sync.bfly.b32", amax, distance, 31, -1, result=gl.float32))
    scale = ptx("fma.rn.f32", amax, "0f00000000", ptx("mul.f32", amax, repr(1 / E4M3.largest)))
    return scale, ptx("min.f32", ptx("rcp.approx.f32", scale), "0f7F000000")


def _transposed(ptx: Ptx, words: list[Register], odd: list[Register]) -> list[Register]:
    """Gives thread q of a quad word q of each of the four, so that it stores 16 bytes that are neighbours."""
    for bit, is_set in zip((1, 2), odd, strict=True):
        for low in (0, 3 - bit):
            sent = ptx("selp.b32", words[low], words[low + bit], is_set)
            received = ptx("shfl.sync.bfly.b32", sent, bit, 31, -1)
            kept = ptx("selp.b32", received, words[low], is_set), ptx("selp.b32", words[low + bit], received, is_set)
            words[low], words[low + bit] = kept
    return words


@gluon.jit
def offset_in_box(thread, LENGTH: gl.constexpr, T: gl.constexpr):
    """Returns the swizzled offset of the 16 bytes that this lane gives stmatrix, in a box's first 16 columns."""
    lane = thread.lane
    ROW_BYTES: gl.constexpr = 128 if T.swap else 2 * LENGTH
    if T.swap:
        offset = ((lane & 7) + (lane >> 4) * 8) * ROW_BYTES + 32 * thread.warp + 2 * (lane & 8)
    elif T.x.by_column:  # A thread's two rows are neighbours.
        offset = (16 * thread.warp + 2 * (lane & 7) + (lane >> 3 & 1)) * ROW_BYTES + (lane & 16)
    else:
        offset = (16 * thread.warp + (lane & 15)) * ROW_BYTES + (lane & 16)
    return swizzled(offset, ROW_BYTES)


@gluon.jit
def store_tile(totals, factor, thread, x, y, x_rows, y_rows, output, T: gl.constexpr):
    """Rounds and stores a warpgroup's results, of which the first is at (x, y) among x_rows by y_rows."""
    if T.output == "fp8":
        out, row_stride, scales = output
        x += 16 * thread.warp + (thread.lane >> 2)
        first = x * row_stride + y
        _store_quantized(
            totals, factor, out + first, row_stride, scales + (first >> 7), x_rows - x, y_rows - y, thread.lane & 3, T
        )
    elif T.buffers == 0:
        out, row_stride = output
        x += T.warp_rows * thread.warp + (thread.lane >> 2)
        y += 2 * (thread.lane & 3)
        first = out + (y * row_stride + x if T.swap else x * row_stride + y)
        _store_directly(totals, factor, first, (4 if T.output == "fp32" else 2) * row_stride, x_rows - x, y_rows - y, T)
    else:
        buffers = thread.shared + thread.group * (T.buffers * T.buffer_bytes)
        offsets = offset_in_box(thread, T.buffer_width, T), offset_in_box(thread, T.shortest_output_box, T)
        leader = (thread.warp == 0) & (thread.lane == 0)
        rows, columns = (y_rows, x_rows) if T.swap else (x_rows, y_rows)
        ragged = (output[0], 2 * output[1], rows, columns, 32 * thread.warp + thread.lane) if T.groups else ()
        _store_by_tma(totals, factor, (x, y), buffers, offsets, FIRST_NAMED_BARRIER + thread.group, leader, ragged, T)
