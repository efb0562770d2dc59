"""The consumers' main loop for fp32 scales. Each step's MMA is promoted: total += partial · x_scale · y_scale."""

from functools import cache

from triton.experimental import gluon
from triton.experimental.gluon import language as gl

from blocktune.kernels.device.ptx import At, Ptx, Register, emitter
from blocktune.kernels.gemm.specialized import pipeline
from blocktune.kernels.gemm.specialized.layout import Tiling
from blocktune.kernels.gemm.specialized.wgmma import finish, start_from_stage, zero_partials


@emitter
def _factors(ptx: Ptx, x_at: Register, y_at: Register, number: int, tiling: Tiling) -> list[Register]:
    x, y, subtile = tiling.x.scales, tiling.y.scales, tiling.subtiles[number]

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

    count = subtile.width // 2
    positions = ((subtile.row + at // 2 % 2 * 8, subtile.column + at // 4 * 8 + at % 2) for at in range(count))
    if not (x or y):
        return [ptx("mov.f32", "0f3F800000")] * count
    return [factor(row // x.granule if x else 0, column // y.granule if y else 0) for row, column in positions]


@gluon.jit
def load_factors(thread, rank, scales, SUBTILE: gl.constexpr, T: gl.constexpr):
    """Returns x_scale · y_scale for each of this thread's partial sums in a subtile."""
    x_at, y_at = scales, scales + T.x.scale_bytes
    if T.x.scale_bytes:
        x_at += 4 * ((rank * T.rows + 16 * thread.warp + (thread.lane >> 2)).to(gl.uint32) // T.x.scales.granule)
    if T.y.scale_bytes:
        if T.y.scales.granule == 1:
            y_at += 8 * (thread.lane & 3)
    return _factors(x_at, y_at, SUBTILE, T)


@emitter
def promote(ptx: Ptx, totals: list[list[Register]], partial: list[Register], factors: list[Register]) -> list[object]:
    """Adds partial · factors to the first subtile's totals, and rotates those totals to the end."""
    terms = zip(partial, factors, totals[0], strict=False)
    return [*totals[1:], [ptx("fma.rn.f32", *term) for term in terms]]


@gluon.jit
def start_subtile(partial, thread, rank, state, SUBTILE: gl.constexpr, T: gl.constexpr):
    PIPE: gl.constexpr = T.tile_pipeline
    stage = pipeline.origin_of(thread, state, PIPE)
    x, y = stage + rank * (T.rows * T.x.swizzle // 16), stage + T.x.bytes // 16
    # Left alone, warpgroups run in lockstep, and the tensor cores idle while they all promote.
    FIRST: gl.constexpr = pipeline.FIRST_ORDER_BARRIER
    order = (FIRST + rank, FIRST + gl.where(rank == T.tile_consumers - 1, 0, rank + 1))
    return start_from_stage(partial, x, y, thread.never, order, SUBTILE, T)


@gluon.jit
def promote_step(totals, partial, thread, rank, state, ready, scales, T: gl.constexpr):
    """Multiplies and promotes one stage, with no overlap. `ready` says that the stage is known to be full."""
    PIPE: gl.constexpr = T.tile_pipeline
    pipeline.wait(pipeline.full_at(thread, state, PIPE), state.phase, ready)
    following = pipeline.advance(state, PIPE)
    for subtile in gl.static_range(len(T.subtiles)):
        factors = load_factors(thread, rank, scales, subtile, T)
        partial = start_subtile(partial, thread, rank, state, subtile, T)
        partial = finish(partial, 0)
        if subtile + 1 == len(T.subtiles):
            pipeline.release(thread, state.slot, PIPE)
            ready = pipeline.has_passed(pipeline.full_at(thread, following, PIPE), following.phase)
        totals = promote(totals, partial, factors)
    return totals, partial, following, ready


@gluon.jit
def promote_batch(totals, partials, thread, rank, state, scales, is_last, T: gl.constexpr):
    """Runs a batch of steps, and promotes each MMA while the next one runs.

    The batch's first MMA is running on entry, and the next batch's on return. After the last batch that one multiplies
    whatever the stage holds, and is dropped.
    """
    PIPE: gl.constexpr = T.tile_pipeline
    COUNT: gl.constexpr = len(T.subtiles)
    running, idle = partials
    for mma in gl.static_range(T.scale_batch * COUNT):
        slot, factors = state.slot, load_factors(thread, rank, scales, mma % COUNT, T)
        if (mma + 1) % COUNT == 0:
            state, scales = pipeline.advance(state, PIPE), scales + T.step_scale_bytes
            if mma + 1 == T.scale_batch * COUNT:
                pipeline.wait(pipeline.full_at(thread, state, PIPE), state.phase, is_last)
            else:
                pipeline.wait_until_full(thread, state, PIPE)
        # ptxas loses count of the MMAs in flight at the top of a loop, and would serialize them all.
        if mma == 0:
            done = finish(running, 0)
            running = start_subtile(idle, thread, rank, state, (mma + 1) % COUNT, T)
        else:
            following = start_subtile(idle, thread, rank, state, (mma + 1) % COUNT, T)
            done, running = finish(running, 1), following
        if (mma + 1) % COUNT == 0:
            pipeline.release(thread, slot, PIPE)
        totals, idle = promote(totals, done, factors), done
    return totals, (running, idle), state


@gluon.jit
def multiply_and_promote(totals, thread, rank, states, steps, T: gl.constexpr):
    """Returns each subtile's sums over the next `steps` steps, and the states of both pipelines after them."""
    PIPE: gl.constexpr = T.tile_pipeline
    state, scale_state = states
    partials = zero_partials(T)
    if T.overlap:
        if steps >= T.scale_batch:
            pipeline.wait_until_full(thread, state, PIPE)
            partials = (start_subtile(partials[0], thread, rank, state, 0, T), partials[1])
            for left in range(steps // T.scale_batch, 0, -1):
                scales = pipeline.acquire_scales(thread, scale_state, T)
                totals, partials, state = promote_batch(totals, partials, thread, rank, state, scales, left == 1, T)
                scale_state = pipeline.release_scales(thread, scale_state, T)
            partials = (finish(partials[0], 0), partials[1])
        steps %= T.scale_batch
    partial, ready = partials[0], gl.to_tensor(False)
    for first in range(0, steps, T.scale_batch):
        scales = pipeline.acquire_scales(thread, scale_state, T)
        for _step in range(gl.minimum(steps - first, T.scale_batch)):
            totals, partial, state, ready = promote_step(totals, partial, thread, rank, state, ready, scales, T)
            scales += T.step_scale_bytes
        scale_state = pipeline.release_scales(thread, scale_state, T)
    return totals, (state, scale_state)
