"""Rewrites one or two column-major FP8 operands as row-major fp16, and transposes them in registers.

A thread takes 16 rows by 8 of k. The sources' columns are aligned to 16 bytes, and so are the targets' rows.
"""

from triton.experimental import gluon
from triton.experimental.gluon import language as gl
from triton.language.extra.cuda import gdc_launch_dependents, gdc_wait

from blocktune.kernels.device import fp8
from blocktune.kernels.device.ptx import At, Ptx, Register, emitter, prefetch_word, thread_position

TILE_ROWS, TILE_K = gl.constexpr(128), gl.constexpr(128)


@emitter
def _widen(
    ptx: Ptx, source: Register, stride: Register, target: Register, row_bytes: Register, left: Register, element: str
) -> None:
    """`left` counts the columns from the thread's first to the end, and is not positive past the last row."""
    inside = [ptx("setp.gt.s32", left, k, result=gl.int1) for k in range(8)]
    columns = [ptx.load_or_zeros(At(ptx("mad.lo.u64", stride, k, source)), inside[k]) for k in range(8)]
    for row in range(0, 16, 2):
        selector = 0x7632 if row % 4 else 0x5410
        words = (ptx("prmt.b32", columns[k][row // 4], columns[k + 1][row // 4], selector) for k in range(0, 8, 2))
        for lower, pairs in enumerate(zip(*(fp8.widened(ptx, word, element) for word in words), strict=True)):
            ptx.do("st.global.v4.b32", At(ptx("mad.lo.u64", row_bytes, row + lower, target)), pairs, when=inside[0])


@gluon.jit(do_not_specialize=["a_stride", "a_rows", "b_stride", "b_rows", "target_stride", "k", "a_tiles", "tiles"])
def widen_columns(
    a, a_stride: gl.int64, a_target, a_rows: gl.int32, b, b_stride: gl.int64, b_target, b_rows: gl.int32,
    target_stride: gl.int64, k: gl.int32, a_tiles: gl.int32, tiles: gl.int32,
    ELEMENT: gl.constexpr, SOURCE: gl.constexpr,
):  # fmt: skip
    """Of each `tiles` programs, which lie at one place along k, the first `a_tiles` take A."""
    warp, lane = thread_position()
    tile, source, stride, target, rows = gl.program_id(0) % tiles, a, a_stride, a_target, a_rows
    if tile >= a_tiles:
        tile, source, stride, target, rows = tile - a_tiles, b, b_stride, b_target, b_rows
    row = tile * TILE_ROWS + 64 * (warp & 1) + 16 * (lane & 3)
    column = gl.program_id(0) // tiles * TILE_K + 64 * (warp >> 1) + 8 * (lane >> 2)
    source, left = source + column * stride + row, gl.where(row < rows, k - column, 0)
    gdc_launch_dependents()  # The kernel that multiplies starts meanwhile, and waits for the end of this one.
    for ahead in gl.static_range(8):
        prefetch_word(source + ahead * stride, ahead < left)
    gdc_wait()
    _widen(source, stride, target + row * target_stride + column, 2 * target_stride, left, ELEMENT)
