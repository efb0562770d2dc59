"""The warps that fill the specialized kernel's rings: one for tiles, and one for scales.

Scales come through shared memory too, because loading them from global memory in the loop costs 0.4 µs a step.
"""

from triton.experimental import gluon
from triton.experimental.gluon import language as gl

from blocktune.kernels.device.ptx import At, Ptx, Register, emitter, run, run_if
from blocktune.kernels.gemm.specialized.pipeline import (
    advance,
    elected,
    first_cursor,
    full_at,
    meet,
    set_up_ring,
    slot_at,
    wait_until_empty,
)
from blocktune.kernels.gemm.specialized.tile_scheduler import item_count, locate
from blocktune.kernels.gemm.specialized.tma import fetch_tensor_maps, load_side


@emitter
def expect_bytes(ptx: Ptx, barrier: Register, count: int, when: Register) -> None:
    ptx.do("mbarrier.arrive.expect_tx.shared::cta.b64", "_", At(barrier), count, when=when)


@emitter
def copy_words(ptx: Ptx, target: Register, source: Register, size: int, when: Register, *filled: Register) -> None:
    """Bytes past those that are `filled` become zero."""
    ptx.do("cp.async.ca.shared.global.L2::128B", At(target), At(source), size, *filled, when=when)


@emitter
def arrive_after_copies(ptx: Ptx, barrier: Register) -> None:
    ptx.do("cp.async.mbarrier.arrive.noinc.shared::cta.b64", At(barrier))


@emitter
def moved(ptx: Ptx, pointer: Register, distance: Register) -> Register:
    """By bytes. The compiler would work a plain sum out ahead for each copy, and run out of registers."""
    return ptx("add.u64", pointer, distance, result=pointer.dtype)


@gluon.jit
def wait_for_inputs(address):
    """Under dependent launch, all that comes before this overlaps the last kernel.

    No address is negative. The test keeps ptxas from putting the work on it off until after the wait.
    """
    run_if(address >= 0, "griddepcontrol.wait")


@gluon.jit
def feed_tiles(thread, work, early_trigger, T: gl.constexpr):
    RING: gl.constexpr = T.stage_ring
    fetch_tensor_maps(elected(), T)
    set_up_ring(thread.shared, elected(), RING, 1, 4 * T.team)
    meet(False, T)
    cursor = first_cursor()
    for item in range(item_count(work, T)):
        # Not carried over from the last turn: Triton 3.6 drops a carried value that only bounds an inner loop.
        x, y, first_step, last_step, _ = locate(item, work, T)
        wait_for_inputs(x | y | first_step)
        run_if(early_trigger != 0, "griddepcontrol.launch_dependents")
        for step in range(first_step, last_step):
            wait_until_empty(thread, cursor, RING)
            stage, full, one = slot_at(thread, cursor, RING), full_at(thread, cursor, RING), elected()
            load_side("x", stage, full, x, work.x_rows, step, one, T)
            load_side("y", stage, full, y, work.y_rows, step, one, T)
            expect_bytes(full, RING.slot_bytes, one)
            cursor = advance(cursor, RING)


@gluon.jit
def copy_scales(thread, source, first_row, rows, at, OF_Y: gl.constexpr, T: gl.constexpr):
    """Those of a batch of steps. Lanes that are neighbours go along k, and so share sectors."""
    S: gl.constexpr = T.y.scales if OF_Y else T.x.scales
    ALONG: gl.constexpr = T.scale_batch * S.words // S.run
    ROWS: gl.constexpr = 32 // ALONG * S.granule
    pointer, row_stride, word_stride, k = source
    slot, step, last_step = at
    lane = thread.lane.to(gl.uint32)
    granule, ahead, within = lane // ALONG, lane % ALONG * S.run // S.words, lane * S.run % S.words
    word = (step + ahead) * S.words // S.steps + within
    target = slot + ahead * T.step_scale_bytes + OF_Y * T.x.scale_bytes + 4 * (granule * S.words + within)
    row = first_row + granule * S.granule
    end = gl.minimum(rows, first_row + S.count * S.granule)
    left = gl.where(step + ahead < last_step, end - row.to(gl.int32), 0)
    pointer += word // S.panel * word_stride + 4 * (word % S.panel)
    for first in gl.static_range(0, S.count * S.granule, ROWS):
        if first == 0 or ROWS % S.group != 0:
            scale = pointer + (row + first) // S.group * row_stride
        else:
            scale = moved(scale, row_stride * (ROWS // S.group * (4 if S.element == "fp32" else 1)))
        if first == 0 and (not OF_Y or not T.x.scale_bytes):
            wait_for_inputs(scale.to(gl.int64))
        if S.element == "fp32":
            copy_words(target + 4 * S.words * first // S.granule, scale, 4 * S.run, first < left)
        else:
            groups = gl.cdiv(k, T.tile_k * S.steps // (4 * S.words))
            filled = gl.minimum(gl.maximum(groups - 4 * word.to(gl.int32), 0), 4 * S.run)
            copy_words(target + 4 * S.words * first // S.granule, scale, 4 * S.run, first < left, filled)


@gluon.jit
def feed_scales(thread, sources, work, T: gl.constexpr):
    RING: gl.constexpr = T.scale_ring
    set_up_ring(thread.shared, elected(), RING, 32, 4 * T.team)
    meet(False, T)
    cursor = first_cursor()
    for item in range(item_count(work, T)):
        x, y, first_step, last_step, _ = locate(item, work, T)
        for step in range(first_step, last_step, T.scale_batch):
            wait_until_empty(thread, cursor, RING)
            at = (slot_at(thread, cursor, RING), step, last_step)
            if T.x.scale_bytes:
                copy_scales(thread, sources[0], x, work.x_rows, at, False, T)
            if T.y.scale_bytes:
                copy_scales(thread, sources[1], y, work.y_rows, at, True, T)
            arrive_after_copies(full_at(thread, cursor, RING))
            cursor = advance(cursor, RING)
    run("cp.async.wait_all")
