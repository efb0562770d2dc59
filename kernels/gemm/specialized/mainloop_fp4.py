"""A consumer's loop along k for FP4 weights, which it expands, scales, and gives to the MMA from registers.

The loop goes by units of 64 rows and 64 elements. One unit is expanded while the MMAs of the last one run.
"""

from collections.abc import Callable
from functools import partial

from triton.experimental import gluon
from triton.experimental.gluon import language as gl

from blocktune.kernels.device import fp4
from blocktune.kernels.device.ptx import At, Ptx, Register, emitter, run
from blocktune.kernels.gemm.specialized import wgmma
from blocktune.kernels.gemm.specialized.layout import Tiling
from blocktune.kernels.gemm.specialized.pipeline import (
    advance,
    origin_of,
    release,
    return_scales,
    slot_at,
    take_scales,
    wait_until_full,
)
from blocktune.kernels.gemm.specialized.wgmma import finish

UNIT_K = gl.constexpr(64)
CHUNK_BYTES = 16


@emitter
def load_unit(ptx: Ptx, values_at: Register, scales_at: Register, unit: int, tiling: Tiling) -> list[object]:
    """For each of the thread's two rows: the words of both chunks, and the scale bytes."""
    x, (along, band) = tiling.x, divmod(unit, tiling.bands)
    assert x.scales

    def values(row: int, chunk: int) -> At:
        panel, within = divmod(CHUNK_BYTES * chunk, x.swizzle)
        return At(ptx("xor.b32", values_at, within), (panel * x.rows + row) * x.swizzle)

    size, rows = 2 if x.scales.element == "e8m0" else 4, (64 * band, 64 * band + 8)
    if tiling.weights != "rows":
        loaded = ptx("ldmatrix.sync.aligned.m8n8.x4.shared.b16", values(rows[0], 2 * along), result=[gl.int32] * 4)
        words = [[loaded[at]] for at in (0, 2, 1, 3)]
    else:
        places = (values(row, 2 * along + chunk) for row in rows for chunk in (0, 1))
        words = [ptx("ld.shared.v4.b32", place, result=[gl.int32] * 4) for place in places]
    return [
        words,
        [ptx(f"ld.shared.u{8 * size}", At(scales_at, 4 * x.scales.words * row + along * size)) for row in rows],
    ]


@emitter
def expand_unit(ptx: Ptx, loaded: list[list[Register]], lane: Register, tiling: Tiling) -> list[Register]:
    """Pairs of bf16, in the order in which they were loaded. `lane` is the thread's place in its quad."""
    assert tiling.x.scales
    chunks, codes = loaded
    by_layout: dict[str, Callable[..., list[Register]]] = {
        "fragments": fp4.placed_from_fragment,
        "words": fp4.placed_from_word,
        "rows": partial(fp4.placed_from_row, lane=lane),
    }
    placed = [pair for words in chunks for pair in by_layout[tiling.weights](ptx, *words)]
    if tiling.x.scales.element == "e4m3":
        own = lane if tiling.weights == "words" else None
        factors = [factor for four in codes for factor in fp4.e4m3_factors(ptx, four, own)]
    else:
        placed, factors = fp4.with_e8m0_factors(ptx, placed, codes)
    return [ptx("mul.rn.bf16x2", pair, factors[at * len(factors) // len(placed)]) for at, pair in enumerate(placed)]


@emitter
def start_unit(
    ptx: Ptx, totals: list[list[Register]], pairs: list[Register], y: Register, unit: int, tiling: Tiling
) -> list[list[Register]]:
    """Adds to the totals of the first 64 rows, and moves them to the end."""
    first_byte, count = 2 * UNIT_K.value * (unit // tiling.bands), len(tiling.pieces) // tiling.bands
    sums = totals[:count]
    with wgmma.group(ptx):
        for stride in range(UNIT_K.value // 16):
            x = [pairs[2 * stride + at] for at in (0, 8, 1, 9)]
            for number, piece in enumerate(tiling.pieces[:count]):
                columns = wgmma.matrix(ptx, y, tiling.y, piece.column, first_byte + stride * wgmma.STRIDE_BYTES)
                sums[number] = wgmma.mma(ptx, sums[number], "bf16", x, columns)
    return [*totals[count:], *sums]


@gluon.jit
def release_previous(thread, cursor, wanted, T: gl.constexpr):
    RING: gl.constexpr = T.stage_ring
    release(thread, gl.where(cursor.slot == 0, T.stages - 1, cursor.slot - 1), RING, wanted)


@gluon.jit
def expand_step(totals, thread, member, cursor, scales, step, is_first, T: gl.constexpr):
    """Its last unit may still be running when it returns."""
    RING: gl.constexpr = T.stage_ring
    UNITS: gl.constexpr = T.tile_k // UNIT_K * T.bands
    first_row = member * T.rows + 16 * thread.warp
    own_row = first_row + (thread.lane >> 2)
    if T.weights != "rows":
        within = (first_row + (thread.lane & 15)) * T.x.swizzle + (thread.lane & 16)
    else:
        within = own_row * T.x.swizzle
    values = slot_at(thread, cursor, RING) + (within ^ (within >> 3 & T.x.swizzle - 16))
    scales += 4 * T.x.scales.words * own_row + 2 * (step & T.x.scales.steps - 1)
    wait_until_full(thread, cursor, RING)
    loaded = load_unit(values, scales, 0, T)
    for unit in gl.static_range(UNITS):
        current = loaded
        if unit + 1 < UNITS:
            loaded = load_unit(values, scales, unit + 1, T)
        pairs = expand_unit(current, thread.lane & 3, T)
        totals = start_unit(totals, pairs, origin_of(thread, cursor, RING) + T.x.bytes // 16, unit, T)
        # An MMA reads its registers as it runs, so a lone unit cannot overlap the next step's, which reuses them.
        if UNITS == 1:
            run("wgmma.wait_group.sync.aligned", 0)
            release(thread, cursor.slot, RING)
        else:
            run("wgmma.wait_group.sync.aligned", 1)
            if unit == 0:
                release_previous(thread, cursor, not is_first, T)
    return totals, advance(cursor, RING)


@gluon.jit
def expand_and_multiply(totals, thread, member, cursors, first_step, last_step, T: gl.constexpr):
    """Each piece's sums over these steps, and the places in both rings after them."""
    cursor, scale_cursor = cursors
    for first in range(first_step, last_step, T.scale_batch):
        scales = take_scales(thread, scale_cursor, T)
        for step in range(first, gl.minimum(first + T.scale_batch, last_step)):
            totals, cursor = expand_step(totals, thread, member, cursor, scales, step, step == first_step, T)
            scales += T.step_scale_bytes
        scale_cursor = return_scales(thread, scale_cursor, T)
    finished = ()
    for piece in gl.static_range(len(totals)):
        finished += (finish(totals[piece], 0),)
    if T.tile_k // UNIT_K * T.bands > 1:
        release_previous(thread, cursor, True, T)
    return finished, (cursor, scale_cursor)
