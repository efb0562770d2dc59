"""The warp-specialized kernel for Hopper, in Gluon: out = alpha · (X ∘ X's scales) · (Y ∘ Y's scales)ᵀ.

X is the operand on the MMA's rows: A, or B when the operands are swapped. One warp feeds tiles by TMA, and one for
each operand feeds scales by cp.async, into a ring of stages in shared memory. One to three consumer warpgroups share
each tile's rows, or two take whole tiles in turns.
"""

from typing import NamedTuple

from triton.experimental import gluon
from triton.experimental.gluon import language as gl
from triton.experimental.gluon.language.nvidia.hopper import fence_async_shared, mbarrier, tma
from triton.language.extra.cuda import gdc_wait

from blocktune.kernels.device.gluon_names import tma_store
from blocktune.kernels.device.specialized_feed import feed_scales, feed_tiles
from blocktune.kernels.device.specialized_mma import multiply
from blocktune.kernels.device.specialized_reduce import reduce_parts
from blocktune.kernels.device.specialized_work import Work, item_count, locate


class Tiling(NamedTuple):
    """What is fixed when the kernel is compiled."""

    CONSUMERS: gl.constexpr  # warpgroups
    TEAM: gl.constexpr  # those of them that share a tile
    ROWS: gl.constexpr  # of X, for each of the team
    WIDE: gl.constexpr  # rows of Y in the first span of the tile's columns
    NARROW: gl.constexpr  # in the second, or 0
    PIECES: gl.constexpr  # a `specialized_plan.Piece` for each MMA of a warpgroup's step
    TILE_K: gl.constexpr
    STAGES: gl.constexpr
    X_GROUP: gl.constexpr  # rows that share a scale, or 0 without scales
    Y_GROUP: gl.constexpr
    Y_SCALES: gl.constexpr  # how many a stage holds for each span
    GROUP_K: gl.constexpr
    SWAP: gl.constexpr
    PANEL: gl.constexpr  # the width of B's panels, or 0 if it is plain
    OVERLAP: gl.constexpr  # whether there are registers for two partial sums
    UNROLL: gl.constexpr
    STREAM: gl.constexpr
    REDUCTION: gl.constexpr  # the strategy, or "none" if no tile is shared
    BUFFERS: gl.constexpr  # for each warpgroup's output on its way to TMA; with none it is stored directly
    WARM: gl.constexpr  # whether the descriptors are fetched ahead


@gluon.jit
def store_piece(total, output, x, y, work, INDEX: gl.constexpr, CONSUMER: gl.constexpr, T: gl.constexpr):
    pointer, row_stride, descriptors, staging = output
    values = total.to(pointer.dtype.element_ty)
    if T.BUFFERS == 0:
        xs = x + gl.arange(0, 64, gl.SliceLayout(1, total.type.layout))[:, None]
        ys = y + gl.arange(0, total.shape[1], gl.SliceLayout(0, total.type.layout))[None, :]
        rows, columns, m, n = (ys, xs, work.y_rows, work.x_rows) if T.SWAP else (xs, ys, work.x_rows, work.y_rows)
        # Rounding changes neither number, but tells the compiler that neighbours can be stored together.
        gl.store(pointer + rows * (row_stride // 8 * 8) + columns, values, (rows < m) & (columns < n // 8 * 8))
    else:
        buffer = staging[INDEX % T.BUFFERS].index(CONSUMER)
        tma.store_wait(T.BUFFERS - 1)
        if T.SWAP:
            buffer.permute((1, 0)).store(values)
        else:
            buffer.store(values)
        fence_async_shared()
        tma_store(descriptors[INDEX], [y, x] if T.SWAP else [x, y], buffer)


@gluon.jit
def consume(stages, barriers, turns, output, alpha, scratch, work, CONSUMER: gl.constexpr, T: gl.constexpr):
    tiles, scales = stages
    MEMBER: gl.constexpr = CONSUMER % T.TEAM
    IN_TURNS: gl.constexpr = T.CONSUMERS > T.TEAM
    ring = (tiles[0][MEMBER], tiles[1], scales[0][MEMBER], scales[1])
    items = item_count(work, T)
    gdc_wait()
    factor = alpha[0] if len(alpha) == 1 else alpha[0] * gl.load(alpha[1])
    slot, phase = 0, 0
    for item in range(CONSUMER // T.TEAM, items, T.CONSUMERS // T.TEAM):
        starts, first_step, last_step, split = locate(item, work, T)
        if IN_TURNS:
            if item > 0:
                _, their_first, their_last, _ = locate(item - 1, work, T)
                passed = slot + their_last - their_first
                slot, phase = passed % T.STAGES, phase ^ (passed // T.STAGES & 1)
                # A stage's barrier tells only odd from even, so this warpgroup must not look a whole ring ahead.
                mbarrier.wait(turns.index(CONSUMER), (item - 1) // 2 & 1)
        totals, slot, phase = multiply(ring, barriers, slot, phase, last_step - first_step, T)
        if IN_TURNS:
            mbarrier.arrive(turns.index(1 - CONSUMER))
        finished = True
        if T.REDUCTION != "none":
            totals, finished = reduce_parts(totals, scratch, split, MEMBER, T)
        if finished:
            for piece in gl.static_range(len(totals)):
                x = starts[0][MEMBER] + T.PIECES[piece].row
                y = starts[1][T.PIECES[piece].span] + T.PIECES[piece].column
                store_piece(totals[piece] * factor, output, x, y, work, piece, CONSUMER, T)
    if T.BUFFERS != 0:
        tma.store_wait(0)


@gluon.jit
def allocate_like(descriptor, COPIES: gl.constexpr):
    return gl.allocate_shared_memory(descriptor.dtype, [COPIES] + descriptor.block_type.shape, descriptor.layout)


@gluon.jit
def allocate_scales(COUNT: gl.constexpr, T: gl.constexpr):
    return gl.allocate_shared_memory(gl.float32, [T.STAGES, COUNT], gl.SwizzledSharedLayout(1, 1, 1, [0]))


@gluon.jit
def allocate_barriers(COUNT: gl.constexpr, ARRIVALS: gl.constexpr):
    barriers = gl.allocate_shared_memory(gl.int64, [COUNT, 1], mbarrier.MBarrierLayout())
    for index in gl.static_range(COUNT):
        mbarrier.init(barriers.index(index), count=ARRIVALS)
    return barriers


@gluon.jit(
    do_not_specialize=[
        "x_scale_row_stride", "x_scale_k_stride", "y_scale_row_stride", "y_scale_k_stride", "out_stride",
        "x_rows", "y_rows", "k", "group", "split_k", "streamed", "share",
    ],
    do_not_specialize_on_alignment=["x_scale", "y_scale", "alpha_pointer"],
)  # fmt: skip
def specialized_gemm(
    x, y_wide, y_narrow, out_wide, out_narrow, out, out_stride: gl.int64,
    x_scale, x_scale_row_stride: gl.int64, x_scale_k_stride: gl.int64,
    y_scale, y_scale_row_stride: gl.int64, y_scale_k_stride: gl.int64,
    alpha: gl.float32, alpha_pointer, partials, counters,
    x_rows: gl.int32, y_rows: gl.int32, k: gl.int32,
    group: gl.int32, split_k: gl.int32, streamed: gl.int32, share: gl.int32,
    T: gl.constexpr,
):  # fmt: skip
    """The narrow descriptors are None where the wide ones serve."""
    work = Work(x_rows, y_rows, gl.cdiv(k, T.TILE_K), group, split_k, streamed, share)
    x_tiles, x_scales = (), ()
    for _member in gl.static_range(T.TEAM):
        x_tiles += (allocate_like(x, T.STAGES),)
        x_scales += (allocate_scales(T.ROWS, T),)
    ys = (y_wide,)
    if T.NARROW != 0:
        ys += (y_wide if y_narrow is None else y_narrow,)
    y_tiles, y_scales = (), ()
    for span in gl.static_range(len(ys)):
        y_tiles += (allocate_like(ys[span], T.STAGES),)
        y_scales += (allocate_scales(T.Y_SCALES[span], T),)
    outs, staging = (), ()
    if T.BUFFERS != 0:
        for piece in gl.static_range(len(T.PIECES)):
            outs += (out_wide if T.PIECES[piece].width == T.PIECES[0].width else out_narrow,)
        for piece in gl.static_range(T.BUFFERS):
            staging += (allocate_like(outs[piece], T.CONSUMERS),)

    # One arrival for the tiles, and one for each lane that copies scales.
    full = allocate_barriers(T.STAGES, 1 + (32 if T.X_GROUP else 0) + (32 if T.Y_GROUP else 0))
    barriers = (full, allocate_barriers(T.STAGES, T.TEAM))
    # Never one that goes unused: Triton would reuse its memory, and the GPU may write a barrier's state back over that.
    turns = allocate_barriers(2, 1) if T.CONSUMERS > T.TEAM else ()
    warmed = allocate_barriers(1, 1).index(0) if T.WARM else ()

    stages, output = ((x_tiles, y_tiles), (x_scales, y_scales)), (out, out_stride, outs, staging)
    alphas = (alpha,) if alpha_pointer is None else (alpha, alpha_pointer)
    scratch = () if partials is None else (partials, counters)
    x_source = (x_scale, x_scale_row_stride, x_scale_k_stride)
    y_source = (y_scale, y_scale_row_stride, y_scale_k_stride)
    ZERO: gl.constexpr = 0
    ONE: gl.constexpr = 1
    TWO: gl.constexpr = 2
    if T.CONSUMERS == 1:
        gl.warp_specialize([
            (consume, (stages, barriers, turns, output, alphas, scratch, work, ZERO, T)),
            (feed_tiles, (((x,), ys), stages[0], barriers, warmed, work, T)),
            (feed_scales, (x_source, x_scales, barriers, work, ZERO, T)),
            (feed_scales, (y_source, y_scales, barriers, work, ONE, T)),
        ], [1, 1, 1], [40, 40, 40])  # fmt: skip
    elif T.CONSUMERS == 2:
        gl.warp_specialize([
            (consume, (stages, barriers, turns, output, alphas, scratch, work, ZERO, T)),
            (consume, (stages, barriers, turns, output, alphas, scratch, work, ONE, T)),
            (feed_tiles, (((x,), ys), stages[0], barriers, warmed, work, T)),
            (feed_scales, (x_source, x_scales, barriers, work, ZERO, T)),
            (feed_scales, (y_source, y_scales, barriers, work, ONE, T)),
        ], [4, 1, 1, 1], [232, 40, 40, 40])  # fmt: skip
    else:
        gl.warp_specialize([
            (consume, (stages, barriers, turns, output, alphas, scratch, work, ZERO, T)),
            (consume, (stages, barriers, turns, output, alphas, scratch, work, ONE, T)),
            (consume, (stages, barriers, turns, output, alphas, scratch, work, TWO, T)),
            (feed_tiles, (((x,), ys), stages[0], barriers, warmed, work, T)),
            (feed_scales, (x_source, x_scales, barriers, work, ZERO, T)),
            (feed_scales, (y_source, y_scales, barriers, work, ONE, T)),
        ], [4, 4, 1, 1, 1], [160, 160, 32, 32, 32])  # fmt: skip
