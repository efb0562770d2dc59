"""Rewrites an 8-bit operand [rows, k] row-major, as it is or widened to fp16, so that TMA and wgmma can take it."""

import triton
import triton.language as tl
from triton.language.extra.cuda import gdc_launch_dependents, gdc_wait

from blocktune.kernels.device.elements import decode


@triton.jit
def repack(
    source, source_stride: tl.int64, target, target_stride: tl.int64, rows: tl.int32, k: tl.int32,
    ELEMENT: tl.constexpr, COLUMN_MAJOR: tl.constexpr, TILE_ROWS: tl.constexpr, TILE_K: tl.constexpr,
):  # fmt: skip
    tiles_k = tl.cdiv(k, TILE_K)
    row = tl.program_id(0) // tiles_k * TILE_ROWS + tl.arange(0, TILE_ROWS)[:, None]
    column = tl.program_id(0) % tiles_k * TILE_K + tl.arange(0, TILE_K)[None, :]
    inside = (row < rows) & (column < k)
    gdc_wait()
    gdc_launch_dependents()
    if COLUMN_MAJOR:
        values = tl.load(source + row + column * source_stride, inside)
    else:
        values = tl.load(source + row * source_stride + column, inside)
    if target.dtype.element_ty == tl.float16:
        values = decode(values, ELEMENT)
    tl.store(target + row * target_stride + column, values, inside)
