"""The warp-specialized kernel for Hopper, in Gluon: out = alpha · (X ∘ X's scales) · (Y ∘ Y's scales)ᵀ.

X is the operand on the MMA's rows: A, or B when the operands are swapped. Two producer warps fill pipelines in shared
memory, one with tiles by TMA and one with scales by cp.async. One to three consumer warpgroups divide each tile's rows,
in the order of their `rank`, or two alternate on whole tiles (pingpong). `T` is a `layout.Tiling`.
"""

from triton.experimental import gluon
from triton.experimental.gluon import language as gl
from triton.experimental.gluon.language.nvidia.hopper import mbarrier
from triton.language.extra.cuda import gdc_wait

from blocktune.kernels.device.ptx import run, run_if
from blocktune.kernels.gemm.specialized import pipeline
from blocktune.kernels.gemm.specialized.epilogue import finish_tile, terms_of_expert
from blocktune.kernels.gemm.specialized.mainloop_expand import expand_and_multiply
from blocktune.kernels.gemm.specialized.mainloop_promote import multiply_and_promote, multiply_rotated
from blocktune.kernels.gemm.specialized.producer import (
    init_scale_pipeline,
    init_tile_pipeline,
    produce_scales,
    produce_tiles,
)
from blocktune.kernels.gemm.specialized.split_k import reduce_splits
from blocktune.kernels.gemm.specialized.tile_scheduler import Work, item_count, locate
from blocktune.kernels.gemm.specialized.wgmma import zero_totals


@gluon.jit
def consume(thread, output, alpha, bias, workspace, work, item_count, locate, T: gl.constexpr):
    """Runs a consumer warpgroup: for each work item the main loop, any split-K reduction, and the epilogue."""
    PINGPONG: gl.constexpr = T.consumers > T.tile_consumers
    STAGES: gl.constexpr = T.tile_pipeline
    SCALES: gl.constexpr = T.scale_pipeline
    rank = thread.group if T.tile_consumers > 1 else gl.to_tensor(0)
    barrier, states = thread.shared + T.pingpong_barrier_at, (pipeline.initial_state(), pipeline.initial_state())
    pipeline.sync_after_init(True, T)
    if T.in_order:
        run_if(rank == T.tile_consumers - 1, "bar.arrive", pipeline.FIRST_ORDER_BARRIER, 256)
    gdc_wait()
    factors = (alpha[0],) if len(alpha) == 1 or T.groups > 0 else (alpha[0] * gl.load(alpha[1]),)
    for number in range(thread.group if PINGPONG else 0, item_count(work, T), T.consumers // T.tile_consumers):
        item = locate(number, work, T)
        if PINGPONG:
            if number > 0:
                other = locate(number - 1, work, T)
                steps = other.last_step - other.first_step
                tile_state = pipeline.skip(states[0], steps, STAGES)
                states = tile_state, pipeline.skip(states[1], gl.cdiv(steps, T.scale_batch), SCALES)
                # An mbarrier's phase is only a parity, so this warpgroup must not wait a whole lap of stages ahead.
                pipeline.sync_warpgroup(thread)
                pipeline.wait(barrier, number - 1 & 1)
        first_step, last_step = item.first_step, item.last_step
        if T.expands:
            totals, states = expand_and_multiply(zero_totals(T), thread, rank, states, first_step, last_step, T)
        elif T.rotated:
            totals, states = multiply_rotated(zero_totals(T), thread, rank, states, last_step - first_step, T)
        else:
            totals, states = multiply_and_promote(zero_totals(T), thread, rank, states, last_step - first_step, T)
        if PINGPONG:
            pipeline.arrive(barrier, thread.lane == 0)
        finished = True
        if T.reduction != "none":
            totals, finished = reduce_splits(totals, thread, rank, workspace, item.split_info, T)
        if finished:
            if T.groups:
                own_factors, own_bias = terms_of_expert(alpha, bias, item, T)
                finish_tile(totals, own_factors, own_bias, thread, item.x + rank * T.rows, item.y, output, item, T)
            else:
                finish_tile(totals, factors, bias, thread, item.x + rank * T.rows, item.y, output, item, T)
    run("cp.async.bulk.wait_group.read", 0)


@gluon.jit(
    do_not_specialize=[
        "x_scale_row_stride", "x_scale_k_stride", "y_scale_row_stride", "y_scale_k_stride", "out_stride", "k",
        "trigger", "prefetch", *Work._fields,
    ],
    do_not_specialize_on_alignment=["x_scale", "y_scale", "alpha_pointer", "bias", "out_scale"],
)  # fmt: skip
def specialized_gemm(
    map_0, map_1, map_2, map_3, map_4, map_5, out, out_stride: gl.int64,
    x_scale, x_scale_row_stride: gl.int64, x_scale_k_stride: gl.int64,
    y_scale, y_scale_row_stride: gl.int64, y_scale_k_stride: gl.int64,
    alpha: gl.float32, alpha_pointer, partials, counters, bias, out_scale, k: gl.int32,
    trigger: gl.int32, prefetch: gl.int32,
    x_rows: gl.int32, y_rows: gl.int32, steps: gl.int32, rounds: gl.int32, rest: gl.int32, split_k: gl.int32,
    streamed: gl.int32, share: gl.int32, band: gl.int32, height: gl.int32, tiles_x: gl.int32,
    per_split: gl.int64, per_steps: gl.int64, per_band: gl.int64, per_height: gl.int64, per_last_height: gl.int64,
    T: gl.constexpr,
):  # fmt: skip
    """Gives each warp its role. The descriptors come first, since `tma.tensor_map` finds them by position."""
    # This is the only allocation, so it starts at `Thread.shared`.
    memory = gl.allocate_shared_memory(gl.int64, [T.bytes // 8, 1], mbarrier.MBarrierLayout())
    mbarrier.init(memory.index(T.pingpong_barrier_at // 8), count=4)
    work = Work(
        x_rows, y_rows, steps, rounds, rest, split_k, streamed, share, band, height, tiles_x,
        per_split, per_steps, per_band, per_height, per_last_height,
    )  # fmt: skip
    thread = pipeline.this_thread(T)
    # The roles are plain branches: `gl.warp_specialize` has its own prologue, which delays the first load.
    if thread.group < 0:
        if T.registers[1] < T.registers[0]:
            run("setmaxnreg.dec.sync.aligned.u32", T.registers[1])
        if (thread.group == -1) & (thread.warp == 0):
            init_tile_pipeline(thread, T)
            produce_tiles(
                thread, work, trigger, prefetch, item_count, locate, "weight" if T.weight_first else "both", T
            )
        elif T.has_scales and (thread.group == -1) & (thread.warp == 1):
            x_source = () if x_scale is None else (x_scale, x_scale_row_stride, x_scale_k_stride, k)
            y_source = () if y_scale is None else (y_scale, y_scale_row_stride, y_scale_k_stride, k)
            init_scale_pipeline(thread, T)
            produce_scales(thread, (x_source, y_source), work, item_count, locate, T)
        elif T.weight_first and (thread.group == -1) & (thread.warp == 2):
            pipeline.sync_after_init(True, T)
            produce_tiles(thread, work, trigger, prefetch, item_count, locate, "a", T)
        else:
            pipeline.sync_after_init(False, T)
    else:
        if T.registers[1] < T.registers[0]:
            run("setmaxnreg.inc.sync.aligned.u32", T.registers[0])
        alphas = (alpha,) if alpha_pointer is None else (alpha, alpha_pointer)
        workspace = () if partials is None else (partials, counters)
        output = (out, out_stride) if out_scale is None else (out, out_stride, out_scale)
        consume(thread, output, alphas, () if bias is None else (bias,), workspace, work, item_count, locate, T)
    memory._keep_alive()
