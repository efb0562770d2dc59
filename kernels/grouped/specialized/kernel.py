"""The grouped kernel's warps. They are the dense kernel's, but different ones always load the weights and A."""

from triton.experimental import gluon
from triton.experimental.gluon import language as gl
from triton.experimental.gluon.language.nvidia.hopper import mbarrier

from blocktune.kernels.device.ptx import run, run_if
from blocktune.kernels.gemm.specialized import pipeline
from blocktune.kernels.gemm.specialized.kernel import consume
from blocktune.kernels.gemm.specialized.producer import (
    init_scale_pipeline,
    init_tile_pipeline,
    produce_scales,
    produce_tiles,
)
from blocktune.kernels.grouped.specialized.gather import gather_tiles
from blocktune.kernels.grouped.specialized.scheduler import GroupedWork, build_table, item_count, locate


@gluon.jit(
    do_not_specialize=[
        "x_scale_row_stride", "x_scale_k_stride", "y_scale_row_stride", "y_scale_k_stride", "out_stride", "k",
        "trigger", "prefetch", "id_words", "map_words", "map_size", "experts", "groups", "m", "starts_early",
        "a_row_bytes", *GroupedWork._fields[3:],
    ],
    do_not_specialize_on_alignment=[
        "x_scale", "y_scale", "alpha_pointer", "bias", "out_scale", "offsets", "tokens", "ids", "expert_map",
    ],
)  # fmt: skip
def specialized_grouped_gemm(
    map_0, map_1, map_2, map_3, map_4, map_5, out, out_stride: gl.int64,
    x_scale, x_scale_row_stride: gl.int64, x_scale_k_stride: gl.int64,
    y_scale, y_scale_row_stride: gl.int64, y_scale_k_stride: gl.int64,
    alpha: gl.float32, alpha_pointer, partials, counters, bias, out_scale, k: gl.int32,
    trigger: gl.int32, prefetch: gl.int32,
    offsets, tokens, ids, id_words, expert_map, map_words, map_size, experts, groups: gl.int32,
    m: gl.int32, starts_early: gl.int32, a, a_row_bytes: gl.int32,
    n: gl.int32, steps: gl.int32, split_k: gl.int32, share: gl.int32, tiles_n: gl.int32, row_tiles: gl.int32,
    expert_rows: gl.int32, expert_scales: gl.int64,
    per_split: gl.int64, per_tiles_n: gl.int64, per_blocks: gl.int64, per_token: gl.int64, T: gl.constexpr,
):  # fmt: skip
    """No warp goes past `sync_after_init` before the table is built, so the weights are complete by then too."""
    memory = gl.allocate_shared_memory(gl.int64, [T.bytes // 8, 1], mbarrier.MBarrierLayout())
    mbarrier.init(memory.index(T.pingpong_barrier_at // 8), count=4)
    thread = pipeline.this_thread(T)
    work = GroupedWork(
        thread.shared + T.table_at, thread.lane, out if tokens is None else tokens, n, steps, split_k, share, tiles_n,
        row_tiles, expert_rows, expert_scales, per_split, per_tiles_n, per_blocks, per_token,
    )  # fmt: skip
    if thread.group < 0:
        if T.registers[1] < T.registers[0]:
            run("setmaxnreg.dec.sync.aligned.u32", T.registers[1])
        if (thread.group == -1) & (thread.warp == 0):
            init_tile_pipeline(thread, T)
            produce_tiles(thread, work, trigger, prefetch, item_count, locate, "weight", T)
        elif T.has_scales and (thread.group == -1) & (thread.warp == 1):
            x_source = () if x_scale is None else (x_scale, x_scale_row_stride, x_scale_k_stride, k)
            y_source = () if y_scale is None else (y_scale, y_scale_row_stride, y_scale_k_stride, k)
            init_scale_pipeline(thread, T)
            produce_scales(thread, (x_source, y_source), work, item_count, locate, T)
        else:
            pipeline.sync_after_init(True, T)
            if T.a_rows == "indexed":
                if (thread.group == -1) & (thread.warp >= 2):
                    gather_tiles(thread, a, a_row_bytes, k * T.a.value_bytes, work, trigger, T)
            elif (thread.group == -1) & (thread.warp == 2):
                produce_tiles(thread, work, trigger, prefetch, item_count, locate, "a", T)
    else:
        if T.registers[1] < T.registers[0]:
            run("setmaxnreg.inc.sync.aligned.u32", T.registers[0])
        if (thread.group == 0) & (thread.warp == 0):
            run_if(starts_early == 0, "griddepcontrol.wait")
            if offsets is None:
                build_table(work, (), (ids, id_words, expert_map, map_words, map_size, experts), groups, m, T)
            else:
                build_table(work, offsets, (), groups, m, T)
        alphas = (alpha,) if alpha_pointer is None else (alpha, alpha_pointer)
        workspace = () if partials is None else (partials, counters)
        output = (out, out_stride) if out_scale is None else (out, out_stride, out_scale)
        consume(thread, output, alphas, () if bias is None else (bias,), workspace, work, item_count, locate, T)
    memory._keep_alive()
