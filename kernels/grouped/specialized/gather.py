"""Two producer warps that gather a tile's rows of A by cp.async, which TMA cannot do on Hopper.

Eight lanes copy 128 bytes of a row. Rows past the group's end are not copied, since their results are not stored.
"""

from triton.experimental import gluon
from triton.experimental.gluon import language as gl

from blocktune.kernels.device.ptx import At, Ptx, Register, emitter, run, run_if
from blocktune.kernels.gemm.specialized import pipeline
from blocktune.kernels.gemm.specialized.layout import SWIZZLE_BYTES, Tiling
from blocktune.kernels.gemm.specialized.producer import arrive_after_copies, tokens_of_tile
from blocktune.kernels.grouped.specialized.scheduler import item_count, locate

ROWS_AT_ONCE = 8


@emitter
def _gather_step(
    ptx: Ptx, target: Register, source: Register, row_bytes: Register, left: Register,
    tokens: list[Register], row: Register, tiling: Tiling,
) -> None:  # fmt: skip
    """`source` is this lane's place in A's first row, which has `left` bytes from there. Zeros follow them."""
    operand = tiling.a
    panels = range(0, operand.row_bytes, SWIZZLE_BYTES)
    past_end = [ptx("setp.le.s32", left, panel, result=gl.int1) for panel in panels]
    lanes = [ptx("add.s32", row, ahead) for ahead in range(0, min(32, operand.rows), ROWS_AT_ONCE)]
    for first, held in zip(range(0, operand.rows, 32), tokens, strict=True):
        found = [
            ptx("shfl.sync.idx.b32", held, lane, 31, -1) for lane in lanes[: (operand.rows - first) // ROWS_AT_ONCE]
        ]
        for number, token in enumerate(found):
            address = ptx("mad.wide.u32", token, row_bytes, source, result=gl.int64)
            inside = ptx("setp.ge.s32", token, 0, result=gl.int1)
            for panel, ignored in zip(panels, past_end, strict=True):
                offset = panel * operand.rows + (first + ROWS_AT_ONCE * number) * SWIZZLE_BYTES
                opcode = "cp.async.cg.shared.global.L2::128B"
                ptx.do(opcode, At(target, offset), At(address, panel), 16, ignored, when=inside)


@gluon.jit
def gather_tiles(thread, a, row_bytes, k_bytes, work, trigger, T: gl.constexpr):
    PIPE: gl.constexpr = T.tile_pipeline
    row, chunk = 4 * (thread.warp & 1) + (thread.lane >> 3), thread.lane & 7
    within = (T.x.bytes if T.swap else 0) + 128 * row + 16 * (chunk ^ row)
    run("griddepcontrol.wait")
    run_if(trigger != 0, "griddepcontrol.launch_dependents")
    state = pipeline.initial_state()
    for number in range(item_count(work, T)):
        item = locate(number, work, T)
        tokens = tokens_of_tile(thread, item, work, T)
        for step in range(item.first_step, item.last_step):
            pipeline.wait_until_empty(thread, state, PIPE)
            target, byte = pipeline.slot_at(thread, state, PIPE) + within, step * T.a.row_bytes + 16 * chunk
            _gather_step(target, a.to(gl.int64) + byte, row_bytes, k_bytes - byte, tokens, row, T)
            arrive_after_copies(pipeline.full_at(thread, state, PIPE))
            state = pipeline.advance(state, PIPE)
    run("cp.async.wait_all")
