"""The consumers' main loop for MX and NVFP4 weights, which it expands, scales, and passes to the MMA in registers.

The loop goes by units of 64 rows and 64 elements along k. One unit is expanded while the MMAs of the last one run.
"""

from collections.abc import Callable
from functools import partial

from triton.experimental import gluon
from triton.experimental.gluon import language as gl

from blocktune.kernels.device import fp4, fp8
from blocktune.kernels.device.ptx import At, Ptx, Register, emitter, run
from blocktune.kernels.gemm.specialized import pipeline, wgmma
from blocktune.kernels.gemm.specialized.layout import Tiling

UNIT_K = gl.constexpr(64)
CHUNK_BYTES = 16


@emitter
def load_unit(ptx: Ptx, values_at: Register, scales_at: Register, unit: int, tiling: Tiling) -> list[object]:
    """Loads a unit from shared memory: for each of the thread's two rows, two chunks of 32 values and their scales."""
    x, (along, band) = tiling.x, divmod(unit, tiling.bands)
    assert x.scales

    def values(row: int, chunk: int) -> At:
        panel, within = divmod(CHUNK_BYTES * chunk, x.swizzle)
        return At(ptx("xor.b32", values_at, within), (panel * x.rows + row) * x.swizzle)

    size, rows = 2 if x.scales.element == "e8m0" else 4, (64 * band, 64 * band + 8)
    if x.element == "e4m3":
        addresses = (values(row, 4 * along + chunk) for row in rows for chunk in (0, 2))
        words = [ptx("ld.shared.v2.b32", address, result=[gl.int32] * 2) for address in addresses]
    elif tiling.weights != "rows":
        loaded = ptx("ldmatrix.sync.aligned.m8n8.x4.shared.b16", values(rows[0], 2 * along), result=[gl.int32] * 4)
        words = [[loaded[at]] for at in (0, 2, 1, 3)]
    else:
        addresses = (values(row, 2 * along + chunk) for row in rows for chunk in (0, 1))
        words = [ptx("ld.shared.v4.b32", address, result=[gl.int32] * 4) for address in addresses]
    codes = [ptx(f"ld.shared.u{8 * size}", At(scales_at, 4 * x.scales.words * row + along * size)) for row in rows]
    return [words, codes]


@emitter
def expand_unit(ptx: Ptx, loaded: list[list[Register]], lane: Register, tiling: Tiling) -> list[Register]:
    """Returns the unit as scaled bf16 pairs, in the order of loading. `lane` is the thread's index in its quad."""
    assert tiling.x.scales
    chunks, codes = loaded
    if tiling.x.element == "e4m3":
        pairs = [pair for words in chunks for pair in fp8.bf16_pairs(ptx, words)]
        return fp4.scaled(ptx, pairs, fp8.e8m0_factors(ptx, codes))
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
    return fp4.scaled(ptx, placed, factors)


@emitter
def start_unit(
    ptx: Ptx, totals: list[list[Register]], pairs: list[Register], y: Register, unit: int, tiling: Tiling
) -> list[list[Register]]:
    """Starts the MMAs that add a unit to the first band's totals, and rotates those totals to the end."""
    first_byte, count = 2 * UNIT_K.value * (unit // tiling.bands), len(tiling.subtiles) // tiling.bands
    sums = totals[:count]
    with wgmma.group(ptx):
        for stride in range(UNIT_K.value // 16):
            x = [pairs[2 * stride + at] for at in (0, 8, 1, 9)]
            for number, subtile in enumerate(tiling.subtiles[:count]):
                columns = wgmma.matrix(ptx, y, tiling.y, subtile.column, first_byte + stride * wgmma.STRIDE_BYTES)
                sums[number] = wgmma.mma(ptx, sums[number], "bf16", x, columns)
    return [*totals[count:], *sums]


@gluon.jit
def release_previous(thread, state, wanted, T: gl.constexpr):
    PIPE: gl.constexpr = T.tile_pipeline
    pipeline.release(thread, gl.where(state.slot == 0, T.stages - 1, state.slot - 1), PIPE, wanted)


@gluon.jit
def expand_step(totals, thread, rank, state, scales, step, is_first, T: gl.constexpr):
    """Multiplies one pipeline stage. The MMAs of its last unit may still be running when it returns."""
    PIPE: gl.constexpr = T.tile_pipeline
    UNITS: gl.constexpr = T.tile_k // UNIT_K * T.bands
    first_row = rank * T.rows + 16 * thread.warp
    own_row = first_row + (thread.lane >> 2)
    if T.x.element == "e4m3":
        within = own_row * T.x.swizzle + 8 * (thread.lane & 3)
    elif T.weights != "rows":
        within = (first_row + (thread.lane & 15)) * T.x.swizzle + (thread.lane & 16)
    else:
        within = own_row * T.x.swizzle
    values = pipeline.slot_at(thread, state, PIPE) + pipeline.swizzled(within, T.x.swizzle)
    scales += 4 * T.x.scales.words * own_row + 2 * (step & T.x.scales.steps - 1)
    pipeline.wait_until_full(thread, state, PIPE)
    loaded = load_unit(values, scales, 0, T)
    for unit in gl.static_range(UNITS):
        current = loaded
        if unit + 1 < UNITS:
            loaded = load_unit(values, scales, unit + 1, T)
        pairs = expand_unit(current, thread.lane & 3, T)
        totals = start_unit(totals, pairs, pipeline.origin_of(thread, state, PIPE) + T.x.bytes // 16, unit, T)
        # An MMA reads its registers as it runs, so a lone unit cannot overlap the next step's, which reuses them.
        if UNITS == 1:
            run("wgmma.wait_group.sync.aligned", 0)
            pipeline.release(thread, state.slot, PIPE)
        else:
            run("wgmma.wait_group.sync.aligned", 1)
            if unit == 0:
                release_previous(thread, state, not is_first, T)
    return totals, pipeline.advance(state, PIPE)


@gluon.jit
def expand_and_multiply(totals, thread, rank, states, first_step, last_step, T: gl.constexpr):
    """Returns each subtile's sums over these steps, and the states of both pipelines after them."""
    state, scale_state = states
    for first in range(first_step, last_step, T.scale_batch):
        scales = pipeline.acquire_scales(thread, scale_state, T)
        for step in range(first, gl.minimum(first + T.scale_batch, last_step)):
            totals, state = expand_step(totals, thread, rank, state, scales, step, step == first_step, T)
            scales += T.step_scale_bytes
        scale_state = pipeline.release_scales(thread, scale_state, T)
    finished = ()
    for subtile in gl.static_range(len(totals)):
        finished += (wgmma.finish(totals[subtile], 0),)
    if T.tile_k // UNIT_K * T.bands > 1:
        release_previous(thread, state, True, T)
    return finished, (state, scale_state)
