"""The consumers' main loops for fp32 scales, in which each MMA is promoted: plain, overlapped and rotated."""

from triton.experimental import gluon
from triton.experimental.gluon import language as gl

from blocktune.kernels.gemm.specialized import pipeline
from blocktune.kernels.gemm.specialized.promotion import load_factors, promote
from blocktune.kernels.gemm.specialized.wgmma import finish, start_from_stage, zero_partials


@gluon.jit
def start_subtile(partial, thread, rank, state, MMA: gl.constexpr, T: gl.constexpr):
    PIPE: gl.constexpr = T.tile_pipeline
    stage = pipeline.origin_of(thread, state, PIPE)
    x, y = stage + rank * (T.rows * T.x.swizzle // 16), stage + T.x.bytes // 16
    if T.x.by_column:  # It is read by ldmatrix, to which each lane gives one column.
        row = rank * T.rows + 16 * thread.warp
        panel = pipeline.slot_at(thread, state, PIPE) + (row & -T.x.swizzle) * T.x.row_bytes
        x = panel + pipeline.swizzled(thread.lane * T.x.swizzle + (row & T.x.swizzle - 1), T.x.swizzle)
    # Left alone, warpgroups run in lockstep, and the tensor cores idle while they all promote.
    FIRST: gl.constexpr = pipeline.FIRST_ORDER_BARRIER
    order = (FIRST + rank, FIRST + gl.where(rank == T.tile_consumers - 1, 0, rank + 1))
    return start_from_stage(partial, x, y, thread.never, order, MMA, T)


@gluon.jit
def promote_step(totals, partial, thread, rank, state, ready, scales, T: gl.constexpr):
    """Multiplies and promotes one stage, with no overlap. `ready` says that the stage is known to be full."""
    PIPE: gl.constexpr = T.tile_pipeline
    COUNT: gl.constexpr = T.mmas
    pipeline.wait(pipeline.full_at(thread, state, PIPE), state.phase, ready)
    following = pipeline.advance(state, PIPE)
    for mma in gl.static_range(COUNT):
        factors = load_factors(thread, rank, scales, mma, T)
        partial = start_subtile(partial, thread, rank, state, mma, T)
        partial = finish(partial, 0)
        if mma + 1 == COUNT:
            pipeline.release(thread, state.slot, PIPE)
            ready = pipeline.has_passed(pipeline.full_at(thread, following, PIPE), following.phase)
        totals = promote(totals, partial, factors, mma, T)
    return totals, partial, following, ready


@gluon.jit
def promote_batch(totals, partials, thread, rank, state, scales, is_last, T: gl.constexpr):
    """Runs a batch of steps, and promotes each MMA while the next one runs.

    The batch's first MMA is running on entry, and the next batch's on return. After the last batch that one multiplies
    whatever the stage holds, and is dropped.
    """
    PIPE: gl.constexpr = T.tile_pipeline
    COUNT: gl.constexpr = T.mmas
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
        totals, idle = promote(totals, done, factors, mma % COUNT, T), done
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


@gluon.jit
def finish_step(totals, partial, thread, rank, state, scales, IS_LAST: gl.constexpr, T: gl.constexpr):
    """Runs a step whose first MMA has started, and starts that of the next step."""
    PIPE: gl.constexpr = T.tile_pipeline
    COUNT: gl.constexpr = T.mmas
    for mma in gl.static_range(COUNT):
        slot, factors = state.slot, load_factors(thread, rank, scales, mma, T)
        if mma + 1 == COUNT:
            state = pipeline.advance(state, PIPE)
            if not IS_LAST:
                pipeline.wait_until_full(thread, state, PIPE)
        partial = finish(partial, 0)
        if mma + 1 == COUNT:
            pipeline.release(thread, slot, PIPE)
        totals = promote(totals, partial, factors, mma, T)
        if mma + 1 < COUNT or not IS_LAST:
            partial = start_subtile(partial, thread, rank, state, (mma + 1) % COUNT, T)
    return totals, partial, state


@gluon.jit
def multiply_rotated(totals, thread, rank, states, steps, T: gl.constexpr):
    """Does what `multiply_and_promote` does for at least one step. Its waits and its branch lie within an MMA."""
    PIPE: gl.constexpr = T.tile_pipeline
    state, scale_state = states
    pipeline.wait_until_full(thread, state, PIPE)
    partial = start_subtile(zero_partials(T)[0], thread, rank, state, 0, T)
    scales = pipeline.acquire_scales(thread, scale_state, T)
    for step in range(1, steps):
        totals, partial, state = finish_step(totals, partial, thread, rank, state, scales, False, T)
        scales += T.step_scale_bytes
        if step & T.scale_batch - 1 == 0:
            scale_state = pipeline.release_scales(thread, scale_state, T)
            scales = pipeline.acquire_scales(thread, scale_state, T)
    totals, partial, state = finish_step(totals, partial, thread, rank, state, scales, True, T)
    return totals, (state, pipeline.release_scales(thread, scale_state, T))
