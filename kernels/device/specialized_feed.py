"""The warps that fill the specialized kernel's ring of stages.

Scales come through the ring too, because loading them from global memory in the loop costs 0.4 µs a step.
"""

from triton.experimental import gluon
from triton.experimental.gluon import language as gl
from triton.experimental.gluon.language.nvidia.hopper import async_copy, mbarrier
from triton.language.extra.cuda import gdc_launch_dependents, gdc_wait

from blocktune.kernels.device.gluon_names import copy_to_shared, tma_load
from blocktune.kernels.device.specialized_work import advance, item_count, locate


@gluon.jit
def load_stage(descriptors, tiles, slot, arrived, starts, column, work, T: gl.constexpr):
    ROW_BYTES: gl.constexpr = T.TILE_K * tiles[0][0].dtype.primitive_bitwidth // 8
    mbarrier.expect(arrived, (T.TEAM * T.ROWS + T.WIDE + T.NARROW) * ROW_BYTES)
    for side in gl.static_range(2):
        skipped_rows, across = 0, column
        if T.PANEL != 0 and side == (0 if T.SWAP else 1):
            skipped_rows, across = column // T.PANEL * work[side], column % T.PANEL
        for span in gl.static_range(len(tiles[side])):
            at = [skipped_rows + starts[side][span], across]
            tma_load(descriptors[side][span * side], at, arrived, tiles[side][span].index(slot))


@gluon.jit
def feed_tiles(descriptors, tiles, barriers, warmed, work, T: gl.constexpr):
    full, empty = barriers
    if T.WARM:
        # A load from past the end reads no operand, but fetches the descriptors while the last kernel still runs.
        load_stage(descriptors, tiles, 0, warmed, locate(0, work, T)[0], work.steps * T.TILE_K + T.PANEL, work, T)
        mbarrier.wait(warmed, 0)
    slot, phase = 0, 1
    for item in range(item_count(work, T)):
        # Not carried over from the last turn: Triton 3.6 drops a carried value that only bounds an inner loop.
        starts, first_step, last_step, _ = locate(item, work, T)
        gdc_wait()  # Under dependent launch, all that is above overlaps the last kernel.
        gdc_launch_dependents()
        for step in range(first_step, last_step):
            mbarrier.wait(empty.index(slot), phase)
            load_stage(descriptors, tiles, slot, full.index(slot), starts, step * T.TILE_K, work, T)
            slot, phase = advance(slot, phase, T)


@gluon.jit
def feed_scales(source, rings, barriers, work, SIDE: gl.constexpr, T: gl.constexpr):
    scales, row_stride, k_stride = source
    full, empty = barriers
    GROUP: gl.constexpr = T.Y_GROUP if SIDE else T.X_GROUP
    LANES: gl.constexpr = gl.BlockedLayout([1], [32], [1], [0])
    if GROUP != 0:
        slot, phase = 0, 1
        for item in range(item_count(work, T)):
            starts, first_step, last_step, _ = locate(item, work, T)
            pointers = ()
            for span in gl.static_range(len(rings)):
                rows = gl.minimum(starts[SIDE][span] + gl.arange(0, rings[span].shape[1], LANES), work[SIDE] - 1)
                pointers += (scales + rows // GROUP * row_stride,)
            gdc_wait()
            for step in range(first_step, last_step):
                offset = step // (T.GROUP_K // T.TILE_K) * k_stride
                mbarrier.wait(empty.index(slot), phase)
                for span in gl.static_range(len(rings)):
                    copy_to_shared(rings[span].index(slot), pointers[span] + offset)
                async_copy.mbarrier_arrive(full.index(slot), increment_count=False)
                slot, phase = advance(slot, phase, T)
