"""A consumer's loop along k where scales follow the MMA: each step's partial sum is scaled and added to a total."""

from functools import cache

from triton.experimental import gluon
from triton.experimental.gluon import language as gl

from blocktune.kernels.device.ptx import At, Ptx, Register, emitter
from blocktune.kernels.gemm.specialized.layout import Tiling
from blocktune.kernels.gemm.specialized.pipeline import (
    FIRST_ORDER_BARRIER,
    advance,
    full_at,
    has_passed,
    origin_of,
    release,
    return_scales,
    take_scales,
    wait,
    wait_until_full,
)
from blocktune.kernels.gemm.specialized.wgmma import blank_partials, finish, start_from_stage


@emitter
def _factors(ptx: Ptx, x_at: Register, y_at: Register, number: int, tiling: Tiling) -> list[Register]:
    x, y, piece = tiling.x.scales, tiling.y.scales, tiling.pieces[number]

    @cache
    def x_scale(granule: int) -> Register:
        return ptx("ld.shared.f32", At(x_at, 4 * granule))

    @cache
    def y_scales(first: int, count: int) -> list[Register]:
        return ptx(f"ld.shared.v{count}.f32", At(y_at, 4 * first), result=[gl.float32] * count)

    @cache
    def factor(row: int, column: int) -> Register:
        # A thread's own columns come in pairs; granules are the same for all threads.
        together = 2 if y and y.granule == 1 else 4
        scales = [x_scale(row)] if x else []
        scales += [y_scales(column - column % together, together)[column % together]] if y else []
        return ptx("mul.f32", *scales) if scales[1:] else scales[0]

    places = ((piece.row + at // 2 % 2 * 8, piece.column + at // 4 * 8 + at % 2) for at in range(piece.width // 2))
    if not (x or y):
        return [ptx("mov.f32", "0f3F800000")] * (piece.width // 2)
    return [factor(row // x.granule if x else 0, column // y.granule if y else 0) for row, column in places]


@gluon.jit
def load_factors(thread, member, scales, PIECE: gl.constexpr, T: gl.constexpr):
    """What multiplies each of a piece's partial sums."""
    x_at, y_at = scales, scales + T.x.scale_bytes
    if T.x.scale_bytes:
        x_at += 4 * ((member * T.rows + 16 * thread.warp + (thread.lane >> 2)).to(gl.uint32) // T.x.scales.granule)
    if T.y.scale_bytes:
        if T.y.scales.granule == 1:
            y_at += 8 * (thread.lane & 3)
    return _factors(x_at, y_at, PIECE, T)


@emitter
def promote(ptx: Ptx, totals: list[list[Register]], partial: list[Register], factors: list[Register]) -> list[object]:
    """Adds to the first piece's totals, and moves them to the end."""
    terms = zip(partial, factors, totals[0], strict=False)
    return [*totals[1:], [ptx("fma.rn.f32", *term) for term in terms]]


@gluon.jit
def start_piece(partial, thread, member, cursor, PIECE: gl.constexpr, T: gl.constexpr):
    RING: gl.constexpr = T.stage_ring
    stage = origin_of(thread, cursor, RING)
    x, y = stage + member * (T.rows * T.x.swizzle // 16), stage + T.x.bytes // 16
    # Left alone, warpgroups fall into step, and the tensor cores idle while they all promote.
    order = (FIRST_ORDER_BARRIER + member, FIRST_ORDER_BARRIER + gl.where(member == T.team - 1, 0, member + 1))
    return start_from_stage(partial, x, y, thread.never, order, PIECE, T)


@gluon.jit
def promote_step(totals, partial, thread, member, cursor, ready, scales, T: gl.constexpr):
    """`ready` says that the stage is known to be full."""
    RING: gl.constexpr = T.stage_ring
    wait(full_at(thread, cursor, RING), cursor.phase, ready)
    following = advance(cursor, RING)
    for piece in gl.static_range(len(T.pieces)):
        factors = load_factors(thread, member, scales, piece, T)
        partial = start_piece(partial, thread, member, cursor, piece, T)
        partial = finish(partial, 0)
        if piece + 1 == len(T.pieces):
            release(thread, cursor.slot, RING)
            ready = has_passed(full_at(thread, following, RING), following.phase)
        totals = promote(totals, partial, factors)
    return totals, partial, following, ready


@gluon.jit
def promote_batch(totals, partials, thread, member, cursor, scales, is_last, T: gl.constexpr):
    """Promotes each MMA while the next one runs. The first is running already, and so is the next batch's at the end.

    After the last batch that one multiplies whatever the stage holds, and is dropped.
    """
    RING: gl.constexpr = T.stage_ring
    COUNT: gl.constexpr = len(T.pieces)
    running, idle = partials
    for mma in gl.static_range(T.scale_batch * COUNT):
        slot, factors = cursor.slot, load_factors(thread, member, scales, mma % COUNT, T)
        if (mma + 1) % COUNT == 0:
            cursor, scales = advance(cursor, RING), scales + T.step_scale_bytes
            if mma + 1 == T.scale_batch * COUNT:
                wait(full_at(thread, cursor, RING), cursor.phase, is_last)
            else:
                wait_until_full(thread, cursor, RING)
        # ptxas loses count of the MMAs in flight at the top of a loop, and would serialize them all.
        if mma == 0:
            done = finish(running, 0)
            running = start_piece(idle, thread, member, cursor, (mma + 1) % COUNT, T)
        else:
            following = start_piece(idle, thread, member, cursor, (mma + 1) % COUNT, T)
            done, running = finish(running, 1), following
        if (mma + 1) % COUNT == 0:
            release(thread, slot, RING)
        totals, idle = promote(totals, done, factors), done
    return totals, (running, idle), cursor


@gluon.jit
def multiply_and_promote(totals, thread, member, cursors, steps, T: gl.constexpr):
    """Each piece's sums over the next steps, and the places in both rings after them."""
    RING: gl.constexpr = T.stage_ring
    cursor, scale_cursor = cursors
    partials = blank_partials(T)
    if T.overlap:
        if steps >= T.scale_batch:
            wait_until_full(thread, cursor, RING)
            partials = (start_piece(partials[0], thread, member, cursor, 0, T), partials[1])
            for left in range(steps // T.scale_batch, 0, -1):
                scales = take_scales(thread, scale_cursor, T)
                totals, partials, cursor = promote_batch(totals, partials, thread, member, cursor, scales, left == 1, T)
                scale_cursor = return_scales(thread, scale_cursor, T)
            partials = (finish(partials[0], 0), partials[1])
        steps %= T.scale_batch
    partial, ready = partials[0], gl.to_tensor(False)
    for first in range(0, steps, T.scale_batch):
        scales = take_scales(thread, scale_cursor, T)
        for _step in range(gl.minimum(steps - first, T.scale_batch)):
            totals, partial, cursor, ready = promote_step(totals, partial, thread, member, cursor, ready, scales, T)
            scales += T.step_scale_bytes
        scale_cursor = return_scales(thread, scale_cursor, T)
    return totals, (cursor, scale_cursor)
