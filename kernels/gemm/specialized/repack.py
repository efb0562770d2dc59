"""Rewrites an operand as row-major [rows, k] for TMA and wgmma: unchanged, widened to fp16, or dequantized to bf16."""

import triton
import triton.language as tl
from triton.language.extra.cuda import gdc_launch_dependents, gdc_wait

from blocktune.kernels.device.convert import decode
from blocktune.kernels.gemm.portable.kernel import expand, load_values
from blocktune.kernels.quantization.kernel import interleaved


@triton.jit(do_not_specialize=["rows", "scale_row_stride", "scale_k_stride"], do_not_specialize_on_alignment=["scale"])
def repack(
    source, source_stride: tl.int64, scale, scale_row_stride: tl.int64, scale_k_stride: tl.int64,
    target, target_stride: tl.int64, rows: tl.int32, k: tl.int32,
    SPEC: tl.constexpr, TILE_K: tl.constexpr, INTERLEAVE: tl.constexpr,
):  # fmt: skip
    """Rewrites one tile. The target's type selects the conversion, and only bf16 has the scales multiplied in."""
    tiles_k = tl.cdiv(k, TILE_K)
    first_row, first_k = tl.program_id(0) // tiles_k * SPEC.TILE, tl.program_id(0) % tiles_k * TILE_K
    row = first_row + tl.arange(0, SPEC.TILE)[:, None]
    column = first_k + tl.arange(0, TILE_K)[None, :]
    gdc_launch_dependents()  # The kernel that multiplies starts meanwhile, and waits for the end of this one.
    gdc_wait()
    at = (0, first_row, rows, 0, source_stride)
    values = load_values(source, at, k, first_k, SPEC, TILE_K, False, True)
    if target.dtype.element_ty == tl.float16:
        values = decode(values, SPEC.ELEMENT)
    elif target.dtype.element_ty == tl.bfloat16:
        values = expand(values, (scale, scale_row_stride, scale_k_stride), at, k, first_k, SPEC, TILE_K, tl.bfloat16)
    if INTERLEAVE:
        values, k = interleaved(values), (k + 31) // 32 * 32
    tl.store(target + row * target_stride + column, values, (row < rows) & (column < k))
