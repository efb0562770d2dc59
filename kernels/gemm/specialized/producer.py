"""The producer warps, which fill the specialized kernel's pipelines with tiles and with scales.

Scales come through shared memory too, because loading them from global memory in the loop costs 0.4 µs a step.
"""

from triton.experimental import gluon
from triton.experimental.gluon import language as gl

from blocktune.kernels.device.ptx import At, Ptx, Register, emitter, prefetch_word, run, run_if
from blocktune.kernels.gemm.specialized import pipeline
from blocktune.kernels.gemm.specialized.tma import fetch_tensor_maps, load_operand, prefetch_operand


@emitter
def expect_bytes(ptx: Ptx, barrier: Register, count: int, when: Register) -> None:
    ptx.do("mbarrier.arrive.expect_tx.shared::cta.b64", "_", At(barrier), count, when=when)


@emitter
def copy_words(ptx: Ptx, target: Register, source: Register, size: int, when: Register, filled: list[Register]) -> None:
    """Copies `size` bytes by cp.async. If `filled` has a number, it reads only that many, and writes zeros after."""
    ptx.do("cp.async.ca.shared.global.L2::128B", At(target), At(source), size, *filled, when=when)


@emitter
def arrive_after_copies(ptx: Ptx, barrier: Register) -> None:
    ptx.do("cp.async.mbarrier.arrive.noinc.shared::cta.b64", At(barrier))


@emitter
def moved(ptx: Ptx, pointer: Register, distance: Register) -> Register:
    """Adds bytes to a pointer. The compiler would hoist a plain sum for each copy, and run out of registers."""
    return ptx("add.u64", pointer, distance, result=pointer.dtype)


@emitter
def token_of(ptx: Ptx, tokens: list[Register], first: int, ahead: Register) -> Register:
    """Returns the row of A for row `first + ahead` of a tile. Each of `tokens` has 32 of those, one in each lane."""
    return ptx("shfl.sync.idx.b32", tokens[first // 32], ptx("add.s32", ahead, first % 32), 31, -1)


@emitter
def gated_row(ptx: Ptx, row: Register, ahead: int, first_gate: Register, half: Register, run: int) -> Register:
    """Returns the weight's row for row `row + ahead` of a tile that takes `run` rows from each half in turn."""
    row = ptx("add.u32", row, ahead)
    part = ptx("div.u32", row, run)
    gate = ptx("mad.lo.u32", ptx("shr.u32", part, 1), run, ptx("add.u32", ptx("rem.u32", row, run), first_gate))
    return ptx("mad.lo.u32", ptx("and.b32", part, 1), half, gate)


@emitter
def row_of(ptx: Ptx, pointer: Register, row: Register, row_bytes: Register) -> Register:
    return ptx("mad.wide.u32", row, row_bytes, pointer, result=pointer.dtype)


@gluon.jit
def tokens_of_tile(thread, item, work, T: gl.constexpr):
    """Loads the `tokens` of an item whose rows are indexed. They are negative past its last row."""
    tokens = ()
    if T.a_rows == "indexed":
        row, end = item.group[1] + thread.lane, item.y_rows if T.swap else item.x_rows
        ROWS: gl.constexpr = T.a.rows
        for first in gl.static_range(0, ROWS, 32):
            tokens += (gl.load(work.tokens + row + first, row + first < end, -1, cache_modifier=".cg"),)
    return tokens


@gluon.jit
def wait_for_inputs(address):
    """Waits for the previous kernel. Under dependent launch, all code before this overlaps that kernel.

    No address is negative. The test only keeps ptxas from delaying the address's computation until after the wait.
    """
    run_if(address >= 0, "griddepcontrol.wait")


@gluon.jit
def load_step(thread, state, item, work, step, LOADS: gl.constexpr, T: gl.constexpr):
    PIPE: gl.constexpr = T.tile_pipeline
    stage, full = pipeline.slot_at(thread, state, PIPE), pipeline.full_at(thread, state, PIPE)
    one = pipeline.elected()
    if LOADS == "both":
        load_operand("x", stage, full, item.x, item.x_rows, (), step, one, T)
        load_operand("y", stage, full, item.y, item.y_rows, (), step, one, T)
        expect_bytes(full, PIPE.slot_bytes, one)
    elif LOADS == "a":
        row = item.group[1] if T.groups else item.y if T.swap else item.x
        load_operand("y" if T.swap else "x", stage, full, row, row, (), step, one, T)
        expect_bytes(full, T.a.bytes, one)
    else:
        skipped = (item.group[0] * work.expert_rows,) if T.groups else ()
        if T.swap:
            load_operand("x", stage, full, item.x, item.x_rows, skipped, step, one, T)
        else:
            load_operand("y", stage, full, item.y, item.y_rows, skipped, step, one, T)
        expect_bytes(full, PIPE.slot_bytes - T.a.bytes, one)


@gluon.jit
def init_tile_pipeline(thread, T: gl.constexpr):
    fetch_tensor_maps(pipeline.elected(), T)
    pipeline.init_barriers(thread.shared, pipeline.elected(), T.tile_pipeline, T.tile_producers, 4 * T.tile_consumers)
    pipeline.sync_after_init(False, T)


@gluon.jit
def prefetch_tiles(item, steps, T: gl.constexpr):
    """Fetches an item's first steps into L2. Of the blocks that share an operand, only the first takes it."""
    one = pipeline.elected()
    for step in range(item.first_step, gl.minimum(item.first_step + steps, item.last_step)):
        prefetch_operand("x", item.x, item.x_rows, step, one & (item.y == 0), T)
        prefetch_operand("y", item.y, item.y_rows, step, one & (item.x == 0), T)


@gluon.jit
def produce_tiles(thread, work, trigger, prefetch, item_count, locate, LOADS: gl.constexpr, T: gl.constexpr):
    """Loads the tiles of "both" operands, or of "a" or the "weight" alone. Only A's loads wait for the last kernel.

    `trigger` lets the next kernel start at once. With steps to `prefetch` it does so at the last load, so that the next
    prefetch keeps the memory busy between the two; without a trigger, that waits until every stage has been read.
    """
    PIPE: gl.constexpr = T.tile_pipeline
    state = pipeline.initial_state()
    if T.prefetches:
        prefetch_tiles(locate(0, work, T), prefetch, T)
    for number in range(item_count(work, T)):
        # Not carried over from the last iteration: Triton 3.6 drops a carried value that only bounds an inner loop.
        item = locate(number, work, T)
        if LOADS != "weight":
            wait_for_inputs(item.x | item.y | item.first_step)
            if not T.prefetches:
                run_if(trigger != 0, "griddepcontrol.launch_dependents")
        for step in range(item.first_step, item.last_step):
            pipeline.wait_until_empty(thread, state, PIPE)
            load_step(thread, state, item, work, step, LOADS, T)
            state = pipeline.advance(state, PIPE)
    if T.prefetches:
        for _stage in range(gl.where(trigger != 0, 0, T.stages)):
            pipeline.wait_until_empty(thread, state, PIPE)
            state = pipeline.advance(state, PIPE)
        run("griddepcontrol.launch_dependents")


@gluon.jit
def copy_scales(thread, source, first_row, rows, at, OF_Y: gl.constexpr, PREFETCH: gl.constexpr, T: gl.constexpr):
    """Copies one operand's scales for a batch of steps. Adjacent lanes go along k, and so share memory sectors."""
    COUNT: gl.constexpr = T.y.rows if OF_Y else T.x.rows
    GATE: gl.constexpr = T.y.gate_rows if OF_Y else T.x.gate_rows
    S: gl.constexpr = T.y.scales if OF_Y else T.x.scales
    ALONG: gl.constexpr = T.scale_batch * S.words // S.run
    ROWS: gl.constexpr = 32 // ALONG * S.granule
    IS_A: gl.constexpr = T.swap == OF_Y
    ROW_UNIT: gl.constexpr = 4 if S.element == "fp32" else 1  # the bytes in which `row_stride` counts
    pointer, row_stride, word_stride, k, tokens = source
    slot, step, last_step = at
    lane = thread.lane.to(gl.uint32)
    granule, ahead, within = lane // ALONG, lane % ALONG * S.run // S.words, lane * S.run % S.words
    word = (step + ahead) * S.words // S.steps + within
    target = slot + ahead * T.step_scale_bytes + OF_Y * T.x.scale_bytes
    target += 4 * (granule * S.granule_stride + within * S.word_stride)
    row = first_row + granule * S.granule
    end = first_row + COUNT if GATE else gl.minimum(rows, first_row + COUNT)
    left = gl.where(step + ahead < last_step, end - row.to(gl.int32), 0)
    pointer += word // S.panel * word_stride + 4 * (word % S.panel)
    for first in gl.static_range(0, COUNT, ROWS):
        if GATE:
            own = gl.minimum(gated_row(granule * S.granule, first, first_row >> 1, rows >> 1, GATE), rows - 1)
            scale = moved(pointer, own.to(gl.uint32) // S.group * (ROW_UNIT * row_stride))
        elif len(tokens) > 0:
            scale = row_of(pointer, token_of(tokens, first, granule), ROW_UNIT * row_stride.to(gl.int32))
        elif first == 0 or ROWS % S.group != 0:
            scale = pointer + (row + first) // S.group * row_stride
        else:
            scale = moved(scale, row_stride * (ROWS // S.group * ROW_UNIT))
        if first == 0 and not PREFETCH and (IS_A if T.weight_first else not OF_Y or not T.x.scale_bytes):
            wait_for_inputs(scale.to(gl.int64))
        if S.element != "fp32":
            groups = gl.cdiv(k, T.tile_k * S.steps // (4 * S.words))
            filled = (gl.minimum(gl.maximum(groups - 4 * word.to(gl.int32), 0), 4 * S.run),)
        elif S.words > 1:  # The last step may have groups past k.
            filled = (gl.where(word.to(gl.int32) * (T.tile_k // S.words) < k, 4, 0),)
        else:
            filled = ()
        if PREFETCH:
            prefetch_word(scale, (first < left) & (filled[0] > 0) if len(filled) > 0 else first < left)
        else:
            copy_words(target + 4 * S.granule_stride * first // S.granule, scale, 4 * S.run, first < left, filled)


@gluon.jit
def scales_of_item(thread, source, item, work, OF_Y: gl.constexpr, T: gl.constexpr):
    """Returns `copy_scales`' source, first row and rows. In a grouped GEMM they follow the item's group."""
    first, rows = item.y if OF_Y else item.x, item.y_rows if OF_Y else item.x_rows
    pointer, row_stride, word_stride, k = source
    tokens = ()
    if T.groups:
        if T.swap == OF_Y:
            first, rows, tokens = item.group[1], item.group[1] + rows - first, tokens_of_tile(thread, item, work, T)
        else:
            pointer += item.group[0] * work.expert_scales
    return (pointer, row_stride, word_stride, k, tokens), first, rows


@gluon.jit
def init_scale_pipeline(thread, T: gl.constexpr):
    pipeline.init_barriers(thread.shared, pipeline.elected(), T.scale_pipeline, 32, 4 * T.tile_consumers)
    pipeline.sync_after_init(False, T)


@gluon.jit
def produce_scales(thread, sources, work, item_count, locate, T: gl.constexpr):
    PIPE: gl.constexpr = T.scale_pipeline
    state = pipeline.initial_state()
    if T.prefetches:
        head = locate(0, work, T)
        start = (thread.shared, head.first_step, head.last_step)
        if T.x.scale_bytes:
            copy_scales(thread, sources[0] + ((),), head.x, head.x_rows, start, False, True, T)
        if T.y.scale_bytes:
            copy_scales(thread, sources[1] + ((),), head.y, head.y_rows, start, True, True, T)
    for number in range(item_count(work, T)):
        item = locate(number, work, T)
        x = scales_of_item(thread, sources[0], item, work, False, T) if T.x.scale_bytes else ()
        y = scales_of_item(thread, sources[1], item, work, True, T) if T.y.scale_bytes else ()
        for step in range(item.first_step, item.last_step, T.scale_batch):
            pipeline.wait_until_empty(thread, state, PIPE)
            at = (pipeline.slot_at(thread, state, PIPE), step, item.last_step)
            if T.x.scale_bytes:
                copy_scales(thread, x[0], x[1], x[2], at, False, False, T)
            if T.y.scale_bytes:
                copy_scales(thread, y[0], y[1], y[2], at, True, False, T)
            arrive_after_copies(pipeline.full_at(thread, state, PIPE))
            state = pipeline.advance(state, PIPE)
    run("cp.async.wait_all")
