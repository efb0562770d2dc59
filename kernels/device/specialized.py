"""The warp-specialized kernel for Hopper, in Gluon: out = alpha · (X ∘ X's scales) · (Y ∘ Y's scales)ᵀ.

X is the operand on the MMA's rows: A, or B when the operands are swapped. Blocks are persistent. One warp feeds tiles
by TMA, and one for each operand feeds scales by cp.async, into a ring of stages in shared memory. One to three
consumer warpgroups each take 64 or 128 rows of the tile, as one or two pieces of 64 rows by at most 128 columns.
Scales come through the ring because loading them from global memory in the loop costs 0.4 µs a step.
"""

from typing import NamedTuple

from triton.experimental import gluon
from triton.experimental.gluon import language as gl
from triton.experimental.gluon.language.nvidia.hopper import (
    async_copy,
    fence_async_shared,
    mbarrier,
    tma,
    warpgroup_mma,
    warpgroup_mma_wait,
)
from triton.language.extra.cuda import gdc_launch_dependents, gdc_wait

from blocktune.kernels.device.tiles import grouped_position, step_range

# Gluon renamed these after Triton 3.6.
barrier = getattr(gl, "barrier", None) or gl.thread_barrier
tma_load = getattr(tma, "async_load", None) or tma.async_copy_global_to_shared
tma_store = getattr(tma, "async_store", None) or tma.async_copy_shared_to_global
copy_to_shared = getattr(async_copy, "async_load", None) or async_copy.async_copy_global_to_shared


class Tiling(NamedTuple):
    """What is fixed when the kernel is compiled."""

    TEAM: gl.constexpr  # consumer warpgroups
    ROWS: gl.constexpr  # of X, for each of them
    WIDE: gl.constexpr  # rows of Y in the first column piece
    NARROW: gl.constexpr  # in the second, or 0
    TILE_K: gl.constexpr
    STAGES: gl.constexpr
    X_GROUP: gl.constexpr  # rows that share a scale, or 0 without scales
    Y_GROUP: gl.constexpr
    GROUP_K: gl.constexpr
    SWAP: gl.constexpr
    PANEL: gl.constexpr  # the width of B's panels, or 0 if it is plain


@gluon.jit
def item_count(sizes, T: gl.constexpr):
    x_rows, y_rows, _, split_k, _ = sizes
    return gl.cdiv(x_rows, T.TEAM * T.ROWS) * gl.cdiv(y_rows, T.WIDE + T.NARROW) * split_k


@gluon.jit
def locate(item, sizes, T: gl.constexpr):
    """A work item's first X row for each consumer, first Y row for each column piece, and range of steps."""
    x_rows, y_rows, k, split_k, group = sizes
    tiles_x, tiles_y = gl.cdiv(x_rows, T.TEAM * T.ROWS), gl.cdiv(y_rows, T.WIDE + T.NARROW)
    tile_x, tile_y = grouped_position(item // split_k, tiles_x, tiles_y, group)
    first_step, last_step = step_range(item % split_k, split_k, gl.cdiv(k, T.TILE_K))
    xs = ()
    for member in gl.static_range(T.TEAM):
        xs += ((tile_x * T.TEAM + member) * T.ROWS,)
    y = tile_y * (T.WIDE + T.NARROW)
    if T.NARROW == 0:
        ys = (y,)
    else:
        # Every other tile puts its narrow piece first. Each piece then starts at a multiple of its width, so none
        # straddles two scale groups.
        narrow_first = y % T.WIDE != 0
        ys = (gl.where(narrow_first, y + T.NARROW, y), gl.where(narrow_first, y, y + T.WIDE))
    return (xs, ys), first_step, last_step


@gluon.jit
def advance(slot, phase, T: gl.constexpr):
    last = slot == T.STAGES - 1
    return gl.where(last, 0, slot + 1), gl.where(last, phase ^ 1, phase)


@gluon.jit
def feed_tiles(descriptors, tiles, barriers, sizes, T: gl.constexpr):
    full, empty = barriers
    ROW_BYTES: gl.constexpr = T.TILE_K * tiles[0][0].dtype.primitive_bitwidth // 8
    slot, phase = 0, 1
    for item in range(gl.program_id(0), item_count(sizes, T), gl.num_programs(0)):
        starts, first_step, last_step = locate(item, sizes, T)
        for step in range(first_step, last_step):
            arrived = full.index(slot)
            mbarrier.wait(empty.index(slot), phase)
            mbarrier.expect(arrived, (T.TEAM * T.ROWS + T.WIDE + T.NARROW) * ROW_BYTES)
            for side in gl.static_range(2):
                skipped_rows, column = 0, step * T.TILE_K
                if T.PANEL != 0 and side == (0 if T.SWAP else 1):
                    skipped_rows, column = column // T.PANEL * sizes[side], column % T.PANEL
                for span in gl.static_range(len(tiles[side])):
                    at = [skipped_rows + starts[side][span], column]
                    tma_load(descriptors[side][span * side], at, arrived, tiles[side][span].index(slot))
            slot, phase = advance(slot, phase, T)


@gluon.jit
def feed_scales(source, rings, barriers, sizes, SIDE: gl.constexpr, T: gl.constexpr):
    scales, row_stride, k_stride = source
    full, empty = barriers
    GROUP: gl.constexpr = T.Y_GROUP if SIDE else T.X_GROUP
    LANES: gl.constexpr = gl.BlockedLayout([1], [32], [1], [0])
    if GROUP != 0:
        slot, phase = 0, 1
        for item in range(gl.program_id(0), item_count(sizes, T), gl.num_programs(0)):
            starts, first_step, last_step = locate(item, sizes, T)
            pointers = ()
            for span in gl.static_range(len(rings)):
                rows = gl.minimum(starts[SIDE][span] + gl.arange(0, rings[span].shape[1], LANES), sizes[SIDE] - 1)
                pointers += (scales + rows // GROUP * row_stride,)
            for step in range(first_step, last_step):
                offset = step // (T.GROUP_K // T.TILE_K) * k_stride
                mbarrier.wait(empty.index(slot), phase)
                for span in gl.static_range(len(rings)):
                    copy_to_shared(rings[span].index(slot), pointers[span] + offset)
                async_copy.mbarrier_arrive(full.index(slot), increment_count=False)
                slot, phase = advance(slot, phase, T)


@gluon.constexpr_function
def piece_layout(width, element_bits):
    return gl.NVMMADistributedLayout(version=[3, 0], warps_per_cta=[4, 1], instr_shape=[16, width, 256 // element_bits])


@gluon.jit
def zero_piece(y_tiles):
    WIDTH: gl.constexpr = y_tiles.shape[1]
    return gl.zeros((64, WIDTH), gl.float32, piece_layout(WIDTH, y_tiles.dtype.primitive_bitwidth))


@gluon.jit
def start_mma(piece, slot, ROW: gl.constexpr):
    x_tiles, y_tiles, _, _ = piece
    x, y = x_tiles.index(slot).slice(ROW, 64), y_tiles.index(slot).permute((1, 0))
    return warpgroup_mma(x, y, zero_piece(y_tiles), use_acc=False, is_async=True)


@gluon.jit
def load_scale(piece, slot, ROW: gl.constexpr, T: gl.constexpr):
    """What multiplies a piece's partial sum, in a shape that broadcasts over it."""
    _, y_tiles, x_scales, y_scales = piece
    LAYOUT: gl.constexpr = piece_layout(y_tiles.shape[1], y_tiles.dtype.primitive_bitwidth)
    scale = 1.0
    if T.X_GROUP != 0:
        scale = x_scales.index(slot).slice(ROW, 64).load(gl.SliceLayout(1, LAYOUT))[:, None]
    if T.Y_GROUP != 0:
        scale = y_scales.index(slot).load(gl.SliceLayout(0, LAYOUT))[None, :] * scale
    return scale


@gluon.jit
def promote(total, partial, scale):
    """total + partial · scale, pinned in place. If it sinks below the next MMA, two partial sums live and spill."""
    operands = [partial, scale, total]
    return gl.inline_asm_elementwise("fma.rn.f32 $0, $1, $2, $3;", "=f,f,f,f", operands, gl.float32, False, 1)


@gluon.jit
def store_piece(total, descriptor, staging, x, y, T: gl.constexpr):
    values = total.to(descriptor.dtype)
    tma.store_wait(0)
    if T.SWAP:
        staging.permute((1, 0)).store(values)
    else:
        staging.store(values)
    fence_async_shared()
    tma_store(descriptor, [y, x] if T.SWAP else [x, y], staging)


@gluon.jit
def parked_at(partials, total):
    LAYOUT: gl.constexpr = total.type.layout
    rows = gl.arange(0, 64, gl.SliceLayout(1, LAYOUT))[:, None]
    return partials + rows * total.shape[1] + gl.arange(0, total.shape[1], gl.SliceLayout(0, LAYOUT))[None, :]


@gluon.jit
def sum_parts(pointers, total, split_k, PART_SIZE: gl.constexpr):
    """Adds the parts in their own order, with as many loads in flight as the registers allow."""
    IN_FLIGHT: gl.constexpr = 4 if total.shape[1] <= 32 else 1
    total = gl.zeros_like(total)
    for first in range(0, split_k, IN_FLIGHT):
        for ahead in gl.static_range(IN_FLIGHT):
            part = first + ahead
            total += gl.load(pointers + part * PART_SIZE, part < split_k, 0.0, cache_modifier=".cg")
    return total


@gluon.jit
def consume(tiles, scales, output, scratch, barriers, sizes, MEMBER: gl.constexpr, T: gl.constexpr):
    full, empty = barriers
    descriptors, staging, alpha = output
    # The second piece lies below the first or beside it.
    SECOND_ROW: gl.constexpr = T.ROWS - 64
    SECOND_SPAN: gl.constexpr = 1 if T.NARROW else 0
    PIECES: gl.constexpr = 2 if SECOND_ROW or SECOND_SPAN else 1
    REGISTERS: gl.constexpr = T.ROWS * (T.WIDE + T.NARROW) // 128
    first = (tiles[0][MEMBER], tiles[1][0], scales[0][MEMBER], scales[1][0])
    second = (tiles[0][MEMBER], tiles[1][SECOND_SPAN], scales[0][MEMBER], scales[1][SECOND_SPAN])
    slot, phase = 0, 0
    for item in range(gl.program_id(0), item_count(sizes, T), gl.num_programs(0)):
        starts, first_step, last_step = locate(item, sizes, T)
        first_total, second_total = zero_piece(first[1]), zero_piece(second[1])
        for _step in range(first_step, last_step):
            mbarrier.wait(full.index(slot), phase)
            first_partial = start_mma(first, slot, 0)
            if PIECES == 2 and REGISTERS <= 96:
                second_partial = start_mma(second, slot, SECOND_ROW)
            first_scale = load_scale(first, slot, 0, T)
            if PIECES == 1:
                partial = warpgroup_mma_wait(0, deps=[first_partial])
                mbarrier.arrive(empty.index(slot))
                first_total += partial * first_scale
            else:
                second_scale = load_scale(second, slot, SECOND_ROW, T)
                if REGISTERS <= 96:
                    first_total = promote(first_total, warpgroup_mma_wait(1, deps=[first_partial]), first_scale)
                else:
                    # There is room for one partial sum only.
                    first_total = promote(first_total, warpgroup_mma_wait(0, deps=[first_partial]), first_scale)
                    mbarrier.wait(full.index(slot), phase)  # Passed already: it ends the block that ptxas reorders.
                    second_partial = start_mma(second, slot, SECOND_ROW)
                partial = warpgroup_mma_wait(0, deps=[second_partial])
                mbarrier.arrive(empty.index(slot))
                second_total = promote(second_total, partial, second_scale)
            slot, phase = advance(slot, phase, T)

        totals = (first_total, second_total)
        finished = True
        if len(scratch) != 0:
            # The last part to arrive adds all of them, so the result never depends on timing.
            PART_SIZE: gl.constexpr = 128 * REGISTERS
            split_k = sizes[3]
            owner = item // split_k * T.TEAM + MEMBER
            partials, counter = scratch[0] + owner * split_k * PART_SIZE, scratch[1] + owner
            for piece in gl.static_range(PIECES):
                here = partials + item % split_k * PART_SIZE + piece * 64 * T.WIDE
                gl.store(parked_at(here, totals[piece]), totals[piece])
            barrier()
            finished = gl.atomic_add(counter, 1, sem="acq_rel") == split_k - 1
        if finished:
            for piece in gl.static_range(PIECES):
                total = totals[piece]
                if len(scratch) != 0:
                    total = sum_parts(parked_at(partials + piece * 64 * T.WIDE, total), total, split_k, PART_SIZE)
                x, y = starts[0][MEMBER] + piece * SECOND_ROW, starts[1][piece * SECOND_SPAN]
                buffer = staging[piece * SECOND_SPAN].index(MEMBER)
                store_piece(total * alpha, descriptors[piece * SECOND_SPAN], buffer, x, y, T)
            if len(scratch) != 0:
                gl.store(counter, 0)
    tma.store_wait(0)


@gluon.jit
def allocate_like(descriptor, COPIES: gl.constexpr):
    return gl.allocate_shared_memory(descriptor.dtype, [COPIES] + descriptor.block_type.shape, descriptor.layout)


@gluon.jit
def allocate_scales(COUNT: gl.constexpr, T: gl.constexpr):
    return gl.allocate_shared_memory(gl.float32, [T.STAGES, COUNT], gl.SwizzledSharedLayout(1, 1, 1, [0]))


@gluon.jit(
    do_not_specialize=[
        "x_scale_row_stride", "x_scale_k_stride", "y_scale_row_stride", "y_scale_k_stride",
        "x_rows", "y_rows", "k", "split_k", "group",
    ],
    do_not_specialize_on_alignment=["x_scale", "y_scale", "alpha_pointer"],
)  # fmt: skip
def specialized_gemm(
    x, y_wide, y_narrow, out_wide, out_narrow,
    x_scale, x_scale_row_stride: gl.int64, x_scale_k_stride: gl.int64,
    y_scale, y_scale_row_stride: gl.int64, y_scale_k_stride: gl.int64,
    alpha: gl.float32, alpha_pointer, partials, counters,
    x_rows: gl.int32, y_rows: gl.int32, k: gl.int32, split_k: gl.int32, group: gl.int32,
    T: gl.constexpr,
):  # fmt: skip
    """`y_narrow` and `out_narrow` are None unless the tile has column pieces of two widths."""
    x_tiles, x_scales = (), ()
    for _member in gl.static_range(T.TEAM):
        x_tiles += (allocate_like(x, T.STAGES),)
        x_scales += (allocate_scales(T.ROWS, T),)
    ys, outs, staging = (y_wide,), (out_wide,), (allocate_like(out_wide, T.TEAM),)
    if y_narrow is not None:
        ys, outs, staging = ys + (y_narrow,), outs + (out_narrow,), staging + (allocate_like(out_narrow, T.TEAM),)
    elif T.NARROW != 0:
        ys, outs, staging = ys + ys, outs + outs, staging + staging
    y_tiles, y_scales = (), ()
    for span in gl.static_range(len(ys)):
        y_tiles += (allocate_like(ys[span], T.STAGES),)
        y_scales += (
            allocate_scales(y_tiles[span].shape[1] if T.Y_GROUP > 0 and y_tiles[span].shape[1] > T.Y_GROUP else 1, T),
        )

    full = gl.allocate_shared_memory(gl.int64, [T.STAGES, 1], mbarrier.MBarrierLayout())
    empty = gl.allocate_shared_memory(gl.int64, [T.STAGES, 1], mbarrier.MBarrierLayout())
    for stage in gl.static_range(T.STAGES):
        # One arrival for the tiles, and one for each lane that copies scales.
        mbarrier.init(full.index(stage), count=1 + (32 if T.X_GROUP else 0) + (32 if T.Y_GROUP else 0))
        mbarrier.init(empty.index(stage), count=T.TEAM)
    gdc_wait()  # Under dependent launch, all that is above overlaps the previous kernel.
    gdc_launch_dependents()

    if alpha_pointer is not None:
        alpha *= gl.load(alpha_pointer)
    tiles, scales, output, barriers = (x_tiles, y_tiles), (x_scales, y_scales), (outs, staging, alpha), (full, empty)
    sizes = (x_rows, y_rows, k, split_k, group)
    scratch = () if partials is None else (partials, counters)
    x_source, y_source = (
        (x_scale, x_scale_row_stride, x_scale_k_stride),
        (y_scale, y_scale_row_stride, y_scale_k_stride),
    )
    ZERO: gl.constexpr = 0
    ONE: gl.constexpr = 1
    TWO: gl.constexpr = 2
    if T.TEAM == 1:
        gl.warp_specialize([
            (consume, (tiles, scales, output, scratch, barriers, sizes, ZERO, T)),
            (feed_tiles, (((x,), ys), tiles, barriers, sizes, T)),
            (feed_scales, (x_source, x_scales, barriers, sizes, ZERO, T)),
            (feed_scales, (y_source, y_scales, barriers, sizes, ONE, T)),
        ], [1, 1, 1], [40, 40, 40])  # fmt: skip
    elif T.TEAM == 2:
        gl.warp_specialize([
            (consume, (tiles, scales, output, scratch, barriers, sizes, ZERO, T)),
            (consume, (tiles, scales, output, scratch, barriers, sizes, ONE, T)),
            (feed_tiles, (((x,), ys), tiles, barriers, sizes, T)),
            (feed_scales, (x_source, x_scales, barriers, sizes, ZERO, T)),
            (feed_scales, (y_source, y_scales, barriers, sizes, ONE, T)),
        ], [4, 1, 1, 1], [232, 40, 40, 40])  # fmt: skip
    else:
        gl.warp_specialize([
            (consume, (tiles, scales, output, scratch, barriers, sizes, ZERO, T)),
            (consume, (tiles, scales, output, scratch, barriers, sizes, ONE, T)),
            (consume, (tiles, scales, output, scratch, barriers, sizes, TWO, T)),
            (feed_tiles, (((x,), ys), tiles, barriers, sizes, T)),
            (feed_scales, (x_source, x_scales, barriers, sizes, ZERO, T)),
            (feed_scales, (y_source, y_scales, barriers, sizes, ONE, T)),
        ], [4, 4, 1, 1, 1], [160, 160, 32, 32, 32])  # fmt: skip
